//! Whether a program shows each fact of a turn, once its habits are known.

use std::collections::{BTreeMap, BTreeSet};

use super::places::{Habit, KnownPlace, LONG_TURN, label_in, labelled_place};
use super::screen::{At, Column, Shown, Spot};
use super::unshown::unshown;
use super::values::{View, Wanted};
use super::whole_lines::{is_in_a_rearranged_hand, is_verbatim, without_other_messages};
use super::witnesses::{self, Witness};
use super::{Pair, crossed};
use crate::meaning::model::{Fact, FactId, Part, Repertoire};
use crate::meaning::text::{Shape, Token, Words};

/// A fact with no place of its own counts as shown when it is on this share of its screens.
const USUALLY_FOUND: f64 = 0.7;
/// A board that is right less often than this may be drawn in a way that the judge misreads.
const BOARDS_FOUND: f64 = 0.3;
/// A place without the solution's words is surely the fact's when it agrees this often,
const TELLING_SHARE: f64 = 0.6;
/// and with this many different values.
pub(super) const TELLING_VALUES: usize = 3;

/// A list with this many times as many values as a fact has its value by chance.
const CROWD: usize = 3;

#[derive(Clone, Debug, PartialEq)]
pub enum Sighting {
    Right,
    /// Another value is where the program shows this fact. `at` is empty when it has no one place.
    Wrong {
        at: Vec<At>,
        is_sure: bool,
    },
    Missing,
    /// It is there in another order, or with other symbols.
    Roughly,
}

pub struct Facts<'a> {
    pub(super) repertoire: &'a Repertoire,
    pub(super) habits: BTreeMap<FactId, Habit>,
    /// Facts that stand under each other's labels, and whether that is certain.
    swapped: BTreeMap<FactId, (FactId, bool)>,
    /// The solution's words, symbols and marks that the program never prints.
    pub(super) unshown: Words,
    /// Where a fact without a habit may stand.
    pub(super) hunches: BTreeMap<FactId, BTreeSet<Column>>,
}

impl<'a> Facts<'a> {
    pub fn learn(pairs: &[Pair], repertoire: &'a Repertoire) -> Self {
        let mut turns = BTreeMap::<FactId, Vec<(&Pair, &Fact)>>::new();
        for pair in pairs {
            for fact in &pair.said.facts {
                turns.entry(fact.id).or_default().push((pair, fact));
            }
        }
        let mut facts = Self {
            repertoire,
            habits: BTreeMap::new(),
            swapped: BTreeMap::new(),
            hunches: BTreeMap::new(),
            unshown: unshown(pairs, repertoire),
        };
        for (&id, turns) in &turns {
            let habit = match id.part.is_figure() {
                true => facts.habit_of_figure(turns),
                false => Habit::learn(turns, repertoire.traits(id)),
            };
            facts.habits.insert(id, habit);
        }
        facts.swapped = facts.swaps(&turns);
        facts
    }

    /// Two facts are swapped when each one's place has the other's words.
    fn swaps(
        &self,
        turns: &BTreeMap<FactId, Vec<(&Pair, &Fact)>>,
    ) -> BTreeMap<FactId, (FactId, bool)> {
        let labels = turns.iter().filter_map(|(id, turns)| {
            let (pair, fact) = turns[0];
            let known = self.habits[id]
                .places
                .first()
                .filter(|it| it.share >= TELLING_SHARE)?;
            Some((
                *id,
                label_in(&pair.said.lines[fact.line].line, fact)?,
                &known.label,
            ))
        });
        let labels: Vec<_> = labels.collect();
        let mut swapped = BTreeMap::new();
        for (first, second) in labels
            .iter()
            .flat_map(|a| labels.iter().map(move |b| (a, b)))
        {
            if let Some(is_sure) = crossed([first.1, second.1], [first.2, second.2]) {
                swapped.insert(first.0, (second.0, is_sure));
            }
        }
        swapped
    }

