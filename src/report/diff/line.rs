//! A transcript as lines, and a line as the tokens that are compared.

use std::ops::Range;

use crate::evidence::{Passage, Transcript};

/// What counts as a difference. Each level is tried only when the one before finds none.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Level {
    /// Words, numbers and signs, in any spacing, borders and letter case.
    Content,
    /// Also which cell of a table they stand in.
    Cells,
    Exact,
}

#[derive(Clone, Debug, Default)]
pub struct Line {
    /// Without the line end.
    pub text: String,
    /// Where typed input starts. It always runs to the end of the line.
    pub typed_from: Option<usize>,
    /// False for a last line that has no line end.
    pub ended: bool,
}

pub struct Token {
    pub range: Range<usize>,
    pub key: String,
}

pub fn lines(transcript: &Transcript) -> Vec<Line> {
    let mut lines = Vec::new();
    let mut open = Line::default();
    let mut end = |open: &mut Line| {
        open.ended = true;
        lines.push(std::mem::take(open));
    };
    for passage in &transcript.0 {
        match passage {
            Passage::Shown(shown) => {
                for (index, part) in shown.split('\n').enumerate() {
                    if index > 0 {
                        end(&mut open);
                    }
                    open.text.push_str(part);
                }
            }
            Passage::Typed(typed) => {
                open.typed_from = Some(open.text.len());
                open.text.push_str(typed);
                end(&mut open);
            }
        }
    }
    if !open.text.is_empty() {
        lines.push(open);
    }
    lines
}

/// For each line, what must be equal for it to be unchanged. Mere layout has an empty key.
pub fn keys(lines: &[Line], level: Level) -> Vec<String> {
    let mut keys: Vec<String> = lines.iter().map(|line| line.key(level)).collect();
    if level != Level::Exact {
        // A prompt is the same whether or not it ends its line before the answer.
        for index in 1..lines.len() {
            if lines[index].typed_from == Some(0) && lines[index - 1].typed_from.is_none() {
                let answer = std::mem::take(&mut keys[index]);
                append(&mut keys[index - 1], &answer);
            }
        }
    }
    keys
}

/// Spaces part only numbers: `1 2` is not `12`.
fn append(key: &mut String, more: &str) {
    if key.ends_with(char::is_numeric) && more.starts_with(char::is_numeric) {
        key.push(' ');
    }
    key.push_str(more);
}

impl Line {
    fn key(&self, level: Level) -> String {
        if level == Level::Exact {
            return format!("{}{}", self.text, if self.ended { "\n" } else { "" });
        }
        let mut key = String::new();
        for token in self.tokens(level) {
            append(&mut key, &token.key);
        }
        key
    }

    pub fn tokens(&self, level: Level) -> Vec<Token> {
        let exact = level == Level::Exact;
        if !exact && self.is_ruling() {
            return Vec::new();
        }
        let mut tokens: Vec<Token> = Vec::new();
        let mut previous = Class::Space;
        for (at, c) in self.text.char_indices() {
            let class = Class::of(c);
            let continues = class == previous && Some(at) != self.typed_from;
            previous = class;
            let key = match (class, level) {
                (_, Level::Exact) => c.to_string(),
                (Class::Space, _) | (Class::Border, Level::Content) => continue,
                (Class::Border, _) if continues => continue,
                (Class::Border, _) => "|".to_owned(),
                _ => plain(c),
            };
            let end = at + c.len_utf8();
            match tokens.last_mut() {
                Some(last) if continues && matches!(class, Class::Letter | Class::Digit) => {
                    last.range.end = end;
                    last.key.push_str(&key);
                }
                _ => tokens.push(Token {
                    range: at..end,
                    key,
                }),
            }
        }
        tokens
    }

    /// `+---+---+` or `=======`.
    fn is_ruling(&self) -> bool {
        let draws = |c| matches!(Class::of(c), Class::Space | Class::Border) || "+-=_".contains(c);
        self.text.chars().all(draws) && self.text.trim().chars().count() > 2
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Class {
    Letter,
    Digit,
    Space,
    Border,
    Sign,
}

impl Class {
    fn of(c: char) -> Self {
        match c {
            '|' | '\u{2500}'..='\u{257f}' => Self::Border,
            _ if c.is_whitespace() => Self::Space,
            _ if c.is_numeric() => Self::Digit,
            _ if c.is_alphabetic() => Self::Letter,
            _ => Self::Sign,
        }
    }
}

fn plain(c: char) -> String {
    match c {
        '‘' | '’' => "'".to_owned(),
        '“' | '”' => "\"".to_owned(),
        '…' => "...".to_owned(),
        _ => c.to_lowercase().collect(),
    }
}
