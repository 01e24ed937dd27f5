//! Holding a turn against a screen line by line, to find the first place where the two part.
//!
//! The rest of `reading` asks whether a whole turn is right. That is no guide in a turn with twenty
//! rolls, where all that follows one wrong roll is wrong too.

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};

use super::Sighting;
use super::screen::{At, Shown};
use super::{Pair, Reader};
use crate::meaning::model::{Fact, FactId, Part, Repertoire};
use crate::meaning::text::{Role, Shape, Token, in_order, likeness};

/// A line this alike to the solution's stands for it, before anything has been learnt.
pub const LIKELY_WORDS: f64 = 0.6;
/// What one value that is missing weighs. One that is out of order weighs 2, and a line that is 1.
pub const PER_VALUE: usize = 3;
/// Lines that are weighed for one of the solution's.
const MOST_ROWS: usize = 200;
/// Of the lines that stand for a message, the next few are weighed.
const VOUCHED_ROWS: usize = 4;

/// After this many faulty lines, the rest of a turn is not looked at.
const MOST_GAPS: usize = 10;

/// One of the solution's lines that have facts.
pub struct Step {
    /// Its place among the turn's lines.
    pub line: usize,
    pub faults: usize,
    /// Grows with each value that is found, and more where it stands just as in the solution.
    pub credit: usize,
    pub found: Vec<String>,
    /// Where those are.
    pub places: Vec<(FactId, At)>,
    /// The values that are not there, or not in their places.
    pub missing: Vec<String>,
    /// The screen's line at which its values are, or should be.
    pub row: usize,
    /// Its message, if it has a fact that the program nearly always gets wrong.
    habitual: Option<Shape>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Purpose {
    /// Only what luck can put right counts. Lines before this one that repeat what is known may be left out.
    Fitting {
        fresh_from: usize,
    },
    Examining,
}

#[derive(Default)]
pub struct Lineup {
    pub steps: Vec<Step>,
    /// The tokens that are accounted for, each with its step.
    pub taken: BTreeMap<At, usize>,
    /// Lines of the screen that are of a kind which the steps use, and that none has used.
    pub spare_rows: Vec<usize>,
}

/// How well a line of the screen has the values of one of the solution's.
struct Match {
    row: usize,
    /// For each wanted value.
    at: Vec<Option<At>>,
    is_placed: Vec<bool>,
    faults: usize,
    credit: usize,
}

impl Match {
    fn is_settled(&self, nth: usize) -> bool {
        self.is_placed[nth] || self.faults <= 1 && self.at[nth].is_some()
    }
}

struct Liner<'a> {
    reader: &'a Reader<'a>,
    repertoire: &'a Repertoire,
    pair: &'a Pair<'a>,
    purpose: Purpose,
    lineup: Lineup,
    /// The messages that each line of the screen has been used for.
    used: BTreeMap<usize, BTreeSet<Shape>>,
    /// The kind of line in which a message was found whole.
    bound: BTreeMap<Shape, Shape>,
    /// The kinds of line that were known to stand for a message.
    vouched: BTreeSet<Shape>,
    verdicts: RefCell<BTreeMap<FactId, bool>>,
    next_row: usize,
}

fn is_same(model: &Token, shown: &Token) -> bool {
    let is_near = || {
        let (a, b) = (model.number()?, shown.number()?);
        let decimals = a.decimals.min(b.decimals).min(9) as i32;
        Some(decimals > 0 && (a.value - b.value).abs() <= 0.51 * 0.1_f64.powi(decimals))
    };
    model.text == shown.text || is_near() == Some(true)
}

