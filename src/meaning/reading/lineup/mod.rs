//! Holding a turn against a screen line by line, to find the first place where the two part.
//!
//! The rest of `reading` asks whether a whole turn is right. That is no guide in a turn with twenty
//! rolls, where all that follows one wrong roll is wrong too.

mod liner;
mod matching;
mod rows;

use std::collections::BTreeMap;

use super::At;
use crate::meaning::model::{Fact, FactId, Part};
use crate::meaning::text::Shape;

/// A line this alike to the solution's stands for it, before anything has been learnt.
pub const LIKELY_WORDS: f64 = 0.6;
/// What one value that is missing weighs. One that is out of order weighs 2, and a line that is 1.
pub const PER_VALUE: usize = 3;

/// One of the solution's lines that have facts.
pub struct Step {
    /// Its place among the turn's lines.
    pub line: usize,
    pub faults: usize,
    /// Grows with each value that is found, and more where it stands just as in the solution.
    pub credit: usize,
    pub found: Vec<String>,
    /// Where those are.
    pub places: Vec<(FactId, At)>,
    /// The values that are not there, or not in their places.
    pub missing: Vec<String>,
    /// The screen's line at which its values are, or should be.
    pub row: usize,
    /// Its message, if it has a fact that the program nearly always gets wrong.
    habitual: Option<Shape>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Purpose {
    /// Only what luck can put right counts. Lines before this one that repeat what is known may be left out.
    Fitting {
        fresh_from: usize,
    },
    Examining,
}

#[derive(Default)]
pub struct Lineup {
    pub steps: Vec<Step>,
    /// The tokens that are accounted for, each with its step.
    pub taken: BTreeMap<At, usize>,
    /// Lines of the screen that are of a kind which the steps use, and that none has used.
    pub spare_rows: Vec<usize>,
}

impl Step {
    /// Its values are all there, on a line that comes too soon or too late.
    pub fn is_only_out_of_turn(&self) -> bool {
        self.faults == 1
    }

    pub fn is_wrong(&self) -> bool {
        self.faults > 1
    }
}

impl Lineup {
    /// The first of the solution's lines that is wrong, or that a line too many stands before, and the screen's line there.
    /// What is always wrong counts only for its own `message`.
    pub fn parting(&self, message: Option<Shape>) -> Option<(usize, usize)> {
        let steps = || {
            self.steps
                .iter()
                .filter(|it| it.habitual.is_none() || it.habitual == message)
        };
        // A line that is only out of its turn counts where nothing else is wrong.
        let least = usize::from(steps().any(Step::is_wrong));
        let start = steps().next().map_or(0, |it| it.row);
        let spare = self.spare_rows.iter().copied().find(|row| *row > start);
        let step = steps().find(|it| it.faults > least || spare.is_some_and(|row| row < it.row))?;
        Some((step.line, spare.map_or(step.row, |row| row.min(step.row))))
    }

    /// The same, where the program goes on with lines of a kind that the solution is done with.
    pub fn overrun(&self, lines: usize) -> Option<(usize, usize)> {
        let last = self
            .steps
            .last()
            .filter(|last| self.spare_rows.iter().any(|row| *row > last.row))?;
        Some(((last.line + 1).min(lines - 1), last.row + 1))
    }

    /// Whether each value was found, and no line of its kind is left over.
    pub fn accounts_for(&self, fact: &Fact) -> bool {
        let right = self.steps.iter().filter(|it| it.faults == 0);
        let found = right.flat_map(|it| &it.places).filter(|it| it.0 == fact.id);
        matches!(fact.id.part, Part::Item(_))
            && self.spare_rows.is_empty()
            && found.count() == fact.values.len()
    }

    /// Whether the screen goes on after this line with more of the solution's kind.
    pub fn is_followed_up(&self, row: usize) -> bool {
        self.spare_rows.iter().any(|it| *it > row) || self.taken.keys().any(|at| at.0 > row)
    }

    pub fn faults(&self) -> usize {
        self.steps.iter().map(|it| it.faults).sum()
    }
}
