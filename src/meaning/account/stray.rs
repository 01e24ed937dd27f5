//! One difference between a program's run and the solution's.

use std::collections::BTreeSet;

use crate::evidence::RuleId;
use crate::meaning::model::FactId;
use crate::meaning::reading::{At, Slip};
use crate::meaning::text::Shape;
use crate::run::Failure;

/// A turn, or a file as it is after the last turn.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Place {
    pub turn: usize,
    pub file: Option<String>,
}

impl Place {
    pub fn turn(turn: usize) -> Self {
        Self { turn, file: None }
    }
}

#[derive(Clone, Debug)]
pub struct Stray {
    pub place: Place,
    pub symptom: Symptom,
    /// The first of the solution's lines that the program does not have rightly.
    pub line: Option<usize>,
    /// The program's line in its place, where a fact stands on many.
    pub row: Option<usize>,
    /// That line is one more of a kind that the solution is done with.
    pub is_a_line_too_many: bool,
    /// The rules of the solution's lines that it concerns.
    pub rules: BTreeSet<RuleId>,
    /// False where the judge may have misread the program.
    pub is_sure: bool,
    /// Other luck might explain it.
    pub is_luck_in_doubt: bool,
    /// The program's state is no longer the solution's, so the rest of the run says nothing.
    pub ends_run: bool,
}

impl Stray {
    /// The program shows a rule's message where the solution does not.
    pub fn is_uncalled_for(&self) -> bool {
        matches!(self.symptom, Symptom::Slip(slip, _) if slip.untold.is_none())
    }

    /// Nothing was right before it, even in a game that is all one turn.
    pub fn is_at_the_start(&self) -> bool {
        const OPENING_LINES: usize = 2;
        self.place.turn == 0
            && (self.row.is_none() || self.line.is_none_or(|it| it < OPENING_LINES))
    }

    /// No luck excuses one.
    pub fn is_crash(&self) -> bool {
        matches!(&self.symptom, Symptom::Fails(it) if it.detail.is_some() || it.timeout.is_some())
    }
}

#[derive(Clone, Debug)]
pub enum Symptom {
    /// `at` is where the program has its value, if at one place.
    WrongFact {
        fact: FactId,
        at: Vec<At>,
    },
    MissingFact(FactId),
    /// It is there in another order, or with other signs.
    RoughFact(FactId),
    /// With the message that it is mainly about.
    Slip(Slip, Shape),
    /// Under `words: exact`.
    OtherWords,
    MissingFile,
    EndsEarly,
    GoesOn,
    /// A crash, a limit, or another ending than the case asks for.
    Fails(Failure),
}

/// What two symptoms of one fault are likely to share.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum SymptomKind {
    Fact(FactId),
    Message(Shape),
    Words,
    File,
    Flow,
    Failure(Option<String>),
}

impl Symptom {
    pub fn kind(&self) -> SymptomKind {
        match self {
            Self::WrongFact { fact, .. } | Self::MissingFact(fact) | Self::RoughFact(fact) => {
                SymptomKind::Fact(*fact)
            }
            Self::Slip(_, message) => SymptomKind::Message(*message),
            Self::OtherWords => SymptomKind::Words,
            Self::MissingFile => SymptomKind::File,
            Self::EndsEarly | Self::GoesOn => SymptomKind::Flow,
            Self::Fails(failure) => {
                // The last line of a traceback may quote what was typed.
                let place = failure
                    .detail
                    .as_ref()
                    .map(|it| it.trim_end().rsplit_once('\n').map_or(&**it, |it| it.0));
                SymptomKind::Failure(place.map(String::from))
            }
        }
    }

    /// The program shows something else, and does not only leave something out.
    pub fn is_a_difference(&self) -> bool {
        match self {
            Self::WrongFact { .. } => true,
            Self::Slip(slip, _) => slip.instead.is_some(),
            _ => false,
        }
    }

    pub fn is_in_flow(&self) -> bool {
        matches!(self, Self::EndsEarly | Self::GoesOn | Self::Fails(_))
    }
}
