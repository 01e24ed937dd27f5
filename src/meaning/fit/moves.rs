//! The lucks that each move stands for.

use std::collections::BTreeSet;
use std::rc::Rc;

use anyhow::Result;

use super::candidate::{Attempt, Candidate, Luck};
use super::cards::first_change;
use super::guesses::{
    all_outcomes, as_logged, beside_its_range, is_listed_whole, logged_pools, own_pools, wish_named,
};
use super::search::{FEW_OUTCOMES, Progress, Search};
use super::suspects::{DrawAt, Move};
use crate::meaning::model::{DrawKind, TracedDraw};
use crate::meaning::reading::At;
use crate::meaning::text::Token;

/// Combinations of a group of draws that are worth going through.
const MOST_JOINT: usize = 1500;

fn changed(node: &Candidate, change: impl FnOnce(&mut Luck)) -> Attempt {
    let mut luck = node.run.trace.luck();
    change(&mut luck);
    luck.into()
}

fn with_each(node: &Candidate, (turn, at): DrawAt, wishes: Vec<String>) -> Vec<Attempt> {
    wishes
        .into_iter()
        .map(|wish| changed(node, |luck| luck[turn][at] = wish))
        .collect()
}

fn swapped(node: &Candidate, (a, b): (DrawAt, DrawAt)) -> Attempt {
    changed(node, |luck| {
        (luck[a.0][a.1], luck[b.0][b.1]) = (node.draw(b).wish(), node.draw(a).wish())
    })
}

