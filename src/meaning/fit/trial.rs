//! Replaying the solution under each luck, and weighing the run.

use std::collections::HashSet;
use std::rc::Rc;

use anyhow::Result;

use super::candidate::{Attempt, Candidate};
use super::misfit::Misfit;
use super::search::{Progress, Search};
use crate::meaning::model::{ModelRun, Trace};

impl Search<'_> {
    /// Batch by batch, until one closes the gap. The attempts agree with `node` before turn `from`.
    pub(super) fn try_each(
        &self,
        node: &Candidate,
        from: usize,
        mut attempts: Vec<Attempt>,
        batch: usize,
        closes: &dyn Fn(&Candidate) -> bool,
        progress: &mut Progress,
    ) -> Result<Vec<Rc<Candidate>>> {
        let mut found = Vec::<Rc<Candidate>>::new();
        let mut seen = HashSet::new();
        attempts.retain(|it| seen.insert(it.clone()));
        for batch in attempts.chunks(batch) {
            let new = Vec::from_iter(
                batch
                    .iter()
                    .filter(|it| !progress.tried.contains_key(it))
                    .cloned(),
            );
            if !new.is_empty()
                && (progress.replays_left == 0 || self.fitter.experience.is_exhausted())
            {
                progress.is_thorough = false;
                break;
            }
            progress.replays_left = progress.replays_left.saturating_sub(new.len());
            let weighed = self.weigh(&node.run, from, node.from.min(from), new.clone())?;
            progress.tried.extend(new.into_iter().zip(weighed));
            let start = found.len();
            found.extend(
                batch
                    .iter()
                    .filter_map(|it| progress.tried.get(it))
                    .cloned(),
            );
            if found[start..].iter().any(|it| closes(it)) {
                break;
            }
        }
        Ok(found)
    }

    /// The attempts agree with `base` before turn `from`, and with the last fit before turn `changed`.
    pub(super) fn weigh(
        &self,
        base: &ModelRun,
        from: usize,
        changed: usize,
        attempts: Vec<Attempt>,
    ) -> Result<Vec<Rc<Candidate>>> {
        let lines = &self.played.lines[..self.turn];
        let from = from.min(base.said.len());
        let weigh = |trace: Trace| {
            let (run, does_harm) = self.read(base, from, changed, trace);
            let own = match does_harm {
                true => Misfit::total(),
                false => self.fitter.misfit(&run, self.played, self.seen, self.turn),
            };
            Rc::new(Candidate {
                lineup: own.lineup,
                rest: own.rest,
                cost: own.cost,
                does_harm,
                from: changed,
                run,
            })
        };
        let traces = self.fitter.replay(self.case, lines, from, attempts)?;
        Ok(traces.into_iter().map(weigh).collect())
    }

    /// `base` and then `trace`, read only as far as an earlier turn that fits worse than it did, if any.
    fn read(
        &self,
        base: &ModelRun,
        from: usize,
        changed: usize,
        mut trace: Trace,
    ) -> (ModelRun, bool) {
        let (model, old) = (self.fitter.model, &self.before.run);
        trace
            .turns
            .splice(0..0, base.trace.turns[..from].iter().cloned());
        let mut run = ModelRun {
            trace,
            said: base.said[..from].to_vec(),
            files: Default::default(),
        };
        let mut is_as_before = from == changed;
        for turn in changed..self.turn {
            let Some(own) = run.trace.turns.get(turn).filter(|it| it.asks.is_some()) else {
                return (run, true);
            };
            is_as_before &= own.shown == old.trace.turns[turn].shown;
            if turn >= from {
                run.said.push(if is_as_before {
                    old.said[turn].clone()
                } else {
                    model.read_turn(own, &run.said)
                });
            }
            // One fault must not be traded for another.
            let allowed = if self.fitter.reader.is_trained {
                0
            } else {
                self.before.costs[turn]
            };
            let is_same = is_as_before || run.said[turn].agrees_with(&old.said[turn]);
            if !is_same && self.fitter.misfit(&run, self.played, self.seen, turn).cost > allowed {
                return (run, true);
            }
        }
        (model.read_from(&run.said, run.trace), false)
    }
}
