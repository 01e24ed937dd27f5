//! The order of verdicts in a long turn, such as who takes each trick of a game that asks only for Enter.
//!
//! Such a turn has every message somewhere, so only their order tells whether each came when it should.

use std::collections::{BTreeMap, BTreeSet};

use super::counterparts::Counterparts;
use super::messages::Slip;
use super::{Pair, ShownLine};
use crate::meaning::model::Repertoire;
use crate::meaning::text::Shape;

/// A line stands for a message if it comes just as often in this share of the turns,
const AS_OFTEN: f64 = 0.6;
/// and for this many different counts.
const TELLING_COUNTS: usize = 3;

/// The message that each of the program's lines stands for, of those that one turn may have several times.
#[derive(Default)]
pub struct Sequence(BTreeMap<Shape, Shape>);

fn counts(shapes: impl Iterator<Item = Shape>) -> BTreeMap<Shape, usize> {
    let mut counts = BTreeMap::new();
    shapes.for_each(|it| *counts.entry(it).or_default() += 1);
    counts
}

impl Sequence {
    pub fn learn(pairs: &[Pair], repertoire: &Repertoire, counterparts: &Counterparts) -> Self {
        let is_a_verdict = |message: &Shape| {
            let traits = repertoire.messages.get(message);
            traits.is_some_and(|it| !it.has_facts && !it.is_prompt && !it.sample.words.is_empty())
        };
        let said = |pair: &Pair| {
            counts(
                pair.said
                    .lines
                    .iter()
                    .map(|it| it.message)
                    .filter(is_a_verdict),
            )
        };
        let said = Vec::from_iter(pairs.iter().map(said));
        let repeated =
            BTreeSet::from_iter(said.iter().flatten().filter(|it| *it.1 > 1).map(|it| *it.0));
        if repeated.len() < 2 {
            return Self::default();
        }
        let shown = Vec::from_iter(
            pairs
                .iter()
                .map(|it| counts(it.shown.lines.iter().map(|it| it.shape))),
        );
        let lines = pairs.iter().flat_map(|it| &it.shown.lines);
        let lines = BTreeMap::from_iter(lines.map(|it| (it.shape, it)));
        let meaning = |(shape, line): (&Shape, &&ShownLine)| {
            let is_as_often = |message: &Shape| {
                let each = said
                    .iter()
                    .zip(&shown)
                    .map(|(said, shown)| (said.get(message), shown.get(shape)));
                let each = Vec::from_iter(each.filter(|it| *it != (None, None)));
                let same = Vec::from_iter(each.iter().filter(|it| it.0 == it.1));
                same.len() as f64 >= AS_OFTEN * each.len() as f64
                    && BTreeSet::from_iter(same).len() >= TELLING_COUNTS
            };
            let by_words = counterparts
                .meanings_of(line)
                .filter(|it| it.by_words)
                .map(|it| it.message);
            let mut found = by_words.chain(repeated.iter().copied().filter(is_as_often));
            Some((*shape, found.next().filter(|it| repeated.contains(it))?))
        };
        Self(lines.iter().filter_map(meaning).collect())
    }

    /// The first verdict that is another, where the program gives as many but not as many of each.
    pub fn slip(&self, pair: &Pair) -> Option<Slip> {
        let said = pair.said.lines.iter().map(|it| it.message).enumerate();
        let said = Vec::from_iter(said.filter(|it| self.0.values().any(|known| *known == it.1)));
        let shown = pair.shown.lines.iter().enumerate();
        let shown =
            Vec::from_iter(shown.filter_map(|(at, it)| Some((at, *self.0.get(&it.shape)?))));
        let tally = |lines: &[(usize, Shape)]| counts(lines.iter().map(|it| it.1));
        (said.len() == shown.len() && tally(&said) != tally(&shown)).then_some(())?;
        let (own, other) = said.iter().zip(&shown).find(|(a, b)| a.1 != b.1)?;
        Some(Slip {
            untold: Some(own.0),
            instead: Some(other.0),
            stands_for: Some(other.1),
            is_sure: true,
            is_unusual: true,
            is_mute_refusal: false,
        })
    }
}
