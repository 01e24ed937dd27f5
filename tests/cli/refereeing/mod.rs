//! Tests of refereeing.
