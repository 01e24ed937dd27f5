//! Gradescope: the autograder zip, and the results.json that its script leaves.

mod bundle;
mod results;

pub use bundle::{Bundle, write_bundle};
pub use results::write_results;
