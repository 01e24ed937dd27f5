//! Taking a long turn's draws straight from the screen, where the solution shows each of them once.
//!
//! Those draws are then known. No search is spent on them, and none can bend them to excuse a fault.

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use anyhow::Result;

use super::candidate::{Attempt, Candidate};
use super::search::Search;
use crate::meaning::model::{Pools, TracedDraw};
use crate::meaning::reading::Column;

/// Fewer draws may agree with a column of other numbers.
const TELLING_DRAWS: usize = 6;

/// A turn's draws that are shown, by their places among all, and what the screen has for them.
struct Shows {
    places: Vec<usize>,
    labels: Vec<String>,
    /// Before the program's words are known, several columns may be the draws'.
    readings: Vec<Vec<String>>,
    /// The solution always makes this many, so a program that shows more or fewer is wrong in that.
    is_count_fixed: bool,
}

impl Shows {
    fn agrees_with(&self, reading: &[String]) -> bool {
        let shared = self.labels.len().min(reading.len());
        shared >= TELLING_DRAWS
            && self.labels[..shared] == reading[..shared]
            && (self.is_count_fixed || self.labels.len() == reading.len())
    }
}

impl Search<'_> {
    /// The run with the screen's draws, if it then makes just those.
    pub(super) fn read_off(&self, node: &Rc<Candidate>) -> Result<Option<Rc<Candidate>>> {
        let Some(shows) = self.shows(node) else {
            return Ok(None);
        };
        if let [reading] = &shows.readings[..]
            && shows.agrees_with(reading)
        {
            return Ok(Some(node.clone()));
        }
        let (draws, first) = (&node.run.trace.turns[self.turn].draws, shows.places[0]);
        let attempt = |reading: Vec<String>| {
            let mut attempt = Attempt::from(node.run.trace.luck());
            attempt.luck[self.turn].truncate(first);
            match shows
                .places
                .iter()
                .all(|at| draws[*at].site == draws[first].site)
            {
                true => attempt.pools = Pools::from([(draws[first].site, reading)]),
                false => attempt.luck[self.turn].extend(reading),
            }
            attempt
        };
        let attempts = shows.readings.iter().cloned().map(attempt).collect();
        let found = self
            .weigh(&node.run, self.turn, self.turn, attempts)?
            .into_iter();
        Ok(found
            .filter(|it| !self.draws_read_off(it).is_empty())
            .min_by_key(|it| it.cost))
    }

    /// The places of the turn's draws that are known in this way.
    pub(super) fn draws_read_off(&self, node: &Candidate) -> Vec<usize> {
        let agrees = |it: &Shows| it.readings.iter().any(|reading| it.agrees_with(reading));
        self.shows(node)
            .filter(agrees)
            .map(|it| it.places)
            .unwrap_or_default()
    }

    /// Whether the run has no other luck than those, and choices that `settle` goes through.
    pub(super) fn is_all_known(&self, node: &Candidate) -> bool {
        let (known, stock) = (self.draws_read_off(node), node.run.trace.stock());
        let is_known = |turn: usize, at: usize, draw: &TracedDraw| {
            stock.holds(draw)
                || turn == self.turn && (known.contains(&at) || draw.opens_a_turn_freely())
        };
        let mut turns = node.run.trace.turns.iter().enumerate();
        !known.is_empty()
            && turns.all(|(turn, it)| {
                it.draws
                    .iter()
                    .enumerate()
                    .all(|(at, draw)| is_known(turn, at, draw))
            })
    }

    fn shows(&self, node: &Candidate) -> Option<Shows> {
        let (displays, stock) = (&self.fitter.model.displays, node.run.trace.stock());
        let (traced, said) = (
            node.run.trace.turns.get(self.turn)?,
            node.run.said.get(self.turn)?,
        );
        let is_shown =
            |draw: &TracedDraw| !stock.holds(draw) && displays.facts_of(draw).next().is_some();
        let places =
            Vec::from_iter((0..traced.draws.len()).filter(|at| is_shown(&traced.draws[*at])));
        let draws = || places.iter().map(|at| &traced.draws[*at]);
        let facts = BTreeSet::from_iter(draws().flat_map(|it| displays.facts_of(it)));
        let values = said
            .facts
            .iter()
            .filter(|it| facts.contains(&it.id))
            .flat_map(|it| it.lines.iter().zip(&it.values));
        let mut values = Vec::from_iter(values);
        values.sort_by_key(|(line, value)| (**line, value.span.start));
        (!places.is_empty()
            && values
                .iter()
                .map(|it| &it.1.text)
                .eq(draws().map(|it| &it.label)))
        .then_some(())?;

        let shown = &self.seen.turns[self.turn];
        let tokens = BTreeSet::from_iter(
            facts
                .iter()
                .flat_map(|it| self.fitter.reader.facts.places_of(*it, shown)),
        );
        let mut columns = BTreeMap::<Option<Column>, Vec<String>>::new();
        for at in tokens {
            let own = Some(shown.column(at)).filter(|_| !self.fitter.reader.is_trained);
            for column in BTreeSet::from([None, own]) {
                columns
                    .entry(column)
                    .or_default()
                    .push(shown.token(at).text.clone());
            }
        }
        let is_count_fixed = draws().all(|it| displays.is_count_fixed(it));
        let is_long_enough = |it: &Vec<String>| {
            it.len() >= TELLING_DRAWS && (!is_count_fixed || 2 * it.len() < 3 * places.len())
        };
        Some(Shows {
            labels: draws().map(|it| it.label.clone()).collect(),
            readings: Vec::from_iter(BTreeSet::from_iter(
                columns.into_values().filter(is_long_enough),
            )),
            is_count_fixed,
            places,
        })
    }
}
