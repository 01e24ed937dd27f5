//! Which expected line goes beside which actual one.

use std::collections::HashSet;
use std::hash::Hash;
use std::time::{Duration, Instant};

use similar::{Algorithm, DiffOp, DiffTag, capture_diff_slices_deadline};

/// Past this, `similar` settles for a coarser diff. Only a flood of output gets there.
const PATIENCE: Duration = Duration::from_millis(500);
/// How many lines ahead to look for a changed line's likeliest partner.
const REACH: usize = 40;

/// Indices of an expected and an actual line.
pub type Pair = (Option<usize>, Option<usize>);

pub fn operations<T: Eq + Hash>(old: &[T], new: &[T]) -> Vec<DiffOp> {
    capture_diff_slices_deadline(Algorithm::Myers, old, new, Some(Instant::now() + PATIENCE))
}

/// Every line of both sides, in order. Lines with an empty key only fill the gaps.
pub fn align(expected: &[String], actual: &[String]) -> Vec<Pair> {
    let mut pairs = Vec::new();
    let mut next = (0, 0);
    let end = (Some(expected.len()), Some(actual.len()));
    for (left, right) in align_content(expected, actual).into_iter().chain([end]) {
        let mut lefts = next.0..left.unwrap_or(next.0);
        let mut rights = next.1..right.unwrap_or(next.1);
        while !(lefts.is_empty() && rights.is_empty()) {
            pairs.push((lefts.next(), rights.next()));
        }
        pairs.push((left, right));
        next = (
            left.map_or(next.0, |at| at + 1),
            right.map_or(next.1, |at| at + 1),
        );
    }
    pairs.pop();
    pairs
}

fn align_content(expected: &[String], actual: &[String]) -> Vec<Pair> {
    fn content(keys: &[String]) -> (Vec<usize>, Vec<&str>) {
        let keys = keys.iter().map(String::as_str).enumerate();
        keys.filter(|(_, key)| !key.is_empty()).unzip()
    }
    let ((old_at, old), (new_at, new)) = (content(expected), content(actual));
    let mut pairs = Vec::new();
    for operation in operations(&old, &new) {
        let (tag, olds, news) = operation.as_tag_tuple();
        let block = if tag == DiffTag::Equal {
            (0..olds.len()).map(|at| (Some(at), Some(at))).collect()
        } else {
            pair_up(&old[olds.clone()], &new[news.clone()])
        };
        pairs.extend(block.into_iter().map(|(left, right)| {
            (
                left.map(|at| old_at[olds.start + at]),
                right.map(|at| new_at[news.start + at]),
            )
        }));
    }
    pairs
}

/// Gives each line of the shorter side the most alike line of the longer, keeping the order.
fn pair_up(old: &[&str], new: &[&str]) -> Vec<Pair> {
    if old.len() > new.len() {
        let swapped = pair_up(new, old).into_iter();
        return swapped.map(|(right, left)| (left, right)).collect();
    }
    let mut pairs = Vec::new();
    let mut next = 0;
    for (at, line) in old.iter().enumerate() {
        let last = (new.len() - (old.len() - at)).min(next + REACH);
        let candidates = (next..=last).rev();
        let best = if last == next || old.len() > REACH {
            next
        } else {
            let likeliest = candidates.max_by_key(|&other| likeness(line, new[other]));
            likeliest.unwrap_or(next)
        };
        pairs.extend((next..best).map(|other| (None, Some(other))));
        pairs.push((Some(at), Some(best)));
        next = best + 1;
    }
    pairs.extend((next..new.len()).map(|other| (None, Some(other))));
    pairs
}

/// The share of neighbouring character pairs that two lines have in common, in percent.
fn likeness(one: &str, other: &str) -> usize {
    let bigrams = |text: &str| -> HashSet<(char, char)> {
        text.chars().zip(text.chars().skip(1)).take(200).collect()
    };
    let (one, other) = (bigrams(one), bigrams(other));
    200 * one.intersection(&other).count() / (one.len() + other.len()).max(1)
}
