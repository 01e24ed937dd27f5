//! The solution's words, signs and marks that a program never prints.

use std::collections::BTreeSet;

use super::Pair;
use crate::meaning::model::{Figure, Repertoire};
use crate::meaning::text::{Role, Token, Words};

pub fn unshown(pairs: &[Pair], repertoire: &Repertoire) -> Words {
    let marks = repertoire
        .messages
        .values()
        .flat_map(|message| match &message.figure {
            Some(Figure::Board(board)) => Some(&board.marks),
            _ => None,
        });
    let is_named = |value: &&String| !value.starts_with(|c: char| c.is_ascii_digit());
    let known: BTreeSet<_> = repertoire
        .vocabulary
        .iter()
        .chain(&repertoire.listed)
        .chain(marks.flatten())
        .collect();
    let facts = pairs.iter().flat_map(|pair| &pair.said.facts);
    let expected = facts.flat_map(|it| {
        it.values
            .iter()
            .map(|value| &value.text)
            .chain(it.rows.iter().flatten())
    });
    let is_sign = |value: &String| !value.is_ascii() && !value.contains(char::is_alphanumeric);
    let mut unshown: BTreeSet<_> = expected
        .filter(is_named)
        .filter(|it| known.contains(it) || is_sign(it))
        .collect();
    // The "a" of a sentence is no ace, and the stars around a title are no marks.
    let is_only_wording = |it: &Token| {
        let is_dealt = repertoire.dealt.iter().any(|own| own.contains(&it.text));
        it.role == Role::Wording
            && it.text.len() == 1
            && (is_dealt || it.is_symbol() && !repertoire.signs.contains(&it.text))
    };
    for line in pairs.iter().flat_map(|pair| &pair.shown.lines) {
        for token in line.line.tokens.iter().filter(|it| !is_only_wording(it)) {
            // The marks of a board may stand side by side.
            let is_within = |value: &str| {
                line.line.words.is_empty() && value.len() == 1 && token.text.contains(value)
            };
            unshown.retain(|value| **value != token.text && !is_within(value));
        }
    }
    unshown.into_iter().cloned().collect()
}
