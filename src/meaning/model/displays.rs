//! Which of the solution's draws it shows, and in which facts.
//!
//! A small number is on many screens by chance, so a draw counts as shown only in a fact that
//! follows it in run after run.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::RangeInclusive;
use std::sync::Arc;

use anyhow::Result;

use super::names::Names;
use super::said::{Fact, FactId, Said};
use super::trace::{Site, TracedDraw, text_of};
use super::{DrawKind, Model, ModelCase, ModelRun, Part, Replay};
use crate::meaning::text::{Line, Shape, Token, Words, parts_of_label};

/// The share of a line's draws that a fact must show next.
const NEARLY_ALL: f64 = 0.9;
const FEWEST_SIGHTINGS: usize = 3;
const SIGHTINGS_IN_A_HAND: usize = 30;
/// Of more draws than this, one is in any fact by chance.
const HANDFUL: usize = 6;
/// A draw with up to this many outcomes is tried with each, in this many turns.
const MOST_DECIDING: u64 = 30;
const TRIALS: usize = 3;

#[derive(Default)]
pub struct Displays {
    facts: BTreeMap<Site, BTreeSet<FactId>>,
    /// Lines whose every outcome gives another screen, though that may not have the outcome itself.
    deciding: BTreeSet<Site>,
    /// Lines that draw until the outcome is legal, so that the outcomes are not equally likely.
    retrying: BTreeSet<Site>,
    /// Lines of which not every outcome is kept.
    discarding: BTreeSet<Site>,
    /// All that each line which draws whole numbers has drawn from.
    ranges: BTreeMap<Site, RangeInclusive<i64>>,
    /// How many outcomes each line has drawn among.
    widths: BTreeMap<Site, BTreeSet<u64>>,
    /// How many draws each line has made in one turn.
    counts: BTreeMap<Site, BTreeSet<usize>>,
    is_backwards: bool,
    pub names: Names,
    listed: Words,
}

#[derive(Default)]
struct Tally<'a> {
    hits: usize,
    all: usize,
    labels: BTreeSet<&'a str>,
}

impl<'a> Tally<'a> {
    fn count(&mut self, hit: Option<&'a str>) {
        self.all += 1;
        self.hits += usize::from(hit.is_some());
        self.labels.extend(hit);
    }

    fn reaches(&self, share: f64) -> bool {
        self.hits >= FEWEST_SIGHTINGS
            && self.labels.len() > 1
            && self.hits as f64 >= share * self.all as f64
    }
}

struct Drawn<'a> {
    label: &'a str,
    parts: Vec<Token>,
    /// The pieces of the present turn that were shown before it.
    after: usize,
}

impl Drawn<'_> {
    /// Whether the fact has it, on the first of its lines after the draw.
    fn comes_next_in(&self, said: &Said, fact: &Fact) -> bool {
        let next = fact
            .lines
            .iter()
            .find(|at| said.lines[**at].piece >= self.after);
        match &self.parts[..] {
            [part] => fact
                .values
                .iter()
                .zip(&fact.lines)
                .any(|(it, at)| Some(at) == next && it.text == part.text),
            parts => has(said, fact, parts),
        }
    }
}

fn has(said: &Said, fact: &Fact, parts: &[Token]) -> bool {
    match parts {
        [] => false,
        [part] => fact.values.iter().any(|it| it.text == part.text),
        parts => fact
            .lines
            .iter()
            .any(|at| are_in_a_row(&said.lines[*at].line, parts)),
    }
}

fn are_in_a_row(line: &Line, parts: &[Token]) -> bool {
    let values = Vec::from_iter(line.values().map(|it| &it.text));
    values
        .windows(parts.len())
        .any(|near| near.iter().copied().eq(parts.iter().map(|it| &it.text)))
}

