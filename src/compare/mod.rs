//! Comparing a finished run with expected files.

use anyhow::{Result, bail};

use crate::evidence::CaseResult;
use crate::games::Trial;

pub fn judge(_trial: Trial) -> Result<CaseResult> {
    bail!("not built yet")
}
