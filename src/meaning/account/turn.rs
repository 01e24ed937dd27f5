//! Holding one turn against the solution's.

use std::cell::LazyCell;
use std::collections::BTreeSet;

use super::sequels::{as_one_if_it_ends_the_run, without_sequels};
use super::stray::{Place, Stray, Symptom};
use super::{Seen, places};
use crate::meaning::model::{End, Fact, Model, ModelRun, Part, Trace, TracedTurn};
use crate::meaning::play::{Followed, Played};
use crate::meaning::reading::{At, LIKELY_WORDS, Meaning, Pair, Purpose, Reader, Sighting, Slip};
use crate::meaning::text::{Line, Role, Token, in_order, likeness, tokens_of};
use crate::run::{Ending, Failure};
use crate::suite::Case;
use crate::text::say;

pub struct Examiner<'a> {
    pub model: &'a Model,
    pub reader: Reader<'a>,
}

/// Whether both wait after this turn, or both end in the same way.
pub fn ends_alike(played: &Played, trace: &Trace, turn: usize) -> bool {
    let ending = played
        .ending
        .as_ref()
        .filter(|_| turn + 1 == played.screens.len());
    let end =
        Some(&trace.ending).filter(|end| turn + 1 == trace.turns.len() && **end != End::Waits);
    match (ending, end) {
        (None, None) | (Some(Ending::Exited(_)), Some(End::Exits(_))) => true,
        (Some(Ending::Failed(failure)), Some(End::Throws { .. })) => failure.exception.is_some(),
        _ => false,
    }
}

