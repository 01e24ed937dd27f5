//! What a program showed between two answers, and what it is asking for.

use std::collections::BTreeMap;
use std::time::Duration;

use foldhash::HashSet;
use unicode_normalization::UnicodeNormalization;

use super::{Prompt, Referee, wording};
use crate::run::{Ending, Output, Turn};

/// A flood is judged by its start. The longest screen of any game is a few KiB.
const MOST_BYTES_READ: usize = 128 * 1024;

/// `pattern!(r"...")`: a regular expression that ignores letter case, compiled once.
macro_rules! pattern {
    ($pattern:expr) => {{
        static PATTERN: std::sync::LazyLock<regex::Regex> = std::sync::LazyLock::new(|| {
            let mut builder = regex::RegexBuilder::new($pattern);
            builder
                .case_insensitive(true)
                .build()
                .expect("a valid pattern")
        });
        &*PATTERN
    }};
}
pub(super) use pattern;

/// A turn's output, with Hangul composed and the suite's further wordings put in the handout's.
pub struct Page {
    pub text: String,
    /// Sleeps and screen clears, each with its offset in `text`.
    pub effects: Vec<(usize, Output)>,
}

impl Page {
    pub fn new(output: &[Output], wordings: &BTreeMap<String, Vec<String>>) -> Self {
        let mut page = Self {
            text: String::new(),
            effects: Vec::new(),
        };
        for pieces in output.chunk_by(|a, b| matches!((a, b), (Output::Text(_), Output::Text(_)))) {
            let room = MOST_BYTES_READ.saturating_sub(page.text.len());
            match &pieces[0] {
                Output::Text(_) => {
                    let text = text_of(pieces);
                    let text = &text[..text.floor_char_boundary(room)];
                    let composed = if unicode_normalization::is_nfc(text) {
                        text.to_owned()
                    } else {
                        text.nfc().collect()
                    };
                    page.text += &wording::settle(composed, wordings);
                }
                effect => page.effects.push((page.text.len(), effect.clone())),
            }
        }
        page
    }

    /// The line that asks: the last one with a letter in it. The flag says that it surely
    /// is a prompt, and not a message before a bare `input()`: it asks, or the cursor is still on it.
    pub fn prompt_line(&self) -> (&str, bool) {
        let mut lines = self.text.rsplit('\n').enumerate();
        let found = lines.find(|(_, line)| line.chars().any(char::is_alphabetic));
        found.map_or(("", false), |(back, line)| {
            (
                line.trim(),
                back == 0 || line.trim_end().ends_with([':', '?']),
            )
        })
    }
}

pub fn text_of(output: &[Output]) -> String {
    let texts = output.iter().filter_map(|piece| match piece {
        Output::Text(text) => Some(text.as_str()),
        _ => None,
    });
    texts.collect()
}

/// What a prompt's words say that it is for.
#[derive(Clone, Debug, PartialEq)]
pub enum Asked<P> {
    /// One of these prompts of the game.
    Known(Vec<P>),
    Pause,
    /// A question of the program's own, and the answer that lets the game go on.
    Question(String),
    Unknown,
}

impl<P> Asked<P> {
    /// A question that offers yes and no.
    pub fn yes_or_no(line: &str) -> Option<Self> {
        let lettered = pattern!(
            r"(?:^|[^a-z])(y|yes|예|네)['\x22]?\s*(?:/|,|\||or)\s*['\x22]?(?:n|no|아니오|아니요)(?:[^a-z]|$)"
        );
        let numbered = pattern!(r"([0-9])\s*[.:=)]\s*(?:yes|예)");
        let found = numbered
            .captures(line)
            .or_else(|| lettered.captures(line))?;
        Some(Self::Question(found[1].to_owned()))
    }

    pub fn sounds_like_pause(line: &str) -> bool {
        pattern!(r"press|hit |any key|enter\W* (to|key|for)|continue|엔터|아무 ?키|계속|enter.{0,3}[를키]").is_match(line)
    }
}

/// What a game's screen reader makes of a page.
pub struct Readout<R: Referee> {
    pub sights: Vec<Seen<R::Sight>>,
    pub asked: Asked<Prompt<R>>,
    /// How many lines seem to hold facts, yet could not be read.
    pub unread: usize,
}

#[derive(Debug)]
pub struct Seen<S> {
    pub sight: S,
    /// The lines that it was read from.
    pub text: String,
}

pub struct Screen<R: Referee> {
    pub page: Page,
    pub sights: Vec<Seen<R::Sight>>,
    /// `Unknown` once the program has ended.
    pub asked: Asked<Prompt<R>>,
    pub unread: usize,
    pub ending: Option<Ending>,
    /// Real time since the answer, which shows a wait that no shim saw. Load only lengthens it.
    pub took: Duration,
    phrases: HashSet<String>,
}

impl<R: Referee> Screen<R> {
    pub fn read(turn: &Turn, took: Duration, wordings: &BTreeMap<String, Vec<String>>) -> Self {
        let page = Page::new(&turn.output, wordings);
        let Readout {
            sights,
            asked,
            unread,
        } = R::read(&page);
        Self {
            phrases: wording::keys_on_screen(&page.text),
            asked: if turn.ending.is_some() {
                Asked::Unknown
            } else {
                asked
            },
            ending: turn.ending.clone(),
            took,
            page,
            sights,
            unread,
        }
    }

    pub fn asks(&self, prompt: Prompt<R>) -> bool {
        matches!(&self.asked, Asked::Known(prompts) if prompts.contains(&prompt))
    }

    pub fn has_phrase(&self, phrase: &str) -> bool {
        self.phrases.contains(&wording::key(phrase))
    }
}
