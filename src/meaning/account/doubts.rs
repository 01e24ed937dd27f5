//! Where much of a program cannot be read, what seems wrong beside it may be misread as well.

use std::collections::BTreeMap;

use super::stray::{Stray, Symptom};
use crate::meaning::play::Followed;
use crate::meaning::text::Shape;

/// Something is unreadable in this share of the runs that stray at one message, which is then read
/// badly, or in this share of all runs, whose luck then cannot be followed.
const OFTEN: f64 = 0.3;

fn message_of(stray: &Stray) -> Option<Shape> {
    match stray.symptom {
        Symptom::WrongFact { fact, .. } | Symptom::MissingFact(fact) | Symptom::RoughFact(fact) => {
            Some(fact.message)
        }
        Symptom::Slip(_, message) => Some(message),
        _ => None,
    }
}

/// Takes the sureness from such strays. A crash stays a crash.
pub fn spread(runs: &[Followed], strays: &mut [Vec<Stray>]) {
    let mut tallies = BTreeMap::<Shape, (f64, f64)>::new();
    for own in strays.iter() {
        let mut is_unread = BTreeMap::<Shape, bool>::new();
        for (message, stray) in own.iter().filter_map(|it| Some((message_of(it)?, it))) {
            *is_unread.entry(message).or_default() |= !stray.is_sure;
        }
        for (message, is_unread) in is_unread {
            let (unread, all) = tallies.entry(message).or_default();
            (*unread, *all) = (*unread + f64::from(u8::from(is_unread)), *all + 1.0);
        }
    }
    let is_unread = |it: &Stray| !it.is_sure && message_of(it).is_some();
    let unread_runs = strays
        .iter()
        .filter(|own| own.iter().any(is_unread))
        .count();
    let is_badly_read = unread_runs as f64 >= OFTEN * runs.len() as f64;
    for (run, own) in runs.iter().zip(strays) {
        let has_drawn = run.played.screens.iter().any(|it| !it.draws.is_empty());
        let is_adrift = is_badly_read && (has_drawn || run.model.trace.draws().next().is_some());
        for stray in own.iter_mut().filter(|it| !it.is_crash()) {
            let tally = message_of(stray).and_then(|it| tallies.get(&it));
            stray.is_sure &= !is_adrift && tally.is_none_or(|(unread, all)| *unread < OFTEN * all);
        }
    }
}
