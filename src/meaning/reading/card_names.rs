//! A program's own names for ranks and suits, before any run is understood: "Jota de picas".
//!
//! No word lists are kept. A suit is what stands beside many numbers, a rank is what stands beside
//! a suit, and a source lists its ranks in order.

use std::collections::{BTreeMap, BTreeSet};

use super::screen::{Aliases, Shown};
use crate::meaning::model::Pack;
use crate::meaning::text::{Phrases, Role, Token, Words};

pub struct CardNames {
    pub aliases: Aliases,
    /// It has names for ranks that could not be put in order, so its cards cannot be read.
    pub are_unknown: bool,
}

/// For each value, those that stand beside it somewhere.
fn neighbours<'a>(
    screens: &[&'a Shown],
    phrases: &Phrases,
) -> BTreeMap<&'a str, BTreeSet<&'a str>> {
    let is_a_value = |it: &&Token| {
        (it.role == Role::Value || phrases.lone.contains(&it.text))
            && (!it.is_symbol() || !it.text.is_ascii())
    };
    let mut found = BTreeMap::<_, BTreeSet<_>>::new();
    for line in screens.iter().flat_map(|it| &it.lines) {
        let values = Vec::from_iter(
            line.line
                .tokens
                .iter()
                .filter(is_a_value)
                .map(|it| &*it.text),
        );
        for [a, b] in values.array_windows() {
            found.entry(*a).or_default().insert(*b);
            found.entry(*b).or_default().insert(*a);
        }
    }
    found
}

pub fn learn(screens: &[&Shown], phrases: &Phrases, pack: &Pack) -> CardNames {
    let beside = neighbours(screens, phrases);
    let is_a_name = |value: &str| !value.starts_with(char::is_numeric);
    let is_a_rank = |value: &str| pack.ranks.iter().any(|it| it == value);
    let is_a_suit = |value: &str| pack.suits.iter().any(|it| it == value);
    // Where no rank is a number, the suits are the solution's or cannot be told.
    let likelihood = |(value, others): (&&str, &BTreeSet<&str>)| match is_a_suit(value) {
        true => usize::MAX,
        false => others.iter().filter(|it| is_a_rank(it)).count(),
    };
    let mut suits = Vec::from_iter(
        beside
            .iter()
            .filter(|it| is_a_name(it.0) && !is_a_rank(it.0)),
    );
    suits.sort_by_key(|it| std::cmp::Reverse(likelihood(*it)));
    suits.retain(|it| 3 * likelihood(*it).min(pack.ranks.len()) > pack.ranks.len());
    let suits = Vec::from_iter(suits.iter().take(pack.suits.len()).map(|it| *it.0));
    let with_suits =
        |others: &BTreeSet<&str>| suits.iter().filter(|it| others.contains(*it)).count();
    let ranks = beside.iter().filter(|(value, others)| {
        !suits.contains(value)
            && (is_a_name(value) || is_a_rank(value))
            && 2 * with_suits(others) >= pack.suits.len()
    });
    let mut ranks = Words::from_iter(ranks.map(|it| (*it.0).to_owned()));
    let lacking = pack.ranks.iter().filter(|it| !ranks.contains(*it)).count();
    if suits.len() < pack.suits.len() || lacking == 0 {
        return CardNames {
            aliases: Aliases::new(),
            are_unknown: false,
        };
    }
    ranks.retain(|it| is_a_rank(it) || phrases.sequence.contains(it));
    let paired = in_the_sources_order(&phrases.sequence, &ranks, &pack.ranks);
    let are_unknown = paired.is_none();
    let mut aliases = paired.unwrap_or_default();
    if !are_unknown && !suits.iter().any(|it| is_a_suit(it)) {
        aliases.extend(
            suits
                .iter()
                .map(|it| (*it).to_owned())
                .zip(pack.suits.iter().cloned()),
        );
    }
    CardNames {
        aliases,
        are_unknown,
    }
}

/// The first stretch of the source that has just the missing ranks, and the shared ones in their places.
fn in_the_sources_order(source: &[String], printed: &Words, ranks: &[String]) -> Option<Aliases> {
    let source = Vec::from_iter(source.iter().filter(|it| printed.contains(*it)));
    let mut found = BTreeSet::new();
    // An ace may be the first or the last.
    for turned in [0, 1, ranks.len() - 1] {
        let mut order = ranks.to_vec();
        order.rotate_left(turned);
        let pairs = |stretch: &[&String]| {
            let pairs = stretch
                .iter()
                .zip(&order)
                .filter(|(own, rank)| **own != *rank);
            let pairs = Aliases::from_iter(pairs.map(|(own, rank)| ((*own).clone(), rank.clone())));
            let is_new =
                |(own, rank): (&String, &String)| !ranks.contains(own) && !printed.contains(rank);
            (BTreeSet::from_iter(stretch).len() == order.len() && pairs.iter().all(is_new))
                .then_some(pairs)
        };
        found.extend(source.windows(order.len()).find_map(pairs));
    }
    found.pop_first().filter(|_| found.is_empty())
}
