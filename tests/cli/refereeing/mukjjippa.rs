//! The mukjjippa referee.
