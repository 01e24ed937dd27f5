//! Learning a program's own word for a value: "Jack" for `J`, or "six" for 6.

use std::collections::{BTreeMap, BTreeSet};

use super::Pair;
use super::screen::{Aliases, Shown};
use crate::dialogue::agreed;
use crate::meaning::model::{Part, Repertoire};
use crate::meaning::text::{Phrases, Role, Token, Words};

/// A larger number is not spelt out or named.
const MOST_NAMED: f64 = 14.0;
/// The share of a value's turns that may have the value itself, for it to be taken as renamed.
const STRAY_SIGHTINGS: f64 = 0.34;
/// Of the turns that have the value or the word, the share that must have both.
const TOGETHER: f64 = 0.7;
/// The same, where one is the start of the other.
const TOGETHER_IF_SHORT: f64 = 0.3;

/// Of a longer line, the rest is a list.
const MOST_TOKENS: usize = 100;

/// How often each turn has a word.
type Turns = BTreeMap<usize, usize>;

fn together(a: &Turns, b: &Turns) -> usize {
    a.keys().filter(|it| b.contains_key(it)).count()
}

/// In how many of `turns` a word comes more often than it commonly does in others. A prompt may name every value.
fn beyond_the_usual(word: &Turns, turns: &Turns, all: usize) -> usize {
    let count = |turn: usize| word.get(&turn).copied().unwrap_or_default();
    let mut others = Vec::from_iter((0..all).filter(|it| !turns.contains_key(it)).map(count));
    others.sort_unstable();
    let usual = others
        .get(others.len() * 3 / 4)
        .copied()
        .unwrap_or_default();
    turns.keys().filter(|turn| count(**turn) > usual).count()
}

/// From 0 to 1. In long turns, which have nearly every word, only this tells two apart.
fn likeness_in_number(a: &Turns, b: &Turns) -> f64 {
    let shared: usize = a
        .iter()
        .filter_map(|(turn, count)| Some(count.min(b.get(turn)?)))
        .sum();
    shared as f64 / (a.values().chain(b.values()).sum::<usize>() - shared) as f64
}

pub fn learn(pairs: &[Pair], repertoire: &Repertoire) -> Aliases {
    let (mut values, mut words) = (
        BTreeMap::<&str, Turns>::new(),
        BTreeMap::<&str, Turns>::new(),
    );
    let banner = banner_lines(pairs);
    let (mut worded, mut computed) = (BTreeSet::<&str>::new(), BTreeSet::<&str>::new());
    for (turn, pair) in pairs.iter().enumerate() {
        for fact in &pair.said.facts {
            let is_item = matches!(fact.id.part, Part::Item(_));
            for value in fact
                .values
                .iter()
                .filter(|it| may_be_renamed(it, is_item, repertoire))
            {
                *values
                    .entry(&value.text)
                    .or_default()
                    .entry(turn)
                    .or_default() += 1;
            }
        }
        worded.extend(
            pair.said
                .lines
                .iter()
                .flat_map(|it| &it.line.words)
                .map(String::as_str),
        );
        for token in pair
            .shown
            .spoken()
            .filter(|it| !pair.is_first || it.0 >= banner)
            .flat_map(|(_, it)| it.line.tokens.iter().take(MOST_TOKENS))
        {
            computed.extend((token.role == Role::Value).then_some(&*token.text));
            *words
                .entry(&token.text)
                .or_default()
                .entry(turn)
                .or_default() += 1;
        }
    }
    let is_free = |word: &str| {
        let is_the_solutions = values.contains_key(word)
            || worded.contains(word)
            || repertoire.vocabulary.contains(word);
        !is_the_solutions && !word.starts_with(|c: char| c.is_ascii() && !c.is_alphabetic())
    };
    let mut candidates = Vec::new();
    for (value, turns) in &values {
        let seen = words
            .get(value)
            .map_or(0, |seen| match value.starts_with(char::is_numeric) {
                true => together(seen, turns),
                false => beyond_the_usual(seen, turns, pairs.len()),
            });
        if seen as f64 > STRAY_SIGHTINGS * turns.len() as f64 {
            continue;
        }
        for (word, own) in words.iter().filter(|(word, _)| is_free(word)) {
            let together = together(own, turns);
            let in_number = likeness_in_number(own, turns);
            let share = together as f64 / (own.len() + turns.len() - together) as f64;
            // A word that is in nearly every turn goes with any value that is.
            let is_telling = together >= 2
                && ((own.len() as f64) < 0.9 * pairs.len() as f64
                    || in_number >= TOGETHER && BTreeSet::from_iter(own.values()).len() > 2);
            let is_short = is_short_for(value, word);
            if is_short && share >= TOGETHER_IF_SHORT || is_telling && share >= TOGETHER {
                candidates.push((
                    share
                        + in_number / 2.0
                        + f64::from(u8::from(is_short))
                        + f64::from(u8::from(computed.contains(word))) / 2.0,
                    *word,
                    *value,
                ));
            }
        }
    }
    candidates.sort_by(|a, b| b.0.total_cmp(&a.0).then(b.1.len().cmp(&a.1.len())));
    let mut aliases = Aliases::new();
    for (_, word, value) in candidates {
        if !aliases.contains_key(word) && !aliases.values().any(|taken| taken == value) {
            aliases.insert(word.to_owned(), value.to_owned());
        }
    }
    for word in words.keys().filter(|word| is_free(word)) {
        aliases.extend(other_form(word, values.keys().copied()));
    }
    aliases
}

