//! What a number on the screen stands for, going by the words around it.

use std::ops::Range;

use crate::referee::screen::pattern;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tag {
    Card,
    /// Points won in this round.
    Gain,
    /// Points so far.
    Total,
    /// Either of the two.
    Points,
    Wins,
    Place,
    /// No word says.
    Bare,
    /// The size of the deck, say, or one end of a range.
    Other,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Number {
    pub value: i32,
    pub tag: Tag,
}

/// The numbers in a stretch of text that holds no name, each with its place.
pub fn read(text: &str) -> Vec<(Range<usize>, Number)> {
    let found = pattern!(r"(?-u:(?:\B-)?[0-9]+|\b(?-i:[AJQK])\b)").find_iter(text);
    let spans = Vec::from_iter(found.map(|found| found.range()));
    let mut numbers: Vec<(Range<usize>, Number)> = Vec::new();
    for (index, span) in spans.iter().enumerate() {
        let start = index.checked_sub(1).map_or(0, |last| spans[last].end);
        let next = spans.get(index + 1);
        let before = &text[start..span.start];
        let after = &text[span.end..next.map_or(text.len(), |next| next.start)];
        let tag = tag(before, after, next.is_none());
        let word = &text[span.clone()];
        // A dash that joins is no minus sign.
        let is_joined = !before.ends_with([' ', ':', '+', '(', '=']);
        let digits = word.strip_prefix('-').filter(|_| is_joined).unwrap_or(word);
        let face = [("A", 1), ("J", 11), ("Q", 12), ("K", 13)]
            .into_iter()
            .find(|&(letter, _)| letter == word);
        let number = match (face, digits.parse::<i16>()) {
            (Some((_, value)), _) if tag == Tag::Card => Number { value, tag },
            (Some(_), _) => continue,
            (None, Ok(value)) => Number {
                value: value.into(),
                tag,
            },
            (None, Err(_)) => Number {
                value: 0,
                tag: Tag::Other,
            },
        };
        numbers.push((span.clone(), number));
    }
    numbers
}

/// What the words of a text speak of, in order.
pub fn topics(text: &str) -> Vec<Tag> {
    let words = pattern!(
        r"(?x) (카드|뽑|card|drew|draw|pick|pull)
        | ((?:승리|우승|이긴)\ ?(?:횟수|회수|수|순|라운드|기준|랭킹)|승수|다승|횟수|(?:승리|승|wins|won)\s*(?:[:=|│]|$)|victories|win\ ?(?:count|rank)|(?:by|of|round|most|total)\ wins|rounds\ won|wins\ rank)
        | ((?:총|누적|현재|최종)\ ?(?:획득\ ?)?(?:점수|득점|점)|총|누적|현재|합계|total|now)
        | ((?:획득|얻은|얻을|얻는|추가)\ ?(?:한\ ?)?(?:점수)?|득점|(?:points?\ )?(?:gain|earn|award|receive)|gets|got|scores\ $|scored)
        | 점수|스코어|포인트|score|points"
    );
    let tags = [Tag::Card, Tag::Wins, Tag::Total, Tag::Gain];
    let tag = |found: regex::Captures| {
        let group = (1..)
            .zip(tags)
            .find(|&(group, _)| found.get(group).is_some());
        group.map_or(Tag::Points, |(_, tag)| tag)
    };
    let mut topics = Vec::from_iter(words.captures_iter(text).map(tag));
    topics.dedup();
    topics
}

fn tag(before: &str, after: &str, is_last: bool) -> Tag {
    let topic = topics(before).pop();
    let is_signed = before.trim_end().ends_with('+');
    let is_gained = || {
        is_signed || pattern!(r"^\s*(?:점|포인트|points?|pts?)?[\s을를이씩만큼의()]*(?:점수를\s*)?(?:각각\s*)?(?:얻|획득|득점|추가|받|가져|올|gained|earned|awarded)([^:]*$|[^:]*[,.!(])").is_match(after)
    };
    if pattern!(r"^\s*(?:점(?:[^수]|$)|포인트|(?:points?|pts?|p\b)\s*(?:[^:=\s]|$))")
        .is_match(after)
    {
        return match topic {
            _ if is_gained() => Tag::Gain,
            Some(tag @ (Tag::Gain | Tag::Total)) => tag,
            _ => Tag::Points,
        };
    }
    if pattern!(r"^\s*(?:등|위|번째|(?:st|nd|rd|th)\b)").is_match(after) {
        Tag::Place
    } else if pattern!(
        r"^[\s\])>'\x22]*번?\s*(?:(?:카드)?[을를()/\s]*(?:뽑[았음기으]|드로우|뒤집)|[이가()/\s]*나왔|카드[를을가])"
    )
    .is_match(after)
        || is_last && pattern!(r"^\W*번?\s*(?:카드|card)\W*$").is_match(after)
    {
        Tag::Card
    } else if pattern!(r"^\s*(?:장|명|개|부터|까지|사이|~|(?:cards|players|rounds|left)\b)")
        .is_match(after)
        || pattern!(r"(?:남은|remaining|left|deck size)[^,()]*$|~\s*$").is_match(before)
            && !before.contains('뽑')
    {
        Tag::Other
    } else if topic != Some(Tag::Card)
        && pattern!(r"^\s*(?:번|회|승(?:[^리자수]|$)|(?:wins?|times?)\s*(?:[^:=\s]|$))")
            .is_match(after)
    {
        Tag::Wins
    } else if is_gained() {
        Tag::Gain
    } else {
        topic.unwrap_or(Tag::Bare)
    }
}
