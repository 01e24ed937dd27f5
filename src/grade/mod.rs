//! From findings to points, for one submission and for a class.

mod model;

pub use model::{CaseOutcome, CaseStatus, Grade, Results, RuleScore, RuleStatus};