    /// Whether the program has a way of showing it.
    pub fn is_ever_shown(&self, fact: FactId) -> bool {
        self.habits.get(&fact).is_none_or(|habit| {
            let is_known = |known: &KnownPlace| known.is_labelled || known.values > 1;
            let enough = if fact.part.is_figure() {
                BOARDS_FOUND
            } else {
                USUALLY_FOUND
            };
            habit.places.iter().any(is_known) || habit.share_found >= enough
        })
    }

    /// Whether it is nearly always wrong, and so says nothing of what happened in one run.
    pub fn is_seldom_right(&self, fact: FactId) -> bool {
        let place = self
            .habits
            .get(&fact)
            .and_then(|habit| habit.places.first());
        self.swapped.contains_key(&fact) || place.is_some_and(|it| it.share < 0.1)
    }

    /// The fact without what the program never prints, such as suits that it draws otherwise.
    /// `None` when that is nothing.
    pub fn without_unshown(&self, fact: &Fact) -> Option<Fact> {
        let shown = fact
            .values
            .iter()
            .zip(&fact.lines)
            .filter(|it| self.is_printed(it.0));
        let (values, lines): (Vec<_>, _) =
            shown.map(|(value, line)| (value.clone(), *line)).unzip();
        (values.len() < fact.values.len()).then(|| Fact {
            values,
            lines,
            ..fact.clone()
        })
    }

    pub fn note_unshown(&mut self, pairs: &[Pair]) {
        self.unshown = unshown(pairs, self.repertoire);
    }

    pub fn is_printed(&self, value: &Token) -> bool {
        !self.unshown.contains(&value.text)
    }

    /// The tokens at which a screen should have the fact.
    pub fn places_of(&self, fact: FactId, shown: &Shown) -> Vec<At> {
        match (self.habits.get(&fact), self.hunches.get(&fact)) {
            (Some(habit), _) => habit.tokens(shown),
            (None, Some(columns)) if !columns.is_empty() => shown
                .values()
                .filter(|at| columns.contains(&shown.column(*at)))
                .collect(),
            _ => Vec::new(),
        }
    }

    /// Whether the column seems to have draws. `None` if no column does.
    pub fn has_a_hunch(&self, column: Column) -> Option<bool> {
        let mut all = self.hunches.values().flatten().peekable();
        all.peek().is_some().then(|| all.any(|it| *it == column))
    }

    /// Whether the program has the items of its message in another order.
    pub fn is_shifted(&self, fact: FactId) -> bool {
        let position =
            |(id, habit): (&FactId, &Habit)| match (id.part, habit.places.first()?.place.spot) {
                (Part::Item(own), Spot::Item(item)) if id.message == fact.message => {
                    Some((own.slot, item.slot, item.position))
                }
                _ => None,
            };
        let positions = Vec::from_iter(self.habits.iter().filter_map(position));
        positions
            .array_windows()
            .any(|[a, b]| (a.0, a.1) == (b.0, b.1) && a.2 >= b.2)
    }

    pub fn is_unordered(&self, fact: FactId) -> bool {
        self.habits
            .get(&fact)
            .is_some_and(|it| it.view == View::Unordered)
    }

    pub fn is_rearranged(&self, fact: FactId) -> bool {
        self.habits.get(&fact).is_some_and(|it| it.is_rearranged)
    }

    /// The kind of line that mostly has it.
    pub fn home_of(&self, fact: FactId) -> Option<Shape> {
        let known = self.habits.get(&fact)?.places.first()?;
        (known.is_labelled || known.values > 1).then_some(known.place.shape)
    }

    pub fn shares_its_place(&self, fact: FactId, other: FactId) -> bool {
        let place = |id| Some(self.habits.get(&id)?.places.first()?.place);
        place(fact).is_some() && place(fact) == place(other)
    }

    /// Whether the program has it beside the solution's own words.
    pub fn is_worded(&self, fact: FactId) -> bool {
        let habit = self.habits.get(&fact);
        habit.is_some_and(|it| it.places.iter().any(|it| it.is_worded))
    }

