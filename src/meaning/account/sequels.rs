//! Telling a turn's first fault from what only follows from it.

use std::collections::BTreeSet;

use super::stray::{Stray, Symptom};
use crate::meaning::model::{Model, Said, TracedDraw};

/// After a wrong line, those computed from it are wrong too, and all is that depends on later luck.
pub fn without_sequels(
    model: &Model,
    said: &Said,
    draws: &[TracedDraw],
    mut found: Vec<Stray>,
) -> Vec<Stray> {
    found.sort_by_key(|stray| stray.line);
    let mut kept = Vec::<Stray>::new();
    for stray in found {
        let is_its_cause = |earlier: &&mut Stray| {
            let Some((cause, own)) = earlier.line.zip(stray.line).filter(|(a, b)| a < b) else {
                return false;
            };
            let (cause, own) = (&said.lines[cause], &said.lines[own]);
            let has_drawn = draws
                .iter()
                .any(|it| cause.piece < it.after && it.after <= own.piece);
            let is_long = |id| {
                said.facts
                    .iter()
                    .any(|it| it.id == id && it.line_count() > 2)
            };
            let lacks_steps = matches!(earlier.symptom, Symptom::MissingFact(id) if is_long(id));
            earlier.is_sure
                && (earlier.symptom.is_a_difference() && has_drawn
                    || (earlier.symptom.is_a_difference() || lacks_steps)
                        && model.builds_on(own, cause))
        };
        match kept.iter_mut().find(is_its_cause) {
            Some(cause) => cause.ends_run |= stray.ends_run,
            None => kept.push(stray),
        }
    }
    kept
}

pub fn as_one_if_it_ends_the_run(mut found: Vec<Stray>) -> Vec<Stray> {
    if !found.iter().any(|stray| stray.ends_run) {
        return found;
    }
    let rules: BTreeSet<_> = found
        .iter()
        .filter(|it| it.is_sure)
        .flat_map(|it| it.rules.clone())
        .collect();
    found.sort_by_key(|stray| (!stray.is_sure, !stray.ends_run, stray.line));
    found.truncate(1);
    // A wrong line of a rule's own comes before the others that it spoils.
    if found[0].rules.is_empty() || found[0].row.is_none() {
        found[0].rules.extend(rules);
    }
    found[0].ends_run = true;
    found
}
