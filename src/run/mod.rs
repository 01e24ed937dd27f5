//! Running a program: sandbox, terminal, limits and shims.

use std::collections::BTreeMap;

use anyhow::{Result, bail};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::evidence::Timeout;
use crate::text::Message;

/// Called first in `main`. Does not return when this process was started as a runner's helper.
pub fn become_helper_if_asked() {}

/// `limits:` in suite.yaml.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Limits {}

/// Which protections are on, and what programs must not see. Made once for a command.
pub struct Runner {}

impl Runner {
    /// `secret` are the suite, the class and the report: never readable, wherever they lie.
    pub fn new(_sandbox: bool, _secret: &[std::path::PathBuf]) -> Result<Self> {
        bail!("not built yet")
    }
}

/// A built submission, ready to start any number of times, from several threads.
pub struct Program {}

/// What one run starts with.
pub struct Launch<'a> {
    /// Placed in the fresh working folder.
    pub files: &'a BTreeMap<String, Vec<u8>>,
    /// Sets the fake clock and the default entropy.
    pub seed: u64,
    pub limits: &'a Limits,
    /// The steering queue until the first answer replaces it.
    pub steering: &'a [Steer],
    /// Whether to report each draw as an [`Output::Drew`].
    pub log_draws: bool,
}

/// The next draw among `range` values should give the one at `index`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Steer {
    pub index: u32,
    pub range: u32,
}

/// What a program did, in order.
#[derive(Clone, Debug, PartialEq)]
pub enum Output {
    /// Decoded, with LF line ends and no escape codes. Stderr is not in it, but prompts are.
    Text(String),
    Slept {
        millis: u64,
    },
    /// By an escape code, `cls`, `clear` or `clear_output`.
    Cleared,
    Drew(Drawn),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Drawn {
    /// A draw whose range the program named.
    Among { outcome: Steer, steered: bool },
    /// `random()` or `rand()`: the share of the whole range, and `rand()`'s value.
    Unranged {
        fraction: f64,
        raw: Option<u32>,
        steered: bool,
    },
}

/// Everything up to the next wait for input, or to the end.
pub struct Turn {
    pub output: Vec<Output>,
    /// `None` while the program waits for a line.
    pub ending: Option<Ending>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Ending {
    /// By itself, with this status.
    Exited(i32),
    Failed(Failure),
}

/// A crash or a limit: the program's fault, never the judge's.
#[derive(Clone, Debug, PartialEq)]
pub struct Failure {
    pub message: Message,
    /// The student's own traceback lines, or the end of stderr.
    pub detail: Option<String>,
    pub timeout: Option<Timeout>,
}

/// A run on pipes.
pub struct Finished {
    pub output: Vec<Output>,
    pub ending: Ending,
    pub folder: Folder,
}

/// A run's working folder. Removed when dropped.
pub struct Folder {}

impl Folder {
    /// `None` unless `name` is a regular file within the size limit.
    pub fn read(&self, _name: &str) -> Option<Vec<u8>> {
        None
    }

    /// The regular files in it.
    pub fn names(&self) -> Vec<String> {
        Vec::new()
    }
}

/// A run on a terminal. Dropping it ends the program and all that it started.
pub struct Dialogue {
    folder: Folder,
}

impl Dialogue {
    /// Lets the program run until it waits for input or ends.
    pub fn listen(&mut self) -> Result<Turn> {
        bail!("not built yet")
    }

    /// Types a line, without echo. `Some` replaces the steering queue first.
    pub fn answer(&mut self, _line: &str, _steering: Option<&[Steer]>) -> Result<()> {
        bail!("not built yet")
    }

    pub fn folder(&self) -> &Folder {
        &self.folder
    }
}

impl Program {
    pub fn converse(&self, _launch: &Launch) -> Result<Dialogue> {
        bail!("not built yet")
    }

    pub fn run_batch(&self, _launch: &Launch, _input: &[u8]) -> Result<Finished> {
        bail!("not built yet")
    }

    /// Whether the same seed and steering give the same run.
    pub fn luck_is_controlled(&self) -> bool {
        false
    }
}
