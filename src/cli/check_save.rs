//! `judge check-save`.

use std::io::Write;
use std::path::PathBuf;

use anyhow::Result;
use judge_reference::remark::Level;
use serde::Serialize;

use super::Status;
use crate::saves::{self, Inspection, Kind, SaveGame};
use crate::text::{printable, read_limited};

/// Check Yacht saves, and Bingo's board.txt and result.txt
#[derive(clap::Args)]
#[command(after_help = "Example:
  judge check-save game1.txt board.txt result.txt")]
pub struct Args {
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// The game that the files belong to [default: told from each file's content]
    #[arg(long)]
    game: Option<SaveGame>,
    /// Refuse what is only untidy or warned about, too
    #[arg(long)]
    strict: bool,
    /// Print the results as JSON
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Report {
    format: u32,
    files: Vec<FileReport>,
}

#[derive(Serialize)]
struct FileReport {
    file: String,
    /// `None` for a file that could not be read.
    kind: Option<Kind>,
    valid: bool,
    errors: Vec<Problem>,
    warnings: Vec<Problem>,
}

#[derive(Serialize)]
struct Problem {
    line: Option<usize>,
    message: String,
}

pub fn main(args: Args) -> Result<Status> {
    let mut out = std::io::stdout().lock();
    let mut files = Vec::new();
    for path in &args.files {
        let mut report = FileReport {
            file: path.display().to_string(),
            kind: None,
            valid: false,
            errors: Vec::new(),
            warnings: Vec::new(),
        };
        match read_limited(path, saves::MOST_BYTES) {
            Ok(bytes) => report.fill(saves::inspect(&bytes, args.game), args.strict),
            Err(error) => {
                let message = format!("{error:#}");
                writeln!(std::io::stderr(), "judge: {}", printable(&message))?;
                report.errors.push(Problem {
                    line: None,
                    message,
                });
            }
        }
        if !args.json {
            report.print(&mut out)?;
        }
        files.push(report);
    }
    let status = match (
        files.iter().all(|file| file.kind.is_some()),
        files.iter().all(|file| file.valid),
    ) {
        (false, _) => Status::Trouble,
        (true, false) => Status::Wrong,
        (true, true) => Status::Success,
    };
    if args.json {
        writeln!(
            out,
            "{}",
            serde_json::to_string_pretty(&Report { format: 1, files })?
        )?;
    }
    Ok(status)
}

impl FileReport {
    fn fill(&mut self, inspection: Inspection, strict: bool) {
        for remark in inspection.remarks {
            let problem = Problem {
                line: remark.line,
                message: remark.message,
            };
            match remark.level {
                Level::Warning if !strict => self.warnings.push(problem),
                Level::Untidy if !strict => {}
                _ => self.errors.push(problem),
            }
        }
        (self.kind, self.valid) = (Some(inspection.kind), self.errors.is_empty());
    }

    fn print(&self, out: &mut impl Write) -> Result<()> {
        let Some(kind) = self.kind else { return Ok(()) };
        let file = printable(&self.file);
        let errors = self.errors.iter().map(|problem| ("", problem));
        for (label, Problem { line, message }) in
            errors.chain(self.warnings.iter().map(|problem| ("warning: ", problem)))
        {
            let place = line.map_or(String::new(), |line| format!(":{line}"));
            writeln!(out, "{file}{place}: {label}{}", printable(message))?;
        }
        Ok(writeln!(
            out,
            "{file}: {} {kind}",
            if self.valid { "valid" } else { "invalid" }
        )?)
    }
}