    /// Whether its place was guessed from values that often do not agree.
    pub fn is_loosely_placed(&self, fact: FactId) -> bool {
        const FIRM_SHARE: f64 = 0.8;
        let place = self.habits.get(&fact).and_then(|it| it.places.first());
        place.is_some_and(|it| !it.is_labelled && it.share < FIRM_SHARE)
    }

    pub fn has_one_labelled_place(&self, fact: FactId) -> bool {
        self.habits.get(&fact).is_some_and(|it| {
            it.joined.is_empty() && matches!(&it.places[..], [known] if known.is_labelled)
        })
    }

    /// Whether a line of the screen is the only place of one of the turn's facts, and has it rightly.
    pub fn has_a_fact_in(&self, row: usize, pair: &Pair) -> bool {
        pair.said.facts.iter().any(|fact| {
            let places = self.places_of(fact.id, pair.shown);
            !places.is_empty()
                && places.iter().all(|at| at.0 == row)
                && self.sight(fact, pair) == Sighting::Right
        })
    }

    pub fn is_anywhere(&self, fact: &Fact, shown: &Shown) -> bool {
        Wanted::new(fact, self.repertoire.traits(fact.id), View::Exact).is_anywhere(shown)
    }

    pub fn sight(&self, fact: &Fact, pair: &Pair) -> Sighting {
        if fact.id.part.is_figure() {
            return if self.ends_a_move_sooner(fact, pair) {
                Sighting::Right
            } else {
                self.sight_figure(fact, pair.shown)
            };
        }
        if is_verbatim(fact, pair) || is_in_a_rearranged_hand(fact, pair) {
            return Sighting::Right;
        }
        let unknown = Habit::default();
        let habit = self.habits.get(&fact.id).unwrap_or(&unknown);
        let wanted = Wanted::new(fact, self.repertoire.traits(fact.id), habit.view);
        if wanted.is_void() {
            return Sighting::Right;
        }
        let is_usual = habit.places.is_empty()
            && habit.share_found >= USUALLY_FOUND
            && habit.values_found >= TELLING_VALUES
// A digit is on most screens by chance.
&& (pair.is_owed(fact.line) || fact.written.len() > 1);
        match self
            .swap(fact, pair)
            .or_else(|| self.at_its_places(fact, habit, &wanted, pair))
        {
            Some(sighting) => sighting,
            None if !wanted.is_anywhere(pair.shown) => match is_usual && fact.is_new {
                true => Sighting::Wrong {
                    at: Vec::new(),
                    is_sure: true,
                },
                false => Sighting::Missing,
            },
            None if let Some(at) = self.longer_list(fact, &wanted, pair) => {
                Sighting::Wrong { at, is_sure: false }
            }
            None if self.is_out_of_order(fact, pair) || habit.view >= View::Bare => {
                Sighting::Roughly
            }
            None => Sighting::Right,
        }
    }