impl Reader<'_> {
    pub fn lineup(&self, repertoire: &Repertoire, pair: &Pair, purpose: Purpose) -> Lineup {
        let mut liner = Liner {
            reader: self,
            repertoire,
            pair,
            purpose,
            lineup: Lineup::default(),
            used: BTreeMap::new(),
            bound: BTreeMap::new(),
            vouched: BTreeSet::new(),
            verdicts: RefCell::default(),
            next_row: 0,
        };
        let mut lines = BTreeMap::<usize, Vec<(&Fact, Option<&Token>)>>::new();
        let is_read = |fact: &&Fact| {
            self.facts.is_ever_shown(fact.id)
                && (purpose == Purpose::Examining || !self.facts.is_seldom_right(fact.id))
        };
        // A value with no place of its own, such as a row's number, may have been found by chance.
        let has_a_home = |fact: &Fact| self.facts.home_of(fact.id).is_some();
        let is_adrift = |fact: &Fact| {
            let has_a_sibling = || {
                pair.said
                    .facts
                    .iter()
                    .any(|it| it.id.message == fact.id.message && has_a_home(it))
            };
            let is_owed = pair.is_owed(fact.line);
            fact.line_count() > 1
                && !has_a_home(fact)
                && (purpose == Purpose::Examining && !is_owed || has_a_sibling())
        };
        for fact in pair
            .said
            .facts
            .iter()
            .filter(is_read)
            .filter(|it| !is_adrift(it))
        {
            if !liner.is_plain(fact) {
                let last = fact.lines.last().unwrap_or(&fact.line);
                lines.entry(*last).or_default().push((fact, None));
                continue;
            }
            for (value, line) in fact
                .values
                .iter()
                .zip(&fact.lines)
                .filter(|it| self.facts.is_printed(it.0))
            {
                lines.entry(*line).or_default().push((fact, Some(value)));
            }
        }
        for (line, mut values) in lines {
            if liner
                .lineup
                .steps
                .iter()
                .filter(|it| it.faults > 0 && it.habitual.is_none())
                .count()
                > MOST_GAPS
            {
                break;
            }
            values.sort_by_key(|it| it.1.map(|value| value.span.start));
            // A program may give a line's facts lines of their own, as a hand and its total.
            let home = |it: &(&Fact, _)| self.facts.home_of(it.0.id);
            let is_with =
                |a: &(&Fact, _), b: &(&Fact, _)| home(a).zip(home(b)).is_none_or(|(a, b)| a == b);
            values
                .chunk_by(is_with)
                .for_each(|values| liner.step(line, values));
        }
        liner.finish()
    }
}

