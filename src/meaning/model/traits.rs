//! What is known of each message and each fact, over all the solution's runs.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use super::figures::Figure;
use super::said::{Fact, SaidLine};
use super::slots::SlotKind;
use super::trace::{Origin, Site};
use crate::evidence::RuleId;
use crate::meaning::text::{Line, Shape, Token, Words};

/// A value that was the same this many times is wording, unless a rule's comment stands by it.
pub(super) const SHOWINGS_OF_A_CONSTANT: usize = 3;

/// A number with more decimals than this was not rounded on purpose.
const MOST_DECIMALS: usize = 6;

pub struct MessageTraits {
    pub sample: Arc<Line>,
    pub rules: BTreeSet<RuleId>,
    /// A rule's line sets one of its values.
    pub(super) is_fed: bool,
    pub(super) in_any_order: bool,
    pub figure: Option<Figure>,
    pub(super) slots: BTreeMap<usize, SlotKind>,
    /// Symbols that each of its lines has equally often, and that so tell nothing.
    pub(super) layout: Words,
    /// The messages that have been in one turn with it.
    pub company: BTreeSet<Shape>,
    /// Those that have been in every one of its turns, if it has had several.
    pub implies: BTreeSet<Shape>,
    pub has_facts: bool,
    /// It has nothing but a list of numbers, which always rise.
    pub is_sorted: bool,
    pub is_prompt: bool,
    /// It only turns a line down: nothing but a prompt comes with it, and it is no verdict on the line.
    pub is_refusal: bool,
    /// It says that more is drawn, which the next line then shows.
    pub announces_a_draw: bool,
}

#[derive(Clone, Debug, Default)]
pub struct FactTraits {
    pub is_constant: bool,
    /// It has more values in some turns than in others.
    pub is_list: bool,
    /// Its lines list a collection whose order is not their point.
    pub in_any_order: bool,
    /// Its numbers' decimals. `None` when the solution does not round them.
    pub decimals: Option<usize>,
    pub has_digits: bool,
    pub has_letters: bool,
    pub symbols: Words,
    /// Letter case is its point: the solution changes that of what was typed, or has both `x` and `X`.
    pub minds_case: bool,
    /// It only repeats a word that was typed, such as a name.
    pub is_an_echo: bool,
    /// How many different words and numbers it has shown.
    pub variety: usize,
}

impl MessageTraits {
    pub(super) fn new(line: &SaidLine, origins: &BTreeMap<Site, Origin>) -> Self {
        Self {
            is_fed: origins
                .get(&line.site)
                .is_some_and(|it| !it.fed_by.is_empty()),
            in_any_order: origins.get(&line.site).is_some_and(|it| it.in_any_order),
            sample: line.line.clone(),
            rules: line.rules.clone(),
            figure: None,
            slots: BTreeMap::new(),
            layout: Words::new(),
            company: BTreeSet::new(),
            implies: BTreeSet::new(),
            has_facts: false,
            is_sorted: false,
            is_prompt: line.is_prompt,
            is_refusal: false,
            announces_a_draw: false,
        }
    }
}

impl FactTraits {
    /// Each showing has the line that was typed before it. `listed` are the solution's own values.
    pub(super) fn of(showings: &[(Fact, &str)], listed: &Words) -> Self {
        let facts = || showings.iter().map(|(fact, _)| fact);
        let values = || facts().flat_map(|fact| &fact.values);
        let keys: BTreeSet<_> = facts().map(Fact::key).collect();
        let lengths: BTreeSet<_> = facts().map(|fact| fact.values.len()).collect();
        let decimals = values()
            .filter_map(Token::number)
            .map(|it| it.decimals)
            .max();
        let cells = facts().flat_map(|fact| fact.rows.iter().flatten());
        let spelt = values().map(|it| &it.text).chain(cells);
        let spelt: BTreeSet<_> = spelt
            .filter(|it| it.contains(char::is_alphanumeric))
            .collect();
        let changes_case = |(fact, typed): &(Fact, &str)| {
            let mut words = typed
                .split(|c: char| !c.is_alphabetic())
                .filter(|it| it.len() > 1);
            // "ROCK" is only another way to type the solution's own "rock".
            words.any(|word| {
                let lower = word.to_lowercase();
                !fact.written.contains(word)
                    && fact.written.to_lowercase().contains(&lower)
                    && !listed.contains(&lower)
            })
        };
        let has_both_cases = |fact: &Fact| {
            let mut marks = fact
                .written
                .split(|c: char| !c.is_alphanumeric())
                .filter(|it| it.len() == 1);
            let all = marks.clone();
            marks.any(|own| {
                all.clone()
                    .any(|it| it != own && it.eq_ignore_ascii_case(own))
            })
        };
        Self {
            is_constant: keys.len() == 1 && showings.len() >= SHOWINGS_OF_A_CONSTANT,
            is_list: lengths.len() > 1,
            in_any_order: false,
            decimals: decimals.filter(|&most| most <= MOST_DECIMALS),
            has_digits: decimals.is_some(),
            has_letters: values().any(Token::is_word),
            symbols: values()
                .filter(|it| it.is_symbol())
                .map(|it| it.text.clone())
                .collect(),
            minds_case: showings.iter().any(changes_case) || facts().any(has_both_cases),
            is_an_echo: false,
            variety: spelt.len(),
        }
    }
}
