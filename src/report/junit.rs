//! JUnit XML, for CI and GitHub Classroom.

use std::io::Write;

use anyhow::{Result, bail};

use crate::grade::Results;

/// A test suite for each submission, and a test for each line of the rubric.
pub fn write_junit(_out: &mut impl Write, _results: &Results) -> Result<()> {
    bail!("not built yet")
}
