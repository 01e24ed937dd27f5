//! Picks the program among a student's source files.

use std::cmp::Reverse;

use super::names;
use super::outline::{Outline, program};
use crate::suite::SuiteConfig;

/// A file with this many times the code of every other is the program, whatever its name.
const CLEARLY_LARGER: usize = 3;

/// Only this many files that start a program are searched for the modules they use.
const MOST_STARTERS: usize = 20;

pub struct Choice {
    /// Indices of the program's files, the entry first.
    pub files: Vec<usize>,
    /// The other programs that were handed in.
    pub rivals: Vec<usize>,
    pub has_entry_name: bool,
    pub is_certain: bool,
}

pub fn choose(outlines: &[Outline], suite: &SuiteConfig) -> Option<Choice> {
    let name = |index: usize| outlines[index].item.name();
    let weight = |index: usize| outlines[index].weight;
    let is_draft = |index: usize| names::is_draft(&outlines[index].item.path());
    let rank = |name: &str| {
        suite
            .entry
            .iter()
            .position(|e| e.eq_ignore_ascii_case(name))
    };
    let is_named = |index: usize| rank(name(index)).is_some();

    let sources: Vec<usize> = (0..outlines.len())
        .filter(|&index| outlines[index].language.is_some() && weight(index) > 0)
        .collect();
    let mut is_module = vec![false; outlines.len()];
    let mut starters = sources.clone();
    starters.retain(|&index| outlines[index].starts && !is_draft(index));
    starters.sort_by_key(|&index| (!is_named(index), Reverse(weight(index))));
    for user in starters.into_iter().take(MOST_STARTERS) {
        // Of two files that use each other, the first stays a candidate.
        if !is_module[user] {
            for used in program(outlines, user).into_iter().skip(1) {
                is_module[used] = !(is_named(used) && outlines[used].starts);
            }
        }
    }
    let mut left = sources;
    keep_best(&mut left, |i| is_module[i]);
    let candidates = left.clone();
    keep_best(&mut left, |i| !is_named(i));
    keep_best(&mut left, |i| !outlines[i].starts);
    keep_best(&mut left, is_draft);
    keep_best(&mut left, |i| rank(name(i)));
    keep_best(&mut left, |i| outlines[i].language != suite.language);
    keep_best(&mut left, |i| !resembles_entry(name(i), suite));
    if left.iter().all(|&i| is_named(i)) {
        keep_best(&mut left, |i| outlines[i].item.parts.len());
    }
    let original = |index: usize| names::copy_of(name(index)).0;
    let copy = |index: usize| names::copy_of(name(index)).1;
    if left.iter().all(|&i| rank(&original(i)).is_some()) {
        keep_best(&mut left, |i| Reverse(copy(i)));
    }

    let entry = left.iter().copied().min_by_key(|&i| Reverse(weight(i)))?;
    let files = program(outlines, entry);
    let size: usize = files.iter().map(|&index| weight(index)).sum();
    let mut rivals = candidates;
    rivals.retain(|index| !files.contains(index));
    let casts_doubt = |&rival: &usize| {
        let is_later_copy = original(rival) == name(entry) && copy(rival) > 0;
        let is_close = left.contains(&rival) && weight(rival) * CLEARLY_LARGER > size;
        let is_the_work = !is_named(entry) && weight(rival) > size * CLEARLY_LARGER;
        outlines[rival].hash != outlines[entry].hash && (is_later_copy || is_close || is_the_work)
    };
    Some(Choice {
        is_certain: !rivals.iter().any(casts_doubt),
        has_entry_name: is_named(entry),
        files,
        rivals,
    })
}

/// Keeps the candidates with the lowest key.
fn keep_best<K: Ord>(candidates: &mut Vec<usize>, key: impl Fn(usize) -> K) {
    if let Some(best) = candidates.iter().map(|&index| key(index)).min() {
        candidates.retain(|&index| key(index) == best);
    }
}

/// `20260001_Assn 2.py` resembles `assn2.py`.
fn resembles_entry(name: &str, suite: &SuiteConfig) -> bool {
    let letters = |name: &str| -> String {
        let stem = names::stem(name).to_lowercase();
        stem.chars().filter(|c| c.is_alphanumeric()).collect()
    };
    let name = letters(name);
    suite
        .entry
        .iter()
        .any(|entry| name.contains(&letters(entry)))
}
