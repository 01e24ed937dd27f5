//! One file or folder per output format. Each renders grades, and runs or reads nothing.
//!
//! What is rendered for one student takes the suite's name and rubric from
//! [`Results`](crate::grade::Results) and never looks at its other submissions.

pub mod csv;
mod diff;
pub mod feedback;
mod handback;
pub mod html;
pub mod junit;
mod rerun;
mod tally;
pub mod terminal;
mod words;

pub use rerun::rerun_command;
pub use words::points;
