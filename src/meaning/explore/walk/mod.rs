//! Playing the solution many times, and keeping the runs that show something new or show it sooner.

mod changes;
mod sweeps;

use std::collections::{BTreeMap, BTreeSet};
use std::mem::take;

use anyhow::Result;
use rand::rngs::ChaCha8Rng;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

use super::Found;
use super::features::{Feature, cost, features};
use super::lines::Prompts;
use crate::meaning::model::{
    End, Model, Nudge, Operands, ROUND_TRIP, Replay, Site, TracedTurn, Tracer, suggested_lines,
};

/// All the effort that is spent, in steps of the solution: about ten seconds' worth.
const EFFORT: u64 = 12_000_000;
/// One walk may take this share of it, so that a slow feature of the solution does not take all.
const MOST_PER_WALK: u64 = EFFORT / 40;
/// Steps of one turn that make its line a slow one.
const SLOW: u64 = EFFORT / 500;
/// Walks in a row that find nothing, after which the search is over.
const PATIENCE: usize = 150;
/// Whole runs that are kept although they show nothing new, to tell mutants apart with.
const SPARE_RUNS: usize = 60;
/// How often a walk does at a prompt what it did there before. Streaks reach the deep states.
const HABIT: [f64; 4] = [0.0, 0.6, 0.9, 1.0];

/// A way to get the line for a prompt.
#[derive(Clone)]
enum Choice {
    Line(String),
    Varied(String),
    /// From what the solution compares a line with.
    Suggested(usize, Nudge),
}

struct Walker<'a> {
    model: &'a Model,
    tracer: &'a Tracer,
    prompts: Prompts<'a>,
    rng: ChaCha8Rng,
    spent: u64,
    corpus: Vec<Found>,
    spare: Vec<Found>,
    /// For each feature, what its cheapest run costs.
    best: BTreeMap<Feature, usize>,
    most_turns: usize,
    /// Lines that set the solution to long work, such as a search of a word list.
    slow: BTreeSet<String>,
}

pub fn corpus(model: &Model, tracer: &Tracer, plays: &[Found]) -> Result<Vec<Found>> {
    let longest = plays
        .iter()
        .map(|it| it.trace.turns.len())
        .max()
        .unwrap_or_default();
    let mut walker = Walker {
        model,
        tracer,
        prompts: Prompts::of(tracer, &Vec::from_iter(plays.iter().map(|it| &it.trace))),
        rng: ChaCha8Rng::seed_from_u64(0),
        spent: 0,
        corpus: Vec::new(),
        spare: Vec::new(),
        best: BTreeMap::new(),
        most_turns: (2 * longest).max(40),
        slow: BTreeSet::new(),
    };
    for play in plays {
        walker.keep(play.clone());
    }
    walker.streaks(plays)?;
    // Plain lines go first, so that no block which they can reach is taken for a refusal.
    walker.search(3)?;
    walker.try_odd_lines()?;
    walker.search(6)?;
    walker.try_odd_lines()?;
    walker.bend_luck_to_near_misses()?;
    walker.cross_rules_with_endings()?;
    walker.search(10)?;
    walker.shorten_each_rules_run()?;
    walker.narrow_the_luck()?;
    walker.drop_idle_turns()?;
    let all = [take(&mut walker.corpus), take(&mut walker.spare)].concat();
    all.into_iter()
        .map(|found| walker.without_odd_repeats(found))
        .collect()
}

