//! Learning one program's words, from all its runs together.
//!
//! Each turn that the program played is a [`Pair`]: what the solution said, and what the program
//! showed. Over all pairs a [`Reader`] learns the *place* of each fact, and the *counterpart* of
//! each message. It can then say of any turn which facts are right, and which messages were told.

pub mod aliases;
mod boards;
pub mod card_names;
mod counterparts;
mod facts;
mod figures;
mod hunches;
mod lineup;
mod messages;
mod places;
mod screen;
mod sequence;
mod unshown;
mod values;
mod whole_lines;
mod witnesses;

use super::model::{Model, Repertoire, Said};
use super::text::{Shape, Words, likeness};
use std::collections::BTreeSet;

pub use counterparts::{Meaning, SAME_WORDS};
pub use facts::{Facts, Sighting};
pub use lineup::{LIKELY_WORDS, Lineup, PER_VALUE, Purpose, Step};
pub use messages::{Messages, Slip};
pub use screen::{At, Column, Eyes, Shown, ShownLine};

/// One turn, or one file, on both sides.
#[derive(Clone, Copy)]
pub struct Pair<'a> {
    pub said: &'a Said,
    pub shown: &'a Shown,
    /// What the program showed in the turn before.
    pub before: Option<&'a Shown>,
    pub is_first: bool,
    /// The solution ends with it.
    pub is_last: bool,
    /// The solution has rule comments.
    pub is_tagged: bool,
}

impl Pair<'_> {
    /// Whether a rule asks for this line. Without rule comments, any line may be asked for.
    pub fn is_owed(&self, line: usize) -> bool {
        !self.is_tagged || !self.said.lines[line].rules.is_empty()
    }
}

pub struct Reader<'a> {
    pub facts: Facts<'a>,
    pub messages: Messages<'a>,
    /// Whether there was anything to learn from.
    pub is_trained: bool,
    /// Until then: the messages for which the program has, somewhere, a line in the very same words.
    quoted: BTreeSet<Shape>,
}

impl<'a> Reader<'a> {
    pub fn learn(pairs: &[Pair], repertoire: &'a Repertoire) -> Self {
        Self {
            facts: Facts::learn(pairs, repertoire),
            messages: Messages::learn(pairs, repertoire),
            is_trained: !pairs.is_empty(),
            quoted: BTreeSet::new(),
        }
    }

    /// Knows of the program only which of the solution's values it never prints, and where it seems to show draws.
    pub fn untrained(pairs: &[Pair], model: &'a Model) -> Self {
        let mut reader = Self::learn(&[], &model.repertoire);
        reader.facts.note_unshown(pairs);
        let lines = pairs.iter().flat_map(|it| &it.shown.lines);
        let worded = BTreeSet::from_iter(lines.map(|it| &it.line.words).filter(|it| it.len() > 1));
        let messages = model.repertoire.messages.iter();
        reader.quoted = messages
            .filter(|it| worded.contains(&it.1.sample.words))
            .map(|it| *it.0)
            .collect();
        let columns = hunches::Columns::of(pairs.iter().map(|it| it.shown));
        let each = model
            .displays
            .numbers()
            .map(|(facts, range)| (facts, columns.like_a_draw_from(range, facts.len())));
        for (facts, columns) in each {
            reader
                .facts
                .hunches
                .extend(facts.iter().map(|it| (*it, columns.clone())));
        }
        reader
    }
}

/// Whether each of a program's two wordings is more like the other of the solution's, as "Too high"
/// for "Too low". `Some(false)` where they are only somewhat like those.
fn crossed(model: [&Words; 2], own: [&Words; 2]) -> Option<bool> {
    const SURELY: f64 = 0.6;
    const PERHAPS: f64 = 0.5;
    let mut least: f64 = 1.0;
    for (this, other) in [(0, 1), (1, 0)] {
        let across = likeness(model[other], own[this]);
        let mut borrowed = model[other]
            .difference(model[this])
            .filter(|it| it.len() > 1);
        (across > likeness(model[this], own[this]) && borrowed.any(|it| own[this].contains(it)))
            .then_some(())?;
        least = least.min(across);
    }
    let differs_in_one_word = model[0].symmetric_difference(model[1]).count() == 2;
    (least >= PERHAPS || differs_in_one_word).then_some(least >= SURELY)
}
