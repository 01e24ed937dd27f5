//! Whether a program waits, ends or fails when the solution does.

use super::stray::{Place, Symptom};
use super::turn::Examiner;
use crate::meaning::model::{End, Model, Trace};
use crate::meaning::play::Played;
use crate::meaning::reading::{Meaning, Pair};
use crate::run::{Ending, Failure};
use crate::suite::Case;
use crate::text::say;

impl Examiner<'_> {
    pub(super) fn flow(
        &self,
        case: &Case,
        played: &Played,
        trace: &Trace,
        place: &Place,
        pair: &Pair,
    ) -> Option<(Symptom, bool)> {
        let ending = played
            .ending
            .as_ref()
            .filter(|_| place.turn + 1 == played.screens.len());
        match (ending, pair.is_last) {
            _ if place.file.is_some() => None,
            (None, false) => None,
            (None, true) => {
                // A refusal in the program's own words may be of a line on which the handout is silent.
                let is_a_prompt = |meant: &Meaning| {
                    let traits = self.model.repertoire.messages.get(&meant.message);
                    traits.is_some_and(|it| it.is_prompt && (meant.by_words || it.rules.is_empty()))
                };
                let last = pair.shown.lines.last().into_iter();
                let mut meanings =
                    last.flat_map(|line| self.reader.messages.counterparts.meanings_of(line));
                let is_known = place.turn + 1 < played.screens.len()
                    || played.has_asked_before()
                    || meanings.any(is_a_prompt);
                Some((
                    Symptom::GoesOn,
                    is_known || matches!(trace.ending, End::Throws { .. }),
                ))
            }
            (Some(Ending::Exited(_)), false) => Some((Symptom::EndsEarly, true)),
            (Some(Ending::Failed(failure)), false) => Some((Symptom::Fails(failure.clone()), true)),
            (Some(ending), true) => wrong_ending(self.model, case, &trace.ending, ending)
                .map(|it| (Symptom::Fails(it), true)),
        }
    }
}

/// Whether both wait after this turn, or both end in the same way.
pub fn ends_alike(played: &Played, trace: &Trace, turn: usize) -> bool {
    let ending = played
        .ending
        .as_ref()
        .filter(|_| turn + 1 == played.screens.len());
    let end =
        Some(&trace.ending).filter(|end| turn + 1 == trace.turns.len() && **end != End::Waits);
    match (ending, end) {
        (None, None) | (Some(Ending::Exited(_)), Some(End::Exits(_))) => true,
        (Some(Ending::Failed(failure)), Some(End::Throws { .. })) => failure.exception.is_some(),
        _ => false,
    }
}

/// The case's `throws` and `exit` hold where the solution ends as it does in the case.
fn wrong_ending(model: &Model, case: &Case, end: &End, ending: &Ending) -> Option<Failure> {
    let message = match (end, ending) {
        (End::Throws { .. }, Ending::Failed(failure)) => {
            match (&failure.exception, &case.spec.throws) {
                (None, _) => return Some(failure.clone()),
                (Some(thrown), Some(class)) if !thrown.is_a(class) => {
                    let (en, ko) = (&failure.message.en, &failure.message.ko);
                    let message = say!(
                        "{en}; it should throw {class}",
                        "{ko}. {class} 예외가 발생해야 합니다"
                    );
                    return Some(Failure::new(message, failure.detail.clone()));
                }
                _ => return None,
            }
        }
        (_, Ending::Failed(failure)) => return Some(failure.clone()),
        (End::Throws { .. }, Ending::Exited(1..)) if case.spec.throws.is_none() => return None,
        (End::Throws { class, .. }, Ending::Exited(_)) => {
            let class = case.spec.throws.as_ref().unwrap_or(class);
            say!(
                "the program ends without throwing {class}",
                "프로그램이 {class} 예외를 발생시키지 않고 끝납니다"
            )
        }
        (End::Exits(own), Ending::Exited(got)) => {
            let wanted = case
                .spec
                .exit
                .map(i32::from)
                .or(model.needs_exit_zero.then_some(0));
            let wanted = wanted.filter(|wanted| wanted == own && wanted != got)?;
            say!(
                "the program ends with exit status {got}, not {wanted}",
                "프로그램의 종료 코드가 {got}입니다. {wanted}이어야 합니다"
            )
        }
        (End::Waits | End::Endless, Ending::Exited(_)) => return None,
    };
    Some(Failure::new(message, None))
}
