//! All that the solution can say, learnt from its runs: its messages, and what varies in each.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use super::figures::{Figure, Showing};
use super::said::{Fact, FactId, Part, Said, SaidLine};
use super::slots::{are_sorted, layout, parts, slot_kind};
use super::trace::{Origin, Site};
use super::traits::{FactTraits, MessageTraits, SHOWINGS_OF_A_CONSTANT};
use crate::meaning::text::{Shape, Words, tokens_of};

#[derive(Default)]
pub struct Repertoire {
    pub messages: BTreeMap<Shape, MessageTraits>,
    pub facts: BTreeMap<FactId, FactTraits>,
    /// The words and symbols that items may be: "rock", "J", "♠".
    pub vocabulary: Words,
    /// Those and the symbols of its texts, which are values even where a program has them in a string.
    pub signs: Words,
    /// The words that the solution's source has as values, and that it shows.
    pub listed: Words,
    /// Those that its draws give, by their place in an outcome: ranks, and then suits.
    pub dealt: Vec<Words>,
}

/// The lines of one turn, and the line that was typed before it.
pub type TurnLines = (Option<String>, Vec<SaidLine>);

impl Repertoire {
    pub fn learn(
        runs: &[Vec<TurnLines>],
        listed: &Words,
        dealt: Vec<Words>,
        origins: &BTreeMap<Site, Origin>,
    ) -> Self {
        let mut showings = BTreeMap::<Shape, Vec<Showing>>::new();
        let mut repertoire = Self {
            listed: listed
                .iter()
                .chain(dealt.iter().flatten())
                .cloned()
                .collect(),
            dealt,
            ..Self::default()
        };
        for run in runs {
            let mut seen = BTreeSet::new();
            for (_, lines) in run {
                for (message, own) in by_message(lines) {
                    let traits = repertoire.messages.entry(message);
                    let traits =
                        traits.or_insert_with(|| MessageTraits::new(&lines[own[0]], origins));
                    let messages = BTreeSet::from_iter(lines.iter().map(|line| line.message));
                    if traits.company.is_empty() {
                        traits.implies.clone_from(&messages);
                    }
                    traits.implies.retain(|it| messages.contains(it));
                    traits.company.extend(messages);
                    showings.entry(message).or_default().push(Showing {
                        lines: own.iter().map(|&at| &*lines[at].line).collect(),
                        is_first: seen.insert(message),
                        is_ragged: BTreeSet::from_iter(
                            own.chunk_by(|a, b| a + 1 == *b).map(<[_]>::len),
                        )
                        .len()
                            > 1,
                    });
                }
            }
        }
        for (traits, showings) in repertoire.messages.values_mut().zip(showings.values()) {
            traits.figure = Figure::of(showings);
            if showings.len() < SHOWINGS_OF_A_CONSTANT {
                traits.implies.clear();
            }
            let lines: Vec<_> = showings
                .iter()
                .flat_map(|it| it.lines.iter().copied())
                .collect();
            let slots: BTreeSet<_> = lines
                .iter()
                .flat_map(|it| &it.slots)
                .map(|it| it.id)
                .collect();
            traits.layout = layout(&lines);
            traits.is_sorted = are_sorted(&lines);
            traits.slots = slots
                .into_iter()
                .map(|id| (id, slot_kind(&lines, id, listed)))
                .collect();
        }
        repertoire.learn_facts(runs);

        repertoire
    }

