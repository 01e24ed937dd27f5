//! Fitting the solution's luck to what a program showed, where steering did not line the two up.
//!
//! The turns are settled in order. When one does not fit, other outcomes are tried for its own
//! draws, and then for earlier ones that have not been seen yet, such as a secret number. Only the
//! solution is run again for that, never the program.

mod by_the_log;
mod candidate;
mod cards;
mod cue;
mod experience;
mod gap;
mod guesses;
mod misfit;
mod moves;
mod read_off;
mod search;
mod suspects;
mod trial;
mod uncovered;
mod wander;

use std::cell::RefCell;

use std::collections::HashMap;
use std::rc::Rc;
use std::sync::Arc;

use anyhow::Result;

use super::account::Seen;
use super::model::{End, Model, ModelRun, ROUND_TRIP, Replay, Trace, Tracer};
use super::play::{Followed, Footing, Played};
use super::reading::{Eyes, Reader};
use crate::suite::Case;
pub use cue::{Chance, Improviser, under_other_luck};
pub use experience::Experience;

/// After this many turns that do not fit, only what the screen suggests is tried.
const MOST_MISFITS: usize = 3;
/// What reading one of the program's lines costs, in steps of the solution.
const STEPS_PER_LINE: u64 = 50;

pub struct Fitter<'a> {
    pub model: &'a Model,
    pub tracer: &'a Tracer,
    pub eyes: &'a Eyes<'a>,
    pub reader: &'a Reader<'a>,
    pub experience: &'a Experience,
    /// Steps of the solution that may go into one turn.
    pub effort_per_turn: u64,
    /// Only the draws that the program has made are tried, under each free choice.
    pub keeps_to_the_log: bool,
    /// The values that each outcome is written with.
    pub parts: RefCell<HashMap<String, Rc<[String]>>>,
}

/// The solution's run as far as it has been fitted.
#[derive(Clone)]
pub struct Fit {
    pub run: ModelRun,
    /// What is left of each turn's misfit.
    costs: Vec<usize>,
    unsearched_from: usize,
    /// The outcomes to try first in each turn.
    planned: Vec<Vec<String>>,
    /// The next line was meant for another prompt, so the rest of the run says nothing.
    is_cut: bool,
}

impl Fit {
    pub fn starting_like(model: &ModelRun) -> Self {
        let mut run = model.clone();
        run.trace.turns.clear();
        run.said.clear();
        Self {
            run,
            costs: Vec::new(),
            unsearched_from: usize::MAX,
            planned: model.trace.luck(),
            is_cut: false,
        }
    }

    pub fn footing(&self) -> Footing {
        Footing::Fitted {
            unsearched_from: self.unsearched_from,
        }
    }

    fn is_lost(&self) -> bool {
        self.costs.iter().filter(|&&cost| cost > 0).count() >= MOST_MISFITS
    }

    fn is_over(&self) -> bool {
        self.is_cut
            || !self.run.said.is_empty()
                && self
                    .run
                    .trace
                    .turns
                    .last()
                    .is_some_and(|turn| turn.asks.is_none())
            || self.run.said.len() < self.costs.len()
    }
}

impl Fitter<'_> {
    /// The same run of the program, beside the solution under the luck that fits it best.
    pub fn refit(&self, run: &Followed) -> Result<Followed> {
        let mut fit = Fit::starting_like(&run.model);
        // The turns that fit as they are need no replay.
        let seen = Seen::of(&run.played, self.eyes);
        let fits = |&turn: &usize| self.misfit(&run.model, &run.played, &seen, turn).cost == 0;
        let kept = (0..run.turns() - 1).take_while(fits).count();
        fit.run.trace.turns = run.model.trace.turns[..kept].to_vec();
        if kept > 0 {
            (fit.run.trace.ending, fit.run.trace.files, fit.run.files) =
                (End::Waits, Default::default(), Default::default());
        }
        (fit.run.said, fit.costs) = (run.model.said[..kept].to_vec(), vec![0; kept]);
        self.catch_up(&self.model.cases[run.case].case, &run.played, &mut fit)?;
        Ok(Followed {
            footing: fit.footing(),
            model: Arc::new(fit.run),
            ..run.clone()
        })
    }

    /// How much speaks against the run's luck, over all its turns.
    pub fn total_misfit(&self, run: &Followed) -> usize {
        let seen = Seen::of(&run.played, self.eyes);
        (0..run.turns())
            .map(|turn| self.misfit(&run.model, &run.played, &seen, turn).cost)
            .sum()
    }

    /// The run fitted anew, unless the search now gives up sooner.
    pub fn improved(&self, run: &Followed) -> Result<Followed> {
        let new = self.refit(run)?;
        let Footing::Fitted { unsearched_from } = run.footing else {
            return Ok(new);
        };
        let gives_up_sooner = unsearched_from > 0 && new.is_luck_in_doubt(unsearched_from - 1);
        Ok(if gives_up_sooner { run.clone() } else { new })
    }

    /// Settles the screens that `fit` does not have yet.
    pub fn catch_up(&self, case: &Case, played: &Played, fit: &mut Fit) -> Result<()> {
        let seen = Seen::of(played, self.eyes);
        let lines = seen
            .turns
            .iter()
            .skip(fit.costs.len())
            .map(|it| it.lines.len() as u64);
        self.experience.spend(STEPS_PER_LINE * lines.sum::<u64>());
        while fit.costs.len() < played.screens.len() && !fit.is_over() {
            let turn = fit.costs.len();
            let mut luck = fit.run.trace.luck();
            luck.push(fit.planned.get(turn).cloned().unwrap_or_default());
            let search = search::Search {
                fitter: self,
                case,
                played,
                seen: &seen,
                turn,
                before: fit,
            };
            let screen = &played.screens[turn];
            // What the judge answered in passing may have been one of the solution's questions.
            let is_suspect = screen.was_answered_blindly && turn > 0;
            let before = self.experience.spent();
            let best = search.settle(luck, !fit.is_lost() && !is_suspect)?;
            if best.cost == 0 {
                self.experience.refund_since(before);
            }
            let asks = best.run.trace.turns.get(turn).and_then(|it| it.asks);
            fit.is_cut =
                turn + 1 < played.screens.len() && asks.is_some() && asks != screen.taken_for;
            if is_suspect && (best.cost > 0 && !best.is_read_off || asks != screen.taken_for) {
                fit.is_cut = true;
                break;
            }
            // With other dice on the table than the solution's, nothing later can fit.
            fit.is_cut |= best.lacks_its_draws && self.reader.is_trained;
            if !best.is_thorough {
                fit.unsearched_from = fit.unsearched_from.min(turn);
            }
            fit.run = best.run;
            fit.costs.push(best.cost);
        }
        Ok(())
    }

    /// The solution's turns from `from` on, under each of these lucks.
    fn replay(
        &self,
        case: &Case,
        lines: &[String],
        from: usize,
        lucks: Vec<candidate::Attempt>,
    ) -> Result<Vec<Trace>> {
        if lucks.is_empty() {
            return Ok(Vec::new());
        }
        let replay = |candidate::Attempt { luck, pools }| {
            Replay {
                from_turn: from,
                pools,
                ..Replay::with(case, lines.to_vec(), luck)
            }
            .brief()
        };
        let replays: Vec<_> = lucks.into_iter().map(replay).collect();
        let traces = self.tracer.replay_all(case, &replays)?;
        self.experience
            .spend(ROUND_TRIP + traces.iter().map(Trace::effort).sum::<u64>());
        Ok(traces)
    }
}
