//! What a program showed in one turn, with the places where a value may stand.

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::rc::Rc;

use crate::meaning::model::{Item, MOST_ITEMS, Model, items};
use crate::meaning::text::{
    Line, Phrases, Role, Shape, Token, Words, is_a_card, is_spaced_out, tokens_of, with_cards_split,
};

/// Of a longer turn, the first and the last lines are read.
const MOST_LINES: usize = 40_000;
/// More lines of one shape than this are the items of a list, and no messages.
const MOST_ALIKE: usize = 24;
const LINES_UNDER_A_HEADING: usize = 4;
const MOST_LINE_BYTES: usize = 256 << 10;

/// The program's own word for a value, and the solution's.
pub type Aliases = BTreeMap<String, String>;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Place {
    /// Only the lines under this heading, where one kind of line serves each player.
    pub under: Option<Shape>,
    pub shape: Shape,
    pub spot: Spot,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Spot {
    Item(Item),
    /// The last word or number of a slot, as a total after a hand of any size.
    Last(usize),
    /// The rest of such a slot.
    Lead(usize),
    Slot(usize),
    /// The list at the end of a slot that has more, as the dice in `Throw 2: 5 1 3`.
    List(usize),
    Line,
}

/// The nth symbol, or the nth other value, in lines of one shape.
pub type Column = (Shape, bool, usize);

/// A token, by its line and its place in that.
pub type At = (usize, usize);

#[derive(Default)]
pub struct Shown {
    pub lines: Vec<ShownLine>,
    pub places: BTreeMap<Place, Vec<At>>,
    spoken: Vec<usize>,
    alike: BTreeMap<Shape, usize>,
}

pub struct ShownLine {
    pub line: Rc<Line>,
    pub shape: Shape,
    /// Its number among the lines of the turn's text.
    pub number: usize,
}

impl Place {
    pub fn of(shape: Shape, spot: Spot) -> Self {
        Self {
            under: None,
            shape,
            spot,
        }
    }
}

impl Shown {
    pub fn token(&self, (line, token): At) -> &Token {
        &self.lines[line].line.tokens[token]
    }

    pub fn column(&self, (line, token): At) -> Column {
        let ShownLine { line, shape, .. } = &self.lines[line];
        let values = line.slots.iter().flat_map(|slot| &slot.values);
        // A star beside a name moves no number.
        let is_alike = |at: usize| line.tokens[at].is_symbol() == line.tokens[token].is_symbol();
        let before = values.filter(|at| **at < token && is_alike(**at)).count();
        (*shape, line.tokens[token].is_symbol(), before)
    }

    pub fn written(&self, (line, token): At) -> &str {
        let line = &self.lines[line].line;
        &line.text[line.tokens[token].span.clone()]
    }

    /// The lines that may be messages, with their places.
    pub fn spoken(&self) -> impl DoubleEndedIterator<Item = (usize, &ShownLine)> {
        self.spoken.iter().map(|&at| (at, &self.lines[at]))
    }

    pub fn all(&self) -> impl Iterator<Item = At> {
        let lines = self.lines.iter().enumerate();
        lines.flat_map(|(at, it)| (0..it.line.tokens.len()).map(move |token| (at, token)))
    }

    /// The tokens that may be values, in order.
    pub fn values(&self) -> impl Iterator<Item = At> {
        self.lines.iter().enumerate().flat_map(|(row, it)| {
            let places = BTreeSet::from_iter(it.line.slots.iter().flat_map(|slot| &slot.values));
            places.into_iter().map(move |&at| (row, at))
        })
    }

    /// Divides the places of each kind of line that comes under two headings.
    fn divide_by_headings(&mut self) {
        let heading = |row: usize| {
            let mut above = self.lines[row.saturating_sub(LINES_UNDER_A_HEADING)..row].iter();
            above
                .rfind(|it| it.line.slots.is_empty() && !it.line.words.is_empty())
                .map(|it| it.shape)
        };
        let mut divided = Vec::new();
        for (place, tokens) in self
            .places
            .iter()
            .filter(|it| matches!(it.0.spot, Spot::Item(_) | Spot::Slot(_)))
        {
            let mut parts = BTreeMap::<Option<Shape>, Vec<At>>::new();
            tokens
                .iter()
                .for_each(|at| parts.entry(heading(at.0)).or_default().push(*at));
            if parts.len() == 2 && !parts.contains_key(&None) {
                divided.extend(
                    parts
                        .into_iter()
                        .map(|(under, tokens)| (Place { under, ..*place }, tokens)),
                );
            }
        }
        self.places.extend(divided);
    }

    fn add(&mut self, shown: ShownLine) {
        let (line, shape, number) = (&shown.line, shown.shape, self.lines.len());
        let mut put = |spot, at| {
            self.places
                .entry(Place::of(shape, spot))
                .or_default()
                .push((number, at))
        };
        for slot in &line.slots {
            for (item, at) in items(line, slot) {
                if item.position < MOST_ITEMS {
                    put(Spot::Item(item), at);
                }
                put(Spot::Slot(slot.id), at);
            }
            let list = line.closing_list(slot);
            if slot.values.iter().find(|at| !line.tokens[**at].is_symbol()) != list.first() {
                list.into_iter().for_each(|at| put(Spot::List(slot.id), at));
            }
            let last = slot
                .values
                .iter()
                .rfind(|&&at| !line.tokens[at].is_symbol());
            if let Some(&at) = last.filter(|_| (2..=3 * MOST_ITEMS).contains(&slot.values.len())) {
                put(Spot::Last(slot.id), at);
                slot.values
                    .iter()
                    .take_while(|&&it| it < at)
                    .for_each(|&it| put(Spot::Lead(slot.id), it));
            }
        }
        if line.slots.len() > 1 {
            let mut all: Vec<_> = line.slots.iter().flat_map(|slot| &slot.values).collect();
            all.sort();
            all.into_iter().for_each(|&at| put(Spot::Line, at));
        }
        let alike = self.alike.entry(shape).or_default();
        *alike += 1;
        self.spoken.extend((*alike <= MOST_ALIKE).then_some(number));
        self.lines.push(shown);
    }
}

/// Reads one program's output into lines.
pub struct Eyes<'a> {
    phrases: &'a Phrases,
    /// The solution's values, which are values in the program's wording too.
    vocabulary: &'a Words,
    listed: &'a Words,
    /// Without luck, "AM" is no ace.
    may_have_cards: bool,
    pub aliases: Aliases,
    known: Rc<Known>,
}

