//! The flags that `run` and `grade` share, and what is set up from them.

use std::io::{self, Write};
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::sync::atomic::AtomicUsize;

use anyhow::{Result, bail};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use super::Status;
use crate::assignment::Assignment;
use crate::grade::rerun::Rerun;
use crate::grade::{Grader, Pool, Scoring};
use crate::run::Runner;
use crate::suite::{Case, Suite};
use crate::text::printable;

const MOST_JOBS: usize = 1024;

#[derive(clap::Args)]
pub struct Flags {
    /// Judge only this case; * stands for any text. May be repeated
    #[arg(long = "case", value_name = "NAME")]
    cases: Vec<String>,
    /// Count differences of layout too, and let `run` fail on wording and source rules
    #[arg(long)]
    pub strict: bool,
    /// How many programs run at once [default: the number of cores]
    #[arg(long, short, value_name = "N", value_parser = parse_jobs)]
    jobs: Option<NonZeroUsize>,
    /// Judge under other luck than the suite's own, which is 0
    #[arg(long, value_name = "N", default_value_t = 0, hide_default_value = true)]
    pub seed: u64,
    /// Run programs without isolation. Only for programs that you trust
    #[arg(long)]
    pub no_sandbox: bool,
    /// Print the results as JSON, in the shape of results.json
    #[arg(long)]
    pub json: bool,
}

/// What a [`Grader`] borrows.
pub struct Bench<'a> {
    flags: &'a Flags,
    assignment: &'a Assignment,
    cases: Vec<&'a Case>,
    runner: Runner,
    pool: Pool,
}

impl<'a> Bench<'a> {
    /// Programs can read neither the suite nor what is `secret`.
    pub fn new(flags: &'a Flags, assignment: &'a Assignment, secret: &[PathBuf]) -> Result<Self> {
        let suite = &assignment.suite;
        let secret: Vec<_> = suite.dir.iter().chain(secret).cloned().collect();
        let cores = || std::thread::available_parallelism().unwrap_or(NonZeroUsize::MIN);
        Ok(Self {
            flags,
            assignment,
            cases: choose(suite, &flags.cases)?,
            runner: Runner::new(!flags.no_sandbox, &secret)?,
            pool: Pool::new(flags.jobs.unwrap_or_else(cores)),
        })
    }

    pub fn case_count(&self) -> usize {
        self.cases.len()
    }

    pub fn grader(&self, progress: ProgressBar) -> Grader<'_> {
        let Assignment { suite, engine } = self.assignment;
        Grader {
            suite,
            engine: &**engine,
            scoring: Scoring {
                rubric: &suite.config.rubric,
                cases: &self.cases,
                partial: self.cases.len() < suite.cases.len(),
                strict: self.flags.strict,
            },
            runner: &self.runner,
            pool: &self.pool,
            salt: self.flags.seed,
            progress,
            cases_run: AtomicUsize::new(0),
        }
    }

    pub fn rerun(&self) -> Rerun {
        let mut flags = Vec::new();
        if self.flags.strict {
            flags.push("--strict".to_owned());
        }
        if self.flags.seed != 0 {
            flags.extend(["--seed".to_owned(), self.flags.seed.to_string()]);
        }
        if self.flags.no_sandbox {
            flags.push("--no-sandbox".to_owned());
        }
        Rerun {
            suite: self.assignment.suite.origin.clone(),
            flags,
        }
    }
}

/// Drawn on stderr, and only when that is a terminal.
pub fn progress_bar(length: usize, of_what: &'static str) -> Result<ProgressBar> {
    let style = ProgressStyle::with_template("{bar:30} {pos}/{len} {msg}, about {eta} left")?;
    let bar = ProgressBar::new(length as u64).with_style(style);
    Ok(bar
        .with_message(of_what)
        .with_finish(ProgressFinish::AndClear))
}

/// Says something on stderr. A closed stderr is no reason to stop grading.
pub fn warn(text: &str) {
    let _ = writeln!(io::stderr(), "judge: {}", printable(text));
}

fn parse_jobs(text: &str) -> Result<NonZeroUsize, String> {
    let jobs = text.parse::<NonZeroUsize>().ok();
    jobs.filter(|jobs| jobs.get() <= MOST_JOBS)
        .ok_or_else(|| format!("give a number from 1 to {MOST_JOBS}"))
}

/// The cases that the patterns name, in suite order. All of them when there is no pattern.
fn choose<'a>(suite: &'a Suite, patterns: &[String]) -> Result<Vec<&'a Case>> {
    let origin = &suite.origin;
    let mut chosen = vec![patterns.is_empty(); suite.cases.len()];
    for pattern in patterns {
        let names = suite.cases.iter().map(|case| case.name.as_str());
        let matched = matching(names.clone(), pattern)?;
        if matched.is_empty() {
            let nearest = names.min_by_key(|name| strsim::levenshtein(name, pattern));
            let nearest = nearest.unwrap_or_default();
            bail!("{origin}: no case is named `{pattern}`; the nearest is `{nearest}`");
        }
        matched.into_iter().for_each(|index| chosen[index] = true);
    }
    let cases = suite.cases.iter().zip(chosen);
    Ok(cases.filter(|(_, is)| *is).map(|(case, _)| case).collect())
}

/// The places of the names that `pattern` stands for. A name given in full means only itself.
pub fn matching<'a>(
    names: impl Iterator<Item = &'a str> + Clone,
    pattern: &str,
) -> Result<Vec<usize>> {
    if let Some(index) = names.clone().position(|name| name == pattern) {
        return Ok(vec![index]);
    }
    let parts: Vec<_> = pattern.trim_end_matches('/').split('*').collect();
    let parts: Vec<_> = parts.into_iter().map(regex::escape).collect();
    let wildcard = regex::Regex::new(&format!("^{}(/|$)", parts.join(".*")))?;
    let matched = names
        .enumerate()
        .filter(|(_, name)| wildcard.is_match(name));
    Ok(matched.map(|(index, _)| index).collect())
}

/// A reader that went away, as in `judge run ... | head`, does not turn a failure into a success.
pub fn status_after(printing: Result<()>, status: Status) -> Result<Status> {
    match printing {
        Err(error) if !super::reader_went_away(&error) => Err(error),
        _ => Ok(status),
    }
}
