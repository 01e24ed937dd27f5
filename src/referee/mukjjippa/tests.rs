//! The screen reader, on other wordings and on any text.
