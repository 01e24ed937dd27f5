//! The cards referee.
