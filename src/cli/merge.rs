//! `judge merge`.

use std::path::PathBuf;

use anyhow::Result;

use super::Status;
use super::reporting::{self, ReportFlags};
use crate::grade::class::{Publisher, Report, Shards};
use crate::grade::digest;

/// Join the reports of `judge grade --shard` into one
#[derive(clap::Args)]
#[command(after_help = "Example:
  parallel judge grade yacht download.zip --shard {}/4 --out shard-{} ::: 1 2 3 4
  judge merge shard-* --out report")]
pub struct Args {
    /// The report folder of each shard
    #[arg(required = true, value_name = "SHARD")]
    shards: Vec<PathBuf>,
    #[command(flatten)]
    report: ReportFlags,
    /// Print results.json
    #[arg(long)]
    json: bool,
}

pub fn main(args: Args) -> Result<Status> {
    args.report.keep_apart_from(&args.shards)?;
    let shards = Shards::gather(&args.shards[0], &args.shards[1..])?;
    let report = Report::open(&args.report.out)?;
    args.report.check_roll(&report, &shards.ids())?;
    let publisher = Publisher::new(&report, &shards.header.heading, &digest::of_judge()?)?;
    shards.pour(&publisher, &report.cache)?;
    let published = publisher.finish(&args.report.extras())?;
    reporting::print(&args.report.out, &published, "Merged", args.json)?;
    Ok(Status::Success)
}
