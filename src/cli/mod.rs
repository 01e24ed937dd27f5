//! Arguments and exit codes. Each command has a file of its own.
//!
//! A command checks its arguments, calls the modules below and prints. It returns a [`Status`], or
//! an error, which is shown on stderr and becomes exit status 2.

mod bowling;
mod check_save;
mod completions;
mod doctor;
mod explore;
mod export;
mod grade;
mod judging;
mod lint;
mod man;
mod merge;
mod new;
mod play;
mod play_terminal;
mod record;
mod regrade;
mod reporting;
mod review;
mod run;
mod schema;
mod show;

use std::io;
use std::process::ExitCode;

use clap::{Parser, Subcommand};

/// Grades unmodified console programs, random and interactive ones included.
#[derive(Parser)]
#[command(name = "judge", version, after_help = AFTER_HELP)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

const AFTER_HELP: &str = "Example:
  judge grade yacht download.zip --out report

Exit status: 0 for success, 1 when what was judged is wrong, 2 for a bad call or trouble in the judge.";

#[derive(Subcommand)]
enum Command {
    Run(run::Args),
    Grade(Box<grade::Args>),
    Review(review::Args),
    Regrade(regrade::Args),
    Show(show::Args),
    Merge(merge::Args),
    Play(play::Args),
    CheckSave(check_save::Args),
    Bowling(bowling::Args),
    New(new::Args),
    Record(record::Args),
    Explore(explore::Args),
    Lint(lint::Args),
    Schema(schema::Args),
    Export(export::Args),
    Doctor(doctor::Args),
    Completions(completions::Args),
    Man(man::Args),
}

/// How a command ended. An `Err` from a command is reported and becomes `Trouble`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    Success = 0,
    /// What was judged is wrong.
    Wrong = 1,
    /// A bad call, or trouble in the judge itself.
    Trouble = 2,
}

pub fn main() -> ExitCode {
    let result = match Cli::parse().command {
        Command::Run(args) => run::main(args),
        Command::Grade(args) => grade::main(*args),
        Command::Review(args) => review::main(args),
        Command::Regrade(args) => regrade::main(args),
        Command::Show(args) => show::main(args),
        Command::Merge(args) => merge::main(args),
        Command::Play(args) => play::main(args),
        Command::CheckSave(args) => check_save::main(args),
        Command::Bowling(args) => bowling::main(args),
        Command::New(args) => new::main(args),
        Command::Record(args) => record::main(args),
        Command::Explore(args) => explore::main(args),
        Command::Lint(args) => lint::main(args),
        Command::Schema(args) => schema::main(args),
        Command::Export(args) => export::main(args),
        Command::Doctor(args) => doctor::main(args),
        Command::Completions(args) => completions::main(args),
        Command::Man(args) => man::main(args),
    };
    let status = match result {
        Ok(status) => status,
        Err(error) if reader_went_away(&error) => Status::Success,
        Err(error) => {
            // With stderr closed too, the exit status is all that is left to say it.
            judging::warn(&format!("{error:#}"));
            Status::Trouble
        }
    };
    ExitCode::from(status as u8)
}

/// `judge ... | head` is no error.
fn reader_went_away(error: &anyhow::Error) -> bool {
    error
        .chain()
        .filter_map(|cause| cause.downcast_ref::<io::Error>())
        .any(|cause| cause.kind() == io::ErrorKind::BrokenPipe)
}