impl Liner<'_> {
    /// A masked word or a board is not compared value by value.
    fn is_plain(&self, fact: &Fact) -> bool {
        match fact.id.part {
            _ if self.reader.facts.is_rearranged(fact.id) => false,
            Part::Item(_) => true,
            Part::Text { .. } => self.repertoire.traits(fact.id).has_digits,
            Part::Board | Part::Picture => false,
        }
    }

    fn step(&mut self, line: usize, values: &[(&Fact, Option<&Token>)]) {
        let message = self.pair.said.lines[line].message;
        let may_repeat =
            matches!(self.purpose, Purpose::Fitting { fresh_from } if line < fresh_from);
        let wholes = values.iter().filter(|it| it.1.is_none());
        let distance = |it: &(&Fact, _)| PER_VALUE * self.reader.facts.distance(it.0, self.pair);
        let mut step = Step {
            line,
            faults: wholes.map(distance).sum(),
            credit: 0,
            found: Vec::new(),
            places: Vec::new(),
            missing: Vec::new(),
            row: self.next_row,
            habitual: values
                .iter()
                .any(|it| self.reader.facts.is_seldom_right(it.0.id))
                .then_some(message),
        };
        let wanted = Vec::from_iter(values.iter().filter_map(|it| it.1));
        if !wanted.is_empty() {
            let vouched = self.vouched(line, values, &wanted);
            let is_optional =
                may_repeat && vouched.is_empty() && values.iter().all(|it| !it.0.is_new);
            if !self.bound.contains_key(&message) {
                self.vouched.extend(
                    vouched
                        .first()
                        .map(|row| self.pair.shown.lines[row[0].0].shape),
                );
            }
            let is_used_up = vouched.is_empty()
                && self.purpose == Purpose::Examining
                && values
                    .iter()
                    .all(|it| self.reader.facts.has_one_labelled_place(it.0.id));
            let mut found = match self.merged(line, values) {
                Some(found) => found,
                None if is_used_up => self.no_match(&wanted),
                None => self.best_match(message, &wanted, vouched),
            };
            let is_whole = found.at.iter().all(Option::is_some);
            let is_right = |fact: &Fact| {
                self.is_right(fact) || is_whole && found.faults == 1 && self.is_sighted(fact)
            };
            if found.faults > 0 && values.iter().all(|it| is_right(it.0)) {
                found.faults = 0;
            }
            if !is_optional || found.faults == 0 {
                (step.faults, step.credit, step.row) =
                    (step.faults + found.faults, found.credit, found.row);
                for (nth, value) in wanted.iter().enumerate() {
                    let list = if found.is_settled(nth) {
                        &mut step.found
                    } else {
                        &mut step.missing
                    };
                    list.push(value.text.clone());
                }
                let facts = values.iter().filter(|it| it.1.is_some()).map(|it| it.0.id);
                step.places.extend(
                    facts
                        .zip(&found.at)
                        .filter_map(|(fact, at)| Some((fact, (*at)?))),
                );
                self.take(message, &found);
            }
        }
        self.lineup.steps.push(step);
    }

    /// A fact may be right in a way that no line-by-line reading shows, as in a table.
    fn is_right(&self, fact: &Fact) -> bool {
        self.reader.facts.home_of(fact.id).is_some() && self.is_sighted(fact)
    }

    fn is_sighted(&self, fact: &Fact) -> bool {
        let sight = || {
            self.reader.is_trained
                && matches!(
                    self.reader.facts.sight(fact, self.pair),
                    Sighting::Right | Sighting::Roughly
                )
        };
        *self
            .verdicts
            .borrow_mut()
            .entry(fact.id)
            .or_insert_with(sight)
    }

    fn take(&mut self, message: Shape, found: &Match) {
        let Some(row) = self.pair.shown.lines.get(found.row) else {
            return;
        };
        let step = self.lineup.steps.len();
        let settled = found
            .at
            .iter()
            .enumerate()
            .filter(|it| found.is_settled(it.0));
        self.lineup
            .taken
            .extend(settled.filter_map(|it| Some(((*it.1)?, step))));
        self.used.entry(found.row).or_default().insert(message);
        if found.faults == 0 {
            self.bound.entry(message).or_insert(row.shape);
        }
        self.next_row = found.row + 1;
    }

    /// The values of a line that are not accounted for, without the signs that only lay it out.
    fn free(&self, tokens: impl Iterator<Item = At>, wanted: &[&Token]) -> Vec<At> {
        let has_symbols = wanted.iter().any(|it| it.is_symbol());
        let is_of_use = |at: &At| has_symbols || !self.pair.shown.token(*at).is_symbol();
        tokens
            .filter(|at| !self.lineup.taken.contains_key(at))
            .filter(is_of_use)
            .collect()
    }

    fn row(&self, row: usize, wanted: &[&Token]) -> Vec<At> {
        let slots = &self.pair.shown.lines[row].line.slots;
        let mut tokens =
            Vec::from_iter(slots.iter().flat_map(|it| &it.values).map(|&at| (row, at)));
        tokens.sort();
        self.free(tokens.into_iter(), wanted)
    }

    fn is_open(&self, message: Shape, tokens: &[At], wanted: &[&Token]) -> bool {
        let numbers = tokens
            .iter()
            .filter(|at| self.pair.shown.token(**at).number().is_some());
        tokens.first().is_some_and(|first| {
            self.used.get(&first.0).is_none_or(|messages| {
                !messages.contains(&message)
                    && tokens.len() >= wanted.len()
                    && numbers.count() >= wanted.iter().filter(|it| it.number().is_some()).count()
            })
        })
    }

    /// The lines that are known to stand for this one: by the facts' places, or else by their words.
    fn vouched(
        &self,
        line: usize,
        values: &[(&Fact, Option<&Token>)],
        wanted: &[&Token],
    ) -> Vec<Vec<At>> {
        let (said, shown) = (&self.pair.said.lines[line], self.pair.shown);
        let facts = BTreeSet::from_iter(values.iter().map(|it| it.0.id));
        let places = facts
            .into_iter()
            .flat_map(|fact| self.reader.facts.places_of(fact, shown));
        let mut rows = BTreeSet::from_iter(places.map(|at| at.0));
        if rows.is_empty() || !self.reader.is_trained {
            let is_its_own = |at: &usize| {
                let own = &shown.lines[*at];
                let alike = likeness(&said.line.words, &own.line.words);
                let mut others = self.repertoire.messages.values();
                self.bound.get(&said.message) == Some(&own.shape)
                    || alike >= LIKELY_WORDS
                        && others.all(|it| likeness(&it.sample.words, &own.line.words) <= alike)
            };
            // Lines of one shape have the same words.
            let mut verdicts = BTreeMap::new();
            let all = 0..shown.lines.len().min(MOST_ROWS * 5);
            let worded = BTreeSet::from_iter(all.filter(|at| {
                *verdicts
                    .entry(shown.lines[*at].shape)
                    .or_insert_with(|| is_its_own(at))
            }));
            // Words are surer than a hunch.
            let is_bound = self.bound.contains_key(&said.message);
            if rows.is_empty() || !worded.is_empty() && !is_bound {
                rows = worded;
            } else {
                rows.extend(worded);
            }
        }
        let is_unused = |row: &usize| {
            self.used
                .get(row)
                .is_none_or(|it| !it.contains(&said.message))
        };
        let rows = rows
            .into_iter()
            .filter(is_unused)
            .map(|row| self.row(row, wanted));
        rows.filter(|it| self.is_open(said.message, it, wanted))
            .take(VOUCHED_ROWS)
            .collect()
    }

    fn best_match(&self, message: Shape, wanted: &[&Token], vouched: Vec<Vec<At>>) -> Match {
        let shown = self.pair.shown;
        let is_vouched = !vouched.is_empty();
        let first = self.next_row.saturating_sub(MOST_ROWS / 2);
        let near = || first..shown.lines.len().min(first + MOST_ROWS);
        let rows = if is_vouched {
            vouched
        } else {
            let all = near().map(|row| self.row(row, wanted));
            all.filter(|it| self.is_open(message, it, wanted)).collect()
        };
        let mut passed = BTreeSet::new();
        let mut matches = Vec::from_iter(rows.iter().map(|tokens| {
            let mut found = matched(wanted, tokens, shown);
            // The lines of one kind come in the solution's order.
            if !passed.insert(shown.lines[found.row].shape) {
                (found.faults, found.credit) = (found.faults + 1, found.credit / 4);
            }
            found
        }));
        let is_whole = |it: &Match| it.at.iter().all(Option::is_some);
        if wanted.len() > 1 && !matches.iter().any(is_whole) {
            // Its values may be spread over several lines.
            let start = rows
                .first()
                .filter(|_| is_vouched)
                .map_or(self.next_row, |it| it[0].0);
            let lines = start..shown.lines.len().min(start + wanted.len() + 1);
            let tokens = Vec::from_iter(lines.flat_map(|row| self.row(row, wanted)));
            let spread = (!tokens.is_empty()).then(|| matched(wanted, &tokens, shown));
            matches.extend(spread.filter(is_whole).map(|it| Match {
                faults: it.faults + usize::from(self.reader.is_trained),
                credit: it.credit / 2,
                ..it
            }));
        }
        // Of a line that is wrong anyway, a later one that happens to be nearer tells nothing.
        let rank = |(nth, it): &(usize, Match)| {
            let is_last_resort = is_vouched && *nth > 0 && !is_whole(it);
            (
                is_last_resort,
                it.faults,
                std::cmp::Reverse(it.credit),
                it.row < self.next_row,
            )
        };
        let best = matches
            .into_iter()
            .enumerate()
            .min_by_key(rank)
            .map(|it| it.1);
        best.filter(|it| is_vouched || it.at.iter().any(Option::is_some))
            .unwrap_or_else(|| self.no_match(wanted))
    }

    fn no_match(&self, wanted: &[&Token]) -> Match {
        Match {
            row: self.pair.shown.lines.len().max(self.next_row),
            at: vec![None; wanted.len()],
            is_placed: vec![false; wanted.len()],
            faults: PER_VALUE * wanted.len(),
            credit: 0,
        }
    }

    /// Two lines in a row that differ only in a name may be one line with both names.
    fn merged(&self, line: usize, values: &[(&Fact, Option<&Token>)]) -> Option<Match> {
        let (lines, shown) = (&self.pair.said.lines, self.pair.shown);
        let values = Vec::from_iter(values.iter().filter_map(|it| Some((it.0.id, it.1?))));
        let mut steps = self
            .lineup
            .steps
            .iter()
            .rev()
            .take_while(|it| it.line + 1 >= line);
        let before = steps.find(|it| {
            it.line < line
                && it.faults == 0
                && lines[it.line].message == lines[line].message
                && it
                    .places
                    .iter()
                    .map(|it| it.0)
                    .eq(values.iter().map(|it| it.0))
        })?;
        let row = before.places.first()?.1.0;
        let free = self.row(row, &[]);
        let place = |((_, value), (_, before)): (&(FactId, &Token), &(FactId, At))| {
            let has_it = |at: &At| is_same(value, shown.token(*at));
            Some(*before).filter(has_it).or_else(|| {
                free.iter()
                    .copied()
                    .find(has_it)
                    .filter(|_| value.is_word())
            })
        };
        let at = Vec::from_iter(values.iter().zip(&before.places).map(place));
        let mut siblings = self
            .pair
            .said
            .facts
            .iter()
            .filter(|it| it.id.message == lines[line].message);
        let has_begun = self
            .lineup
            .steps
            .last()
            .is_some_and(|it| it.line == line && it.row == row)
            || siblings.any(|it| self.reader.facts.is_rearranged(it.id));
        (at.iter().all(Option::is_some)
            && (has_begun || at.iter().flatten().any(|it| free.contains(it))))
        .then(|| Match {
            row,
            is_placed: vec![true; at.len()],
            at,
            faults: 0,
            credit: before.credit,
        })
    }

    fn finish(mut self) -> Lineup {
        let lines = &self.pair.shown.lines;
        let mut counts = BTreeMap::<Shape, (usize, usize)>::new();
        for (row, line) in lines.iter().enumerate().take(self.next_row) {
            let (used, all) = counts.entry(line.shape).or_default();
            (*used, *all) = (*used + usize::from(self.used.contains_key(&row)), *all + 1);
        }
        // A line may have had the values by chance.
        let is_in_use = |shape: &&Shape| {
            self.vouched.contains(shape)
                || counts.get(shape).is_some_and(|(used, all)| 2 * used > *all)
        };
        let recurs = |message: &Shape| {
            self.pair.said.facts.iter().any(|it| {
                it.id.message == *message
                    && self.repertoire.traits(it.id).is_list
                    && !self.is_right(it)
            })
        };
        let shapes = BTreeSet::from_iter(
            self.bound
                .iter()
                .filter(|it| recurs(it.0))
                .map(|it| it.1)
                .filter(is_in_use),
        );
        // A program may show a line again.
        let texts = BTreeSet::from_iter(self.used.keys().map(|row| &lines[*row].line.text));
        let is_spare = |row: &usize| {
            shapes.contains(&lines[*row].shape) && !texts.contains(&lines[*row].line.text)
        };
        self.lineup.spare_rows = (0..lines.len()).filter(is_spare).collect();
        self.lineup
    }
}

