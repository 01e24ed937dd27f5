//! Carrying a run on from its last prompt.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::Result;
use rand::RngExt;
use rand::seq::IndexedRandom;

use super::{EFFORT, Walker};
use crate::meaning::explore::Found;
use crate::meaning::explore::features::Feature;
use crate::meaning::model::{
    End, Nudge, Operands, Replay, Site, TracedTurn, suggested_lines, text_of,
};

/// One walk may take this share of it, so that a slow feature of the solution does not take all.
const MOST_PER_WALK: u64 = EFFORT / 40;

/// How often a walk does at a prompt what it did there before. Streaks reach the deep states.
const HABIT: [f64; 4] = [0.0, 0.6, 0.9, 1.0];

/// A way to get the line for a prompt.
#[derive(Clone)]
pub(super) enum Choice {
    Line(String),
    Varied(String),
    /// From what the solution compares a line with.
    Suggested(usize, Nudge),
}

impl Walker<'_> {
    /// Goes on line by line, with habits of its own.
    pub(super) fn walk(&mut self, found: Found) -> Result<Found> {
        let habit = HABIT[self.rng.random_range(0..HABIT.len())];
        let length =
            found.trace.turns.len() + [2, 6, 14, self.most_turns][self.rng.random_range(0..4)];
        self.walk_by(found, BTreeMap::new(), habit, length)
    }

    pub(super) fn walk_by(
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
    pub(super) fn walk_around_rules(&mut self, mut found: Found) -> Result<Found> {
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

    /// Goes on for as long as some line brings a new screen, since a rule may lie at the far end.
    pub(super) fn outlast(&mut self, mut found: Found) -> Result<Found> {
        const TRIES: usize = 150;
        let limit = self.spent + 4 * MOST_PER_WALK;
        while let Some(site) = found.trace.turns.last().and_then(|it| it.asks)
            && found.trace.turns.len() < self.most_turns
        {
            let (mut tried, mut onward) = (BTreeSet::new(), None);
            for _ in 0..TRIES {
                let Some(known) = self
                    .known_line(&found, site)?
                    .filter(|_| self.spent < limit)
                else {
                    break;
                };
                let line = self
                    .prompts
                    .vary(site, &known, &mut self.rng)
                    .or_else(|| self.prompts.mixed(site, &known, &mut self.rng))
                    .unwrap_or(known);
                if !tried.insert(line.clone()) {
                    continue;
                }
                let next = self.then(&found, &line)?;
                let Some(last) = next
                    .trace
                    .turns
                    .last()
                    .filter(|_| next.trace.ending.is_meant())
                else {
                    continue;
                };
                if last
                    .ran
                    .iter()
                    .any(|it| !self.best.contains_key(&Feature::Rule(it.clone())))
                {
                    return Ok(next);
                }
                if last.asks.is_some()
                    && found
                        .trace
                        .turns
                        .iter()
                        .all(|it| text_of(&it.shown) != text_of(&last.shown))
                {
                    onward = Some(next);
                    break;
                }
            }
            let Some(next) = onward else { break };
            found = next;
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
    pub(super) fn fill(&mut self, base: &Found) -> Result<Found> {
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
