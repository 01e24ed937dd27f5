//! Finding a source's strings again in what the program prints.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::LazyLock;

use regex::Regex;
use unicode_normalization::UnicodeNormalization;

use super::token::{Role, Token, split, tokens_of};
use super::{Literal, Words, is_a_card};
use crate::evidence::RuleId;

/// Where a string is cut into phrases: at a placeholder, a colour code or a wide gap.
static GAP: LazyLock<Regex> = LazyLock::new(|| {
    let gaps =
        r"\$?\{[^{}]*\}|%(?:\(\w+\))?[-+#0-9.,*]*[lh]*[a-zA-Z%]|\x1b\[[0-9;]*[A-Za-z]|\s\s+|[\n\t]";
    Regex::new(gaps).expect("the pattern is fixed")
});
/// A listed string of this many words is a sentence, and no value.
const SENTENCE_WORDS: usize = 3;
/// Among this many computed words, a one-word string of the source is there by chance.
const LIST_WORDS: usize = 3;

/// Up to this many may be a few cards, with words between them.
const LINKED_WORDS: usize = 6;

struct Phrase {
    letters: Vec<char>,
    is_one_word: bool,
    /// It stands between values, as "of" does.
    is_a_link: bool,
    rules: Vec<RuleId>,
}

/// A program's wording. Without any phrase, as for a command, every word is taken for wording.
#[derive(Default)]
pub struct Phrases {
    /// By first letter, the longest first.
    by_start: BTreeMap<char, Vec<Phrase>>,
    /// The words of the strings that are values.
    pub listed: Words,
    /// The words that are a whole string, and so may be names of values.
    pub lone: Words,
    /// The strings that are one word or number, in the source's order.
    pub sequence: Vec<String>,
}

/// The stretches of a string that are printed as they stand.
pub fn parts_of(literal: &str) -> Vec<String> {
    let parts = GAP.split(literal).map(str::trim);
    parts
        .filter(|part| !part.is_empty())
        .map(|part| part.nfc().collect())
        .collect()
}

/// A title such as `B I N G O`, and not a row of letters in their order.
pub fn is_spaced_out(text: &str) -> bool {
    const FEWEST_LETTERS: usize = 4;
    let words = Vec::from_iter(
        text.split_whitespace()
            .filter(|it| it.contains(char::is_alphanumeric)),
    );
    let is_a_capital = |word: &&str| word.len() == 1 && word.starts_with(char::is_uppercase);
    words.iter().all(is_a_capital)
        && BTreeSet::from_iter(&words).len() >= FEWEST_LETTERS
        && !words.is_sorted()
}

fn folded(c: char) -> char {
    c.to_lowercase().next().unwrap_or(c)
}

/// Scripts that put no space between a value and the word after it.
fn is_unspaced(c: char) -> bool {
    c >= '\u{0e00}'
}