fn matched(wanted: &[&Token], tokens: &[At], shown: &Shown) -> Match {
    const MOST_TOKENS: usize = 200;
    let tokens = &tokens[..tokens.len().min(MOST_TOKENS.max(2 * wanted.len()))];
    let agrees = |value: &&Token, at: &At| is_same(value, shown.token(*at));
    let aligned = |offset: &usize| {
        wanted
            .iter()
            .zip(&tokens[*offset..])
            .filter(|(a, b)| agrees(a, b))
            .count()
    };
    let offsets = (0..=tokens.len().saturating_sub(wanted.len())).rev();
    let offset = offsets.max_by_key(aligned).unwrap_or(0);
    let in_place = |(nth, value)| {
        tokens
            .get(offset + nth)
            .filter(|at| agrees(value, at))
            .copied()
    };
    let mut at = Vec::from_iter(wanted.iter().enumerate().map(in_place));
    let is_placed = Vec::from_iter(at.iter().map(Option::is_some));
    let placed = at.iter().flatten().count();
    // A value that is put right may spoil a total further on, and is still a step forward.
    let leading = is_placed.iter().take_while(|it| **it).count();
    for (nth, value) in wanted.iter().enumerate() {
        if at[nth].is_none() {
            at[nth] = tokens
                .iter()
                .find(|it| agrees(value, it) && !at.contains(&Some(**it)))
                .copied();
        }
    }
    let (found, ordered) = (
        at.iter().flatten().count(),
        in_order(wanted, tokens, agrees),
    );
    let computed = tokens
        .iter()
        .filter(|it| shown.token(**it).role == Role::Value);
    Match {
        row: tokens[0].0,
        faults: PER_VALUE * (wanted.len() - found) + 2 * found.saturating_sub(ordered),
        credit: 3 * PER_VALUE * leading
            + 2 * (found + placed)
            + usize::from(found > 0 && computed.count() <= found),
        at,
        is_placed,
    }
}