/// A program's screens are read again in each round of learning and fitting.
#[derive(Default)]
struct Known {
    lines: RefCell<HashMap<String, Rc<Line>>>,
    screens: RefCell<HashMap<String, Rc<Shown>>>,
}

impl<'a> Eyes<'a> {
    pub fn new(phrases: &'a Phrases, model: &'a Model) -> Self {
        Self {
            phrases,
            vocabulary: &model.repertoire.signs,
            listed: &model.repertoire.listed,
            may_have_cards: model
                .cases
                .iter()
                .any(|it| it.run.trace.opening().is_some()),
            aliases: Aliases::new(),
            known: Rc::default(),
        }
    }

    pub fn with(&self, aliases: Aliases) -> Self {
        Self {
            known: if aliases == self.aliases {
                self.known.clone()
            } else {
                Rc::default()
            },
            aliases,
            ..*self
        }
    }

    pub fn screen(&self, text: &str) -> Rc<Shown> {
        if let Some(shown) = self.known.screens.borrow().get(text) {
            return shown.clone();
        }
        let shown = Rc::new(self.read(text, None));
        self.known
            .screens
            .borrow_mut()
            .insert(text.to_owned(), shown.clone());
        shown
    }

    /// `file` keeps a file's lines apart from the same lines on the screen.
    pub fn read(&self, text: &str, file: Option<&str>) -> Shown {
        let mut shown = Shown::default();
        let mut heading = Shape::default();
        let count = text.split('\n').count();
        let is_read = |(number, _): &(usize, &str)| {
            *number < MOST_LINES / 2 || count - number <= MOST_LINES / 2
        };
        for (number, text) in text.split('\n').enumerate().filter(is_read) {
            let line = self.line(&text[..text.floor_char_boundary(MOST_LINE_BYTES)]);
            if line.is_decoration {
                continue;
            }
            let is_made = |it: &Token| {
                it.is_word() && !self.vocabulary.contains(&it.text) && it.text.len() > 1
            };
            // A bare list of words is known by the line that announces it.
            let under = (line.words.is_empty() && line.values().any(is_made)).then_some(heading);
            if !line.words.is_empty() {
                heading = line.shape;
            }
            let shape = match (under, file) {
                (None, None) => line.shape,
                _ => Shape::of((line.shape, under, file)),
            };
            // Bare lines differ in shape with their values, so together they are a place too.
            if line.words.is_empty() {
                let place = Place::of(Shape::of((heading, file)), Spot::Line);
                let tokens = line.slots.iter().flat_map(|slot| &slot.values);
                let tokens = Vec::from_iter(tokens.map(|&at| (shown.lines.len(), at)));
                if !tokens.is_empty() {
                    shown.places.entry(place).or_default().extend(tokens);
                }
            }
            shown.add(ShownLine {
                line,
                shape,
                number,
            });
        }
        shown.divide_by_headings();
        shown
    }

    pub fn line(&self, text: &str) -> Rc<Line> {
        if let Some(line) = self.known.lines.borrow().get(text) {
            return line.clone();
        }
        let is_card = |word: &Token| {
            let is_known = |letter: &str| {
                self.vocabulary.contains(letter) || self.aliases.contains_key(letter)
            };
            let is_name = self.phrases.listed.contains(&word.text)
                && text[word.span.clone()].ends_with(char::is_lowercase);
            !is_name
                && !self.vocabulary.contains(&word.text)
                && (is_known(&word.text[..1]) && is_known(&word.text[1..])
                    || self.may_have_cards && is_a_card(text, word, &self.phrases.listed))
        };
        let mut tokens = with_cards_split(text, self.phrases.read(text).0, is_card);
        let renamed = tokens
            .iter()
            .filter(|it| self.aliases.contains_key(&it.text))
            .count();
        for token in &mut tokens {
            // The "Two" of "Two pair" is the solution's own word, and no rank.
            let is_the_solutions = renamed == 1 && self.listed.contains(&token.text);
            let meant = self
                .aliases
                .get(&token.text)
                .filter(|_| !is_the_solutions)
                .and_then(|it| tokens_of(it).pop());
            if let Some(meant) = meant {
                (token.text, token.kind, token.role) = (meant.text, meant.kind, Role::Value);
            }
        }
        let is_title = is_spaced_out(text);
        let is_value = |token: &Token| {
            // The "a" of a sentence is no grade and no guessed letter.
            let is_article =
                token.span.len() == 1 && text[token.span.clone()].starts_with(char::is_lowercase);
            token.number().is_some()
                || self.vocabulary.contains(&token.text) && !is_article && !is_title
        };
        let line = Rc::new(Line::new(text, tokens, is_value));
        self.known
            .lines
            .borrow_mut()
            .insert(text.to_owned(), line.clone());
        line
    }
}
