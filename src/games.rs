//! The table of shipped games.

use anyhow::{Result, bail};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::evidence::{CaseResult, Situation};
use crate::run::Program;
use crate::suite::{Case, Expected, Suite};

#[derive(
    Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema, clap::ValueEnum,
)]
#[serde(rename_all = "lowercase")]
pub enum GameName {
    Yacht,
    Mukjjippa,
    Bingo,
    Cards,
    Bowling,
}

/// One case to judge.
#[derive(Clone, Copy)]
pub struct Trial<'a> {
    pub suite: &'a Suite,
    pub case: &'a Case,
    /// `None` for the suite's own reference or solution.
    pub program: Option<&'a Program>,
    /// Mixed into every run's seed: 0 unless `--seed` asks for other luck.
    pub salt: u64,
}

impl GameName {
    /// Whether a referee follows the game. Otherwise its cases are compared.
    pub fn is_refereed(self) -> bool {
        self != Self::Bowling
    }

    /// Every rule and situation that the game's referee can report.
    pub fn situations(self) -> Vec<Situation> {
        Vec::new()
    }

    /// What the reference shows and writes for a case of a refereed game.
    pub fn transcribe(self, _case: &Case) -> Result<Expected> {
        bail!("not built yet")
    }
}

impl Trial<'_> {
    /// An error is the judge's own trouble, and is never charged to the student.
    pub fn judge(self) -> Result<CaseResult> {
        match self.suite.config.game {
            Some(game) if game.is_refereed() => bail!("not built yet"),
            _ => crate::compare::judge(self),
        }
    }
}