/// Whether the solution prints a card's parts the other way round than it keeps them.
fn prints_backwards(runs: &[&ModelRun], names: &Names, listed: &Words) -> bool {
    let mut lead = 0;
    for (turn, said) in runs
        .iter()
        .flat_map(|run| run.trace.turns.iter().zip(&run.said))
    {
        for mut parts in turn
            .draws
            .iter()
            .map(|it| parts_of_label(names.of(it.site, &it.label), listed))
            .filter(|it| is_a_card(it))
        {
            for sign in [1, -1] {
                lead +=
                    sign * i64::from(said.lines.iter().any(|it| are_in_a_row(&it.line, &parts)));
                parts.reverse();
            }
        }
    }
    lead < 0
}

/// Such an outcome is not on a screen by chance, as a square's two numbers may be.
fn is_a_card(parts: &[Token]) -> bool {
    parts.len() > 1 && parts.iter().any(|it| it.number().is_none())
}

impl Displays {
    pub fn learn<'a>(runs: &[&'a ModelRun], names: Names, listed: &Words) -> Self {
        let mut displays = Self {
            is_backwards: prints_backwards(runs, &names, listed),
            names,
            listed: listed.clone(),
            ..Self::default()
        };
        // One line may draw for several facts, and one fact may show the draws of several lines.
        let mut by_draw = BTreeMap::<(Site, FactId), Tally>::new();
        let mut by_showing = BTreeMap::<(Site, FactId), Tally>::new();
        let mut tries = BTreeMap::<Site, BTreeSet<usize>>::new();
        for run in runs {
            let mut drawn = BTreeMap::<Site, Vec<Drawn>>::new();
            let mut weighed = BTreeMap::<(Site, FactId), usize>::new();
            for (turn, said) in run.trace.turns.iter().zip(&run.said) {
                drawn.values_mut().flatten().for_each(|it| it.after = 0);
                for draw in &turn.draws {
                    if let Some(range) = draw
                        .range()
                        .filter(|_| displays.names.labels(draw.site).is_none())
                    {
                        let all = displays.ranges.entry(draw.site).or_insert(range.clone());
                        *all = *all.start().min(range.start())..=*all.end().max(range.end());
                    }
                    displays
                        .widths
                        .entry(draw.site)
                        .or_default()
                        .insert(draw.count);
                    let own = drawn.entry(draw.site).or_default();
                    own.push(Drawn {
                        label: &draw.label,
                        parts: displays.parts(draw),
                        after: draw.after,
                    });
                }
                for site in BTreeSet::from_iter(turn.draws.iter().map(|it| it.site)) {
                    let count = turn.draws.iter().filter(|it| it.site == site).count();
                    displays.counts.entry(site).or_default().insert(count);
                }
                for own in turn
                    .draws
                    .chunk_by(|a, b| (a.site, a.after) == (b.site, b.after))
                {
                    // Dice that are thrown together are all shown.
                    let is_kept = |it: &TracedDraw| {
                        said.facts
                            .iter()
                            .any(|fact| has(said, fact, &displays.parts(it)))
                    };
                    let is_all_kept = own.iter().all(is_kept);
                    displays
                        .discarding
                        .extend((!is_all_kept).then_some(own[0].site));
                    if own.len() == 1 || !is_all_kept {
                        tries.entry(own[0].site).or_default().insert(own.len());
                    }
                }
                for (fact, (site, draws)) in said
                    .facts
                    .iter()
                    .flat_map(|fact| drawn.iter().map(move |it| (fact, it)))
                {
                    let key = (*site, fact.id);
                    let hit = |it: &Drawn<'a>| it.comes_next_in(said, fact).then_some(it.label);
                    let new = &draws[weighed.insert(key, draws.len()).unwrap_or(0)..];
                    for draw in new {
                        by_draw.entry(key).or_default().count(hit(draw));
                    }
                    if (1..=HANDFUL).contains(&new.len()) {
                        let tally = by_showing.entry(key).or_default();
                        tally.count(new.iter().find_map(hit));
                    }
                }
            }
        }

        let links = by_draw.iter().filter(|it| it.1.reaches(NEARLY_ALL));
        for ((site, fact), _) in links.chain(by_showing.iter().filter(|it| it.1.reaches(1.0))) {
            displays.facts.entry(*site).or_default().insert(*fact);
        }
        displays.link_hands(runs);
        displays.retrying = tries
            .into_iter()
            .filter(|it| it.1.len() > 1)
            .map(|it| it.0)
            .collect();
        displays
    }

    /// Of a hand of dice, any may be the new one. A line that always has it next shows it all the same.
    fn link_hands(&mut self, runs: &[&ModelRun]) {
        let mut tallies = BTreeMap::<(Site, Shape), (Tally, BTreeSet<FactId>)>::new();
        for (turn, said) in runs
            .iter()
            .flat_map(|run| run.trace.turns.iter().zip(&run.said))
        {
            for draw in turn.draws.iter().filter(|it| it.kind == DrawKind::Number) {
                let Some(next) = said.lines.iter().position(|it| it.piece >= draw.after) else {
                    continue;
                };
                let message = said.lines[next].message;
                let is_a_die =
                    |it: &&Fact| it.id.message == message && matches!(it.id.part, Part::Item(_));
                let has_it = |it: &&Fact| {
                    it.values
                        .iter()
                        .zip(&it.lines)
                        .any(|(value, at)| *at == next && value.text == draw.label)
                };
                let showing = Vec::from_iter(
                    said.facts
                        .iter()
                        .filter(is_a_die)
                        .filter(has_it)
                        .map(|it| it.id),
                );
                let (tally, facts) = tallies.entry((draw.site, message)).or_default();
                tally.count((!showing.is_empty()).then_some(&draw.label));
                facts.extend(showing);
            }
        }
        // One line may throw for each player, and each has a line to show it.
        let linked = BTreeSet::from_iter(self.facts.keys().copied());
        for ((site, _), (tally, facts)) in tallies {
            if tally.hits >= SIGHTINGS_IN_A_HAND && tally.reaches(1.0) && !linked.contains(&site) {
                self.facts.entry(site).or_default().extend(facts);
            }
        }
    }

    /// The facts that show a drawn number, with its range.
    pub fn numbers(&self) -> impl Iterator<Item = (&BTreeSet<FactId>, &RangeInclusive<i64>)> {
        self.ranges
            .iter()
            .filter_map(|(site, range)| Some((self.facts.get(site)?, range)))
    }

    pub fn facts_of(&self, draw: &TracedDraw) -> impl Iterator<Item = FactId> {
        self.facts.get(&draw.site).into_iter().flatten().copied()
    }

    pub fn shows_draws(&self, fact: FactId) -> bool {
        self.facts.values().any(|it| it.contains(&fact))
    }

    pub fn is_shown_in(&self, draw: &TracedDraw, fact: FactId) -> bool {
        self.facts
            .get(&draw.site)
            .is_some_and(|it| it.contains(&fact))
    }

    /// Whether a program that shows only the facts which `is_read` lets the outcome be known from the turn.
    pub fn is_readable(
        &self,
        draw: &TracedDraw,
        said: &Said,
        is_read: impl Fn(FactId) -> bool,
    ) -> bool {
        match self.facts.get(&draw.site) {
            Some(own) => own.iter().any(|it| is_read(*it)),
            None => said.facts.iter().all(|it| is_read(it.id)),
        }
    }

    /// Whether its line draws from a range that the game's state sets, and not only the level.
    pub fn has_other_ranges(&self, draw: &TracedDraw) -> bool {
        const MOST_LEVELS: usize = 4;
        self.widths
            .get(&draw.site)
            .is_some_and(|it| it.len() > MOST_LEVELS)
    }

    pub fn is_count_fixed(&self, draw: &TracedDraw) -> bool {
        self.counts.get(&draw.site).is_some_and(|it| it.len() == 1)
    }

    pub fn is_ever_discarded(&self, draw: &TracedDraw) -> bool {
        self.discarding.contains(&draw.site)
    }

    pub fn is_retried(&self, draw: &TracedDraw) -> bool {
        self.retrying.contains(&draw.site)
    }

    /// The values that an outcome is written with, as a rank and a suit.
    pub fn parts(&self, draw: &TracedDraw) -> Vec<Token> {
        self.parts_of(draw.site, &draw.label)
    }

    pub fn parts_of(&self, site: Site, label: &str) -> Vec<Token> {
        let mut parts = parts_of_label(self.names.of(site, label), &self.listed);
        if self.is_backwards {
            parts.reverse();
        }
        parts
    }

    /// Whether the solution ever shows a draw of this kind as it is.
    pub fn may_show(&self, draw: &TracedDraw) -> bool {
        self.facts.contains_key(&draw.site) || is_a_card(&self.parts(draw))
    }

    /// Whether one of these turns, which begin with its own, tells the outcome.
    pub fn is_shown(&self, draw: &TracedDraw, turns: &[Arc<Said>]) -> bool {
        let (parts, own) = (self.parts(draw), self.facts.get(&draw.site));
        let is_in = |said: &Said| match own {
            _ if is_a_card(&parts) => said.lines.iter().any(|it| are_in_a_row(&it.line, &parts)),
            Some(own) => said
                .facts
                .iter()
                .any(|it| own.contains(&it.id) && has(said, it, &parts)),
            None => self.deciding.contains(&draw.site),
        };
        turns.iter().any(|said| is_in(said))
    }
}