    fn at_its_places(
        &self,
        fact: &Fact,
        habit: &Habit,
        wanted: &Wanted,
        pair: &Pair,
    ) -> Option<Sighting> {
        let (shown, is_owed) = (pair.shown, pair.is_owed(fact.line));
        let in_steps = (matches!(fact.id.part, Part::Item(_)) && fact.line_count() > 1)
            .then(|| habit.tokens(shown));
        if in_steps
            .as_ref()
            .is_some_and(|all| all.len() == fact.values.len() && wanted.is_at(shown, all, false))
        {
            return Some(Sighting::Right);
        }
        let mut wrong = None;
        for known in &habit.places {
            let Some(tokens) = shown.places.get(&known.place) else {
                continue;
            };
            let others = || {
                pair.said
                    .facts
                    .iter()
                    .filter(|other| other.id != fact.id && self.has_place(other.id, known))
            };
            // Two of the solution's messages may be lines of one shape in the program.
            let is_there_too = |other: &Fact| {
                other.id.message != fact.id.message
                    && other.values.len() > 2
                    && Wanted::new(other, self.repertoire.traits(other.id), View::Exact)
                        .is_at(shown, tokens, true)
            };
            if wanted.is_at(shown, tokens, others().next().is_some())
                || wanted.is_at(shown, tokens, true) && pair.said.facts.iter().any(is_there_too)
                || wanted.is_at(shown, &without_other_messages(fact, pair, tokens), false)
            {
                let has_marks = || fact.values.iter().all(|it| it.text.len() == 1);
                let needs_case =
                    self.repertoire.traits(fact.id).minds_case && (is_owed || has_marks());
                return Some(match habit.view {
                    _ if needs_case && !wanted.has_case_at(shown, tokens) => Sighting::Wrong {
                        at: tokens.clone(),
                        is_sure: true,
                    },
                    View::Bare if wanted.has_its_signs_elsewhere(shown, tokens) => {
                        Sighting::Wrong {
                            at: tokens.clone(),
                            is_sure: true,
                        }
                    }
                    View::Bare | View::Unordered => Sighting::Roughly,
                    View::Exact | View::Loose | View::LastLine => Sighting::Right,
                });
            }
            let is_theirs = |other: &Fact| {
                Wanted::new(other, self.repertoire.traits(other.id), View::Exact)
                    .is_at(shown, tokens, false)
            };
            let is_telling =
                known.values > 1 && (known.share >= TELLING_SHARE || is_owed && fact.is_new);
            // Among the many values of another message's list, one agrees by chance.
            let is_within = |other: &Fact| {
                let own = self.places_of(other.id, shown);
                other.id.message != fact.id.message
                    && other.values.len() > CROWD * fact.values.len()
                    && tokens.iter().all(|at| own.contains(at))
            };
            let is_crowded = known.is_crowded || pair.said.facts.iter().any(is_within);
            if (known.is_labelled || is_telling && !is_crowded)
                && !others().any(is_theirs)
                && !wanted.is_absent_at(shown, tokens)
                && !wanted.outgrows(shown, tokens)
            {
                let has_it = |it: &&Witness| {
                    shown
                        .places
                        .get(&it.place)
                        .is_some_and(|at| wanted.is_at(shown, at, false))
                };
                let witnesses = Vec::from_iter(
                    habit
                        .witnesses
                        .iter()
                        .filter(has_it)
                        .filter(|_| !known.is_worded),
                );
                let is_in_its_list =
                    known.is_in_a_list && witnesses::is_on_its_line(wanted, shown, tokens);
                if is_in_its_list
                    || habit.view == View::Exact && witnesses.iter().any(|it| it.is_faultless)
                {
                    return Some(Sighting::Right);
                }
                // The program may tell more steps than the solution, or tell one twice.
                let is_among_more = (matches!(fact.id.part, Part::Item(_))
                    || fact.line_count() > LONG_TURN)
                    && tokens.len() > fact.values.len()
                    && wanted.shortfall(shown, tokens) == 0;
                let is_elsewhere = || {
                    fact.values.iter().all(|it| it.number().is_some()) && wanted.is_anywhere(shown)
                };
                let is_sure = known.is_worded
                    || witnesses.is_empty()
                        && !is_among_more
                        && (known.is_labelled
                            || known.values >= TELLING_VALUES
                            || is_owed && !is_elsewhere());
                wrong = wrong.or(Some(Sighting::Wrong {
                    at: tokens.clone(),
                    is_sure,
                }));
            }
        }
        wrong
    }

    fn has_place(&self, fact: FactId, known: &KnownPlace) -> bool {
        let mut places = self
            .habits
            .get(&fact)
            .into_iter()
            .flat_map(|habit| &habit.places);
        places.any(|it| {
            it.place == known.place && it.share >= known.share.min(TELLING_SHARE) && it.values > 1
        })
    }

