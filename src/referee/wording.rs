//! Telling another wording from mere layout. Only letters count: rules check the numbers.

use std::collections::BTreeMap;

use foldhash::HashSet;

/// The runs of words in `text`, cut at digits and punctuation.
fn runs_of_words(text: &str) -> impl Iterator<Item = &str> {
    let in_phrase = |c: char| c.is_alphabetic() || " \t'’‘`".contains(c);
    text.split(move |c| !in_phrase(c))
        .map(str::trim)
        .filter(|run| !run.is_empty())
}

/// The phrases of the reference's text. A lone `C` or `FH` is a value, not a phrase.
pub fn phrases(text: &str) -> Vec<&str> {
    runs_of_words(text)
        .filter(|run| run.len() > 3 || run.len() == 3 && run.is_ascii())
        .collect()
}

/// The same for two phrases that differ only in layout.
pub fn key(phrase: &str) -> String {
    phrase
        .chars()
        .filter(|c| c.is_alphabetic())
        .flat_map(char::to_lowercase)
        .collect()
}

/// A wide gap may stand where the handout has a border, or may be mere spacing: both count.
pub fn keys_on_screen(text: &str) -> HashSet<String> {
    let parts = |run| {
        str::split(run, "  ")
            .flat_map(|part| part.split('\t'))
            .chain([run])
    };
    runs_of_words(text)
        .flat_map(parts)
        .filter(|part| !part.is_empty())
        .map(key)
        .collect()
}

/// Puts the handout's phrase in place of each further wording that the suite accepts for it.
pub fn settle(text: String, wordings: &BTreeMap<String, Vec<String>>) -> String {
    if wordings.is_empty() {
        return text;
    }
    // A phrase stands for itself, so that a wording which is a part of it leaves it whole.
    let mut pairs: Vec<_> = wordings
        .iter()
        .flat_map(|(phrase, others)| {
            others
                .iter()
                .chain([phrase])
                .map(move |other| (other, phrase))
        })
        .filter(|(other, _)| !other.is_empty())
        .collect();
    pairs.sort_by_key(|(other, _)| std::cmp::Reverse(other.len()));
    let (mut settled, mut rest) = (String::new(), text.as_str());
    while let Some(next) = rest.chars().next() {
        let starts_with = |other: &str| {
            rest.get(..other.len())
                .is_some_and(|start| start.eq_ignore_ascii_case(other))
        };
        let (length, replacement) = match pairs.iter().find(|(other, _)| starts_with(other)) {
            Some((other, phrase)) => (other.len(), phrase.as_str()),
            None => (next.len_utf8(), &rest[..next.len_utf8()]),
        };
        settled.push_str(replacement);
        rest = &rest[length..];
    }
    settled
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn layout_is_not_wording() {
        let shown =
            keys_on_screen("[PLAYER’S  turn (1/12)]\n  Player      Computer\nuser's dice: [1]");
        let missing = |text| {
            Vec::from_iter(
                phrases(text)
                    .into_iter()
                    .filter(|p| !shown.contains(&key(p))),
            )
        };
        assert_eq!(
            missing("[Player's Turn (1/12)]\n│ Player │ Computer │\nRoll: FH"),
            ["Roll"]
        );
    }

    #[test]
    fn an_accepted_wording_becomes_the_handouts() {
        let wordings =
            BTreeMap::from([("You lose!".into(), vec!["lose".into(), "Too bad".into()])]);
        assert_eq!(
            settle("too bad, 김. You lose!".into(), &wordings),
            "You lose!, 김. You lose!"
        );
    }
}
