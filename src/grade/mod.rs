//! From findings to points, for one submission and for a class. See docs/results.md.

mod cache;
pub mod class;
pub mod digest;
mod examine;
mod folder;
mod grader;
mod model;
mod points;
mod pool;
pub mod rerun;
mod stored;

pub use folder::{RESULTS, write_atomically};
pub use grader::{Assessment, Grader};
pub use model::{CaseStatus, Grade, Results, RuleScore, RuleStatus};
pub use points::{Scoring, cause_of};
pub use pool::Pool;
