//! Runs that are too important to leave to chance, so that each is tried in turn.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::Result;

use super::onward::Choice;
use super::{EFFORT, Walker};
use crate::evidence::RuleId;
use crate::meaning::explore::Found;
use crate::meaning::explore::edges::shortfall;
use crate::meaning::explore::features::{Feature, cost, features};
use crate::meaning::model::{Branch, End, Site, Trace, suggested_lines};

impl Walker<'_> {
    /// For each comparison that a play's lines met, a run that always takes its suggestion. That wins most games.
    pub(super) fn streaks(&mut self, plays: &[Found]) -> Result<()> {
        let mut tried = BTreeSet::new();
        for play in plays {
            for (at, [before, turn]) in play.trace.turns.array_windows().enumerate() {
                let Some(site) = before.asks else { continue };
                for it in suggested_lines(turn)
                    .into_iter()
                    .filter(|it| !it.is_constant)
                {
                    if self.spent < EFFORT / 5 && tried.insert((site, it.point, it.how)) {
                        let start = Found {
                            trace: play.trace.cut_after(at),
                            ..play.clone()
                        };
                        let habits = [(site, Choice::Suggested(it.point, it.how))];
                        let found = self.walk_by(start, habits.into(), 1.0, self.most_turns)?;
                        self.keep(found);
                    }
                }
            }
        }
        Ok(())
    }

    /// Where a count, such as that of the ships sunk, has never reached the value that it is compared
    /// with, changes the opening draws of the nearest run one by one, on the same lines.
    pub(super) fn bend_luck_to_near_misses(&mut self) -> Result<()> {
        let limit = self.spent + EFFORT / 5;
        let turns = self.corpus.iter().flat_map(|it| &it.trace.turns);
        let points = BTreeSet::from_iter(turns.flat_map(|it| &it.compared).map(|it| it.point));
        for point in points {
            let all = self
                .corpus
                .iter()
                .chain(&self.spare)
                .filter(|it| shortfall(&it.trace, point).is_some());
            let mut base = all
                .max_by_key(|it| {
                    (
                        it.trace.turns.len() / 4,
                        std::cmp::Reverse(shortfall(&it.trace, point)),
                    )
                })
                .cloned();
            let is_missed = |walker: &Self| {
                [true, false].iter().any(|side| {
                    !walker
                        .best
                        .contains_key(&Feature::Branch(Branch::new(point, *side)))
                })
            };
            while let Some(nearest) = base.filter(|_| is_missed(self)) {
                base = self.nearer(&nearest, point, limit)?;
            }
        }
        Ok(())
    }

    fn nearer(&mut self, base: &Found, point: usize, limit: u64) -> Result<Option<Found>> {
        const MOST_OUTCOMES: u64 = 100;
        let Some(turn) = base.trace.opening() else {
            return Ok(None);
        };
        let draws = base.trace.turns[turn]
            .draws
            .iter()
            .enumerate()
            .filter(|it| it.1.count <= MOST_OUTCOMES);
        for (nth, index) in
            draws.flat_map(|(nth, draw)| (0..draw.count).map(move |index| (nth, index)))
        {
            if self.spent >= limit {
                break;
            }
            let mut luck = base.trace.luck();
            luck[turn][nth] = format!("#{index}");
            let found = self.replay(base, turn, self.with(base, base.trace.lines(), luck))?;
            let found = self.fair_part(found);
            if shortfall(&found.trace, point)
                .is_some_and(|own| Some(own) < shortfall(&base.trace, point))
            {
                self.keep(found.clone());
                return Ok(Some(found));
            }
        }
        Ok(None)
    }

    /// For each rule, the run that reaches it most cheaply, and the turn in which it does.
    fn cheapest_runs(&self) -> Vec<(RuleId, Found, usize)> {
        let cheapest = |rule: RuleId| {
            let priced = self
                .corpus
                .iter()
                .filter_map(|it| Some((price(&it.trace, &rule)?, it)));
            let ((_, turn), found) = priced.min_by_key(|it| it.0)?;
            Some((rule, found.clone(), turn))
        };
        let rules = BTreeSet::from_iter(self.corpus.iter().flat_map(|it| it.trace.rules()));
        rules.into_iter().filter_map(cheapest).collect()
    }

    /// Plays each rule's cheapest run with all draws taken from a few neighbouring outcomes. That
    /// gives the ties, pairs and straights which chance seldom does.
    pub(super) fn narrow_the_luck(&mut self) -> Result<()> {
        const MOST_TRIES: usize = 120;
        const WIDTHS: [u64; 6] = [1, 2, 4, 5, 2, 3];
        let (limit, mut open) = (self.spent + EFFORT / 2, Vec::new());
        for (_, found, turn) in self.cheapest_runs() {
            let base = Found {
                trace: found.trace.cut_after(turn),
                ..found
            };
            if base.trace.draws().count() > 1 {
                open.push((base, 0));
            }
        }
        for nth in 0..MOST_TRIES {
            // A run that has gained is tried for longer.
            for (base, gains) in open
                .iter_mut()
                .filter(|it| nth < WIDTHS.len() * (2 + 3 * it.1))
            {
                if self.spent < limit {
                    let found = self.narrowed(base, WIDTHS[nth % WIDTHS.len()])?;
                    *gains += usize::from(self.keep(found));
                }
            }
        }
        Ok(())
    }

    /// Takes each detour, from a prompt back to the same one, out of the run that reaches a rule soonest.
    pub(super) fn shorten_each_rules_run(&mut self) -> Result<()> {
        let limit = self.spent + EFFORT / 5;
        for (rule, mut best, reached) in self.cheapest_runs() {
            let price = |it: &Found| price(&it.trace, &rule);
            for turn in (0..reached).rev() {
                if self.spent >= limit {
                    break;
                }
                let shorter = self.without_a_detour(&best, turn)?;
                if let Some(shorter) =
                    shorter.filter(|it| price(it).is_some_and(|own| Some(own) < price(&best)))
                {
                    best = shorter;
                }
            }
            self.keep(best);
        }
        Ok(())
    }

    /// Takes the turns that only lead back to their prompt out of each run that is a feature's cheapest.
    pub(super) fn drop_idle_turns(&mut self) -> Result<()> {
        let limit = self.spent + EFFORT / 5;
        for found in self.corpus.clone() {
            let is_best = |(feature, turn): &(Feature, usize)| {
                self.best.get(feature) == Some(&cost(&found.trace, *turn))
            };
            let own = Vec::from_iter(features(&found.trace).into_iter().filter(is_best));
            let Some(last) = own
                .iter()
                .map(|it| it.1)
                .max()
                .filter(|_| self.spent < limit)
            else {
                continue;
            };
            let turns = &found.trace.turns;
            let is_idle = |turn: usize| {
                turn + 1 < last
                    && turns[turn + 1].asks == turns[turn].asks
                    && turns[turn + 1].draws.is_empty()
            };
            let (mut lines, mut luck) = (found.trace.lines(), found.trace.luck());
            for turn in (0..last).rev().filter(|it| is_idle(*it)) {
                lines.remove(turn);
                luck.remove(turn + 1);
            }
            if luck.len() < turns.len() {
                let shorter = self.replay(&found, 0, self.with(&found, lines, luck))?;
                self.keep(self.fair_part(shorter));
            }
        }
        Ok(())
    }

    fn without_a_detour(&mut self, base: &Found, turn: usize) -> Result<Option<Found>> {
        let turns = &base.trace.turns;
        let Some(back) = (turn + 1..turns.len()).find(|it| turns[*it].asks == turns[turn].asks)
        else {
            return Ok(None);
        };
        let (mut lines, mut luck) = (base.trace.lines(), base.trace.luck());
        lines.drain(turn..back);
        let dropped = Vec::from_iter(luck.drain(turn + 1..=back).flatten());
        // What is hidden may be drawn only when it is first looked at, in whichever turn.
        luck.iter_mut()
            .skip(turn + 1)
            .filter(|it| it.is_empty())
            .for_each(|it| it.clone_from(&dropped));
        let shorter = self.replay(base, turn + 1, self.with(base, lines, luck))?;
        Ok(Some(self.fair_part(shorter)).filter(|it| it.trace.ending.is_meant()))
    }

    /// Each rule's line, put into the shortest run with each kind of ending.
    pub(super) fn cross_rules_with_endings(&mut self) -> Result<()> {
        let (mut endings, mut lines) = (BTreeMap::<_, &Found>::new(), BTreeMap::new());
        for found in &self.corpus {
            let (turns, rank) = (&found.trace.turns, |it: &Found| {
                cost(&it.trace, it.trace.turns.len() - 1)
            });
            if matches!(found.trace.ending, End::Exits(_)) {
                let best = endings
                    .entry(turns[turns.len() - 1].ran.clone())
                    .or_insert(found);
                *best = std::cmp::min_by_key(*best, found, |it| rank(it));
            }
            for [before, turn] in turns.array_windows() {
                for rule in &turn.ran {
                    lines
                        .entry(rule.clone())
                        .or_insert((before.asks, turn.typed.clone()));
                }
            }
        }
        let limit = self.spent + EFFORT / 5;
        for base in Vec::from_iter(endings.into_values().cloned()) {
            for (site, line) in lines.values().cloned() {
                let turn = base.trace.turns.iter().rposition(|it| it.asks == site);
                if let Some((turn, line)) = turn.zip(line).filter(|_| self.spent < limit) {
                    let found = self.with_line(&base, turn, line)?;
                    self.keep(found);
                }
            }
        }
        Ok(())
    }

    /// At the earliest turn of each prompt, tries what its checks of input may be there for.
    pub(super) fn try_odd_lines(&mut self) -> Result<()> {
        let mut earliest = BTreeMap::<Site, (usize, Found)>::new();
        for found in &self.corpus {
            for (turn, [before, after]) in found.trace.turns.array_windows().enumerate() {
                let Some(site) = before.asks else { continue };
                // A line that is refused shows nothing of what the prompt is for.
                let rank = turn
                    + if after.asks == Some(site) && after.shown.len() <= 1 {
                        self.most_turns
                    } else {
                        0
                    };
                if earliest.get(&site).is_none_or(|(best, _)| rank < *best) {
                    earliest.insert(
                        site,
                        (
                            rank,
                            Found {
                                trace: found.trace.cut_after(turn + 1),
                                ..found.clone()
                            },
                        ),
                    );
                }
            }
        }
        for (site, (_, plain)) in earliest {
            let turn = plain.trace.turns.len() - 1;
            let base = Found {
                trace: plain.trace.cut_after(turn - 1),
                ..plain.clone()
            };
            for (line, is_usual) in self.prompts.odd_lines(&plain.trace.turns[turn]) {
                let found = self.then(&base, &line)?;
                let known: BTreeSet<Branch> = self
                    .best
                    .keys()
                    .filter_map(|it| {
                        if let Feature::Branch(branch) = it {
                            Some(*branch)
                        } else {
                            None
                        }
                    })
                    .collect();
                let last = &found.trace.turns[found.trace.turns.len() - 1];
                if found.trace.ending.is_meant()
                    && self
                        .prompts
                        .provides_for(site, last, is_usual, &found.trace.ending, &known)
                {
                    self.prompts.admit(site, last);
                    self.prompts.odd.insert(line);
                    let longer = self.walk(found.clone())?;
                    self.keep(longer);
                    self.keep(found);
                }
            }
        }
        Ok(())
    }
}

/// What it costs to reach the rule, and the turn that does.
fn price(trace: &Trace, rule: &RuleId) -> Option<(usize, usize)> {
    let turn = trace.turns.iter().position(|it| it.ran.contains(rule))?;
    Some((cost(trace, turn), turn))
}
