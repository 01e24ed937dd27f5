//! Luck as a rule: a range that is too narrow or too wide, and luck that is the same every time.

mod range;
mod rarity;
mod sameness;

use std::collections::BTreeMap;

use anyhow::Result;

use crate::dialogue::chance::{biased, runs_repeat, tally};
use crate::evidence::{Cause, Finding, FindingKind, RuleId};
use crate::meaning::account::Account;

use crate::meaning::model::{DrawKind, Model, Said, Site, TracedDraw};
use crate::meaning::play::{Followed, Player};
use crate::meaning::reading::Facts;
use crate::run::Drawn;
use crate::text::{Message, say};
pub use rarity::has_a_rare_outcome;
pub use sameness::Telltale;

/// A draw of the solution's whose outcome in the program's run is known.
struct Sample<'a> {
    run: &'a Followed,
    draw: &'a TracedDraw,
    /// Its place among the run's draws, and the program's draw at that place.
    nth: usize,
    logged: Option<Drawn>,
    /// It was shown, and not only guessed right.
    is_displayed: bool,
    is_in_the_opening: bool,
    rule: Option<RuleId>,
}

/// Each with the case that it is listed under.
pub fn findings(
    model: &Model,
    telltale: Option<&Telltale>,
    player: &Player,
    account: &Account,
    runs: &[Followed],
) -> Result<Vec<(usize, Finding)>> {
    if let Some(found) = telltale
        .map(|it| it.check(model, player))
        .transpose()?
        .flatten()
    {
        return Ok(vec![found]);
    }
    let facts = &account.examiner.reader.facts;
    let mut groups = BTreeMap::<(Site, Option<i64>, u64), Vec<Sample>>::new();
    for sample in runs
        .iter()
        .enumerate()
        .flat_map(|(at, run)| samples(model, facts, run, account.clean_turns(at, run)))
    {
        groups
            .entry((sample.draw.site, sample.draw.low, sample.draw.count))
            .or_default()
            .push(sample);
    }
    let mut found = Vec::from_iter(
        rarity::fault(model, facts, runs)
            .map(|(case, rule, message)| (case, finding(Some(rule), message))),
    );
    for samples in groups.values() {
        let first = &samples[0];
        let fault = match &first.rule {
            Some(_) => range::fault(model, player, samples)?
                .or_else(|| unfairness(samples).filter(|_| !model.displays.is_retried(first.draw))),
            None => None,
        };
        found.extend(
            fault
                .or_else(|| unshuffled(samples))
                .map(|message| (first.run.case, finding(first.rule.clone(), message))),
        );
    }
    Ok(found)
}

fn finding(rule: Option<RuleId>, message: Message) -> Finding {
    match rule {
        Some(_) => Finding::new(FindingKind::Rule, rule, message),
        None => Finding::review(Cause::LUCK_REPEATS, message),
    }
}

/// The rule whose comment stands on the draw, or for a plain number on the line that first shows it.
fn rule_of(model: &Model, draw: &TracedDraw, said: Option<&Said>) -> Option<RuleId> {
    let showing = || {
        let said = said.filter(|_| draw.kind == DrawKind::Number)?;
        let mut facts = said
            .facts
            .iter()
            .filter(|fact| fact.written == draw.label && model.displays.is_shown_in(draw, fact.id));
        facts.find_map(|fact| said.lines[fact.line].rules.first())
    };
    draw.rules.first().or_else(showing).cloned()
}

fn samples<'a>(model: &Model, facts: &Facts, run: &'a Followed, clean: usize) -> Vec<Sample<'a>> {
    let stock = run.model.trace.stock();
    let logged: Vec<_> = run
        .played
        .screens
        .iter()
        .flat_map(|it| it.draws.iter().copied())
        .collect();
    let turns = run.model.trace.turns.iter().enumerate();
    let draws = turns.flat_map(|(turn, it)| it.draws.iter().map(move |draw| (turn, draw)));
    let is_won = clean == run.model.said.len() && run.played.ending.is_some();
    let sample = |(nth, (turn, draw)): (usize, (usize, _))| {
        let draw: &TracedDraw = draw;
        let is_displayed = model
            .displays
            .is_shown(draw, run.model.said.get(turn..clean).unwrap_or_default())
            && model
                .displays
                .is_readable(draw, &run.model.said[turn], |it| facts.is_ever_shown(it));
        let is_guessed = is_won && run.played.lines.last() == Some(&draw.label);
        let rule = rule_of(model, draw, run.model.said.get(turn).map(|it| &**it));
        // What fills a deck is known only where the program took it.
        let is_known = match stock.holds(draw) {
            true => logged.get(nth).is_some_and(|it| it.is_steered()),
            false => is_displayed || is_guessed,
        };
        is_known.then(|| Sample {
            run,
            draw,
            nth,
            logged: logged.get(nth).copied(),
            is_displayed,
            is_in_the_opening: run.model.trace.opening() == Some(turn),
            rule,
        })
    };
    draws.enumerate().filter_map(sample).collect()
}

/// The samples of the program's own luck, from runs with different seeds.
fn unsteered<'a>(samples: &'a [Sample<'a>]) -> impl Iterator<Item = &'a Sample<'a>> {
    let is_own = |it: &&Sample| it.is_displayed && it.run.has_its_own_luck();
    let first_with_its_seed = |it: &&Sample| {
        samples
            .iter()
            .find(|other| other.run.played.seed == it.run.played.seed)
            .is_some_and(|first| std::ptr::eq(first.run, it.run))
    };
    samples.iter().filter(is_own).filter(first_with_its_seed)
}

fn unfairness(samples: &[Sample]) -> Option<Message> {
    const MOST_OUTCOMES: u64 = 1000;
    let draw = samples[0].draw;
    let low = draw.low.filter(|_| draw.count <= MOST_OUTCOMES)?;
    let counts = tally(
        unsteered(samples).filter_map(|it| Some(it.draw.index? as usize)),
        draw.count as usize,
    );
    let total: usize = counts.iter().sum();
    let (value, times) = biased(&counts).map(|it| (low + it as i64, counts[it]))?;
    Some(say!(
        "{value} came up {times} times in {total} draws, which fair luck does not do",
        "{total}번 중 {value} 값이 {times}번 나와 고르지 않습니다"
    ))
}

fn unshuffled(samples: &[Sample]) -> Option<Message> {
    let draw = samples[0].draw;
    let firsts = Vec::from_iter(
        unsteered(samples)
            .filter(|it| it.draw.kind == DrawKind::Dealt)
            .map(|it| [&it.draw.label]),
    );
    let most_alike = draw
        .outcomes
        .iter()
        .filter(|it| *it == draw.label)
        .count()
        .max(1);
    // Equal ranks of other suits may look the same.
    let kinds = (draw.count as usize / most_alike).min(10);
    let (label, runs) = (&draw.label, firsts.len());
    runs_repeat(&firsts, kinds).then(|| say!(
        "the same one, {label}, was dealt at one place in all {runs} runs, so the order is not shuffled",
        "{runs}번의 실행에서 모두 같은 자리에 같은 값({label})이 나와 순서가 섞이지 않았습니다"
    ))
}
