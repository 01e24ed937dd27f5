//! Tests of isolation.