impl Model {
    /// Tries each outcome of the draws that are not shown as they are, in a few turns that have one alone.
    pub(super) fn find_deciding_draws(&mut self) -> Result<()> {
        let Some(tracer) = self.tracer() else {
            return Ok(());
        };
        let mut verdicts = BTreeMap::<Site, Vec<bool>>::new();
        for ModelCase { case, run } in &self.cases {
            for (turn, traced) in run.trace.turns.iter().enumerate() {
                let [draw] = &traced.draws[..] else { continue };
                let own = verdicts.entry(draw.site).or_default();
                if self.displays.may_show(draw)
                    || !(2..=MOST_DECIDING).contains(&draw.count)
                    || own.len() >= TRIALS
                {
                    continue;
                }
                let replay = |index| {
                    let cut = run.trace.cut_after(turn);
                    let mut luck = cut.luck();
                    luck[turn] = vec![format!("#{index}")];
                    Replay {
                        from_turn: turn,
                        ..Replay::with(case, cut.lines(), luck).brief()
                    }
                };
                let traces =
                    tracer.replay_all(case, &Vec::from_iter((0..draw.count).map(replay)))?;
                let kept = traces
                    .iter()
                    .filter_map(|it| it.turns.first())
                    .filter(|it| it.draws.len() == 1);
                let screens = Vec::from_iter(kept.map(|it| text_of(&it.shown)));
                own.push(BTreeSet::from_iter(&screens).len() == screens.len());
            }
        }
        verdicts.retain(|_, own| !own.is_empty() && own.iter().all(|it| *it));
        self.displays.deciding = verdicts.into_keys().collect();
        Ok(())
    }
}

/// The words and signs that outcomes with several parts are made of, by their place in the outcome.
pub fn dealt<'a>(
    draws: impl Iterator<Item = &'a TracedDraw>,
    names: &Names,
    listed: &Words,
) -> Vec<Words> {
    let mut found = Vec::<Words>::new();
    let outcomes = draws.flat_map(|draw| {
        let labels = draw
            .outcomes
            .iter()
            .chain([&*draw.label].into_iter().filter(|_| draw.low.is_some()));
        labels.map(|it| names.of(draw.site, it))
    });
    for label in BTreeSet::from_iter(outcomes) {
        let parts = parts_of_label(label, listed);
        if parts.len() > 1 {
            found.resize(found.len().max(parts.len()), Words::new());
            for (own, part) in found.iter_mut().zip(parts) {
                own.extend(part.number().is_none().then_some(part.text));
            }
        }
    }
    found
}
