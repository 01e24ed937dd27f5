//! Comparing a finished run with expected files.

use anyhow::{Result, bail};

use crate::evidence::CaseResult;
use crate::games::Trial;

#[derive(Default)]
pub struct OwnPrograms {}

pub fn judge(_trial: Trial) -> Result<CaseResult> {
    bail!("not built yet")
}