impl Examiner<'_> {
    /// Up to the first that ends the run. A symptom that lasts is listed once.
    pub fn strays(&self, run: &Followed, seen: &Seen) -> Vec<Stray> {
        let mut strays = Vec::<Stray>::new();
        for place in places(&run.model, run.turns()) {
            let mut found = self.at(run, &run.model, seen, &place);
            found.retain(|new| {
                new.ends_run
                    || strays
                        .iter()
                        .all(|old| old.symptom.kind() != new.symptom.kind())
            });
            // Luck cannot be followed on a board that cannot be read.
            let is_blind = run.model.trace.draws().next().is_some() && strays.iter().any(|it| matches!(it.symptom, Symptom::MissingFact(fact) if fact.part.is_figure() && !self.reader.facts.is_ever_shown(fact)));
            for stray in &mut found {
                stray.is_luck_in_doubt = (is_blind || run.is_luck_in_doubt(place.turn))
                    && !self.is_pinned(run, seen, stray);
                stray.is_sure &=
                    stray.is_crash() || !self.picks_from_another_order(run, seen, place.turn);
            }
            strays.append(&mut found);
            if strays.last().is_some_and(|stray| stray.ends_run) {
                break;
            }
        }
        strays
    }

    /// Whether the line before this turn is a place in a list that the program has shown in another order.
    fn picks_from_another_order(&self, run: &Followed, seen: &Seen, turn: usize) -> bool {
        let is_a_place = |line: &String, fact: &Fact| {
            line.trim()
                .parse()
                .is_ok_and(|nth: usize| (1..=fact.values.len()).contains(&nth))
        };
        let numbered = (0..turn)
            .rev()
            .take_while(|at| *at + 1 == turn || run.model.said[at + 1].facts.is_empty());
        let mut pairs = numbered.filter_map(|at| seen.pair(&run.model, &Place::turn(at), true));
        pairs.any(|pair| {
            pair.said.facts.iter().any(|fact| {
                matches!(fact.id.part, Part::Text { .. })
                    && fact.values.iter().any(Token::is_word)
                    && fact.values.len() > 3
                    && is_a_place(&run.played.lines[turn - 1], fact)
                    && !self.reader.facts.is_anywhere(fact, pair.shown)
            })
        })
    }

    /// `model` may be another than the run's own. A stray that ends the run stands for all of its turn.
    pub fn at(&self, run: &Followed, model: &ModelRun, seen: &Seen, place: &Place) -> Vec<Stray> {
        let stray = |symptom, rules, is_sure, ends_run| Stray {
            place: place.clone(),
            symptom,
            line: None,
            row: None,
            is_luck_in_doubt: false,
            rules,
            is_sure,
            ends_run,
        };
        let Some(pair) = seen.pair(model, place, self.model.solution.is_tagged()) else {
            let lines = place
                .file
                .iter()
                .filter_map(|name| model.files.get(name))
                .flat_map(|it| &it.lines);
            return vec![stray(
                Symptom::MissingFile,
                lines.flat_map(|it| it.rules.clone()).collect(),
                true,
                false,
            )];
        };
        let rules_of = |line: usize| self.model.rules_of(&pair.said.lines[line]);
        let has_drawn_alone = place.file.is_none()
            && model.trace.turns[place.turn].draws.is_empty()
            && !run.played.screens[place.turn].draws.is_empty();
        let mut found = Vec::new();
        let case = &self.model.cases[run.case].case;
        if let Some((symptom, is_sure)) = self.flow(case, &run.played, &model.trace, place, &pair) {
            found.push(stray(symptom, BTreeSet::new(), is_sure, true));
        }
        let is_cut_short = found
            .iter()
            .any(|it| matches!(it.symptom, Symptom::Fails(_) | Symptom::EndsEarly));
        // A program need not say that it throws again, since the dice then show it.
        let only_announces = |slip: &Slip| {
            let message = slip
                .untold
                .filter(|_| slip.instead.is_none())
                .map(|at| pair.said.lines[at].message);
            message.is_some_and(|it| {
                self.model
                    .repertoire
                    .messages
                    .get(&it)
                    .is_some_and(|it| it.announces_a_draw)
                    && self.reader.messages.is_never_told(it)
            })
        };
        // A line in the words of another message may be where the program has one of this turn's facts.
        let shows_a_fact = |slip: &Slip| {
            slip.untold.is_none()
                && slip
                    .instead
                    .is_some_and(|row| self.reader.facts.has_a_fact_in(row, &pair))
        };
        for slip in self.reader.messages.slips(&pair).into_iter().filter(|it| {
            !is_cut_short
                && !shows_a_fact(it)
                && (!it.is_mute_refusal || has_drawn_alone)
                && !only_announces(it)
        }) {
            let other = slip
                .stands_for
                .and_then(|it| self.model.repertoire.messages.get(&it));
            let mut rules = slip.untold.map(rules_of).unwrap_or_default();
            rules.extend(other.iter().flat_map(|it| it.rules.clone()));
            let message = slip
                .untold
                .map(|at| pair.said.lines[at].message)
                .or(slip.stands_for);
            let ends_run = slip.is_sure && slip.untold.is_some() && slip.stands_for.is_some()
                || slip.is_mute_refusal;
            let symptom = Symptom::Slip(slip, message.unwrap_or_default());
            found.push(Stray {
                line: slip.untold,
                ..stray(symptom, rules, slip.is_sure, ends_run)
            });
        }
        let lineup = LazyCell::new(|| {
            self.reader
                .lineup(&self.model.repertoire, &pair, Purpose::Examining)
        });
        // A program that ends too soon may have gone wrong on the way, in a long turn.
        let has_ended = matches!(
            found.first(),
            Some(Stray {
                symptom: Symptom::EndsEarly,
                ..
            })
        );
        let parts_sooner = has_ended
            && lineup
                .parting(None)
                .is_some_and(|(_, row)| lineup.is_followed_up(row));
        if parts_sooner {
            found[0].line = Some(pair.said.lines.len() - 1);
        }
        for fact in pair
            .said
            .facts
            .iter()
            .filter(|it| !is_cut_short || parts_sooner && it.line_count() > 1)
        {
            let turn = &model.trace.turns[place.turn];
            if let Some((symptom, is_sure)) = self.fact(fact, &pair, turn, place) {
                let is_state = (pair.said.lines[fact.line].rules.is_empty()
                    || fact.id.part == Part::Board && !pair.is_last)
                    && !self.reader.facts.is_seldom_right(fact.id);
                let ends_run = is_sure && is_state && matches!(symptom, Symptom::WrongFact { .. });
                let parting = is_in_steps(fact, &symptom).then(|| {
                    lineup
                        .parting(Some(fact.id.message))
                        .or_else(|| lineup.overrun(pair.said.lines.len()))
                });
                // One kind of line may stand for several messages, by turns.
                if parting.is_some() && fact.line_count() > 1 && lineup.accounts_for(fact) {
                    continue;
                }
                let parting = parting.flatten();
                let own = fact
                    .lines
                    .last()
                    .filter(|_| !matches!(symptom, Symptom::MissingFact(_)));
                let (line, row) = parting
                    .map_or((*own.unwrap_or(&fact.line), None), |(line, row)| {
                        (line, Some(row))
                    });
                // A line that was right so far is not at fault where the program stops sooner.
                let has_stopped = row.is_some_and(|it| it >= pair.shown.lines.len())
                    && pair.said.lines[..line]
                        .iter()
                        .any(|it| it.message == pair.said.lines[line].message);
                let rules = if has_stopped {
                    BTreeSet::new()
                } else {
                    rules_of(line)
                };
                found.push(Stray {
                    line: Some(line),
                    row,
                    ..stray(symptom, rules, is_sure, ends_run)
                });
            }
        }
        // A move of the program's own, after the solution's last.
        for fact in pair
            .said
            .facts
            .iter()
            .filter(|_| has_drawn_alone && pair.is_last)
        {
            if let Some(at) = self.reader.facts.later_board(fact, pair.shown) {
                found.push(stray(
                    Symptom::WrongFact { fact: fact.id, at },
                    BTreeSet::new(),
                    true,
                    true,
                ));
            }
        }
        if found.is_empty() && self.model.has_exact_words && !is_word_for_word(&pair) {
            let lines = (0..pair.said.lines.len()).filter(|&at| !is_shown_word_for_word(&pair, at));
            found.push(stray(
                Symptom::OtherWords,
                lines.flat_map(rules_of).collect(),
                true,
                false,
            ));
        }
        let draws = &model.trace.turns[place.turn].draws;
        let draws = if place.file.is_some() {
            &[]
        } else {
            &draws[..]
        };
        as_one_if_it_ends_the_run(without_sequels(self.model, pair.said, draws, found))
    }

    /// Whether the program is right in a later value that is computed from this one, or by the turn's rules.
    fn is_vouched_for(&self, fact: &Fact, pair: &Pair, turn: &TracedTurn) -> bool {
        let lines = &pair.said.lines;
        let mut later = pair.said.facts.iter().filter(|it| it.line > fact.line);
        let is_computed = |it: &Fact| {
            self.model.builds_on(&lines[it.line], &lines[fact.line])
                || !self.model.displays.shows_draws(it.id)
                    && !self.model.feeding(&lines[it.line], &turn.ran).is_empty()
        };
        later.any(|it| is_computed(it) && self.reader.facts.sight(it, pair) == Sighting::Right)
    }

    fn flow(
        &self,
        case: &Case,
        played: &Played,
        trace: &Trace,
        place: &Place,
        pair: &Pair,
    ) -> Option<(Symptom, bool)> {
        let ending = played
            .ending
            .as_ref()
            .filter(|_| place.turn + 1 == played.screens.len());
        match (ending, pair.is_last) {
            _ if place.file.is_some() => None,
            (None, false) => None,
            (None, true) => {
                // A refusal in the program's own words may be of a line on which the handout is silent.
                let is_a_prompt = |meant: &Meaning| {
                    let traits = self.model.repertoire.messages.get(&meant.message);
                    traits.is_some_and(|it| it.is_prompt && (meant.by_words || it.rules.is_empty()))
                };
                let last = pair.shown.lines.last().into_iter();
                let mut meanings =
                    last.flat_map(|line| self.reader.messages.counterparts.meanings_of(line));
                let is_known = place.turn + 1 < played.screens.len()
                    || played.has_asked_before()
                    || meanings.any(is_a_prompt);
                Some((
                    Symptom::GoesOn,
                    is_known || matches!(trace.ending, End::Throws { .. }),
                ))
            }
            (Some(Ending::Exited(_)), false) => Some((Symptom::EndsEarly, true)),
            (Some(Ending::Failed(failure)), false) => Some((Symptom::Fails(failure.clone()), true)),
            (Some(ending), true) => wrong_ending(self.model, case, &trace.ending, ending)
                .map(|it| (Symptom::Fails(it), true)),
        }
    }

    fn fact(
        &self,
        fact: &Fact,
        pair: &Pair,
        turn: &TracedTurn,
        place: &Place,
    ) -> Option<(Symptom, bool)> {
        let facts = &self.reader.facts;
        let line = &pair.said.lines[fact.line];
        let is_tagged = !line.rules.is_empty();
        let readable = facts.without_unshown(fact);

        // A rule's line that only repeats a value is asked about, if the program has none for it.
        let is_never_told = || {
            is_tagged
                && !line.is_prompt
                && !line.line.words.is_empty()
                && (facts.home_of(fact.id).is_none()
                    || pair.said.facts.iter().any(|it| {
                        it.id.message != line.message && facts.shares_its_place(fact.id, it.id)
                    }))
                && self.reader.messages.is_unmatched(line.message)
        };
        match facts.sight(fact, pair) {
            sighting
                if (sighting == Sighting::Right
                    || sighting == Sighting::Missing && !fact.is_new)
                    && is_never_told() =>
            {
                Some((Symptom::MissingFact(fact.id), false))
            }
            Sighting::Right => None,
            // Dice may be shown sorted.
            Sighting::Roughly
                if self.model.displays.shows_draws(fact.id) && facts.is_unordered(fact.id) =>
            {
                None
            }
            Sighting::Roughly => {
                (is_tagged && fact.is_new).then_some((Symptom::RoughFact(fact.id), false))
            }
            // What is left out everywhere, such as the suits, may be drawn in a way that cannot be read.
            _ if readable
                .is_some_and(|it| !it.values.is_empty() && facts.is_anywhere(&it, pair.shown)) =>
            {
                (is_tagged && fact.is_new).then_some((Symptom::RoughFact(fact.id), false))
            }
            Sighting::Wrong { at, is_sure } => {
                let is_sure = is_sure && !only_lacks_numbers(fact, pair, &at);
                Some((Symptom::WrongFact { fact: fact.id, at }, is_sure))
            }
            Sighting::Missing if !fact.is_new => None,
            Sighting::Missing => {
                let is_result = pair.is_last || place.file.is_some();
                let is_named = fact.values.iter().all(|it| it.number().is_none())
                    && !facts.is_ever_shown(fact.id);
                let is_unreadable = fact.id.part.is_figure()
                    || is_named && has_unexplained(pair, turn, Token::is_word);
                let is_drawn = turn.draws.iter().any(|draw| draw.label == fact.written);
                let is_owed = is_tagged || !pair.is_tagged && (is_result || is_drawn);
                let messages = &self.reader.messages;
                let is_unanswered = !pair.is_tagged
                    && !line.is_prompt
                    && messages.is_selective(line.message)
                    && messages.telling(line, pair).is_none();
                let may_matter = is_unanswered
                    || is_unreadable && fact.id.part.is_figure()
                    || is_result && pair.said.lines.iter().all(|it| it.rules.is_empty())
                    || !line.is_prompt
                        && !pair.is_first
                        && (!pair.is_tagged || !turn.ran.is_empty())
                        && has_unexplained(pair, turn, |it| it.number().is_some())
                        && !self.is_vouched_for(fact, pair, turn);
                // The rule may be about another value on its line, which the program does show.
                let is_a_detail = || {
                    let mut others = pair
                        .said
                        .facts
                        .iter()
                        .filter(|it| it.id.message == fact.id.message && it.id != fact.id);
                    place.file.is_none()
                        && !facts.is_ever_shown(fact.id)
                        && others.any(|it| it.is_new && facts.is_ever_shown(it.id))
                        && !has_unexplained(pair, turn, |it| it.number().is_some())
                };
                (is_owed || may_matter).then(|| {
                    (
                        Symptom::MissingFact(fact.id),
                        is_owed && !is_unreadable && !is_a_detail(),
                    )
                })
            }
        }
    }
}

