//! The outcomes that are worth trying for a draw, from what a program showed and drew.

use std::collections::{BTreeMap, BTreeSet};

use super::Fitter;
use crate::meaning::model::{DrawKind, Part, Pools, Said, Site, TracedDraw};
use crate::meaning::reading::{At, Shown};
use crate::meaning::text::{Role, Token, tokens_of};
use crate::run::Drawn;

/// A draw among more outcomes than this is not tried with each.
const MOST_TRIED: u64 = 1000;
/// Steps in which a fraction, or a wide range, is tried.
const STEPS: u64 = 40;
/// Outcomes that are taken from one screen.
const MOST_LIKELY: usize = 24;

impl Fitter<'_> {
    /// The outcomes that a screen has, in the order of `rank`, which is given where each stands.
    pub(super) fn likely<R: Ord>(
        &self,
        draw: &TracedDraw,
        shown: &Shown,
        typed: &[String],
        rank: impl Fn(At) -> R,
    ) -> Vec<String> {
        let mut found = self.on_screen(draw, shown);
        found.sort_by_key(|(at, wish)| (wish.starts_with('!'), rank(*at)));
        let mut seen = BTreeSet::new();
        let wishes = found
            .into_iter()
            .map(|it| it.1)
            .filter(|it| seen.insert(it.clone()));
        let is_a_word = draw.outcomes.is_empty() && draw.kind == DrawKind::Item;
        let masks = if is_a_word {
            masks(shown, typed)
        } else {
            Vec::new()
        };
        wishes.take(MOST_LIKELY).chain(masks).collect()
    }

    /// The outcomes of this draw and of those after it, if they are shown in the order of drawing.
    pub(super) fn in_turn(
        &self,
        draw: &TracedDraw,
        shown: &Shown,
        is_free: impl Fn(At) -> bool,
    ) -> Vec<String> {
        let parts = self.printed_parts(draw.site, &draw.label).len();
        let has_draws = |column| {
            self.reader
                .facts
                .has_a_hunch(column)
                .unwrap_or_else(|| self.experience.shows_draws(column))
        };
        let mut found = self.on_screen(draw, shown);
        found.sort();
        // The suit of one card and the rank of the next are no card.
        let (values, mut next_free) = (Vec::from_iter(shown.values()), 0);
        found.retain(|(at, _)| {
            let nth = values.partition_point(|it| it < at);
            let is_apart = nth >= next_free;
            next_free = if is_apart { nth + parts } else { next_free };
            is_apart
        });
        found.retain(|(at, _)| is_free(*at) && (parts > 1 || has_draws(shown.column(*at))));
        let mut seen = BTreeSet::new();
        found.retain(|(_, wish)| draw.kind != DrawKind::Dealt || seen.insert(wish.clone()));
        found.into_iter().map(|it| it.1).collect()
    }

    /// The numbers of the squares that a hidden draw may be about: those that the board has
    /// otherwise, and the one that was typed. Each is counted from 0 and from 1.
    pub(super) fn squares(&self, said: &Said, shown: &Shown, typed: &[String]) -> Vec<Vec<i64>> {
        const MOST_CELLS: usize = 6;
        let mut found = Vec::new();
        for fact in said.facts.iter().filter(|it| it.id.part == Part::Board) {
            let width = fact.rows.first().map_or(0, Vec::len);
            for ((row, column), _) in self
                .reader
                .facts
                .other_cells(fact, shown)
                .into_iter()
                .take(MOST_CELLS)
            {
                found.extend([
                    vec![row as i64, column as i64],
                    vec![(row * width + column) as i64],
                ]);
            }
        }
        let last = tokens_of(&typed[typed.len().saturating_sub(2)..].join(" "));
        let last = Vec::from_iter(
            last.iter()
                .filter_map(|it| it.text.parse::<i64>().ok()?.checked_sub(1)),
        );
        found.extend(
            [2, 1]
                .iter()
                .filter_map(|count| Some(last[last.len().checked_sub(*count)?..].to_vec())),
        );
        let from_one = Vec::from_iter(
            found
                .iter()
                .map(|it| Vec::from_iter(it.iter().map(|it| it + 1))),
        );
        [found, from_one].concat()
    }

    pub(super) fn on_screen(&self, draw: &TracedDraw, shown: &Shown) -> Vec<(At, String)> {
        let values = Vec::from_iter(shown.values());
        let tokens = || values.iter().map(|&at| (at, shown.token(at)));
        let named = self
            .model
            .displays
            .names
            .labels(draw.site)
            .filter(|_| draw.outcomes.is_empty());
        if let Some(range) = draw.range().filter(|_| named.is_none()) {
            let wish = |(at, token): (At, &Token)| match token.text.parse::<i64>().ok()? {
                number if range.contains(&number) => Some((at, number.to_string())),
                number => (token.role == Role::Value).then(|| (at, format!("!{number}"))),
            };
            return tokens().filter_map(wish).collect();
        }
        if draw.outcomes.is_empty() && named.is_none() {
            let may_be_it = |it: &Token| {
                it.role == Role::Value
                    && it.is_word() == (draw.kind != DrawKind::Fraction)
                    && !it.is_symbol()
            };
            let found = tokens().filter(|it| may_be_it(it.1));
            return found.map(|(at, it)| (at, it.text.clone())).collect();
        }
        let mut found = Vec::new();
        for label in BTreeSet::from_iter(draw.outcomes.iter().chain(named.into_iter().flatten())) {
            let parts = self.printed_parts(draw.site, label);
            // The parts of one outcome stand side by side, in any order.
            for near in values
                .windows(parts.len().max(1))
                .filter(|_| !parts.is_empty())
            {
                let nth = |part: &String| near.iter().position(|at| shown.token(*at).text == *part);
                if parts.iter().all(|part| nth(part).is_some()) {
                    found.push((near[0], label.to_owned()));
                }
            }
        }
        found
    }

    /// The parts of an outcome, without those that the program never prints.
    pub(super) fn printed_parts(&self, site: Site, label: &str) -> std::rc::Rc<[String]> {
        let name = self.model.displays.names.of(site, label);
        if let Some(known) = self.parts.borrow().get(name) {
            return known.clone();
        }
        let parts = self.model.displays.parts_of(site, label).into_iter();
        let parts = parts.filter(|it| self.reader.facts.is_printed(it));
        let parts: std::rc::Rc<[String]> = parts.map(|it| it.text).collect();
        self.parts
            .borrow_mut()
            .insert(name.to_owned(), parts.clone());
        parts
    }
}

