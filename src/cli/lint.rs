//! `judge lint`.

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::Result;

use super::Status;
use crate::assignment::Assignment;
use crate::author::lint;
use crate::report::words::count;
use crate::text::printable;

/// Find what makes a suite unfair
///
/// Reports stale expected files, a solution that is not repeatable, a rule that no case
/// exercises, and a case that an empty program passes. Exits with 1 when it finds any.
#[derive(clap::Args)]
#[command(after_help = "Example:
  judge lint my-suite")]
pub struct Args {
    /// A suite's folder, or the name of a shipped suite
    suite: PathBuf,
}

pub fn main(args: Args) -> Result<Status> {
    let assignment = Assignment::load(&args.suite)?;
    let found = lint(&assignment)?;
    let mut out = io::stdout().lock();
    for problem in &found.problems {
        writeln!(out, "{}", printable(problem))?;
    }
    for note in &found.notes {
        writeln!(out, "note: {}", printable(note))?;
    }
    let (problems, status) = match found.problems.len() {
        0 => ("no problems".to_owned(), Status::Success),
        some => (count(some, "problem"), Status::Wrong),
    };
    writeln!(out, "{}: {problems}", printable(&assignment.suite.origin))?;
    Ok(status)
}