    fn learn_facts(&mut self, runs: &[Vec<TurnLines>]) {
        let mut showings = BTreeMap::<FactId, Vec<(Fact, &str)>>::new();
        for (typed, lines) in runs.iter().flatten() {
            for fact in self.facts_in(lines) {
                let typed = typed.as_deref().unwrap_or_default();
                showings.entry(fact.id).or_default().push((fact, typed));
            }
        }
        let values = showings.values().flatten().flat_map(|it| &it.0.values);
        let shown = Words::from_iter(
            values
                .filter(|it| self.listed.contains(&it.text))
                .map(|it| it.text.clone()),
        );
        let typed = runs
            .iter()
            .flatten()
            .filter_map(|it| it.0.as_deref())
            .flat_map(tokens_of);
        let typed = Words::from_iter(typed.map(|it| it.text));
        let varies =
            |showings: &[(Fact, &str)]| !FactTraits::of(showings, &self.listed).is_constant;
        let varying = BTreeSet::from_iter(
            showings
                .iter()
                .filter(|it| varies(it.1))
                .map(|it| it.0.message),
        );
        let figures = self.messages.iter().filter(|it| it.1.figure.is_some());
        let beside_figures = BTreeSet::from_iter(figures.flat_map(|it| it.1.company.clone()));
        for (id, showings) in showings {
            let Some(message) = self.messages.get_mut(&id.message) else {
                continue;
            };
            let mut traits = FactTraits::of(&showings, &self.listed);
            traits.in_any_order = message.in_any_order;
            let mut values = showings.iter().flat_map(|(fact, _)| &fact.values);
            traits.is_an_echo = values.all(|it| {
                it.is_word()
                    && it.text.len() > 1
                    && typed.contains(&it.text)
                    && !shown.contains(&it.text)
            });
            // The numbers above a board only name its columns.
            let is_a_heading =
                message.sample.words.is_empty() && beside_figures.contains(&id.message);
            let is_bare = traits.variety == 0 || is_a_heading;
            // A rule is about the constant on its line only if nothing else varies there.
            traits.is_constant &= message.rules.is_empty() && !message.is_fed
                || is_bare
                || varying.contains(&id.message);
            message.has_facts |= !traits.is_constant;
            if matches!(id.part, Part::Item(_)) && !traits.is_constant {
                let values = showings.iter().flat_map(|(fact, _)| &fact.values);
                let named = values.filter(|value| value.number().is_none());
                self.vocabulary
                    .extend(named.map(|value| value.text.clone()));
            }
            if matches!(id.part, Part::Text { .. }) && !traits.is_constant {
                let words = showings
                    .iter()
                    .flat_map(|(fact, _)| &fact.values)
                    .map(|it| &it.text);
                self.signs.extend(
                    words
                        .filter(|it| it.len() > 2 && shown.contains(*it))
                        .cloned(),
                );
            }
            self.signs.extend(
                traits
                    .symbols
                    .iter()
                    .filter(|_| !traits.is_constant)
                    .cloned(),
            );
            self.facts.insert(id, traits);
        }
        self.dealt.retain(|class| !class.is_disjoint(&shown));
        self.signs.extend(self.dealt.iter().flatten().cloned());
        self.signs.extend(self.vocabulary.iter().cloned());
        self.listed
            .retain(|it| shown.contains(it) || self.signs.contains(it));
    }

    pub fn traits(&self, fact: FactId) -> &FactTraits {
        static UNKNOWN: FactTraits = FactTraits {
            is_constant: false,
            is_list: false,
            in_any_order: false,
            decimals: None,
            has_digits: true,
            has_letters: true,
            symbols: Words::new(),
            minds_case: false,
            is_an_echo: false,
            variety: 0,
        };
        self.facts.get(&fact).unwrap_or(&UNKNOWN)
    }

    /// Whether a message tells anything. A constant line of symbols does not.
    pub fn is_telling(&self, line: &SaidLine) -> bool {
        let traits = self.messages.get(&line.message);
        !line.line.words.is_empty() || traits.is_none_or(|it| it.has_facts)
    }

