//! Numbers that a rule's message spells out, as the prize in "You win $3,000".
//!
//! They never vary, so they are no facts. A program may leave them out, but not give others.

use super::Examiner;
use crate::meaning::reading::{Pair, SAME_WORDS, Slip};
use crate::meaning::text::{Line, Role, Token, likeness};

fn spelt_numbers(line: &Line) -> impl Iterator<Item = &Token> {
    let numbers = line.tokens.iter().filter(|it| it.number().is_some());
    numbers.filter(|it| it.role == Role::Wording)
}

/// Without its marks, so that "3.000" is "3,000".
fn digits(line: &Line, number: &Token) -> String {
    line.text[number.span.clone()].replace(['.', ',', '-'], "")
}

/// Whether a line has the number. In other words it may be in another unit, as "3k" or "0.05".
fn has(line: &Line, (source, wanted): (&Line, &Token), is_worded: bool) -> bool {
    let own = digits(source, wanted);
    let mut numbers = line.tokens.iter().filter(|it| it.number().is_some());
    numbers.any(|it| {
        let other = digits(line, it);
        it.text == wanted.text
            || other == own
            || !is_worded && other.trim_matches('0') == own.trim_matches('0')
    })
}

impl Examiner<'_> {
    /// The first message that the program tells with a number of its own for the solution's.
    pub(super) fn other_constant(&self, pair: &Pair) -> Option<Slip> {
        let slip = |at: usize| {
            let said = &pair.said.lines[at];
            let traits = self.model.repertoire.messages.get(&said.message)?;
            // A refusal may put a limit in other ways, as "1 to 9" and "below 10".
            (!said.rules.is_empty() && !said.is_prompt && !traits.is_refusal).then_some(())?;
            spelt_numbers(&said.line).next()?;
            let told = self.reader.messages.telling(said, pair)?;
            let is_worded = likeness(&said.line.words, &told.line.words) >= SAME_WORDS;
            let is_shown = |number| {
                let mut lines = pair.shown.lines.iter();
                lines.any(|it| has(&it.line, (&said.line, number), is_worded))
            };
            let is_foreign = |number| {
                let mut lines = pair.said.lines.iter();
                !lines.any(|it| has(&it.line, (&told.line, number), is_worded))
            };
            (!spelt_numbers(&said.line).any(is_shown) && spelt_numbers(&told.line).any(is_foreign))
                .then(|| Slip {
                    untold: Some(at),
                    instead: pair
                        .shown
                        .lines
                        .iter()
                        .position(|it| it.number == told.number),
                    stands_for: None,
                    is_sure: is_worded,
                    is_unusual: false,
                    is_mute_refusal: false,
                })
        };
        (0..pair.said.lines.len()).find_map(slip)
    }
}
