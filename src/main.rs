//! `judge` grades unmodified console programs. See docs/architecture.md for the way through.
#![deny(unsafe_code)]

mod author;
mod cli;
mod compare;
mod evidence;
mod games;
mod grade;
mod policy;
mod referee;
mod report;
#[allow(unsafe_code)]
mod run;
mod saves;
mod source;
mod submission;
mod suite;
mod table;
mod terminal;
mod text;

fn main() -> std::process::ExitCode {
    run::become_helper_if_asked();
    policy::become_reader_if_asked();
    cli::main()
}
