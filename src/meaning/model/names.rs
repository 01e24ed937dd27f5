//! What the solution calls an outcome, where it draws one thing and shows another: card 24 as `Q♦`.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::Result;

use super::said::{Wording, lines_of};
use super::trace::{Site, Trace, TracedDraw};
use super::{Replay, Tracer};
use crate::meaning::text::parts_of_label;
use crate::suite::Case;

/// Each outcome of a draw is tried, if there are no more than this.
const MOST_OUTCOMES: u64 = 120;
/// Turns in which that is done. What stands beside a name in one of them is not in all.
const TRIALS: usize = 4;
/// Cards may be shown without their suits.
const MOST_OF_ONE_NAME: usize = 4;

type Values = Vec<String>;

#[derive(Default)]
pub struct Names(BTreeMap<Site, BTreeMap<String, String>>);

impl Names {
    pub fn learn(tracer: &Tracer, wording: &Wording, traced: &[(Case, Trace)]) -> Result<Self> {
        let mut trials = BTreeMap::<Site, Vec<Option<BTreeMap<String, Values>>>>::new();
        let mut tried = BTreeSet::new();
        for (case, trace) in traced {
            for (turn, traced) in trace.turns.iter().enumerate() {
                // The last of a line's draws takes no card away from a later one.
                let lasts = BTreeMap::from_iter(traced.draws.iter().map(|it| it.site).zip(0..));
                for (site, at) in lasts {
                    let own = trials.entry(site).or_default();
                    let is_open = own.len() < TRIALS && own.iter().all(Option::is_some);
                    if is_open && tried.insert((site, trace.cut_after(turn).luck())) {
                        own.push(trial(tracer, wording, case, trace, (turn, at))?);
                    }
                }
            }
        }
        let named = trials.into_iter().filter_map(|(site, trials)| {
            let names = agreed_names(trials.into_iter().collect::<Option<_>>()?)?;
            Some((site, names))
        });
        Ok(Self(named.collect()))
    }

    /// The label itself, where that is what the solution shows.
    pub fn of<'a>(&'a self, site: Site, label: &'a str) -> &'a str {
        let name = self.0.get(&site).and_then(|it| it.get(label));
        name.map_or(label, String::as_str)
    }

    /// The labels of a line whose outcomes have names.
    pub fn labels(&self, site: Site) -> Option<impl Iterator<Item = &str>> {
        Some(self.0.get(&site)?.keys().map(String::as_str))
    }
}

/// What each outcome of one draw puts on the screen. `None` where that tells of no other names.
fn trial(
    tracer: &Tracer,
    wording: &Wording,
    case: &Case,
    trace: &Trace,
    (turn, at): (usize, usize),
) -> Result<Option<BTreeMap<String, Values>>> {
    let (draw, cut) = (&trace.turns[turn].draws[at], trace.cut_after(turn));
    if !(2..=MOST_OUTCOMES).contains(&draw.count) {
        return Ok(None);
    }
    let replay = |index| {
        let mut luck = cut.luck();
        luck[turn][at] = format!("#{index}");
        Replay {
            from_turn: turn,
            ..Replay::with(case, cut.lines(), luck).brief()
        }
    };
    let traces = tracer.replay_all(case, &Vec::from_iter((0..draw.count).map(replay)))?;
    let screen = |trace: &Trace| {
        let turn = trace.turns.first()?;
        let values = lines_of(&turn.shown, wording, false).into_iter().map(|it| {
            let values = it
                .line
                .values()
                .filter(|it| !it.is_symbol() || !it.text.is_ascii());
            Values::from_iter(values.map(|it| it.text.clone()))
        });
        Some((turn.draws.get(at)?.clone(), Vec::from_iter(values)))
    };
    let screens: Option<Vec<(TracedDraw, _)>> = traces.iter().map(screen).collect();
    let mut names = screens.and_then(|it| names_in(&it));
    let is_as_drawn = |(label, name): (&String, &Values)| {
        let parts = parts_of_label(label, &wording.phrases.listed);
        parts.iter().all(|it| name.contains(&it.text))
    };
    names.take_if(|names| names.iter().all(is_as_drawn));
    Ok(names)
}

/// The values that are not on all the screens, in the first line where those differ.
fn names_in(screens: &[(TracedDraw, Vec<Values>)]) -> Option<BTreeMap<String, Values>> {
    let first = &screens.first()?.1;
    let differs = |at: &usize| screens.iter().any(|it| it.1.get(*at) != first.get(*at));
    let at = (0..first.len()).find(differs)?;
    let lines: Vec<&Values> = screens
        .iter()
        .map(|it| it.1.get(at))
        .collect::<Option<_>>()?;
    let mut common = lines[0].clone();
    for line in &lines {
        let mut rest = (*line).clone();
        common.retain(|value| {
            rest.iter()
                .position(|it| it == value)
                .map(|at| rest.remove(at))
                .is_some()
        });
    }
    common.sort();
    // A sorted hand has the new card anywhere, but its rank and suit stay together.
    let starts = |line: &Values| {
        let size = line.len() - common.len();
        let leaves_the_rest = |start: &usize| {
            let mut rest = [&line[..*start], &line[start + size..]].concat();
            rest.sort();
            size > 0 && rest == common
        };
        Vec::from_iter((0..=common.len()).filter(leaves_the_rest))
    };
    // Beside a card of its own suit it may be read in two ways. The usual place is the right one.
    let all = Vec::from_iter(lines.iter().flat_map(|it| starts(it)));
    let name = |line: &Values| {
        let start = starts(line)
            .into_iter()
            .max_by_key(|start| all.iter().filter(|it| *it == start).count())?;
        Some(line[start..][..line.len() - common.len()].to_vec())
    };
    let each = screens.iter().zip(lines);
    each.map(|((draw, _), line)| Some((draw.label.clone(), name(line)?)))
        .collect()
}

/// The start that an outcome's names share, if that tells the outcomes apart.
fn agreed_names(trials: Vec<BTreeMap<String, Values>>) -> Option<BTreeMap<String, String>> {
    (trials.len() > 1).then_some(())?;
    let mut names = BTreeMap::<String, Values>::new();
    for (label, name) in trials.into_iter().flatten() {
        let known = names.entry(label).or_insert_with(|| name.clone());
        known.truncate(known.iter().zip(&name).take_while(|(a, b)| a == b).count());
    }
    let distinct = BTreeSet::from_iter(names.values());
    let is_a_deck =
        distinct.len() > MOST_OF_ONE_NAME && MOST_OF_ONE_NAME * distinct.len() >= names.len();
    let is_telling =
        (distinct.len() == names.len() || is_a_deck) && !distinct.contains(&Values::new());
    is_telling.then(|| {
        names
            .into_iter()
            .map(|(label, name)| (label, name.join(" ")))
            .collect()
    })
}
