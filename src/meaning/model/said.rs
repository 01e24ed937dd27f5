//! What the solution says in one turn: its messages, and the facts in them.

use std::collections::{BTreeSet, HashMap};
use std::sync::{Arc, Mutex, PoisonError};

use super::trace::{DrawKind, Piece, Site, TracedDraw};
use crate::evidence::RuleId;
use crate::meaning::text::{Line, Phrases, Shape, Token, is_a_card, with_cards_split};

#[derive(Clone, Debug, Default)]
pub struct Said {
    pub lines: Vec<SaidLine>,
    pub facts: Vec<Fact>,
}

#[derive(Clone, Debug)]
pub struct SaidLine {
    pub line: Arc<Line>,
    /// Which of the solution's messages it is.
    pub message: Shape,
    /// The rules whose comments stand on the lines that printed it.
    pub rules: BTreeSet<RuleId>,
    pub is_prompt: bool,
    /// It is a hand of kept dice and new ones, which a program may lay out in any order.
    pub has_kept_dice: bool,
    /// The last of its pieces, by its place among the turn's.
    pub piece: usize,
    /// The line that printed the last of its text.
    pub site: Site,
}

/// A part of a message that varies.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct FactId {
    pub message: Shape,
    pub part: Part,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Part {
    /// One number, word or symbol of a slot.
    Item(Item),
    /// A whole slot, such as a masked word or a list.
    Text { slot: usize },
    /// The cells of a board.
    Board,
    /// Rows of one symbol, such as a pyramid.
    Picture,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Item {
    pub slot: usize,
    /// Symbols are counted apart from words and numbers.
    pub is_symbol: bool,
    pub position: usize,
}

#[derive(Clone, Debug)]
pub struct Fact {
    pub id: FactId,
    /// From each line of the turn that is this message.
    pub values: Vec<Token>,
    /// The line of each, by its place among the turn's.
    pub lines: Vec<usize>,
    /// The same, as they were printed.
    pub written: String,
    /// For a board or a picture.
    pub rows: Vec<Vec<String>>,
    /// The board before it in the same turn, if any.
    pub rows_before: Vec<Vec<String>>,
    /// Its first line among those of the turn.
    pub line: usize,
    /// False where the player has just typed or seen it.
    pub is_new: bool,
}

impl SaidLine {
    /// The longest list of values on the line.
    pub fn hand(&self) -> Vec<&str> {
        let lists = self.line.slots.iter().map(|it| self.line.closing_list(it));
        let longest = lists.max_by_key(Vec::len).unwrap_or_default();
        longest
            .into_iter()
            .map(|at| &*self.line.tokens[at].text)
            .collect()
    }
}

impl Item {
    /// The position of a total that follows a list of any length.
    pub const TOTAL: usize = usize::MAX;
}

impl Part {
    pub fn is_figure(self) -> bool {
        matches!(self, Self::Board | Self::Picture)
    }
}

impl Fact {
    /// Equal for equal values.
    pub fn key(&self) -> String {
        let values = self.values.iter().map(|value| value.text.as_str());
        values
            .chain(self.rows.iter().flatten().map(String::as_str))
            .collect::<Vec<_>>()
            .join(" ")
    }

    /// Its values in the last of its lines.
    pub fn last_line(&self) -> &[Token] {
        let earlier = self
            .lines
            .partition_point(|it| Some(it) < self.lines.last());
        &self.values[earlier.min(self.values.len())..]
    }

    pub fn line_count(&self) -> usize {
        self.lines.chunk_by(usize::eq).count()
    }
}

impl Said {
    pub fn has(&self, message: Shape) -> bool {
        self.lines.iter().any(|line| line.message == message)
    }

    pub fn messages(&self) -> BTreeSet<Shape> {
        self.lines.iter().map(|line| line.message).collect()
    }

    /// Whether the two mean the same.
    pub fn agrees_with(&self, other: &Self) -> bool {
        let facts = |said: &Self| Vec::from_iter(said.facts.iter().map(|it| (it.id, it.key())));
        self.messages() == other.messages() && facts(self) == facts(other)
    }
}

type KnownLine = (Arc<Line>, BTreeSet<RuleId>);

/// The solution's phrases. Replays print the same lines over and over, so those are kept.
pub struct Wording {
    pub phrases: Phrases,
    known: Mutex<HashMap<String, KnownLine>>,
}

impl Wording {
    const MOST_KNOWN: usize = 20_000;
    const LONGEST_KNOWN: usize = 200;

    pub fn new(phrases: Phrases) -> Self {
        Self {
            phrases,
            known: Mutex::default(),
        }
    }

    fn line(&self, text: String) -> KnownLine {
        let known = || self.known.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(line) = known().get(&text) {
            return line.clone();
        }
        let (tokens, rules) = self.phrases.read(&text);
        let tokens = with_cards_split(&text, tokens, |it| {
            is_a_card(&text, it, &self.phrases.listed)
        });
        let line = (Arc::new(Line::new(&text, tokens, |_| false)), rules);
        let mut known = known();
        if known.len() < Self::MOST_KNOWN && text.len() <= Self::LONGEST_KNOWN {
            known.insert(text, line.clone());
        }
        line
    }
}

/// The lines of some output, but for decoration. `asks` says whether it ends in a prompt.
pub fn lines_of(pieces: &[Piece], wording: &Wording, asks: bool) -> Vec<SaidLine> {
    let mut lines = Vec::new();
    let (mut text, mut rules, mut last) = (
        String::new(),
        BTreeSet::new(),
        <(usize, Site, Site)>::default(),
    );
    let is_whole_text = pieces.iter().filter(|it| !it.text.is_empty()).count() == 1;
    let mut end_line = |text: &mut String,
                        rules: &mut BTreeSet<RuleId>,
                        (piece, site, last_filled): (usize, Site, Site)| {
        let (line, of_phrases) = wording.line(std::mem::take(text));
        let mut rules = std::mem::take(rules);
        rules.extend(of_phrases);
        // A line without words is known by the line that printed it, and in a
        // text that is written at once by whether it is a name.
        let is_bare = line.words.is_empty() && !line.has_bars() && site != Site::default();
        let has_name = is_whole_text && line.tokens.len() == 1 && line.tokens[0].is_word();
        if !line.is_decoration {
            lines.push(SaidLine {
                message: if is_bare {
                    Shape::of((site, has_name))
                } else {
                    line.shape
                },
                line,
                rules,
                is_prompt: false,
                has_kept_dice: false,
                piece,
                site: last_filled,
            });
        }
    };
    for (nth, piece) in pieces.iter().enumerate().filter(|it| !it.1.is_pause) {
        for part in piece.text.split_inclusive('\n') {
            text.push_str(part.trim_end_matches('\n'));
            last = (
                nth,
                piece.site,
                if part.trim().is_empty() {
                    last.2
                } else {
                    piece.site
                },
            );
            if !part.trim().is_empty() {
                rules.extend(piece.rules.iter().cloned());
            }
            if part.ends_with('\n') {
                end_line(&mut text, &mut rules, last);
            }
        }
    }
    end_line(&mut text, &mut rules, last);
    if let Some(last) = lines.last_mut() {
        last.is_prompt = asks;
    }
    lines
}

/// Finds the lines that show more dice than have just been thrown.
pub fn mark_kept_dice(lines: &mut [SaidLine], draws: &[TracedDraw]) {
    const FEWEST_DICE: usize = 3;
    let mut start = 0;
    for said in lines {
        let pieces = std::mem::replace(&mut start, said.piece + 1)..=said.piece;
        let thrown = Vec::from_iter(
            draws
                .iter()
                .filter(|it| it.kind == DrawKind::Number && pieces.contains(&it.after)),
        );
        let Some(faces) = thrown.first().and_then(|it| it.range()) else {
            continue;
        };
        let hand = said.hand();
        let is_a_face = |it: &&str| it.parse().is_ok_and(|it| faces.contains(&it));
        said.has_kept_dice = hand.len() >= FEWEST_DICE
            && hand.len() > thrown.len()
            && hand.iter().all(is_a_face)
            && thrown.iter().all(|it| hand.contains(&&*it.label));
    }
}