impl Lineup {
    /// The first of the solution's lines that is wrong, or that a line too many stands before, and the screen's line there.
    /// What is always wrong counts only for its own `message`.
    pub fn parting(&self, message: Option<Shape>) -> Option<(usize, usize)> {
        let steps = || {
            self.steps
                .iter()
                .filter(|it| it.habitual.is_none() || it.habitual == message)
        };
        // A line that is only out of its turn counts where nothing else is wrong.
        let least = usize::from(steps().any(|it| it.faults > 1));
        let start = steps().next().map_or(0, |it| it.row);
        let spare = self.spare_rows.iter().copied().find(|row| *row > start);
        let step = steps().find(|it| it.faults > least || spare.is_some_and(|row| row < it.row))?;
        Some((step.line, spare.map_or(step.row, |row| row.min(step.row))))
    }

    /// The same, where the program goes on with lines of a kind that the solution is done with.
    pub fn overrun(&self, lines: usize) -> Option<(usize, usize)> {
        let last = self
            .steps
            .last()
            .filter(|last| self.spare_rows.iter().any(|row| *row > last.row))?;
        Some(((last.line + 1).min(lines - 1), last.row + 1))
    }

    /// Whether each value was found, and no line of its kind is left over.
    pub fn accounts_for(&self, fact: &Fact) -> bool {
        let right = self.steps.iter().filter(|it| it.faults == 0);
        let found = right.flat_map(|it| &it.places).filter(|it| it.0 == fact.id);
        matches!(fact.id.part, Part::Item(_))
            && self.spare_rows.is_empty()
            && found.count() == fact.values.len()
    }

    /// Whether the screen goes on after this line with more of the solution's kind.
    pub fn is_followed_up(&self, row: usize) -> bool {
        self.spare_rows.iter().any(|it| *it > row) || self.taken.keys().any(|at| at.0 > row)
    }

    pub fn faults(&self) -> usize {
        self.steps.iter().map(|it| it.faults).sum()
    }
}
