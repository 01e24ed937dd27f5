//! All that the solution can say, learnt from its runs: its messages, and what varies in each.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use super::figures::{Figure, Showing};
use super::said::{Fact, FactId, Item, Part, Said, SaidLine};
use super::trace::{Origin, Site};
use crate::dialogue::agreed;
use crate::evidence::RuleId;
use crate::meaning::text::{Line, Shape, Slot, Token, Words, tokens_of};

/// A slot with more values than this is a list.
pub const MOST_ITEMS: usize = 8;
/// A value that was the same this many times is wording, unless a rule's comment stands by it.
const SHOWINGS_OF_A_CONSTANT: usize = 3;
/// A number with more decimals than this was not rounded on purpose.
const MOST_DECIMALS: usize = 6;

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

pub struct MessageTraits {
    pub sample: Arc<Line>,
    pub rules: BTreeSet<RuleId>,
    /// A rule's line sets one of its values.
    is_fed: bool,
    in_any_order: bool,
    pub figure: Option<Figure>,
    slots: BTreeMap<usize, SlotKind>,
    /// Symbols that each of its lines has equally often, and that so tell nothing.
    layout: Words,
    /// The messages that have been in one turn with it.
    pub company: BTreeSet<Shape>,
    pub has_facts: bool,
    pub is_prompt: bool,
    /// It only turns a line down: nothing but a prompt comes with it, and it is no verdict on the line.
    pub is_refusal: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum SlotKind {
    Items {
        with_symbols: bool,
    },
    Text,
    /// A list and a number that is set off from it, as in `K 5 (15)`.
    TextAndTotal,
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
    /// The solution changes the letter case of what was typed, so that case is its point.
    pub changes_case: bool,
    /// How many different words and numbers it has shown.
    pub variety: usize,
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
                    traits.company.extend(lines.iter().map(|line| line.message));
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
        let varies = |showings: &[(Fact, &str)]| !FactTraits::of(showings).is_constant;
        let varying = BTreeSet::from_iter(
            showings
                .iter()
                .filter(|it| varies(it.1))
                .map(|it| it.0.message),
        );
        for (id, showings) in showings {
            let Some(message) = self.messages.get_mut(&id.message) else {
                continue;
            };
            let mut traits = FactTraits::of(&showings);
            traits.in_any_order = message.in_any_order;
            let is_bare = traits.variety == 0;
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
            changes_case: false,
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

fn layout(lines: &[&Line]) -> Words {
    let count = |line: &Line, text: &str| line.values().filter(|it| it.text == text).count();
    let symbols = lines[0]
        .values()
        .filter(|it| it.is_symbol())
        .map(|it| &it.text);
    let is_fixed = |text: &&String| {
        lines
            .iter()
            .all(|line| count(line, text) == count(lines[0], text))
    };
    let distinct = BTreeSet::from_iter(symbols);
    distinct
        .into_iter()
        .filter(|_| lines.len() >= SHOWINGS_OF_A_CONSTANT)
        .filter(is_fixed)
        .cloned()
        .collect()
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

/// The slot's values, each as an item with its position.
pub fn items<'a>(line: &'a Line, slot: &'a Slot) -> impl Iterator<Item = (Item, usize)> + 'a {
    let mut counts = [0, 0];
    slot.values.iter().map(move |&at| {
        let is_symbol = line.tokens[at].is_symbol();
        let count = &mut counts[usize::from(is_symbol)];
        *count += 1;
        let (slot, position) = (slot.id, *count - 1);
        (
            Item {
                slot,
                is_symbol,
                position,
            },
            at,
        )
    })
}

fn parts<'a>(line: &'a Line, slot: &'a Slot, kind: SlotKind) -> Vec<(Part, Vec<&'a Token>)> {
    let SlotKind::Items { with_symbols } = kind else {
        let values = slot.values.iter().map(|&at| &line.tokens[at]);
        let mut values = Vec::from_iter(values);
        let total = values.pop_if(|it| kind == SlotKind::TextAndTotal && it.number().is_some());
        let item = Item {
            slot: slot.id,
            is_symbol: false,
            position: Item::TOTAL,
        };
        let total = total.map(|it| (Part::Item(item), vec![it]));
        return [(Part::Text { slot: slot.id }, values)]
            .into_iter()
            .chain(total)
            .collect();
    };
    let kept = items(line, slot).filter(|(item, _)| with_symbols || !item.is_symbol);
    kept.map(|(item, at)| (Part::Item(item), vec![&line.tokens[at]]))
        .collect()
}

/// A slot holds items when it always has as many, and none is a word of the program's own making.
fn slot_kind(lines: &[&Line], id: usize, listed: &Words) -> SlotKind {
    let (mut counts, mut symbols, mut layouts) =
        (BTreeSet::new(), BTreeSet::new(), BTreeSet::new());
    for line in lines {
        let slot = line.slots.iter().filter(|slot| slot.id == id);
        let values: Vec<_> = slot
            .flat_map(|slot| &slot.values)
            .map(|&at| &line.tokens[at])
            .collect();
        let is_made = |it: &&Token| {
            it.is_word() && it.text.chars().nth(1).is_some() && !listed.contains(&it.text)
        };
        if values.iter().any(is_made) {
            return SlotKind::Text;
        }
        let own = values.iter().filter(|it| it.is_symbol()).map(|it| &it.text);
        let own: Vec<_> = own.collect();
        counts.insert(values.len() - own.len());
        layouts.insert(own.len());
        symbols.insert(own);
    }
    let most = counts.last().copied().unwrap_or_default();
    let is_optional = most == 1 && counts.len() == 2;
    let is_regular = layouts.len() == 1 && layouts.last() <= Some(&most.max(1));
    let has_few_symbols = layouts.last() <= Some(&1) && most == 1 || symbols.len() == 1;
    match most <= MOST_ITEMS
        && (counts.len() == 1 || is_optional)
        && (is_regular || has_few_symbols)
    {
        true => SlotKind::Items {
            with_symbols: is_regular && symbols.len() > 1,
        },
        false if ends_in_a_total(lines, id) => SlotKind::TextAndTotal,
        false => SlotKind::Text,
    }
}

/// Whether each line sets its last number off by a sign that stands between no other two values.
fn ends_in_a_total(lines: &[&Line], id: usize) -> bool {
    let setting_off = |line: &&Line| {
        let slot = line.slots.iter().find(|slot| slot.id == id)?;
        let values = slot.values.iter().map(|&at| &line.tokens[at]);
        let values = Vec::from_iter(values.filter(|it| !it.is_symbol() || !it.text.is_ascii()));
        let gaps = values
            .array_windows()
            .map(|[a, b]| line.text[a.span.end..b.span.start].trim());
        let mut gaps = Vec::from_iter(gaps);
        let last = gaps
            .pop()
            .filter(|it| !it.is_empty() && !gaps.contains(it))?;
        values.last()?.number().map(|_| last.to_owned())
    };
    agreed(lines.iter().map(setting_off)).flatten().is_some()
}

impl MessageTraits {
    fn new(line: &SaidLine, origins: &BTreeMap<Site, Origin>) -> Self {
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
            has_facts: false,
            is_prompt: line.is_prompt,
            is_refusal: false,
        }
    }
}

impl FactTraits {
    fn of(showings: &[(Fact, &str)]) -> Self {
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
            words.any(|word| {
                !fact.written.contains(word)
                    && fact.written.to_lowercase().contains(&word.to_lowercase())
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
            changes_case: showings.iter().any(changes_case),
            variety: spelt.len(),
        }
    }
}