/// The program's own draws as food for the solution's, if it makes them as the solution does.
pub fn logged_pools(draws: &[TracedDraw], logged: &[Drawn]) -> Vec<Pools> {
    let by_site = BTreeMap::from_iter(draws.iter().map(|draw| (draw.site, draw)));
    let pool = |(site, draw): (&_, &&TracedDraw), is_scaled| {
        let range_of = |it: &Drawn| match it {
            Drawn::Among { outcome, .. } => Some(u64::from(outcome.range)),
            Drawn::Unranged { .. } => None,
        };
        // A die that is one short still gives its faces.
        let slack = u64::from(
            draw.range().is_some() && logged.iter().all(|it| range_of(it) != Some(draw.count)),
        );
        let is_alike = |it: &&Drawn| {
            range_of(it).is_none_or(|range| (draw.count - slack..=draw.count).contains(&range))
        };
        let wishes = logged
            .iter()
            .filter(is_alike)
            .map(|it| wish_for(draw, *it, is_scaled));
        let wishes = Vec::from_iter(wishes);
        (!wishes.is_empty()).then(|| Pools::from([(*site, wishes)]))
    };
    let each = by_site
        .iter()
        .flat_map(|it| [pool(it, false), pool(it, true)]);
    each.flatten().collect()
}

/// The program's draws one for one, as food for the lines that make the solution's.
pub fn pools_in_step(draws: &[TracedDraw], logged: &[Drawn]) -> Vec<Pools> {
    let Some(first) = draws.first().filter(|_| !logged.is_empty()) else {
        return Vec::new();
    };
    let is_like_it = |it: &Drawn| !matches!(it, Drawn::Among { outcome, .. } if u64::from(outcome.range) != first.count);
    let are_dice = draws
        .iter()
        .all(|it| it.kind == DrawKind::Number && it.range() == first.range());
    if are_dice && logged.iter().all(is_like_it) {
        let throws =
            |is_scaled| Vec::from_iter(logged.iter().map(|it| wish_for(first, *it, is_scaled)));
        let mut all =
            Vec::from([false, true].map(|it| Pools::from([(Site::default(), throws(it))])));
        all.dedup();
        return all;
    }
    let pools = |is_scaled| {
        let mut pools = Pools::new();
        for (draw, it) in draws.iter().zip(logged) {
            pools
                .entry(draw.site)
                .or_default()
                .push(wish_for(draw, *it, is_scaled));
        }
        pools
    };
    let is_shared = draws.iter().any(|it| it.site != first.site) && draws.len() == logged.len();
    [false, true]
        .into_iter()
        .filter(|_| is_shared)
        .map(pools)
        .collect()
}

