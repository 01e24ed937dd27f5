//! Choosing the line of the screen that stands for one of the solution's.

use std::collections::{BTreeMap, BTreeSet};

use super::liner::Liner;
use super::matching::{Match, is_same, matched};
use super::{LIKELY_WORDS, PER_VALUE};
use crate::meaning::model::{Fact, FactId};
use crate::meaning::reading::At;
use crate::meaning::text::{Shape, Token, likeness};

/// Lines that are weighed for one of the solution's.
const MOST_ROWS: usize = 200;
/// Of the lines that stand for a message, the next few are weighed.
const VOUCHED_ROWS: usize = 4;

impl Liner<'_> {
    /// The values of a line that are not accounted for, without the signs that only lay it out.
    fn free(&self, tokens: impl Iterator<Item = At>, wanted: &[&Token]) -> Vec<At> {
        let has_symbols = wanted.iter().any(|it| it.is_symbol());
        let is_of_use = |at: &At| has_symbols || !self.pair.shown.token(*at).is_symbol();
        tokens
            .filter(|at| !self.lineup.taken.contains_key(at))
            .filter(is_of_use)
            .collect()
    }

    fn row(&self, row: usize, wanted: &[&Token]) -> Vec<At> {
        let slots = &self.pair.shown.lines[row].line.slots;
        let mut tokens =
            Vec::from_iter(slots.iter().flat_map(|it| &it.values).map(|&at| (row, at)));
        tokens.sort();
        let mut free = self.free(tokens.into_iter(), wanted);
        if self.is_sorted {
            free.sort_by_key(|at| self.pair.shown.token(*at).text.parse::<i64>().ok());
        }
        free
    }

    fn is_open(&self, message: Shape, tokens: &[At], wanted: &[&Token]) -> bool {
        let numbers = tokens
            .iter()
            .filter(|at| self.pair.shown.token(**at).number().is_some());
        tokens.first().is_some_and(|first| {
            self.used.get(&first.0).is_none_or(|messages| {
                !messages.contains(&message)
                    && tokens.len() >= wanted.len()
                    && numbers.count() >= wanted.iter().filter(|it| it.number().is_some()).count()
            })
        })
    }

    /// The lines that are known to stand for this one: by the facts' places, or else by their words.
    pub(super) fn vouched(
        &self,
        line: usize,
        values: &[(&Fact, Option<&Token>)],
        wanted: &[&Token],
    ) -> Vec<Vec<At>> {
        let (said, shown) = (&self.pair.said.lines[line], self.pair.shown);
        let facts = BTreeSet::from_iter(values.iter().map(|it| it.0.id));
        let places = facts
            .into_iter()
            .flat_map(|fact| self.reader.facts.places_of(fact, shown));
        let mut rows = BTreeSet::from_iter(places.map(|at| at.0));
        if rows.is_empty() || !self.reader.is_trained {
            let is_its_own = |at: &usize| {
                let own = &shown.lines[*at];
                let alike = likeness(&said.line.words, &own.line.words);
                let mut others = self.repertoire.messages.values();
                self.bound.get(&said.message) == Some(&own.shape)
                    || alike >= LIKELY_WORDS
                        && others.all(|it| likeness(&it.sample.words, &own.line.words) <= alike)
            };
            // Lines of one shape have the same words.
            let mut verdicts = BTreeMap::new();
            let all = 0..shown.lines.len().min(MOST_ROWS * 5);
            let worded = BTreeSet::from_iter(all.filter(|at| {
                *verdicts
                    .entry(shown.lines[*at].shape)
                    .or_insert_with(|| is_its_own(at))
            }));
            // Words are surer than a hunch.
            let is_bound = self.bound.contains_key(&said.message);
            if rows.is_empty() || !worded.is_empty() && !is_bound {
                rows = worded;
            } else {
                rows.extend(worded);
            }
        }
        let is_unused = |row: &usize| {
            self.used
                .get(row)
                .is_none_or(|it| !it.contains(&said.message))
        };
        let rows = rows
            .into_iter()
            .filter(is_unused)
            .map(|row| self.row(row, wanted));
        rows.filter(|it| self.is_open(said.message, it, wanted))
            .take(VOUCHED_ROWS)
            .collect()
    }

    pub(super) fn best_match(
        &self,
        message: Shape,
        wanted: &[&Token],
        vouched: Vec<Vec<At>>,
    ) -> Match {
        let shown = self.pair.shown;
        let is_vouched = !vouched.is_empty();
        let first = self.next_row.saturating_sub(MOST_ROWS / 2);
        let near = || first..shown.lines.len().min(first + MOST_ROWS);
        let rows = if is_vouched {
            vouched
        } else {
            let all = near()
                .filter(|row| !self.board.contains(row))
                .map(|row| self.row(row, wanted));
            all.filter(|it| self.is_open(message, it, wanted)).collect()
        };
        let mut passed = BTreeSet::new();
        let mut matches = Vec::from_iter(rows.iter().map(|tokens| {
            let mut found = matched(wanted, tokens, shown);
            // The lines of one kind come in the solution's order.
            if !passed.insert(shown.lines[found.row].shape) {
                (found.faults, found.credit) = (found.faults + 1, found.credit / 4);
            }
            found
        }));
        let is_whole = |it: &Match| it.at.iter().all(Option::is_some);
        if wanted.len() > 1 && !matches.iter().any(is_whole) {
            // Its values may be spread over several lines.
            let start = rows
                .first()
                .filter(|_| is_vouched)
                .map_or(self.next_row, |it| it[0].0);
            let lines = start..shown.lines.len().min(start + wanted.len() + 1);
            let tokens = Vec::from_iter(lines.flat_map(|row| self.row(row, wanted)));
            let spread = (!tokens.is_empty()).then(|| matched(wanted, &tokens, shown));
            matches.extend(spread.filter(is_whole).map(|it| Match {
                faults: it.faults + usize::from(self.reader.is_trained),
                credit: it.credit / 2,
                ..it
            }));
        }
        // Of a line that is wrong anyway, a later one that happens to be nearer tells nothing.
        let rank = |(nth, it): &(usize, Match)| {
            let is_last_resort = is_vouched && *nth > 0 && !is_whole(it);
            (
                is_last_resort,
                it.faults,
                std::cmp::Reverse(it.credit),
                it.row < self.next_row,
            )
        };
        let best = matches
            .into_iter()
            .enumerate()
            .min_by_key(rank)
            .map(|it| it.1);
        best.filter(|it| is_vouched || it.at.iter().any(Option::is_some))
            .unwrap_or_else(|| self.no_match(wanted))
    }

    pub(super) fn no_match(&self, wanted: &[&Token]) -> Match {
        Match {
            row: self.pair.shown.lines.len().max(self.next_row),
            at: vec![None; wanted.len()],
            is_placed: vec![false; wanted.len()],
            faults: PER_VALUE * wanted.len(),
            credit: 0,
        }
    }

    /// Two lines in a row that differ only in a name may be one line with both names.
    pub(super) fn merged(&self, line: usize, values: &[(&Fact, Option<&Token>)]) -> Option<Match> {
        let (lines, shown) = (&self.pair.said.lines, self.pair.shown);
        let values = Vec::from_iter(values.iter().filter_map(|it| Some((it.0.id, it.1?))));
        let mut steps = self
            .lineup
            .steps
            .iter()
            .rev()
            .take_while(|it| it.line + 1 >= line);
        let before = steps.find(|it| {
            it.line < line
                && it.faults == 0
                && lines[it.line].message == lines[line].message
                && it
                    .places
                    .iter()
                    .map(|it| it.0)
                    .eq(values.iter().map(|it| it.0))
        })?;
        let row = before.places.first()?.1.0;
        let free = self.row(row, &[]);
        let place = |((_, value), (_, before)): (&(FactId, &Token), &(FactId, At))| {
            let has_it = |at: &At| is_same(value, shown.token(*at));
            Some(*before).filter(has_it).or_else(|| {
                free.iter()
                    .copied()
                    .find(has_it)
                    .filter(|_| value.is_word())
            })
        };
        let at = Vec::from_iter(values.iter().zip(&before.places).map(place));
        let mut siblings = self
            .pair
            .said
            .facts
            .iter()
            .filter(|it| it.id.message == lines[line].message);
        let has_begun = self
            .lineup
            .steps
            .last()
            .is_some_and(|it| it.line == line && it.row == row)
            || siblings.any(|it| self.reader.facts.is_rearranged(it.id));
        (at.iter().all(Option::is_some)
            && (has_begun || at.iter().flatten().any(|it| free.contains(it))))
        .then(|| Match {
            row,
            is_placed: vec![true; at.len()],
            at,
            faults: 0,
            credit: before.credit,
        })
    }
}
