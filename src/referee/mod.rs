//! Following a game live, with the reference.