/// Each line's outcomes as they are.
pub fn own_pools(draws: &[TracedDraw]) -> Pools {
    let mut pools = Pools::new();
    draws
        .iter()
        .for_each(|it| pools.entry(it.site).or_default().push(it.wish()));
    pools
}

/// The program's draws, one for one.
pub fn as_logged(draws: &[TracedDraw], logged: &[Drawn]) -> Vec<Vec<String>> {
    let all = |logged: &[Drawn], is_scaled| {
        let each = draws.iter().zip(logged);
        Vec::from_iter(each.map(|(draw, it)| wish_for(draw, *it, is_scaled)))
    };
    // A program that draws again keeps the last.
    let last = &logged[logged.len().saturating_sub(draws.len())..];
    let ways = [logged, last].into_iter().filter(|it| !it.is_empty());
    ways.flat_map(|it| [all(it, false), all(it, true)])
        .collect()
}

fn wish_for(draw: &TracedDraw, logged: Drawn, is_scaled: bool) -> String {
    let index = match logged {
        Drawn::Among { outcome, .. } => u64::from(outcome.index),
        Drawn::Unranged { raw: Some(raw), .. } if !is_scaled => u64::from(raw),
        Drawn::Unranged { fraction, .. } => (fraction * draw.count as f64) as u64,
    } % draw.count.max(1);
    match draw.range() {
        Some(range) => (range.start() + index as i64).to_string(),
        None => format!("#{index}"),
    }
}

/// Wishes for a word that the screen shows in part, as `_ a _`, or by its length alone.
fn masks(shown: &Shown, typed: &[String]) -> Vec<String> {
    const LONGEST: usize = 30;
    let guessed = typed.iter().filter(|line| line.chars().count() == 1);
    let guessed = String::from_iter(guessed.map(|it| it.to_lowercase()));
    let mut found = Vec::new();
    for line in shown.lines.iter().map(|it| &it.line) {
        for slot in &line.slots {
            let tokens = || slot.values.iter().map(|&at| &line.tokens[at]);
            let lengths = tokens().filter_map(|it| it.text.parse().ok());
            found.extend(lengths.filter(|it| *it <= LONGEST).map(|it| "_".repeat(it)));
            if tokens().any(Token::is_symbol) && tokens().all(|it| it.number().is_none()) {
                found.push(
                    tokens()
                        .map(|it| if it.is_word() { it.text.as_str() } else { "_" })
                        .collect(),
                );
            }
        }
    }
    found
        .iter()
        .map(|mask| format!("~{mask} {guessed}"))
        .collect()
}

/// All that the draw can give, or an even sample where that is too much.
pub fn all_outcomes(draw: &TracedDraw) -> Vec<String> {
    match draw.range() {
        Some(range) if draw.count <= MOST_TRIED => range.map(|it| it.to_string()).collect(),
        _ if !draw.outcomes.is_empty() => {
            let mut seen = BTreeSet::new();
            let distinct = draw.outcomes.iter().filter(|it| seen.insert(*it));
            distinct.map(String::from).collect()
        }
        _ if draw.count <= MOST_TRIED => (0..draw.count).map(|index| format!("#{index}")).collect(),
        _ => (0..=STEPS)
            .map(|step| format!("#{}", (draw.count - 1) / STEPS * step))
            .collect(),
    }
}

/// The wish for the outcome that is written with these numbers.
pub fn wish_named(draw: &TracedDraw, numbers: &[i64]) -> Option<String> {
    match (draw.range(), numbers) {
        (Some(range), [number]) => range.contains(number).then(|| number.to_string()),
        _ => draw
            .outcomes
            .iter()
            .find(|it| {
                it.split(' ')
                    .map(|it| it.parse().ok())
                    .eq(numbers.iter().copied().map(Some))
            })
            .map(String::from),
    }
}

/// A range that is one too wide shows in a value beside it.
pub fn beside_its_range(draw: &TracedDraw) -> Vec<String> {
    let ends = draw
        .range()
        .map(|it| [it.start().saturating_sub(1), it.end().saturating_add(1)]);
    ends.into_iter()
        .flatten()
        .map(|it| format!("!{it}"))
        .collect()
}

/// Whether [`all_outcomes`] has all that the draw can give.
pub fn is_listed_whole(draw: &TracedDraw) -> bool {
    draw.count <= MOST_TRIED || draw.kind == DrawKind::Fraction
}
