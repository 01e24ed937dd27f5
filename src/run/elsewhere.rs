//! Grading needs Linux.
