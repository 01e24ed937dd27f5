//! The table of shipped games.

use anyhow::{Context, Result};
use judge_reference::luck::Luck;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::evidence::{CaseResult, Situation};
use crate::referee::{self, Referee};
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

/// What the judge can do with an interactive game.
struct Interactive {
    situations: fn() -> Vec<Situation>,
    transcribe: fn(&Case) -> Result<Expected>,
    judge: fn(Trial) -> Result<CaseResult>,
    play: fn(Luck) -> Result<()>,
}

impl Interactive {
    fn of<R: Referee>() -> Self {
        Self {
            situations: R::situations,
            transcribe: referee::transcribe::<R::Game>,
            judge: referee::judge::<R>,
            play: crate::terminal::play::<R::Game>,
        }
    }
}

impl GameName {
    fn interactive(self) -> Option<Interactive> {
        match self {
            Self::Yacht => Some(Interactive::of::<referee::yacht::YachtReferee>()),

            Self::Mukjjippa => Some(Interactive::of::<referee::mukjjippa::MukjjippaReferee>()),

            Self::Bingo => Some(Interactive::of::<referee::bingo::BingoReferee>()),

            Self::Cards => Some(Interactive::of::<referee::cards::CardsReferee>()),

            Self::Bowling => None,
        }
    }

    /// Whether a referee follows the game. Otherwise its cases are compared.
    pub fn is_refereed(self) -> bool {
        self.interactive().is_some()
    }

    /// Every rule and situation that the game's referee can report.
    pub fn situations(self) -> Vec<Situation> {
        self.interactive()
            .map_or_else(Vec::new, |game| (game.situations)())
    }

    /// What the reference shows and writes for a case of a refereed game.
    pub fn transcribe(self, case: &Case) -> Result<Expected> {
        (self
            .interactive()
            .context("this game has no dialogue to record")?
            .transcribe)(case)
    }

    /// Plays the reference on this process's terminal. `None` for a game without a dialogue.
    pub fn play(self, luck: Luck) -> Option<Result<()>> {
        self.interactive().map(|game| (game.play)(luck))
    }
}

impl Trial<'_> {
    /// An error is the judge's own trouble, and is never charged to the student.
    pub fn judge(self) -> Result<CaseResult> {
        match self.suite.config.game.and_then(GameName::interactive) {
            Some(game) => (game.judge)(self),
            None => crate::compare::judge(self),
        }
    }
}
