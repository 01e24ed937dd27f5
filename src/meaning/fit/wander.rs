//! Changing many hidden draws at once, where no screen says which: a hand, or a square's row and column.

use std::collections::BTreeSet;

use anyhow::Result;

use super::candidate::{Attempt, Candidate};
use super::search::{Progress, Search};
use super::suspects::DrawAt;
use crate::meaning::model::{Replay, Wander};
use crate::meaning::text::tokens_of;

/// Most sequels come within a few tries, so a short walk goes first.
const LITTLE_PATIENCE: usize = 40;
const MUCH_PATIENCE: usize = 600;
const MOST_COMBINATIONS: usize = 1500;

impl Search<'_> {
    /// Whether so many cards lie unseen that no search can try them all.
    pub(super) fn hides_a_hand(&self, node: &Candidate, loose: &[DrawAt]) -> bool {
        const FEWEST_CARDS: usize = 3;
        let is_held = |at: &&DrawAt| at.0 < self.turn && node.draw(**at).is_from_a_pile();
        loose.iter().filter(is_held).count() >= FEWEST_CARDS
    }

    /// A luck for each way in which the solution may go on from the last line before the gap, the likeliest first.
    pub(super) fn sequels(
        &self,
        node: &Candidate,
        gap: usize,
        loose: &[DrawAt],
        is_patient: bool,
        progress: &mut Progress,
    ) -> Result<Vec<Attempt>> {
        let (trace, steps) = (&node.run.trace, &node.lineup.steps);
        let Some(traced) = trace
            .turns
            .get(self.turn)
            .filter(|_| progress.replays_left > 0)
        else {
            return Ok(Vec::new());
        };
        let written = |step: usize| {
            let last = node.run.said[self.turn].lines[steps[step].line].piece;
            traced.shown[..=last]
                .iter()
                .filter(|it| !it.is_typed)
                .count()
        };
        let is_a_line = gap < steps.len();
        let kept = gap.checked_sub(1).filter(|_| is_a_line).map_or(0, written);
        let wanted = is_a_line.then(|| written(gap).saturating_sub(kept).max(1));
        let lines = self.played.lines[..self.turn].to_vec();
        let wander = Wander {
            replay: Replay {
                most_steps: 4 * trace.steps + 2000,
                ..Replay::with(self.case, lines, trace.luck())
            },
            loose: loose.to_vec(),
            // One piece may hold both lines.
            kept: kept.min(if is_a_line { written(gap) - 1 } else { 0 }),
            wanted,
            patience: if is_patient {
                MUCH_PATIENCE
            } else {
                LITTLE_PATIENCE
            },
            combinations: if is_patient { MOST_COMBINATIONS } else { 0 },
            effort: self.fitter.effort_per_turn / 2,
        };
        let mut found = self.fitter.tracer.wander(self.case, &wander)?;
        self.fitter.experience.spend(found.steps);

        progress.has_other_sequels |= found.sequels.len() > 1;
        let shown = &self.seen.turns[self.turn];
        let on_screen = BTreeSet::from_iter(shown.all().map(|at| &shown.token(at).text));
        found.sequels.sort_by_cached_key(|it| {
            let tokens = tokens_of(&it.text).into_iter();
            tokens
                .filter(|it| !it.is_symbol() && !on_screen.contains(&it.text))
                .count()
        });
        Ok(found.sequels.into_iter().map(|it| it.luck.into()).collect())
    }
}
