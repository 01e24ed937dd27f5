//! What whole lines say of a fact, whatever places have been learnt for it.

use std::collections::BTreeSet;

use super::Pair;
use super::screen::At;
use crate::meaning::model::Fact;
use crate::meaning::text::{Line, Token};

/// Whether the screen has the solution's very lines for the fact, and no more of their kind.
pub(super) fn is_verbatim(fact: &Fact, pair: &Pair) -> bool {
    let said = pair
        .said
        .lines
        .iter()
        .filter(|it| it.message == fact.id.message);
    let said = Vec::from_iter(said.map(|it| &*it.line));
    let is_same = |a: &Line, b: &Line| {
        a.tokens.len() == b.tokens.len() && a.text.split_whitespace().eq(b.text.split_whitespace())
    };
    let lines = || pair.shown.spoken().map(|(_, it)| it);
    let shapes = BTreeSet::from_iter(
        lines()
            .filter(|it| said.iter().any(|own| is_same(own, &it.line)))
            .map(|it| it.shape),
    );
    let found = Vec::from_iter(lines().filter(|it| shapes.contains(&it.shape)));
    found.len() == said.len()
        && said
            .iter()
            .zip(found)
            .all(|(own, it)| is_same(own, &it.line))
}

/// Whether it is a die of a message whose hands are all there, those with kept dice in any order.
pub(super) fn is_in_a_rearranged_hand(fact: &Fact, pair: &Pair) -> bool {
    let lines = || {
        pair.said
            .lines
            .iter()
            .filter(|it| it.message == fact.id.message)
    };
    let is_a_die =
        |(value, at): (&Token, &usize)| pair.said.lines[*at].hand().contains(&&*value.text);
    let mut rows = pair.shown.lines.iter().map(|it| {
        let numbers = it.line.values().filter(|it| it.number().is_some());
        Vec::from_iter(numbers.map(|it| &*it.text))
    });
    lines().any(|it| it.has_kept_dice)
        && fact.values.iter().zip(&fact.lines).all(is_a_die)
        && lines().all(|said| {
            let in_order = |dice: &[&str]| {
                let mut dice = Vec::from_iter(dice.iter().map(|it| it.to_string()));
                if said.has_kept_dice {
                    dice.sort();
                }
                dice
            };
            let hand = in_order(&said.hand());
            rows.any(|row| {
                row.windows(hand.len().max(1))
                    .any(|it| in_order(it) == hand)
            })
        })
}

/// A place's tokens, less each line too many that has just the values of another message.
pub(super) fn without_other_messages(fact: &Fact, pair: &Pair, place: &[At]) -> Vec<At> {
    fn values(line: &Line) -> impl Iterator<Item = &str> {
        line.values()
            .filter(|it| !it.is_symbol())
            .map(|it| &*it.text)
    }
    let rows = Vec::from_iter(place.chunk_by(|a, b| a.0 == b.0));
    let mut spare = rows.len().saturating_sub(fact.line_count());
    let mut is_anothers = |row: &[At]| {
        let own = &pair.shown.lines[row[0].0].line;
        let mut others = pair
            .said
            .lines
            .iter()
            .filter(|it| it.message != fact.id.message);
        let is_taken = spare > 0 && others.any(|it| values(&it.line).eq(values(own)));
        spare -= usize::from(is_taken);
        is_taken
    };
    rows.into_iter()
        .filter(|it| !is_anothers(it))
        .flatten()
        .copied()
        .collect()
}
