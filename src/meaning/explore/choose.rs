//! Choosing the runs that become cases.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::Result;

use super::Found;
use super::features::{Feature, cost, features};
use crate::meaning::model::{End, Model, ROUND_TRIP, Replay, Trace, TracedTurn, Tracer, text_of};

/// Beyond this many cases, only a rule, a branch or a mutant is worth another.
const ENOUGH_CASES: usize = 60;
/// A solution with many rules gets this many for each, if that is more.
const CASES_PER_RULE: usize = 4;
/// Of those, this many are left for mutants.
const FOR_MUTANTS: usize = 10;
/// With fewer, there is too little to learn a program's words from.
const FEWEST_CASES: usize = 24;
/// Turns that follow a feature's, in which its effect may show.
const AFTERMATH: usize = 2;
/// Steps of the solution that are spent on the mutants which the first cases miss. Twice as many go into finding those.
const EFFORT: u64 = 10_000_000;

pub struct Choice {
    pub runs: Vec<Found>,
    /// The mutants that no run tells from the solution.
    pub survivors: Vec<usize>,
}

struct Chooser<'a> {
    model: &'a Model,
    tracer: &'a Tracer,
    /// The suite's cases, and after them those that are chosen.
    runs: Vec<Found>,
    present: usize,
}

pub fn cases(
    model: &Model,
    tracer: &Tracer,
    present: &[Found],
    corpus: &[Found],
) -> Result<Choice> {
    let mut chooser = Chooser {
        model,
        tracer,
        runs: present.to_vec(),
        present: present.len(),
    };
    chooser.cover(corpus);
    for found in corpus.iter().rev() {
        if chooser.runs.len() < FEWEST_CASES {
            chooser.add(found.clone());
        }
    }
    let survivors = chooser.hunt(corpus)?;
    let mut runs = chooser.runs.split_off(present.len());
    runs.sort_by_key(|it| it.trace.turns.len());
    Ok(Choice { runs, survivors })
}

/// Cuts a run soon after a turn, before it meets a rule that it has not met.
fn shortened(found: &Found, turn: usize) -> Found {
    let met = found.trace.cut_after(turn).rules();
    let later = found.trace.turns.iter().skip(turn + 1).take(AFTERMATH);
    let more = later
        .enumerate()
        .take_while(|(nth, it)| *nth == 0 || it.ran.iter().all(|rule| met.contains(rule)))
        .count();
    Found {
        trace: found.trace.cut_after(turn + more),
        ..found.clone()
    }
}

