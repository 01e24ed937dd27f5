//! The range that a program draws a number from, worked out from its draws and what it showed.

use std::ops::RangeInclusive;

use anyhow::Result;

use super::Sample;
use crate::dialogue::agreed;
use crate::meaning::model::Model;
use crate::meaning::play::{Played, Player, Screen, Steering};
use crate::meaning::text::tokens_of;
use crate::run::{Drawn, Steer, SteerValue};
use crate::text::{Message, say};

/// Samples that must agree, where the program names its range and where it only takes a remainder.
const NAMED_SAMPLES: usize = 2;
const UNNAMED_SAMPLES: usize = 8;
const MANY_SAMPLES: usize = 100;
const MOST_OUTCOMES: u64 = 5000;

pub fn fault(model: &Model, player: &Player, samples: &[Sample]) -> Result<Option<Message>> {
    let Some(wanted) = samples[0].draw.range() else {
        return Ok(None);
    };
    let (low, high) = (*wanted.start(), *wanted.end());
    let beyond = |value: &str| {
        say!(
            "the program can draw {value}, but the solution draws from {low} to {high}",
            "모범 답안은 {low}부터 {high}까지에서 뽑지만 프로그램에서는 {value} 값도 나옵니다"
        )
    };
    let outside: Vec<_> = samples
        .iter()
        .filter(|it| it.draw.index.is_none())
        .collect();
    if outside
        .iter()
        .any(|it| !std::ptr::eq(it.run, outside[0].run))
    {
        return Ok(Some(beyond(&outside[0].draw.label)));
    }
    // Where the range depends on the game, a program may well pick among whole moves.
    if model.displays.has_other_ranges(samples[0].draw) {
        return Ok(None);
    }
    // Later on, one draw more or less puts the log out of step.
    let opening = samples.iter().filter(|it| it.is_in_the_opening);
    let Some(own) = own_range(&Vec::from_iter(samples))
        .or_else(|| own_range(&Vec::from_iter(opening)).filter(|_| samples.len() > MANY_SAMPLES))
    else {
        return Ok(None);
    };
    if let Some(never) = [low, high].into_iter().find(|it| !own.contains(it)) {
        let (own_low, own_high) = (own.start(), own.end());
        return Ok(Some(say!(
            "the program draws from {own_low} to {own_high}, so never {never}, but the solution draws from {low} to {high}",
            "모범 답안은 {low}부터 {high}까지에서 뽑지만 프로그램은 {own_low}부터 {own_high}까지에서 뽑아 {never} 값이 나오지 않습니다"
        )));
    }
    for value in [low.saturating_sub(1), high.saturating_add(1)]
        .into_iter()
        .filter(|it| own.contains(it))
    {
        if is_used(model, player, &samples[0], &own, value)? {
            return Ok(Some(beyond(&value.to_string())));
        }
    }
    Ok(None)
}

/// The one range under which each of the program's draws gives the value that was seen.
fn own_range(samples: &[&Sample]) -> Option<RangeInclusive<i64>> {
    let pairs = samples
        .iter()
        .map(|it| Some((it.logged?, it.draw.label.parse::<i64>().ok()?)));
    let pairs: Vec<_> = pairs.collect::<Option<_>>()?;
    let fitting = |count: u32, index: &dyn Fn(Drawn) -> Option<u32>| {
        let lows = pairs
            .iter()
            .map(|&(drawn, value)| value.checked_sub(index(drawn)?.into()));
        let low = agreed(lows)??;
        Some(low..=low.checked_add(i64::from(count) - 1)?)
    };
    if let (Drawn::Among { outcome: first, .. }, _) = *pairs.first()? {
        let index = |drawn| match drawn {
            Drawn::Among { outcome, .. } if outcome.range == first.range => Some(outcome.index),
            _ => None,
        };
        return fitting(first.range, &index).filter(|_| pairs.len() >= NAMED_SAMPLES);
    }
    let own = u32::try_from(samples[0].draw.count)
        .ok()
        .filter(|_| pairs.len() >= UNNAMED_SAMPLES)?;
    let under = |count: u32| {
        let remainder = |drawn| match drawn {
            Drawn::Unranged { raw, .. } => Some(raw? % count),
            Drawn::Among { .. } => None,
        };
        let scaled = |drawn| match drawn {
            Drawn::Unranged { fraction, .. } => Some((fraction * f64::from(count)) as u32),
            Drawn::Among { .. } => None,
        };
        fitting(count, &remainder).or_else(|| fitting(count, &scaled))
    };
    let others = (2..=2 * own).filter(|_| u64::from(own) <= MOST_OUTCOMES);
    under(own).or_else(|| agreed(others.filter_map(under)))
}

/// Whether the program keeps such a value when it draws it, and does not draw again.
fn is_used(
    model: &Model,
    player: &Player,
    sample: &Sample,
    own: &RangeInclusive<i64>,
    value: i64,
) -> Result<bool> {
    let (run, nth) = (sample.run, sample.nth);
    let mut steering = Steering::like(&run.model.trace);
    let (Ok(index), Ok(range), true) = (
        (value - own.start()).try_into(),
        (own.end() - own.start() + 1).try_into(),
        nth < steering.queue.len(),
    ) else {
        return Ok(false);
    };
    (steering.queue[nth], steering.values[nth]) = (Steer { index, range }, SteerValue::default());
    let played = player.play(
        &model.cases[run.case].case,
        run.played.seed,
        &steering,
        &mut &run.model.trace,
    )?;
    let turn_of_draw = |played: &Played| {
        let mut drawn = 0;
        let has_it = |it: &Screen| {
            drawn += it.draws.len();
            drawn > nth
        };
        played
            .screens
            .iter()
            .position(has_it)
            .map(|turn| (turn, played.screens[turn].draws.len()))
    };
    let shows = |played: &Played, value: &str| {
        let mut shown = played.screens.iter().flat_map(|it| tokens_of(&it.text));
        shown.any(|it| it.text == value)
    };
    let is_seen = !sample.is_displayed
        || !shows(&run.played, &sample.draw.label)
        || shows(&played, &value.to_string());
    Ok(is_seen && turn_of_draw(&played) == turn_of_draw(&run.played))
}
