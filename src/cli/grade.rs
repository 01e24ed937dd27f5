//! `judge grade`.

use std::path::PathBuf;
use std::sync::atomic::Ordering::Relaxed;

use anyhow::Result;
use indicatif::ProgressBar;

use super::Status;
use super::judging::{Bench, Flags, progress_bar, status_after, warn};
use super::reporting::{self, ReportFlags};
use crate::assignment::Assignment;
use crate::class::{Grading, Report, Shard};
use crate::course::{self, Course};
use crate::report::words::count;
use crate::submission::intake;
use crate::text::Lang;

/// Grade a class, and write its report
#[derive(clap::Args)]
#[command(after_help = "Examples:
  judge grade yacht download.zip --out report
  judge grade yacht download.zip late.zip --out report --worksheet grades.csv --due '2026-04-30 23:59'

To change a grade, run `judge review`, or add a row to overrides.csv in the report and run `judge regrade`.")]
pub struct Args {
    /// A suite's folder, or the name of a shipped suite
    suite: PathBuf,
    /// Folders or zips of submissions. A student's newest counts
    #[arg(required = true)]
    pub class: Vec<PathBuf>,
    #[command(flatten)]
    pub report: ReportFlags,
    #[command(flatten)]
    pub flags: Flags,
    /// The language of the students' feedback
    #[arg(long, value_enum, default_value_t)]
    lang: Lang,
    /// Grade only the Ith of N parts of the class, for `judge merge`
    #[arg(long, value_name = "I/N")]
    shard: Option<Shard>,
    #[command(flatten)]
    policy: course::Options,
}

pub fn main(args: Args) -> Result<Status> {
    let out = &args.report.out;
    let assignment = Assignment::load(&args.suite)?;
    let suite = &assignment.suite;
    args.report.keep_apart_from(&args.class)?;
    let mut class = intake::read_class(&args.class, suite)?;
    let course = Course::load(&args.policy, &suite.config.policy, &mut class.submissions)?;
    for warning in class.warnings.iter().chain(&course.warnings) {
        warn(warning);
    }
    let report = Report::open(out)?;
    let secret = [&args.class[..], std::slice::from_ref(out)].concat();
    let bench = Bench::new(&args.flags, &assignment, &secret)?;
    let grader = bench.grader(ProgressBar::hidden());
    let grading = Grading {
        grader: &grader,
        report: &report,
        downloads: &args.class,
        class: &class.submissions,
        course: &course,
        shard: args.shard,
        rerun: bench.rerun(),
        lang: args.lang,
        sandbox: !args.flags.no_sandbox,
    };
    let members = grading.members();
    args.report.check_roll(&report, members.iter().copied())?;

    let invocation = args.report.invocation()?;
    let progress = progress_bar(members.len(), "submissions")?;
    let (published, troubles) = grading.run(&args.report.extras(&course, &invocation), progress)?;
    for (trouble, ids) in &troubles {
        let ids = Vec::from_iter(ids.iter().map(String::as_str)).join(", ");
        warn(&format!("{trouble}\n  so these await review: {ids}"));
    }
    let work = match grader.cases_run.load(Relaxed) {
        0 => "Ran nothing".to_owned(),
        cases => format!("Ran {}", count(cases, "case")),
    };
    let status = match troubles.is_empty() {
        true => Status::Success,
        false => Status::Trouble,
    };
    status_after(
        reporting::print(out, &published, &work, args.flags.json),
        status,
    )
}
