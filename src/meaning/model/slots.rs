//! What the slots of a message hold: single items, or a text or list that is one fact.

use std::collections::BTreeSet;

use super::said::{Item, Part};
use super::traits::SHOWINGS_OF_A_CONSTANT;
use crate::dialogue::agreed;
use crate::meaning::text::{Line, Slot, Token, Words};

/// A slot with more values than this is a list.
pub const MOST_ITEMS: usize = 8;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum SlotKind {
    Items {
        with_symbols: bool,
    },
    Text,
    /// A list and a number that is set off from it, as in `K 5 (15)`.
    TextAndTotal,
    /// A number and the list that it heads, as in `Throw 2: 5 1 3`.
    HeadAndText,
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

pub(super) fn parts<'a>(
    line: &'a Line,
    slot: &'a Slot,
    kind: SlotKind,
) -> Vec<(Part, Vec<&'a Token>)> {
    let SlotKind::Items { with_symbols } = kind else {
        let values = slot.values.iter().map(|&at| &line.tokens[at]);
        let mut values = Vec::from_iter(values);
        let (apart, position) = match kind {
            SlotKind::TextAndTotal => (values.pop_if(|it| it.number().is_some()), Item::TOTAL),
            SlotKind::HeadAndText => (values.extract_if(..1, |it| it.number().is_some()).next(), 0),
            _ => (None, 0),
        };
        let item = Item {
            slot: slot.id,
            is_symbol: false,
            position,
        };
        let apart = apart.map(|it| (Part::Item(item), vec![it]));
        return [(Part::Text { slot: slot.id }, values)]
            .into_iter()
            .chain(apart)
            .collect();
    };
    let kept = items(line, slot).filter(|(item, _)| with_symbols || !item.is_symbol);
    kept.map(|(item, at)| (Part::Item(item), vec![&line.tokens[at]]))
        .collect()
}

/// A slot holds items when it always has as many, and none is a word of the program's own making.
pub(super) fn slot_kind(lines: &[&Line], id: usize, listed: &Words) -> SlotKind {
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
        false if starts_with_a_head(lines, id) => SlotKind::HeadAndText,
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

/// The symbols that each of the lines has equally often.
pub(super) fn layout(lines: &[&Line]) -> Words {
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

fn starts_with_a_head(lines: &[&Line], id: usize) -> bool {
    let has_one = |line: &&Line| {
        line.slots.iter().any(|slot| {
            slot.id == id
                && line.tokens[slot.values[0]].number().is_some()
                && line.closing_list(slot).first() == slot.values.get(1)
                && slot.values.len() > 1
        })
    };
    lines.iter().all(has_one)
}

pub(super) fn are_sorted(lines: &[&Line]) -> bool {
    const FEWEST_LISTS: usize = 5;
    let numbers = |line: &&Line| {
        let numbers: Option<Vec<i64>> = line.values().map(|it| it.text.parse().ok()).collect();
        numbers.filter(|it| it.is_sorted() && line.slots.len() == 1)
    };
    let lists: Option<BTreeSet<_>> = lines.iter().map(numbers).collect();
    lists.is_some_and(|all| all.iter().filter(|it| it.len() > 2).count() >= FEWEST_LISTS)
}
