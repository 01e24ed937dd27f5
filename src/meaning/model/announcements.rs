//! Telling a message that only announces a draw, as "The dealer hits", from one that tells a result.

use std::collections::{BTreeMap, BTreeSet};

use super::Model;
use crate::meaning::text::Shape;

impl Model {
    /// A draw follows each such message at once. Where the line before it comes without it, none does.
    pub(super) fn find_announcements(&mut self) {
        // For each message: those that follow it, and whether a draw is made beside them.
        let mut sequels = BTreeMap::<Shape, BTreeSet<(Option<Shape>, bool)>>::new();
        let mut leads_to_draws = BTreeMap::<Shape, bool>::new();
        for (turn, said) in self
            .cases
            .iter()
            .flat_map(|it| it.run.trace.turns.iter().zip(&it.run.said))
        {
            let is_drawn_after = |at: usize| {
                said.lines.get(at).is_some_and(|line| {
                    turn.draws
                        .iter()
                        .any(|it| it.after == line.piece + 1 && self.displays.may_show(it))
                })
            };
            for (at, line) in said.lines.iter().enumerate() {
                *leads_to_draws.entry(line.message).or_insert(true) &= at > 0 && is_drawn_after(at);
                let next = said.lines.get(at + 1).map(|it| it.message);
                sequels
                    .entry(line.message)
                    .or_default()
                    .insert((next, is_drawn_after(at) || is_drawn_after(at + 1)));
            }
        }
        for (message, traits) in &mut self.repertoire.messages {
            let mut alternatives = sequels
                .values()
                .filter(|all| all.iter().any(|it| it.0 == Some(*message)))
                .flatten();
            traits.announces_a_draw = !traits.has_facts
                && leads_to_draws.get(message) == Some(&true)
                && alternatives.all(|it| it.0 == Some(*message) || !it.1);
        }
    }
}
