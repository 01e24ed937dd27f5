//! `judge man`.

use std::io::{self, Write};

use clap::{Command, CommandFactory};
use clap_mangen::Man;
use clap_mangen::roff::{Roff, bold, roman};

use super::{Cli, Status};

/// Print the manual page, which covers every command
#[derive(clap::Args)]
#[command(after_help = "Examples:
  judge man | man -l -
  judge man > ~/.local/share/man/man1/judge.1")]
pub struct Args {}

pub fn main(_args: Args) -> anyhow::Result<Status> {
    let mut judge = Cli::command().disable_help_subcommand(true);
    judge.build();
    let out = &mut io::stdout().lock();
    let man = Man::new(judge.clone());
    man.render_title(out)?;
    man.render_name_section(out)?;
    man.render_synopsis_section(out)?;
    man.render_description_section(out)?;
    write_examples(out, &judge)?;
    man.render_options_section(out)?;
    write_commands(out, &judge)?;
    Ok(Status::Success)
}

/// A section for each command. `Man` would refer to a page of its own for each.
fn write_commands(out: &mut impl Write, parent: &Command) -> io::Result<()> {
    for command in parent.get_subcommands().filter(|c| !c.is_hide_set()) {
        let name = command.get_bin_name().unwrap_or(command.get_name());
        let mut heading = Roff::new();
        heading.control("SH", [name.to_uppercase().as_str()]);
        let usage = command.clone().render_usage().to_string();
        heading.text([bold(usage.trim_start_matches("Usage: "))]);
        heading.to_writer(out)?;
        let man = Man::new(command.clone());
        let mut parts = Vec::new();
        man.render_description_section(&mut parts)?;
        man.render_options_section(&mut parts)?;
        for line in String::from_utf8_lossy(&parts).lines() {
            writeln!(
                out,
                "{}",
                if line.starts_with(".SH") { ".PP" } else { line }
            )?;
        }
        write_examples(out, command)?;
        write_commands(out, command)?;
    }
    Ok(())
}

/// Indented lines are commands, and are not filled.
fn write_examples(out: &mut impl Write, command: &Command) -> io::Result<()> {
    let text = command.get_after_help().map(ToString::to_string);
    let mut roff = Roff::new();
    roff.control("PP", []);
    for line in text.unwrap_or_default().lines() {
        roff.control(if line.starts_with(' ') { "nf" } else { "fi" }, []);
        roff.text([roman(line)]);
    }
    roff.control("fi", []).to_writer(out)
}
