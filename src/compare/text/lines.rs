//! The comparisons that go by lines.

use std::collections::HashMap;

use super::{Difference, Piece};

const ANY_TEXT: &str = "[..]";
const ANY_LINES: &str = "...";

fn whole_lines(text: &str) -> impl Iterator<Item = Piece<'_>> {
    text.split_inclusive('\n').scan(0, |next, text| {
        let at = std::mem::replace(next, *next + text.len());
        Some(Piece { at, text })
    })
}

/// Without trailing spaces, and without the blank lines at the end.
fn trimmed_lines(text: &str) -> impl Iterator<Item = Piece<'_>> {
    whole_lines(text.trim_end()).map(|Piece { at, text }| Piece {
        at,
        text: text.trim_end(),
    })
}

fn first_unequal<'a>(
    mut expected: impl Iterator<Item = Piece<'a>>,
    mut actual: impl Iterator<Item = Piece<'a>>,
) -> Option<(Option<Piece<'a>>, Option<Piece<'a>>)> {
    loop {
        match (expected.next(), actual.next()) {
            (None, None) => return None,
            (Some(a), Some(b)) if a.text == b.text => {}
            unequal => return Some(unequal),
        }
    }
}

pub fn exact(expected: &str, actual: &str) -> Option<Difference> {
    let pieces = first_unequal(whole_lines(expected), whole_lines(actual))?;
    Some(Difference::between(pieces, expected, actual))
}

pub fn trimmed(expected: &str, actual: &str) -> Option<Difference> {
    let pieces = first_unequal(trimmed_lines(expected), trimmed_lines(actual))?;
    Some(Difference::between(pieces, expected, actual))
}

pub fn unordered(expected: &str, actual: &str) -> Option<Difference> {
    let pieces = (unmatched(expected, actual), unmatched(actual, expected));
    (pieces.0.is_some() || pieces.1.is_some())
        .then(|| Difference::between(pieces, expected, actual))
}

/// The first line that `text` has more often than `other`. Blank lines do not count.
fn unmatched<'a>(text: &'a str, other: &str) -> Option<Piece<'a>> {
    let mut left = HashMap::new();
    for line in trimmed_lines(other) {
        *left.entry(line.text).or_insert(0_isize) += 1;
    }
    trimmed_lines(text).find(|line| {
        let count = left.entry(line.text).or_insert(0);
        *count -= 1;
        *count < 0 && !line.text.is_empty()
    })
}

/// Goes back only to the latest `...`, so the time is at most the product of the line counts.
pub fn wildcards(expected: &str, actual: &str) -> Option<Difference> {
    let patterns: Vec<_> = trimmed_lines(expected).collect();
    let lines: Vec<_> = trimmed_lines(actual).collect();
    let (mut pattern, mut line) = (0, 0);
    let (mut retry, mut furthest) = (None, None);
    loop {
        match (patterns.get(pattern), lines.get(line)) {
            (None, None) => return None,
            (Some(any), _) if any.text == ANY_LINES => {
                pattern += 1;
                retry = Some((pattern, line + 1));
            }
            (Some(a), Some(b)) if fits(a.text, b.text) => (pattern, line) = (pattern + 1, line + 1),
            _ => {
                // Right after a `...`, no one line is to blame: the pattern's is missing.
                let is_missing = retry.is_some_and(|(after, _)| after == pattern);
                let here = (pattern, if is_missing { lines.len() } else { line });
                let worst = furthest.filter(|&(at, _)| at >= pattern).unwrap_or(here);
                furthest = Some(worst);
                let Some(next) = retry.filter(|&(_, line)| line <= lines.len()) else {
                    let pieces = (patterns.get(worst.0).copied(), lines.get(worst.1).copied());
                    return Some(Difference::between(pieces, expected, actual));
                };
                (pattern, line) = next;
                retry = Some((pattern, line + 1));
            }
        }
    }
}

pub fn has_wildcards(text: &str) -> bool {
    text.contains(ANY_TEXT) || trimmed_lines(text).any(|line| line.text == ANY_LINES)
}

fn fits(pattern: &str, line: &str) -> bool {
    let Some((first, later)) = pattern.split_once(ANY_TEXT) else {
        return pattern == line;
    };
    let (middle, last) = later.rsplit_once(ANY_TEXT).unwrap_or(("", later));
    let inside = line.strip_prefix(first).and_then(|l| l.strip_suffix(last));
    let found = inside.and_then(|inside| {
        let mut parts = middle.split(ANY_TEXT);
        parts.try_fold(inside, |rest, part| Some(rest.split_once(part)?.1))
    });
    // The line has lost its trailing spaces, so `Name: [..]` must fit `Name:`.
    found.is_some() || later.is_empty() && first.trim_end() == line
}
