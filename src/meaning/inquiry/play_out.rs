//! Playing a run on to its end, where the last board gives away the squares that a program hid.

use anyhow::Result;

use super::chase::has_hidden_luck;
use crate::meaning::model::{Model, Part, Trace};
use crate::meaning::play::{Cue, Followed, Player, Script};

/// Lines that are typed beyond the case's.
const MOST_LINES: usize = 24;

/// A case's lines, and then others for its last prompt.
struct Onward<'a> {
    trace: &'a Trace,
    more: Vec<String>,
}

impl Script for Onward<'_> {
    fn expect(&self, turn: usize) -> Cue {
        let last = self.trace.turns.len() - 1;
        match turn.checked_sub(last) {
            None => self.trace.expect(turn),
            Some(nth) => Cue {
                turn: self
                    .trace
                    .turns
                    .iter()
                    .rfind(|it| it.asks.is_some())
                    .cloned(),
                line: self.more.get(nth).cloned(),
                is_over: false,
            },
        }
    }
}

/// Whether the solution hides several squares, and asks one question over and over.
fn hides_squares(model: &Model) -> bool {
    let hides_several = |trace: &Trace| {
        trace
            .opening()
            .is_some_and(|it| trace.turns[it].draws.len() > 1)
    };
    let mut sites = model
        .cases
        .iter()
        .flat_map(|it| &it.run.trace.turns)
        .filter_map(|it| it.asks);
    let first = sites.next();
    model
        .repertoire
        .facts
        .keys()
        .any(|it| it.part == Part::Board)
        && sites.all(|it| Some(it) == first)
        && model.cases.iter().any(|it| hides_several(&it.run.trace))
        && has_hidden_luck(model)
}

pub fn to_their_ends(
    model: &Model,
    player: &Player,
    runs: &[Followed],
    chosen: &[usize],
) -> Result<Vec<Followed>> {
    let is_worth_it = hides_squares(model);
    let play_out = |(at, run): (usize, &Followed)| {
        let (trace, case) = (&run.model.trace, &model.cases[run.case].case);
        let site = trace.turns.iter().rev().find_map(|it| it.asks);
        let Some(site) =
            site.filter(|_| is_worth_it && chosen.contains(&at) && run.played.ending.is_none())
        else {
            return Ok(run.clone());
        };
        let mut more = model.lines_at(site);
        more.retain(|it| !run.played.lines.contains(it));
        more.truncate(MOST_LINES);
        let mut script = Onward { trace, more };
        let played = player.play(case, run.played.seed, &run.played.steering, &mut script)?;
        Ok(match played.ending {
            Some(_) => Followed {
                played,
                ..run.clone()
            },
            None => run.clone(),
        })
    };
    runs.iter().enumerate().map(play_out).collect()
}
