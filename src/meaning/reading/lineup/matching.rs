//! How well one line of the screen has the values of one of the solution's.

use super::PER_VALUE;
use crate::meaning::reading::{At, Shown};
use crate::meaning::text::{Role, Token, in_order};

pub(super) struct Match {
    pub(super) row: usize,
    /// For each wanted value.
    pub(super) at: Vec<Option<At>>,
    pub(super) is_placed: Vec<bool>,
    pub(super) faults: usize,
    pub(super) credit: usize,
}

impl Match {
    pub(super) fn is_settled(&self, nth: usize) -> bool {
        self.is_placed[nth] || self.faults <= 1 && self.at[nth].is_some()
    }
}

pub(super) fn is_same(model: &Token, shown: &Token) -> bool {
    let is_near = || {
        let (a, b) = (model.number()?, shown.number()?);
        let decimals = a.decimals.min(b.decimals).min(9) as i32;
        Some(decimals > 0 && (a.value - b.value).abs() <= 0.51 * 0.1_f64.powi(decimals))
    };
    model.text == shown.text || is_near() == Some(true)
}

pub(super) fn matched(wanted: &[&Token], tokens: &[At], shown: &Shown) -> Match {
    const MOST_TOKENS: usize = 200;
    let tokens = &tokens[..tokens.len().min(MOST_TOKENS.max(2 * wanted.len()))];
    let agrees = |value: &&Token, at: &At| is_same(value, shown.token(*at));
    let aligned = |offset: &usize| {
        wanted
            .iter()
            .zip(&tokens[*offset..])
            .filter(|(a, b)| agrees(a, b))
            .count()
    };
    let offsets = (0..=tokens.len().saturating_sub(wanted.len())).rev();
    let offset = offsets.max_by_key(aligned).unwrap_or(0);
    let in_place = |(nth, value)| {
        tokens
            .get(offset + nth)
            .filter(|at| agrees(value, at))
            .copied()
    };
    let mut at = Vec::from_iter(wanted.iter().enumerate().map(in_place));
    let is_placed = Vec::from_iter(at.iter().map(Option::is_some));
    let placed = at.iter().flatten().count();
    // A value that is put right may spoil a total further on, and is still a step forward.
    let leading = is_placed.iter().take_while(|it| **it).count();
    for (nth, value) in wanted.iter().enumerate() {
        if at[nth].is_none() {
            at[nth] = tokens
                .iter()
                .find(|it| agrees(value, it) && !at.contains(&Some(**it)))
                .copied();
        }
    }
    let (found, ordered) = (
        at.iter().flatten().count(),
        in_order(wanted, tokens, agrees),
    );
    let computed = tokens
        .iter()
        .filter(|it| shown.token(**it).role == Role::Value);
    Match {
        row: tokens[0].0,
        faults: PER_VALUE * (wanted.len() - found) + 2 * found.saturating_sub(ordered),
        credit: 3 * PER_VALUE * leading
            + 2 * (found + placed)
            + usize::from(found > 0 && computed.count() <= found),
        at,
        is_placed,
    }
}