/// Whether the program's own line for a fact has fewer numbers, and none of them wrong. It may have a word for one.
fn only_lacks_numbers(fact: &Fact, pair: &Pair, at: &[At]) -> bool {
    fn numbers<'a>(lines: impl Iterator<Item = &'a Line>) -> Vec<&'a str> {
        let values = lines
            .flat_map(Line::values)
            .filter(|it| it.number().is_some());
        values.map(|it| it.text.as_str()).collect()
    }
    let model = &pair.said.lines[fact.line].line;
    let rows = BTreeSet::from_iter(at.iter().map(|it| it.0));
    let lines = || rows.iter().map(|row| &*pair.shown.lines[*row].line);
    let (wanted, own) = (
        numbers(
            pair.said
                .lines
                .iter()
                .filter(|it| it.message == fact.id.message)
                .map(|it| &*it.line),
        ),
        numbers(lines()),
    );
    matches!(fact.id.part, Part::Item(_))
        && !own.is_empty()
        && own.len() < wanted.len()
        && in_order(&own, &wanted, |a, b| a == b) == own.len()
        && lines().all(|it| {
            likeness(&model.words, &it.words) < LIKELY_WORDS
                && numbers([it].into_iter()).len() < numbers([&**model].into_iter()).len()
        })
        && lines().any(|it| {
            pair.shown.lines.iter().any(|other| {
                other.shape != it.shape && likeness(&other.line.words, &it.words) >= LIKELY_WORDS
            })
        })
}

