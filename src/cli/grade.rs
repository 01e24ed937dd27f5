//! `judge grade`.

use std::io::Write;
use std::ops::ControlFlow;
use std::path::PathBuf;
use std::sync::Mutex;

use anyhow::Result;
use indicatif::ProgressBar;

use super::Status;
use super::judging::{Bench, Flags, progress_bar, warn};
use crate::grade::Results;
use crate::grade::rerun::{Subject, own_path};
use crate::submission::intake;
use crate::suite::Suite;

/// Grade a class, and write its report
#[derive(clap::Args)]
#[command(after_help = "Example:\n  judge grade yacht download.zip --out report")]
pub struct Args {
    /// A suite's folder, or the name of a shipped suite
    suite: PathBuf,
    /// Folders or zips of submissions. A student's newest counts
    #[arg(required = true)]
    class: Vec<PathBuf>,
    /// The folder for the report
    #[arg(long, short, value_name = "DIR")]
    out: PathBuf,
    #[command(flatten)]
    flags: Flags,
}

pub fn main(args: Args) -> Result<Status> {
    let suite = Suite::load(&args.suite)?;
    let class = intake::read_class(&args.class, &suite)?;
    std::fs::create_dir_all(&args.out)?;
    let secret = [&args.class[..], std::slice::from_ref(&args.out)].concat();
    let bench = Bench::new(&args.flags, &suite, &secret)?;
    let grader = bench.grader(ProgressBar::hidden());
    let bar = progress_bar(class.submissions.len(), "submissions")?;
    let done = Mutex::new(Vec::new());
    grader.pool.for_each(class.submissions.len(), |index| {
        let submission = &class.submissions[index];
        let mut assessment = grader.assess(submission, |sources| {
            grader.build_and_run(sources, grader.nothing_known())
        });
        let own = own_path(&args.class, submission);
        let subject = Subject::in_class(&args.class, &submission.id, own.as_deref());
        bench.rerun().fill_in(&mut assessment.grade, &subject);
        done.lock().unwrap().push((index, assessment));
        bar.inc(1);
        ControlFlow::Continue(())
    });
    drop(bar);
    let mut done = done.into_inner().unwrap();
    done.sort_by_key(|(index, _)| *index);
    let mut results = Results::of(&suite);
    let mut status = Status::Success;
    for (_, assessment) in done {
        for trouble in &assessment.troubles {
            warn(&format!("{}: {trouble}", assessment.grade.id));
            status = Status::Trouble;
        }
        results.submissions.push(assessment.grade);
    }
    let json = serde_json::to_string_pretty(&results)?;
    std::fs::write(args.out.join("results.json"), &json)?;
    if args.flags.json {
        writeln!(std::io::stdout(), "{json}")?;
    }
    Ok(status)
}
