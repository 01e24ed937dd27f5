//! The suite's own programs: its solution and its checkers.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, PoisonError};

use anyhow::{Context, Result, anyhow};

use crate::run::{Program, Runner};
use crate::submission::Sources;
use crate::submission::language::build;
use crate::suite::Suite;

/// By path from the suite's folder.
#[derive(Default)]
pub struct OwnPrograms(BTreeMap<String, OwnProgram>);

struct OwnProgram {
    sources: Sources,
    hash: blake3::Hash,
    /// By its arguments, each when first needed.
    built: Mutex<BTreeMap<Vec<String>, Built>>,
}

/// An error is kept too, so that the build is not tried again for each case.
type Built = Result<Arc<Program>, String>;

impl OwnPrograms {
    pub fn add(&mut self, path: &str, sources: Sources, hash: blake3::Hash) {
        let built = Mutex::default();
        let program = OwnProgram {
            sources,
            hash,
            built,
        };
        self.0.insert(path.to_owned(), program);
    }

    pub fn hash(&self, path: &str) -> Option<blake3::Hash> {
        Some(self.0.get(path)?.hash)
    }

    pub fn solution(&self, suite: &Suite) -> Result<Arc<Program>> {
        let path = suite.config.solution.as_ref().with_context(|| {
            let origin = &suite.origin;
            format!("{origin} has no solution to run: name one with `solution:` in suite.yaml")
        })?;
        self.built(suite, path, Vec::new())
    }

    pub(super) fn built(
        &self,
        suite: &Suite,
        path: &str,
        args: Vec<String>,
    ) -> Result<Arc<Program>> {
        let own = self
            .0
            .get(path)
            .with_context(|| format!("{path} was not loaded"))?;
        let mut built = own.built.lock().unwrap_or_else(PoisonError::into_inner);
        let built = built.entry(args).or_insert_with_key(|args| {
            let program = build_trusted(&own.sources, suite)
                .and_then(|program| program.with_args(args).context("it is running already"));
            program
                .map(Arc::new)
                .map_err(|error| format!("{path}: {error:#}"))
        });
        built.clone().map_err(|error| anyhow!(error))
    }
}

/// The teacher's programs are isolated where the kernel allows it, and run regardless.
pub fn build_trusted(sources: &Sources, suite: &Suite) -> Result<Program> {
    let runner = Runner::new(true, &[]).or_else(|_| Runner::new(false, &[]))?;
    build(&runner, sources, &suite.config.languages)?
        .map_err(|failure| anyhow!(super::in_full(&failure)))
}