/// Whether the program computed a value of this kind that the solution's turn does not have.
fn has_unexplained(pair: &Pair, turn: &TracedTurn, is_of_kind: impl Fn(&Token) -> bool) -> bool {
    let typed = tokens_of(turn.typed.as_deref().unwrap_or_default());
    let known = pair
        .said
        .lines
        .iter()
        .flat_map(|it| &it.line.tokens)
        .chain(&typed);
    let known: BTreeSet<_> = known.map(|token| &token.text).collect();
    let mut values = pair.shown.lines.iter().flat_map(|it| it.line.values());
    values.any(|it| it.role == Role::Value && is_of_kind(it) && !known.contains(&it.text))
}

/// The case's `throws` and `exit` hold where the solution ends as it does in the case.
fn wrong_ending(model: &Model, case: &Case, end: &End, ending: &Ending) -> Option<Failure> {
    let message = match (end, ending) {
        (End::Throws { .. }, Ending::Failed(failure)) => {
            match (&failure.exception, &case.spec.throws) {
                (None, _) => return Some(failure.clone()),
                (Some(thrown), Some(class)) if !thrown.is_a(class) => {
                    let (en, ko) = (&failure.message.en, &failure.message.ko);
                    let message = say!(
                        "{en}; it should throw {class}",
                        "{ko}. {class} 예외가 발생해야 합니다"
                    );
                    return Some(Failure::new(message, failure.detail.clone()));
                }
                _ => return None,
            }
        }
        (_, Ending::Failed(failure)) => return Some(failure.clone()),
        (End::Throws { .. }, Ending::Exited(1..)) if case.spec.throws.is_none() => return None,
        (End::Throws { class, .. }, Ending::Exited(_)) => {
            let class = case.spec.throws.as_ref().unwrap_or(class);
            say!(
                "the program ends without throwing {class}",
                "프로그램이 {class} 예외를 발생시키지 않고 끝납니다"
            )
        }
        (End::Exits(own), Ending::Exited(got)) => {
            let wanted = case
                .spec
                .exit
                .map(i32::from)
                .or(model.needs_exit_zero.then_some(0));
            let wanted = wanted.filter(|wanted| wanted == own && wanted != got)?;
            say!(
                "the program ends with exit status {got}, not {wanted}",
                "프로그램의 종료 코드가 {got}입니다. {wanted}이어야 합니다"
            )
        }
        (End::Waits | End::Endless, Ending::Exited(_)) => return None,
    };
    Some(Failure::new(message, None))
}

fn is_shown_word_for_word(pair: &Pair, at: usize) -> bool {
    let said = &pair.said.lines[at].line;
    pair.shown.lines.iter().any(|it| {
        it.line
            .text
            .split_whitespace()
            .eq(said.text.split_whitespace())
    })
}

fn is_word_for_word(pair: &Pair) -> bool {
    let said = pair
        .said
        .lines
        .iter()
        .flat_map(|it| it.line.text.split_whitespace());
    said.eq(pair
        .shown
        .lines
        .iter()
        .flat_map(|it| it.line.text.split_whitespace()))
}

/// Whether a wrong fact stands on several lines, as the rolls of a long turn do.
fn is_in_steps(fact: &Fact, symptom: &Symptom) -> bool {
    let Symptom::WrongFact { at, .. } = symptom else {
        return false;
    };
    !fact.id.part.is_figure() && (fact.line_count() > 1 || at.iter().any(|it| it.0 != at[0].0))
}