impl Search<'_> {
    pub(super) fn try_move(
        &self,
        node: &Rc<Candidate>,
        gap: usize,
        next: &Move,
        closes: &dyn Fn(&Candidate) -> bool,
        progress: &mut Progress,
    ) -> Result<Vec<Rc<Candidate>>> {
        let (from, attempts, batch) = match *next {
            Move::Exchange => {
                let attempts = self.exchanges(node, gap);
                (
                    first_change(node, attempts.iter().map(|it| &it.luck)),
                    attempts,
                    1,
                )
            }
            Move::Hand => (self.turn, self.hands(node, gap).unwrap_or_default(), 1),
            Move::Conceal => return self.try_concealing(node, closes, progress),
            Move::AsLogged(turn) => {
                // The log says the same whatever has been mended since.
                let is_new =
                    progress.logs_tried.insert(turn) && self.fitter.experience.may_trust_logs();
                (
                    turn,
                    if is_new {
                        self.as_logged(node, turn)
                    } else {
                        Vec::new()
                    },
                    2,
                )
            }
            Move::AsShown(at, ref settled) => (
                at.0,
                Vec::from_iter(self.as_shown(node, gap, at, settled)),
                1,
            ),
            Move::Likely(at) | Move::Perhaps(at) => (at.0, self.likely(node, gap, at), 1),
            Move::ToSquares(ref draws) => {
                let from = draws.iter().map(|it| it.0).min();
                (from.unwrap_or(self.turn), self.to_squares(node, draws), 1)
            }
            Move::Uncovered(ref group) => (group[0].0, self.as_uncovered(node, group), 1),
            Move::Choice(at) => (at.0, self.other_choices(node, at), 2),
            Move::Wander {
                ref loose,
                is_patient,
            } => {
                let attempts = self.sequels(node, gap, loose, is_patient, progress)?;
                let from = first_change(node, attempts.iter().map(|it| &it.luck));
                // A walk proves nothing, so it takes nothing from the sweeps that may.
                let before = (progress.replays_left, progress.is_thorough);
                let found = self.try_each(node, from, attempts, 2, closes, progress)?;
                (progress.replays_left, progress.is_thorough) = before;
                return Ok(found);
            }
            Move::Any(at) => {
                let (draw, mut wishes) = (node.draw(at), all_outcomes(node.draw(at)));
                if self.fitter.model.displays.may_show(draw) || node.run.trace.draws().count() == 1
                {
                    wishes.extend(beside_its_range(draw));
                }
                progress.is_thorough &= is_listed_whole(draw);
                // Of a wide range in an earlier turn all are weighed, to find the middle one.
                let is_ordered =
                    at.0 < self.turn && draw.range().is_some() && wishes.len() > FEW_OUTCOMES;
                (
                    at.0,
                    with_each(node, at, wishes),
                    if is_ordered { usize::MAX } else { 2 },
                )
            }
            Move::Swap(ref pairs) => {
                let from = pairs.iter().map(|(a, b)| a.0.min(b.0)).min();
                (
                    from.unwrap_or(self.turn),
                    pairs.iter().map(|it| swapped(node, *it)).collect(),
                    2,
                )
            }
            Move::Joint(ref group) => return self.try_jointly(node, group, closes, progress),
        };
        self.try_each(node, from, attempts, batch, closes, progress)
    }

    fn as_logged(&self, node: &Candidate, turn: usize) -> Vec<Attempt> {
        let (draws, logged) = (
            &node.run.trace.turns[turn].draws,
            &self.played.screens[turn].draws,
        );
        let pooled = logged_pools(draws, logged)
            .into_iter()
            .filter(|_| turn == self.turn)
            .map(|pools| {
                // Wishes stand up to the first draw that a pool feeds.
                let kept = draws
                    .iter()
                    .take_while(|it| !pools.contains_key(&it.site))
                    .count();
                Attempt {
                    pools,
                    ..changed(node, |luck| luck[turn].truncate(kept))
                }
            });
        let listed = as_logged(draws, logged)
            .into_iter()
            .map(|wishes| changed(node, |luck| luck[turn] = wishes));
        pooled.chain(listed).collect()
    }

    fn as_shown(
        &self,
        node: &Candidate,
        gap: usize,
        at: DrawAt,
        settled: &[DrawAt],
    ) -> Option<Attempt> {
        let row = gap
            .checked_sub(1)
            .map_or(0, |before| node.lineup.steps[before].row);
        let is_free =
            |at: At| at.0 >= row && node.lineup.taken.get(&at).is_none_or(|step| *step >= gap);
        let mut wishes = self
            .fitter
            .in_turn(node.draw(at), &self.seen.turns[self.turn], is_free);
        (wishes.len() > 1).then_some(())?;
        for kept in BTreeSet::from_iter(settled.iter().filter(|it| it.0 == at.0 && it.1 > at.1)) {
            wishes.resize(wishes.len().max(kept.1 - at.1), String::new());
            wishes.insert(kept.1 - at.1, node.draw(*kept).wish());
        }
        Some(changed(node, |luck| _ = luck[at.0].splice(at.1.., wishes)))
    }

    /// Dealt values that stand side by side in the gap's line, as the screen's line has them there.
    fn hands(&self, node: &Candidate, gap: usize) -> Option<Vec<Attempt>> {
        let (step, draws) = (
            node.lineup.steps.get(gap)?,
            &node.run.trace.turns[self.turn].draws,
        );
        let said = Vec::from_iter(node.run.said[self.turn].lines[step.line].line.values());
        let shown = Vec::from_iter(
            self.seen.turns[self.turn]
                .lines
                .get(step.row)?
                .line
                .values(),
        );
        let is_dealt_as = |draw: &TracedDraw, value: &&Token| {
            draw.kind == DrawKind::Dealt && draw.label.eq_ignore_ascii_case(&value.text)
        };
        let mut attempts = Vec::new();
        for (first, start) in
            (0..draws.len()).flat_map(|it| (0..said.len()).map(move |start| (it, start)))
        {
            let size = draws[first..]
                .iter()
                .zip(&said[start..])
                .take_while(|(a, b)| is_dealt_as(a, b))
                .count();
            let label = |value: &&Token| {
                draws[first]
                    .outcomes
                    .iter()
                    .find(|it| it.eq_ignore_ascii_case(&value.text))
                    .map(String::from)
            };
            // A name at the start of the line may be a value on one side alone.
            let from_the_end = (shown.len() + start).checked_sub(said.len());
            for (from, size) in [from_the_end, Some(start)]
                .into_iter()
                .flatten()
                .flat_map(|from| (2..=size).map(move |size| (from, size)))
            {
                let wishes = shown
                    .get(from..from + size)
                    .and_then(|it| it.iter().map(label).collect::<Option<Vec<_>>>());
                attempts.extend(wishes.map(|it| {
                    changed(node, |luck| {
                        luck[self.turn][first..first + size].clone_from_slice(&it)
                    })
                }));
            }
        }
        Some(attempts)
    }

    fn likely(&self, node: &Candidate, gap: usize, at: DrawAt) -> Vec<Attempt> {
        let row = node.lineup.steps.get(gap).map_or(0, |it| it.row);
        let is_taken = |at| node.lineup.taken.get(&at).is_some_and(|step| *step <= gap);
        let rank = |at: At| (is_taken(at), at.0 < row, at);
        let typed = &self.played.lines[..self.turn];
        let mut wishes =
            self.fitter
                .likely(node.draw(at), &self.seen.turns[self.turn], typed, rank);
        wishes.retain(|wish| !wish.starts_with('!'));
        with_each(node, at, wishes)
    }

    fn to_squares(&self, node: &Candidate, draws: &[DrawAt]) -> Vec<Attempt> {
        let (shown, typed) = (&self.seen.turns[self.turn], &self.played.lines[..self.turn]);
        let squares = node
            .run
            .said
            .get(self.turn)
            .map(|said| self.fitter.squares(said, shown, typed));
        let attempt = |square: &[i64], (turn, at): DrawAt| {
            let own = &node.run.trace.turns[turn].draws[at..];
            // A secret among many numbers is found by halving.
            (square.len() > 1 || own[0].count <= FEW_OUTCOMES as u64 || own[0].range().is_none())
                .then_some(())?;
            let apart = || {
                square
                    .iter()
                    .enumerate()
                    .map(|(nth, it)| wish_named(own.get(nth)?, &[*it]))
                    .collect()
            };
            let wishes: Vec<_> = wish_named(&own[0], square)
                .map(|it| vec![it])
                .or_else(apart)?;
            Some(changed(node, |luck| {
                luck[turn][at..][..wishes.len()].clone_from_slice(&wishes)
            }))
        };
        let pairs = squares
            .iter()
            .flatten()
            .flat_map(|square| draws.iter().map(move |at| (square, *at)));
        pairs
            .filter_map(|(square, at)| attempt(square, at))
            .collect()
    }

    fn other_choices(&self, node: &Candidate, (turn, at): DrawAt) -> Vec<Attempt> {
        let draws = &node.run.trace.turns[turn].draws;
        let mut pools = logged_pools(draws, &self.played.screens[turn].draws);
        pools.retain(|it| !it.contains_key(&draws[at].site));
        pools.truncate(1);
        pools.push(own_pools(draws));
        let with = |wish: String| changed(node, |luck| _ = luck[turn].splice(at.., [wish]));
        let each = all_outcomes(&draws[at]).into_iter().map(with);
        each.flat_map(|it| {
            pools.iter().map(move |pools| Attempt {
                pools: pools.clone(),
                ..it.clone()
            })
        })
        .collect()
    }

    /// Draw after draw, since what each can give may depend on those before it.
    fn try_jointly(
        &self,
        node: &Rc<Candidate>,
        group: &[DrawAt],
        closes: &dyn Fn(&Candidate) -> bool,
        progress: &mut Progress,
    ) -> Result<Vec<Rc<Candidate>>> {
        let (turn, first) = group[0];
        let (mut level, mut found) = (vec![node.clone()], Vec::new());
        let mut size = usize::MAX;
        // Where all orders are too many, each set is tried in one.
        let head = node.draw(group[0]);
        let is_a_set = group
            .iter()
            .all(|at| node.draw(*at).site == head.site && head.kind == DrawKind::Dealt)
            && head.count.saturating_pow(group.len() as u32) > MOST_JOINT as u64;
        for (nth, &(_, at)) in group.iter().enumerate() {
            // A solution that draws until the outcome is legal needs only its first try.
            let made = |it: &Rc<Candidate>| {
                let draws = it.run.trace.turns.get(turn).map_or(&[][..], |it| &it.draws);
                draws
                    .iter()
                    .skip(first)
                    .take_while(|it| it.after == draws[first].after)
                    .count()
            };
            size = level
                .iter()
                .map(made)
                .filter(|it| *it > 0)
                .fold(size, usize::min);
            if nth >= size {
                break;
            }
            let mut attempts = Vec::new();
            for base in &level {
                let draw = base
                    .run
                    .trace
                    .turns
                    .get(turn)
                    .and_then(|it| it.draws.get(at));
                let before = || {
                    base.run
                        .trace
                        .turns
                        .get(turn)?
                        .draws
                        .get(group[nth.checked_sub(1)?].1)?
                        .index
                };
                let passed = before().filter(|_| is_a_set).unwrap_or(0) as usize;
                for wish in draw
                    .map(all_outcomes)
                    .unwrap_or_default()
                    .into_iter()
                    .skip(passed)
                {
                    let mut luck = node.run.trace.luck();
                    luck[turn] = base.run.trace.turns[turn]
                        .draws
                        .iter()
                        .map(TracedDraw::wish)
                        .collect();
                    luck[turn][at] = wish;
                    attempts.push(Attempt::from(luck));
                }
            }
            if attempts.len() > MOST_JOINT {
                progress.is_thorough = false;
                break;
            }
            level = self.try_each(node, turn, attempts, 16, closes, progress)?;
            found.extend(level.iter().cloned());
            if level.iter().any(|it| closes(it)) {
                break;
            }
            progress.is_thorough &= !is_a_set;
        }
        Ok(found)
    }
}