    fn swap(&self, fact: &Fact, pair: &Pair) -> Option<Sighting> {
        let &(other, is_sure) = self.swapped.get(&fact.id)?;
        let other = pair
            .said
            .facts
            .iter()
            .find(|it| it.id == other && it.key() != fact.key())?;
        let at = pair
            .shown
            .places
            .get(&self.habits[&other.id].places.first()?.place)?
            .clone();
        Some(Sighting::Wrong { at, is_sure })
    }

    /// Lines of one kind that name the items of a rule's list, and others that the solution passes over.
    fn longer_list(&self, fact: &Fact, wanted: &Wanted, pair: &Pair) -> Option<Vec<At>> {
        let is_a_name =
            |it: &Token| it.text.len() > 2 && self.repertoire.vocabulary.contains(&it.text);
        (pair.is_owed(fact.line)
            && self.repertoire.traits(fact.id).is_list
            && fact.values.iter().all(is_a_name))
        .then_some(())?;
        let is_unsaid = |at: &At| {
            let mut said = pair.said.lines.iter().flat_map(|it| it.line.spelling());
            said.all(|it| it != pair.shown.token(*at).text)
        };
        let mut places = pair
            .shown
            .places
            .iter()
            .filter(|it| matches!(it.0.spot, Spot::Item(_)))
            .map(|it| it.1);
        places
            .find(|at| {
                at.iter().all(|it| is_a_name(pair.shown.token(*it)))
                    && at.iter().any(is_unsaid)
                    && wanted.shortfall(pair.shown, at) == 0
            })
            .cloned()
    }

    /// An item that is on the screen, but never at one place, and not among its neighbours in order.
    fn is_out_of_order(&self, fact: &Fact, pair: &Pair) -> bool {
        let is_placeless = self
            .habits
            .get(&fact.id)
            .is_some_and(|habit| habit.places.is_empty());
        let (Part::Item(item), true) = (fact.id.part, is_placeless) else {
            return false;
        };
        let is_neighbour = |other: &&Fact| {
            matches!(other.id.part, Part::Item(it) if it.slot == item.slot)
                && other.id.message == fact.id.message
        };
        let values = pair
            .said
            .facts
            .iter()
            .filter(is_neighbour)
            .filter_map(|it| it.values.first());
        let row = Fact {
            values: values.cloned().collect(),
            ..fact.clone()
        };
        row.values.len() > 2 && !self.is_anywhere(&row, pair.shown)
    }

    /// How far the screen is from showing the fact, for fitting luck: 0 when nothing speaks against it.
    pub fn distance(&self, fact: &Fact, pair: &Pair) -> usize {
        let shown = pair.shown;
        if !self.is_ever_shown(fact.id) {
            return 0;
        }
        if fact.id.part.is_figure() {
            let found = self
                .figure(fact, shown)
                .filter(|_| !self.ends_a_move_sooner(fact, pair));
            return found.map_or(0, |found| found.faults);
        }
        let habit = self.habits.get(&fact.id);
        let readable = self.without_unshown(fact);
        let view = habit.map_or(View::Bare, |it| it.view);
        let wanted = Wanted::new(
            readable.as_ref().unwrap_or(fact),
            self.repertoire.traits(fact.id),
            view,
        );
        let in_lines = |is_meant: &dyn Fn(&At) -> bool| {
            wanted.shortfall(shown, &Vec::from_iter(shown.all().filter(is_meant)))
        };
        match habit.map(|_| self.sight(fact, pair)) {
            Some(Sighting::Right | Sighting::Roughly) => 0,
            Some(Sighting::Missing) if !fact.is_new => 0,
            Some(Sighting::Wrong { at, .. }) if !at.is_empty() => wanted
                .shortfall(shown, &at)
                .max(usize::from(readable.is_none())),
            Some(_) => in_lines(&|_| true),
            None => match labelled_place(&pair.said.lines[fact.line].line, fact, shown) {
                Some((place, alike)) if alike > USUALLY_FOUND => {
                    in_lines(&|at| shown.lines[at.0].shape == place.shape)
                }
                _ => in_lines(&|_| true),
            },
        }
    }
}