/// The one value of which a word is another form, as "penny" of "pennies".
fn other_form<'v>(word: &str, values: impl Iterator<Item = &'v str>) -> Option<(String, String)> {
    const STEM: usize = 4;
    const ENDING: usize = 3;
    let mut alike = values.filter(|value| {
        let shared = value
            .chars()
            .zip(word.chars())
            .take_while(|(a, b)| a == b)
            .count();
        shared >= STEM && shared + ENDING >= value.chars().count().max(word.chars().count())
    });
    let (value, None) = (alike.next()?, alike.next()) else {
        return None;
    };
    Some((word.to_owned(), value.to_owned()))
}

/// How many lines every run begins with. A title may name all the values.
fn banner_lines(pairs: &[Pair]) -> usize {
    let firsts = Vec::from_iter(
        pairs
            .iter()
            .filter(|it| it.is_first)
            .map(|it| &it.shown.lines),
    );
    let is_in_all = |at: &usize| {
        agreed(firsts.iter().map(|lines| Some(&lines.get(*at)?.line.text)))
            .flatten()
            .is_some()
    };
    (0..).take_while(is_in_all).count()
}

/// Before any run is understood: the program's names for the values that it never prints.
///
/// A name stands for the one value that it begins like. Suits that are all drawn otherwise are
/// paired in any order, since luck can give any of them.
pub fn by_sight(screens: &[&Shown], phrases: &Phrases, repertoire: &Repertoire) -> Aliases {
    let (mut printed, mut own) = (Words::new(), Words::new());
    for value in screens
        .iter()
        .flat_map(|it| &it.lines)
        .flat_map(|it| &it.line.tokens)
    {
        let is_name = value.number().is_none() && (value.is_word() || !value.text.is_ascii());
        if (value.role == Role::Value || phrases.lone.contains(&value.text))
            && is_name
            && !own.contains(&value.text)
        {
            own.insert(value.text.clone());
        } else if value.text.len() > 1 && !printed.contains(&value.text) {
            printed.insert(value.text.clone());
        }
    }
    let missing = |value: &&String| !own.contains(*value) && !printed.contains(*value);
    let foreign = Vec::from_iter(own.difference(&repertoire.listed));
    let alias = |value: &String| {
        let alike = || foreign.iter().filter(|word| is_short_for(value, word));
        let is_a_name =
            |word: &String| phrases.listed.contains(word) || phrases.lone.contains(word);
        let is_any_a_name = alike().any(|word| is_a_name(word));
        let mut alike = alike().filter(|word| !is_any_a_name || is_a_name(word));
        let (word, None) = (alike.next()?, alike.next()) else {
            return None;
        };
        Some(((*word).clone(), value.clone()))
    };
    let mut aliases =
        Aliases::from_iter(repertoire.listed.iter().filter(missing).filter_map(alias));
    for class in &repertoire.dealt {
        let lacking = Vec::from_iter(
            class
                .iter()
                .filter(missing)
                .filter(|it| !aliases.values().any(|own| own == *it)),
        );
        for are_words in [false, true] {
            let spare = foreign.iter().filter(|it| {
                !aliases.contains_key(**it) && it.contains(char::is_alphabetic) == are_words
            });
            let spare = Vec::from_iter(spare.map(|it| (*it).clone()));
            if lacking.len() == class.len() && spare.len() == class.len() {
                aliases.extend(
                    spare
                        .into_iter()
                        .zip(lacking.iter().map(|it| (*it).clone())),
                );
                break;
            }
        }
    }
    aliases
}

fn may_be_renamed(value: &Token, is_item: bool, repertoire: &Repertoire) -> bool {
    let is_sign = !value.text.is_ascii() && value.is_symbol();
    match value.number() {
        Some(number) => {
            is_item && number.decimals == 0 && (0.0..=MOST_NAMED).contains(&number.value)
        }
        None => {
            repertoire.vocabulary.contains(&value.text)
                || repertoire.listed.contains(&value.text)
                || is_sign
        }
    }
}

fn is_short_for(value: &str, word: &str) -> bool {
    value.starts_with(char::is_alphabetic) && (word.starts_with(value) || value.starts_with(word))
}
