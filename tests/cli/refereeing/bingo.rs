//! The bingo referee.