impl Walker<'_> {
    /// Until it finds nothing more, or this many tenths of the effort are spent.
    fn search(&mut self, tenths: u64) -> Result<()> {
        let mut idle = 0;
        while (idle < PATIENCE || self.misses_a_rule() && tenths == 10)
            && self.spent < EFFORT / 10 * tenths
        {
            idle = if self.step()? { 0 } else { idle + 1 };
        }
        Ok(())
    }

    fn misses_a_rule(&self) -> bool {
        self.tracer
            .anatomy
            .rules
            .iter()
            .any(|it| !self.best.contains_key(&Feature::Rule(it.id.clone())))
    }

    fn keep(&mut self, found: Found) -> bool {
        if !found.trace.ending.is_meant()
            || found.trace.turns.len() < 2 && found.trace.ending == End::Waits
        {
            return false;
        }
        self.prompts.note(&found.trace);
        let mut is_better = false;
        for (feature, turn) in features(&found.trace) {
            let (best, cost) = (
                self.best.entry(feature).or_insert(usize::MAX),
                cost(&found.trace, turn),
            );
            is_better |= cost < *best;
            *best = cost.min(*best);
        }
        if is_better {
            self.corpus.push(found);
        } else if self.spare.len() < SPARE_RUNS {
            self.spare.push(found);
        } else if self.rng.random_ratio(1, 8) {
            self.spare[self.rng.random_range(0..SPARE_RUNS)] = found;
        }
        is_better
    }

    /// `base` with its first `from` turns, and then as `replay` has it.
    fn replay(&mut self, base: &Found, from: usize, replay: Replay) -> Result<Found> {
        let case = &self.model.cases[base.origin].case;
        let seed = if self.tracer.anatomy.uses_clock {
            case.seed.seed
        } else {
            self.rng.random()
        };
        let mut trace = self.tracer.replay(
            case,
            Replay {
                from_turn: from,
                seed,
                ..replay
            }
            .brief()
            .watched(),
        )?;
        self.spent += ROUND_TRIP + trace.effort();
        trace
            .turns
            .splice(0..0, base.trace.turns[..from].iter().cloned());
        Ok(Found {
            origin: base.origin,
            trace,
        })
    }

    fn with(&self, base: &Found, lines: Vec<String>, luck: Vec<Vec<String>>) -> Replay {
        Replay::with(&self.model.cases[base.origin].case, lines, luck)
    }

    fn then(&mut self, base: &Found, line: &str) -> Result<Found> {
        let lines = base
            .trace
            .lines()
            .into_iter()
            .chain([line.to_owned()])
            .collect();
        let next = self.replay(
            base,
            base.trace.turns.len(),
            self.with(base, lines, base.trace.luck()),
        )?;
        self.slow
            .extend((next.trace.steps > base.trace.steps + SLOW).then(|| line.to_owned()));
        Ok(next)
    }

    /// One more run, made from one that is kept. Returns whether it was worth keeping.
    fn step(&mut self) -> Result<bool> {
        let bases = self.corpus.sample(&mut self.rng, 2);
        let Some(base) = bases
            .min_by_key(|it| it.trace.steps / it.trace.turns.len() as u64)
            .cloned()
        else {
            return Ok(false);
        };
        let turn = self.rng.random_range(0..base.trace.turns.len());
        let cut = Found {
            trace: base.trace.cut_after(turn),
            ..base.clone()
        };
        let found = match self
            .rng
            .random_range(0..if self.misses_a_rule() { 18 } else { 14 })
        {
            0..=2 => {
                let start = self.replay(&base, 0, self.with(&base, Vec::new(), Vec::new()))?;
                self.walk(start)?
            }
            3 | 4 => self.walk(cut)?,
            5 => self.fill(&cut)?,
            6 if turn > 0 => return self.solve(&base, turn),
            7 if turn > 0 => {
                let (mut lines, mut luck) = (base.trace.lines(), base.trace.luck());
                lines.remove(turn - 1);
                luck.remove(turn);
                let shorter = self.replay(&base, turn, self.with(&base, lines, luck))?;
                self.fair_part(shorter)
            }
            10 | 11 | 14.. => {
                let start = self.replay(&base, 0, self.with(&base, Vec::new(), Vec::new()))?;
                self.walk_around_rules(start)?
            }
            8 | 9 => self.with_a_line_more(&base, turn)?,
            _ => self.relucked(&base, turn)?,
        };
        Ok(self.keep(found))
    }

    /// Goes on line by line, with habits of its own.
    fn walk(&mut self, found: Found) -> Result<Found> {
        let habit = HABIT[self.rng.random_range(0..HABIT.len())];
        let length =
            found.trace.turns.len() + [2, 6, 14, self.most_turns][self.rng.random_range(0..4)];
        self.walk_by(found, BTreeMap::new(), habit, length)
    }

    fn walk_by(
        &mut self,
        mut found: Found,
        mut habits: BTreeMap<Site, Choice>,
        habit: f64,
        length: usize,
    ) -> Result<Found> {
        let limit = self.spent + MOST_PER_WALK;
        while let Some(site) = found
            .trace
            .turns
            .last()
            .and_then(|it| it.asks)
            .filter(|_| found.trace.ending == End::Waits)
            && found.trace.turns.len() < length.min(self.most_turns)
            && self.spent < limit
        {
            let Some(known) = self.known_line(&found, site)? else {
                break;
            };
            let fresh = match self.rng.random_range(0..5) {
                0 => Some(Choice::Line(known.clone())),
                1 => Some(Choice::Varied(known.clone())),
                _ => None,
            };
            let choice = habits
                .get(&site)
                .filter(|_| self.rng.random_bool(habit))
                .cloned()
                .or(fresh);
            let line = match &choice {
                Some(Choice::Line(line)) => line.clone(),
                Some(Choice::Varied(line)) => self
                    .prompts
                    .vary(site, line, &mut self.rng)
                    .unwrap_or(known),
                // A line that was used before may be refused before it meets the comparison.
                Some(Choice::Suggested(..)) => self
                    .prompts
                    .unused(site, &found.trace.lines(), &mut self.rng)
                    .unwrap_or(known),
                _ => known,
            };
            let (mut next, mut made) = (self.then(&found, &line)?, choice.clone());
            if matches!(choice, None | Some(Choice::Suggested(..))) {
                let mut all = next
                    .trace
                    .turns
                    .last()
                    .map(suggested_lines)
                    .unwrap_or_default();
                all.retain(|it| self.prompts.is_plain(site, it));
                if let Some(Choice::Suggested(point, how)) = choice {
                    all.retain(|it| (it.point, it.how) == (point, how));
                }
                // A line that has not been typed yet is likelier to get on.
                let typed = found.trace.lines();
                let unused =
                    Vec::from_iter(all.iter().filter(|it| !typed.contains(&it.line)).cloned());
                let all = if unused.is_empty() || choice.is_none() {
                    all
                } else {
                    unused
                };
                if let Some(it) = all.choose(&mut self.rng) {
                    let taken = self.then(&found, &it.line)?;
                    if let Some(turn) = taken
                        .trace
                        .turns
                        .last()
                        .filter(|turn| it.was_compared_in(turn))
                    {
                        if it.is_constant && taken.trace.ending.is_meant() {
                            self.prompts.admit(site, turn);
                        }
                        (next, made) = (taken, Some(Choice::Suggested(it.point, it.how)));
                    }
                }
            }
            if !next.trace.ending.is_meant() {
                break;
            }
            if let Some(made) = made {
                habits.entry(site).or_insert(made);
            }
            found = next;
        }
        Ok(found)
    }

    /// Goes to the end past most rules, so that a program which breaks those can still be judged on the rest.
    fn walk_around_rules(&mut self, mut found: Found) -> Result<Found> {
        const TRIES: usize = 8;
        let rules = self.tracer.anatomy.rules.iter().map(|it| it.id.clone());
        let mut avoided = BTreeSet::from_iter(rules.filter(|_| self.rng.random_ratio(4, 5)));
        // What nearly every turn runs cannot be avoided, and what no run has reached must not be.
        let turns = || self.corpus.iter().flat_map(|it| &it.trace.turns);
        avoided.retain(|rule| {
            (1..turns().count() * 3 / 5)
                .contains(&turns().filter(|it| it.ran.contains(rule)).count())
        });
        let limit = self.spent + MOST_PER_WALK;
        while let Some(site) = found.trace.turns.last().and_then(|it| it.asks)
            && found.trace.turns.len() < self.most_turns
            && self.spent < limit
        {
            let mut tried = Vec::new();
            while tried.len() < TRIES && tried.iter().all(|(count, _)| *count > 0) {
                let Some(known) = self.known_line(&found, site)? else {
                    return Ok(found);
                };
                let line = self
                    .prompts
                    .vary(site, &known, &mut self.rng)
                    .unwrap_or(known);
                let next = self.then(&found, &line)?;
                let ran = next.trace.turns.last().into_iter().flat_map(|it| &it.ran);
                let new = ran.filter(|it| avoided.contains(it));
                // A line that is turned down avoids most rules, and gets nowhere.
                let is_idle = |it: &TracedTurn| {
                    it.asks == Some(site)
                        && it.draws.is_empty()
                        && it.shown.len() <= 2
                        && it.compared.iter().all(Operands::is_constant)
                };
                let idle = next.trace.turns.last().is_some_and(is_idle);
                tried.push((new.count() + 2 * usize::from(idle), next));
            }
            match tried
                .into_iter()
                .filter(|it| it.1.trace.ending.is_meant())
                .min_by_key(|it| it.0)
            {
                Some((_, next)) => found = next,
                None => break,
            }
        }
        Ok(found)
    }

    /// A fair line for the prompt. For one that no play has reached, the first that the solution takes.
    fn known_line(&mut self, found: &Found, site: Site) -> Result<Option<String>> {
        if let Some(prompt) = self.prompts.by_site.get(&site) {
            let weight = |line: &String| if self.slow.contains(line) { 1 } else { 8 };
            return Ok(prompt
                .lines
                .choose_weighted(&mut self.rng, weight)
                .ok()
                .cloned());
        }
        for line in self.prompts.first_guesses() {
            let next = self.then(found, &line)?;
            if let Some(turn) = next
                .trace
                .turns
                .last()
                .filter(|it| next.trace.ending.is_meant() && it.asks != Some(site))
            {
                // A line that the solution names is what the prompt is for.
                let named = suggested_lines(turn)
                    .into_iter()
                    .find(|it| it.is_constant && it.is_exact && it.how == Nudge::Equal);
                let next = match named {
                    Some(named) => self.then(found, &named.line)?,
                    None => next,
                };
                next.trace
                    .turns
                    .last()
                    .into_iter()
                    .for_each(|turn| self.prompts.admit(site, turn));
                return Ok(next.trace.lines().pop());
            }
        }
        Ok(None)
    }

    /// Goes on to the end in one replay, with known lines.
    fn fill(&mut self, base: &Found) -> Result<Found> {
        let fillers = self
            .prompts
            .by_site
            .iter()
            .map(|(site, it)| {
                (
                    *site,
                    Vec::from_iter(
                        it.lines
                            .iter()
                            .filter(|it| !self.slow.contains(*it))
                            .cloned(),
                    ),
                )
            })
            .collect();
        let replay = self.with(base, base.trace.lines(), base.trace.luck());
        self.replay(
            base,
            base.trace.turns.len() - 1,
            Replay {
                fillers,
                most_turns: self.most_turns,
                ..replay
            },
        )
    }
}
