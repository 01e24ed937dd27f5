//! From findings to points, for one submission and for a class.

pub mod digest;
mod examine;
mod grader;
mod model;
mod points;
mod pool;
pub mod rerun;

pub use grader::{Assessment, Grader};
pub use model::{CaseOutcome, CaseStatus, Grade, Results, RuleScore, RuleStatus};
pub use points::Scoring;
pub use pool::Pool;
