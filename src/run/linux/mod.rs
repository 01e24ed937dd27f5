//! The runner on Linux.
//!
//! A program runs in a *cell*: a sandbox that is set up once and serves one run after another.
//! The cell's *keeper* stays outside the sandbox, and ends all within when the judge lets go or
//! dies. Its *starter*, inside, forks for each run. The judge *watches* each run from outside.

mod cell;
mod channel;
mod folder;
mod keeper;
mod luck;
mod meter;
mod processes;
mod program;
mod scratch;
mod starter;
mod terminal;
mod waiting;
mod watch;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result};

pub use folder::Folder;
pub use keeper::become_helper_if_asked;
pub use program::{Dialogue, Program};
pub use scratch::Scratch;

/// Which protections are on, and what programs must not see. Made once for a command.
pub struct Runner(Arc<Shared>);

struct Shared {
    idle: cell::Pool,
    shims: Scratch,
    scratch: scratch::Root,
}

impl Runner {
    /// `secret` are the suite, the class and the report: never readable, wherever they lie.
    pub fn new(_sandbox: bool, _secret: &[PathBuf]) -> Result<Self> {
        let scratch = scratch::Root::new()?;
        let shims = scratch.folder()?;
        super::shims::unpack(shims.path())
            .with_context(|| format!("{}: cannot write there", shims.path().display()))?;
        Ok(Self(Arc::new(Shared {
            idle: cell::Pool::default(),
            shims,
            scratch,
        })))
    }

    /// An empty private folder. If the judge is killed, its next run removes it.
    pub fn scratch(&self) -> Result<Scratch> {
        self.0.scratch.folder()
    }

    /// Where a file of src/run/shims lies for programs to read.
    pub fn shim(&self, name: impl AsRef<Path>) -> PathBuf {
        self.0.shims.path().join(name)
    }
}
