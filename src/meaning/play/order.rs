//! A program that asks the solution's opening questions in another order.

use super::manner::words;
use super::{Cue, Played, Script};
use crate::dialogue::prompt::PromptLine;
use crate::meaning::model::{Site, Trace, text_of};
use crate::meaning::text::likeness;

/// The solution's prompts in the program's order, if the program's words say that it has another.
pub fn of_prompts(trace: &Trace, played: &Played) -> Option<Vec<Site>> {
    let asking = trace.turns.iter().enumerate().take(played.screens.len());
    let opening = Vec::from_iter(asking.map_while(|(at, it)| {
        Some((
            it.asks.filter(|_| at == 0 || it.shown.len() == 1)?,
            words(PromptLine::of(&text_of(&it.shown)).text),
        ))
    }));
    let likest = |screen: &super::Screen| {
        let own = words(PromptLine::of(&screen.text).text);
        let mut ranked =
            Vec::from_iter(opening.iter().map(|(site, it)| (likeness(it, &own), *site)));
        ranked.sort_by(|a, b| b.0.total_cmp(&a.0));
        (ranked.first()?.0 > ranked.get(1)?.0).then(|| ranked[0].1)
    };
    let order: Vec<_> = played.screens[..opening.len()]
        .iter()
        .map(likest)
        .collect::<Option<_>>()?;
    let has_each = opening.iter().all(|it| order.contains(&it.0));
    (has_each && !opening.iter().map(|it| &it.0).eq(&order)).then_some(order)
}

/// A case's lines, typed in the program's order.
pub struct Reordered<'a> {
    trace: &'a Trace,
    /// The solution's turn for each of the program's first screens.
    turns: Vec<usize>,
}

impl<'a> Reordered<'a> {
    /// `None` for a case that does not answer all of those prompts. A refused line stays with its prompt.
    pub fn new(trace: &'a Trace, order: &[Site]) -> Option<Self> {
        let place = |turn: usize| {
            order
                .iter()
                .position(|it| Some(*it) == trace.turns[turn].asks)
        };
        let mut turns =
            Vec::from_iter((0..trace.turns.len() - 1).take_while(|it| place(*it).is_some()));
        // The questions may be asked again for another round.
        let last = turns.iter().position(|it| {
            (0..order.len()).all(|nth| (0..=*it).any(|turn| place(turn) == Some(nth)))
        });
        if !order.is_empty() {
            let last = last?;
            let retries = turns[last..]
                .iter()
                .take_while(|it| place(**it) == place(last))
                .count();
            turns.truncate(last + retries);
        }
        turns.sort_by_key(|it| place(*it));
        Some(Self { trace, turns })
    }

    /// Puts the screens and lines where the solution has them.
    pub fn restore(&self, played: &mut Played) {
        if played.lines.len() >= self.turns.len() {
            let (screens, lines) = (played.screens.clone(), played.lines.clone());
            for (own, &turn) in self.turns.iter().enumerate() {
                played.screens[turn] = screens[own].clone();
                played.lines[turn].clone_from(&lines[own]);
            }
        }
    }
}

impl Script for Reordered<'_> {
    fn expect(&self, turn: usize) -> Cue {
        self.trace
            .expect(self.turns.get(turn).copied().unwrap_or(turn))
    }
}
