//! An outcome that the solution's draw can give, and the program's never does.

use std::collections::{BTreeMap, BTreeSet};

use super::rule_of;
use crate::dialogue::chance::is_beyond_chance;
use crate::evidence::RuleId;
use crate::meaning::model::{DrawKind, Model, Site, TracedDraw};
use crate::meaning::play::Followed;
use crate::meaning::reading::Facts;
use crate::text::{Message, say};

/// A draw among more outcomes would take too many runs.
const MOST_OUTCOMES: u64 = 30;
/// More runs are played while an outcome's absence is less likely than this.
const ODD: f64 = 0.01;

/// An outcome that has not come up.
struct Absent {
    outcome: String,
    case: usize,
    rule: RuleId,
    /// How likely that is, by all the draws that could have given it, and by the unsteered ones.
    chance: f64,
    own_chance: f64,
    own_draws: usize,
}

fn outcomes(draw: &TracedDraw) -> Vec<String> {
    match draw.range() {
        Some(range) => range.map(|it| it.to_string()).collect(),
        None => draw.outcomes.iter().map(String::from).collect(),
    }
}

fn absent(model: &Model, facts: &Facts, runs: &[Followed]) -> Vec<Absent> {
    let (mut found, mut seen, mut seeds) = (
        BTreeMap::<(Site, String), Absent>::new(),
        BTreeSet::new(),
        BTreeSet::new(),
    );
    for run in runs {
        let is_own = run.has_its_own_luck() && seeds.insert(run.played.seed);
        let turns = run
            .model
            .trace
            .turns
            .iter()
            .zip(&run.model.said)
            .take(run.turns())
            .enumerate();
        for (turn, (traced, said)) in turns.take_while(|it| !run.is_luck_in_doubt(it.0)) {
            for draw in &traced.draws {
                let is_even = matches!(draw.kind, DrawKind::Number | DrawKind::Item)
                    && draw.count <= MOST_OUTCOMES;
                let is_known = || {
                    model.displays.is_shown(draw, &run.model.said[turn..=turn])
                        && model
                            .displays
                            .is_readable(draw, said, |it| facts.is_ever_shown(it))
                        && !model.displays.is_retried(draw)
                };
                // An outcome may have a message of its own, which does not show it as a value.
                seen.insert((draw.site, draw.label.clone()));
                let Some(rule) = rule_of(model, draw, Some(said)).filter(|_| is_even && is_known())
                else {
                    continue;
                };
                for outcome in outcomes(draw) {
                    let new = || Absent {
                        outcome: outcome.clone(),
                        case: run.case,
                        rule: rule.clone(),
                        chance: 1.0,
                        own_chance: 1.0,
                        own_draws: 0,
                    };
                    let it = found
                        .entry((draw.site, outcome.clone()))
                        .or_insert_with(new);
                    let missed = 1.0 - 1.0 / draw.count as f64;
                    it.chance *= missed;
                    if is_own {
                        (it.own_chance, it.own_draws) = (it.own_chance * missed, it.own_draws + 1);
                    }
                }
            }
        }
    }
    let count = found.len() as f64;
    let absent = found.into_iter().filter(|it| !seen.contains(&it.0));
    absent
        .map(|(_, it)| Absent {
            own_chance: it.own_chance * count,
            ..it
        })
        .collect()
}

/// Whether more runs are needed to tell bad luck from a fault.
pub fn has_a_rare_outcome(model: &Model, facts: &Facts, runs: &[Followed]) -> bool {
    let absent = absent(model, facts, runs);
    absent.iter().any(|it| it.chance < ODD)
        && !absent.iter().any(|it| is_beyond_chance(it.own_chance))
}

/// With the case that it is listed under.
pub fn fault(model: &Model, facts: &Facts, runs: &[Followed]) -> Option<(usize, RuleId, Message)> {
    let Absent {
        outcome,
        case,
        rule,
        own_draws,
        ..
    } = absent(model, facts, runs)
        .into_iter()
        .find(|it| is_beyond_chance(it.own_chance))?;
    let message = say!(
        "what the solution draws as {outcome} never came up in {own_draws} draws",
        "{own_draws}번 뽑는 동안 한 번도 나오지 않은 값: {outcome}"
    );
    Some((case, rule, message))
}