    /// `before` are the earlier turns of the run.
    pub fn said(&self, (typed, lines): TurnLines, before: &[Arc<Said>]) -> Said {
        let mut facts = self.facts_in(&lines);
        facts.retain(|fact| !self.traits(fact.id).is_constant);
        let mut known: BTreeSet<_> = before
            .last()
            .iter()
            .flat_map(|it| &it.facts)
            .map(Fact::key)
            .collect();
        let typed = tokens_of(typed.as_deref().unwrap_or_default());
        known.insert(Vec::from_iter(typed.iter().map(|it| it.text.as_str())).join(" "));
        known.extend(typed.into_iter().map(|token| token.text));
        for fact in &mut facts {
            let mut earlier = before.iter().rev().flat_map(|said| &said.facts);
            let last_time = earlier.find(|it| it.id == fact.id).map(Fact::key);
            let key = fact.key();
            // A word that is all masked tells nothing, and a text is not forgotten as soon as a number.
            let is_stale = matches!(fact.id.part, Part::Text { .. })
                && fact.values.len() > 2
                && (fact
                    .values
                    .iter()
                    .all(|it| it.is_symbol() && it.text == fact.values[0].text)
                    && self.traits(fact.id).has_letters
                    || before
                        .iter()
                        .flat_map(|said| &said.facts)
                        .any(|it| it.values.len() == fact.values.len() && it.key() == key));
            fact.is_new = !is_stale && last_time.as_ref() != Some(&key) && known.insert(key);
        }
        Said { lines, facts }
    }

    fn facts_in(&self, lines: &[SaidLine]) -> Vec<Fact> {
        let mut facts = Vec::<Fact>::new();
        for (message, own) in by_message(lines) {
            let traits = self.messages.get(&message);
            let new = |part| Fact {
                id: FactId { message, part },
                values: Vec::new(),
                lines: Vec::new(),
                written: String::new(),
                rows: Vec::new(),
                rows_before: Vec::new(),
                line: own[0],
                is_new: true,
            };
            let own_lines: Vec<_> = own.iter().map(|&at| &*lines[at].line).collect();
            if let Some(figure) = traits.and_then(|it| it.figure.as_ref()) {
                let rows = figure.rows(&own_lines);
                facts.push(Fact {
                    rows,
                    rows_before: figure.rows_before(&own_lines),
                    lines: own[own.len() - 1..].to_vec(),
                    ..new(figure.part())
                });
                continue;
            }
            let start = facts.len();
            for (number, line, slot) in own
                .iter()
                .zip(&own_lines)
                .flat_map(|(at, it)| it.slots.iter().map(move |slot| (*at, it, slot)))
            {
                let kind = traits.and_then(|it| it.slots.get(&slot.id).copied());
                let kind = kind.unwrap_or_else(|| slot_kind(&[line], slot.id, &Words::new()));
                for (part, mut values) in parts(line, slot, kind) {
                    if let (Some(traits), Part::Text { .. }) = (traits, part) {
                        values.retain(|it| !traits.layout.contains(&it.text));
                    }
                    if values.is_empty() {
                        continue;
                    }
                    let known = facts[start..].iter().position(|fact| fact.id.part == part);
                    facts.extend(known.is_none().then(|| new(part)));
                    let at = known.map_or(facts.len() - 1, |known| start + known);
                    let span = values[0].span.start..values[values.len() - 1].span.end;
                    let comma = if facts[at].written.is_empty() {
                        ""
                    } else {
                        ", "
                    };
                    facts[at].written.extend([comma, &line.text[span]]);
                    facts[at].lines.extend(values.iter().map(|_| number));
                    facts[at].values.extend(values.into_iter().cloned());
                }
            }
        }
        facts
    }
}

/// The places of each message's lines, in the order of their first.
fn by_message(lines: &[SaidLine]) -> Vec<(Shape, Vec<usize>)> {
    let mut groups = Vec::<(Shape, Vec<usize>)>::new();
    for (at, line) in lines.iter().enumerate() {
        match groups
            .iter_mut()
            .find(|(message, _)| *message == line.message)
        {
            Some((_, own)) => own.push(at),
            None => groups.push((line.message, vec![at])),
        }
    }
    groups
}