impl Phrases {
    pub fn new<'a>(literals: impl IntoIterator<Item = &'a Literal>) -> Self {
        let mut phrases = Self::default();
        let literals = Vec::from_iter(literals);
        let values = BTreeSet::from_iter(literals.iter().filter(|it| it.listed).map(|it| &it.text));
        for literal in literals {
            if let [only] = &tokens_of(&literal.text)[..] {
                phrases.sequence.push(only.text.clone());
            }
            for part in parts_of(&literal.text) {
                // A value is spelt out again wherever it is tested for.
                phrases.add(&part, literal, values.contains(&literal.text));
            }
        }
        for phrases in phrases.by_start.values_mut() {
            phrases.sort_by_key(|phrase| std::cmp::Reverse(phrase.letters.len()));
        }
        phrases
    }

    fn add(&mut self, part: &str, literal: &Literal, is_listed: bool) {
        let words = tokens_of(part).into_iter().filter(Token::is_word);
        let words: Vec<_> = words.map(|word| word.text).collect();
        let is_long =
            |word: &String| word.chars().nth(1).is_some() || word.starts_with(is_unspaced);
        let is_value = is_listed && words.len() < SENTENCE_WORDS;

        // A lone `s` is kept as well, since it ends a plural.
        let is_a_plural = part.starts_with('s') && words == ["s"];
        if is_value || !words.iter().any(is_long) && !is_a_plural && !is_spaced_out(part) {
            return self.listed.extend(words);
        }
        self.lone.extend(
            words
                .iter()
                .filter(|it| literal.text.to_lowercase() == **it)
                .cloned(),
        );
        let letters: Vec<_> = part.chars().map(folded).collect();
        let alike = self.by_start.entry(letters[0]).or_default();
        match alike.iter_mut().find(|phrase| phrase.letters == letters) {
            // A string that stands on several lines belongs to the rules of all or of none.
            Some(known) => {
                known.rules.retain(|rule| literal.rules.contains(rule));
                known.is_a_link |= literal.text.contains(&format!(" {part} "));
            }
            None => alike.push(Phrase {
                letters,
                is_one_word: words.len() == 1,
                is_a_link: literal.text.contains(&format!(" {part} ")),
                rules: literal.rules.clone(),
            }),
        }
    }

    /// A line's tokens, and the rules of the phrases in it.
    pub fn read(&self, line: &str) -> (Vec<Token>, BTreeSet<RuleId>) {
        if self.by_start.is_empty() {
            let mut tokens = tokens_of(line);
            let words = tokens.iter_mut().filter(|token| token.is_word());
            words.for_each(|word| word.role = Role::Wording);
            return (tokens, BTreeSet::new());
        }
        let (offsets, letters): (Vec<_>, Vec<_>) =
            line.char_indices().map(|(at, c)| (at, folded(c))).unzip();
        let mut found = self.find_all(&letters);
        let read = |found: &[(usize, &Phrase)]| {
            let mut covered = vec![false; line.len()];
            for (at, phrase) in found {
                let end = offsets.get(at + phrase.letters.len());
                covered[offsets[*at]..*end.unwrap_or(&line.len())].fill(true);
            }
            split(line, &|offset| covered[offset])
        };
        let mut tokens = read(&found);
        let computed = tokens
            .iter()
            .filter(|it| it.is_word() && it.role == Role::Value);
        let computed = computed
            .filter(|it| {
                it.text.len() > 1
                    && !self.listed.contains(&it.text)
                    && !(it.text.len() == 2 && is_a_card(line, it, &self.listed))
            })
            .count();
        if computed >= LIST_WORDS {
            let is_bare = |phrase: &Phrase| {
                phrase.is_one_word
                    && (!phrase.is_a_link || computed > LINKED_WORDS)
                    && phrase.letters.iter().all(|c| c.is_alphabetic())
            };
            found.retain(|(_, phrase)| !is_bare(phrase));
            tokens = read(&found);
        }
        let rules = found.iter().flat_map(|(_, phrase)| &phrase.rules);
        (tokens, rules.cloned().collect())
    }

    fn find_all(&self, letters: &[char]) -> Vec<(usize, &Phrase)> {
        let is_within_word = |at: usize| {
            let pair = at
                .checked_sub(1)
                .and_then(|before| letters.get(before..=at));
            pair.is_some_and(|pair| pair.iter().all(|c| c.is_alphabetic() && !is_unspaced(*c)))
        };
        let starting = |at: usize| {
            let alike = letters.get(at).and_then(|first| self.by_start.get(first));
            let alike = alike.into_iter().flatten();
            alike.filter(move |phrase| letters[at..].starts_with(&phrase.letters))
        };
        // A word may be put together from two strings, as "guess" and "es".
        let is_whole = |end: usize| {
            !is_within_word(end)
                || starting(end).any(|next| !is_within_word(end + next.letters.len()))
        };
        let (mut found, mut at, mut covered_to) = (Vec::new(), 0, 0);
        while at < letters.len() {
            let is_ending = is_within_word(at);
            let fits = |phrase: &&Phrase| {
                (is_ending || phrase.letters != ['s']) && is_whole(at + phrase.letters.len())
            };
            match starting(at)
                .find(fits)
                .filter(|_| !is_ending || at == covered_to)
            {
                Some(phrase) => {
                    found.push((at, phrase));
                    at += phrase.letters.len();
                    covered_to = at;
                }
                None => at += 1,
            }
        }
        found
    }
}
