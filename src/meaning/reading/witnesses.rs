//! Further places that have a fact, and speak for a program when the fact's own place does not.
//!
//! A place is only learnt from values, and a program may say one thing in two kinds of line.

use std::collections::BTreeSet;

use super::Pair;
use super::facts::TELLING_VALUES;
use super::places::{KnownPlace, Sample};
use super::screen::{At, Place, Shown};
use super::values::{View, Wanted};
use crate::meaning::model::{Fact, FactTraits};

/// The share of its turns in which a witness has the fact.
const OFTEN: f64 = 0.25;

#[derive(Clone, Debug)]
pub struct Witness {
    pub place: Place,
    /// It has never been wrong where the fact's own places were wrong too.
    pub is_faultless: bool,
}

pub(super) fn find(samples: &[Sample], known: &[KnownPlace]) -> Vec<Witness> {
    let has_it = |sample: &Sample, place: &Place| {
        sample.agreeing.contains(place)
            && !sample.partly.contains_key(place)
            && sample.shown.places[place].len() <= sample.values + 1
    };
    let is_wrong = |sample: &&Sample| {
        let mut own = known.iter().map(|it| &it.place);
        own.clone().any(|it| sample.shown.places.contains_key(it))
            && !own.any(|it| sample.agreeing.contains(it))
    };
    let wrong = Vec::from_iter(samples.iter().filter(is_wrong));
    let witness = |place: &Place| {
        let present = samples
            .iter()
            .filter(|it| it.shown.places.contains_key(place));
        let right = Vec::from_iter(present.clone().filter(|it| has_it(it, place)));
        let is_telling =
            BTreeSet::from_iter(right.iter().map(|it| &it.key)).len() >= TELLING_VALUES;
        let present = present.count();
        (is_telling && right.len() as f64 >= OFTEN * present as f64).then(|| Witness {
            place: *place,
            is_faultless: right.len() == present
                || wrong.len() >= TELLING_VALUES && wrong.iter().all(|it| has_it(it, place)),
        })
    };
    let candidates = BTreeSet::from_iter(wrong.iter().flat_map(|it| &it.agreeing));
    candidates.into_iter().filter_map(witness).collect()
}

pub(super) fn is_on_its_line(wanted: &Wanted, shown: &Shown, place: &[At]) -> bool {
    let is_beside = |at: &At| place.iter().any(|it| it.0 == at.0);
    wanted.shortfall(shown, &Vec::from_iter(shown.values().filter(is_beside))) == 0
}

/// Whether the place's line grows and shrinks, and has the fact nearly whenever the place has not.
pub(super) fn is_in_a_list(turns: &[(&Pair, &Fact)], traits: &FactTraits, place: Place) -> bool {
    const NEARLY_ALWAYS: f64 = 0.9;
    let (mut lengths, mut found, mut missed) = (BTreeSet::new(), Vec::new(), 0);
    for (pair, fact) in turns.iter().filter(|it| it.1.values.len() == 1) {
        let (wanted, shown) = (Wanted::new(fact, traits, View::Exact), pair.shown);
        let Some(tokens) = shown.places.get(&place) else {
            continue;
        };
        lengths.insert(shown.lines[tokens[0].0].line.values().count());
        if !wanted.is_at(shown, tokens, false) {
            missed += 1;
            found.extend(is_on_its_line(&wanted, shown, tokens).then(|| fact.key()));
        }
    }
    lengths.len() > 2
        && found.len() as f64 >= NEARLY_ALWAYS * f64::from(missed)
        && BTreeSet::from_iter(found).len() >= TELLING_VALUES
}
