//! `judge record`.

use std::fs;
use std::io::Write;
use std::path::PathBuf;

use anyhow::Context;

use super::Status;
use crate::suite::{STDOUT, Suite};

/// Write each case's expected output from the reference or the solution
#[derive(clap::Args)]
pub struct Args {
    /// The suite's folder
    suite: PathBuf,
}

pub fn main(args: Args) -> anyhow::Result<Status> {
    let suite = Suite::load(&args.suite)?;
    let dir = suite.dir.as_ref().context("a shipped suite is read-only")?;
    let game = suite.config.refereed_game().context("not built yet")?;
    for case in &suite.cases {
        let expected = game.transcribe(case).with_context(|| case.name.clone())?;
        if case.expected.as_ref() == Some(&expected) {
            continue;
        }
        let folder = dir.join(&case.name).join("expected");
        if folder.exists() {
            fs::remove_dir_all(&folder)?;
        }
        fs::create_dir(&folder)?;
        fs::write(folder.join(STDOUT), &expected.stdout)?;
        for (name, text) in &expected.files {
            fs::write(folder.join(name), text)?;
        }
        writeln!(std::io::stdout(), "recorded {}", case.name)?;
    }
    Ok(Status::Success)
}