impl Chooser<'_> {
    /// A run that another begins with adds nothing.
    fn add(&mut self, new: Found) {
        let begins = |long: &Found, short: &Found| {
            let same_start = |it: &Found| {
                (
                    &self.model.cases[it.origin].case.files,
                    &self.model.cases[it.origin].case.spec.args,
                )
            };
            same_start(long) == same_start(short)
                && long.trace.lines().starts_with(&short.trace.lines())
                && long.trace.luck().starts_with(&short.trace.luck())
        };
        if self.runs.iter().any(|old| {
            begins(old, &new) && old.trace.turns.len() <= new.trace.turns.len() + AFTERMATH
        }) {
            return;
        }
        match self.runs[self.present..]
            .iter()
            .position(|old| begins(&new, old))
        {
            Some(at) => self.runs[self.present + at] = new,
            None => self.runs.push(new),
        }
    }

    /// A case that has a feature only after a long way, as a teacher's play does, does not count for it.
    fn cover(&mut self, corpus: &[Found]) {
        const SLACK: usize = 4;
        let mut cheapest = BTreeMap::<Feature, (usize, usize, &Found)>::new();
        for found in corpus {
            for (feature, turn) in features(&found.trace) {
                let own = (cost(&found.trace, turn), turn, found);
                let best = cheapest.entry(feature).or_insert(own);
                // Of equals, one that goes on shows the effect.
                let rank = |it: &(usize, usize, &Found)| {
                    (
                        it.0,
                        it.2.trace.turns.len() == it.1 + 1 && it.2.trace.ending == End::Waits,
                    )
                };
                *best = std::cmp::min_by_key(*best, own, rank);
            }
        }
        let costs = |run: &Found| {
            BTreeMap::from_iter(
                features(&run.trace)
                    .into_iter()
                    .map(|(it, turn)| (it, cost(&run.trace, turn))),
            )
        };
        let rules = cheapest.keys().filter(|it| matches!(it, Feature::Rule(_)));
        let enough = ENOUGH_CASES.max(CASES_PER_RULE * rules.count());
        let mut covered: Vec<_> = self.runs.iter().map(costs).collect();
        for (feature, (least, turn, found)) in cheapest {
            let is_needed = matches!(feature, Feature::Rule(_))
                || matches!(feature, Feature::Branch(it) if !it.is_edge());
            let slack = if matches!(feature, Feature::Rule(_)) {
                0
            } else {
                SLACK + least / 4
            };
            let is_reached = covered.iter().any(|it| it.contains_key(&feature));
            let is_covered = covered
                .iter()
                .any(|it| it.get(&feature).is_some_and(|cost| *cost <= least + slack));
            if !is_covered && (is_needed && !is_reached || self.runs.len() < enough - FOR_MUTANTS) {
                let run = shortened(found, turn);
                covered.push(costs(&run));
                self.add(run);
            }
        }
    }

    /// Adds a run for each mutant, and each rule left out, that the cases do not tell from the solution.
    fn hunt(&mut self, corpus: &[Found]) -> Result<Vec<usize>> {
        let rules: BTreeSet<_> = self
            .tracer
            .anatomy
            .rules
            .iter()
            .map(|it| it.id.clone())
            .collect();
        let without = rules.into_iter().map(|rule| (None, Some(rule)));
        let mutants = (0..self.tracer.anatomy.mutants.len()).map(|mutant| (Some(mutant), None));
        let mut open = Vec::new();
        let first_share = 2 * EFFORT / self.tracer.anatomy.mutants.len().max(1) as u64;
        for (mutant, without) in without.chain(mutants) {
            let change = move |replay| Replay {
                mutant,
                without: without.clone(),
                ..replay
            };
            let mut runs = self.runs.clone();
            // Those that do most for their cost are the likeliest to tell.
            runs.sort_by_key(|it| it.trace.effort() / (it.trace.turns.len() as u64).pow(2));
            if self
                .first_difference(&runs, &change, first_share)?
                .is_none()
            {
                open.push((mutant, change));
            }
        }
        let (mut survivors, chosen) = (Vec::new(), self.runs.len());

        let share = EFFORT / open.len().max(1) as u64;
        for (mutant, change) in open {
            let added = self.runs[chosen.min(self.runs.len())..].to_vec();
            if self.first_difference(&added, &change, share)?.is_some() {
                continue;
            }
            match self.first_difference(corpus, &change, share)? {
                Some(run) => self.add(run),
                None => survivors.extend(mutant),
            }
        }
        Ok(survivors)
    }

    /// The first of the runs in which the changed solution differs, cut at that turn.
    fn first_difference(
        &self,
        runs: &[Found],
        change: &dyn Fn(Replay) -> Replay,
        effort: u64,
    ) -> Result<Option<Found>> {
        let mut spent = 0;
        for run in runs {
            if spent > effort {
                break;
            }
            let case = &self.model.cases[run.origin].case;
            let other = self
                .tracer
                .replay(case, change(Replay::like(case, &run.trace)))?;
            spent += ROUND_TRIP + other.effort();
            if let Some(turn) = difference(&run.trace, &other) {
                return Ok(Some(Found {
                    trace: run.trace.cut_after(turn),
                    ..run.clone()
                }));
            }
        }
        Ok(None)
    }
}

/// Spacing and rulings are free, so they are no difference. Another range of a checked draw is one.
fn difference(own: &Trace, other: &Trace) -> Option<usize> {
    let outline = |turn: &TracedTurn| {
        let checked = turn.draws.iter().filter(|draw| !draw.rules.is_empty());
        (
            text_of(&turn.shown).replace(char::is_whitespace, ""),
            turn.asks.is_some(),
            Vec::from_iter(checked.map(|it| (it.low, it.count))),
        )
    };
    let differs = |&turn: &usize| {
        other
            .turns
            .get(turn)
            .is_none_or(|it| outline(it) != outline(&own.turns[turn]))
    };
    let files = |trace: &Trace| {
        Vec::from_iter(
            trace
                .files
                .iter()
                .map(|(name, it)| (name.clone(), text_of(it))),
        )
    };
    let ends_alike = own.ending.is_meant() == other.ending.is_meant()
        && (own.ending == End::Waits || files(own) == files(other));
    (0..own.turns.len())
        .find(differs)
        .or((!ends_alike).then_some(own.turns.len() - 1))
}
