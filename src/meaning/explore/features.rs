//! What a run may show that others do not.

use std::cmp::Ordering;
use std::collections::{BTreeMap, BTreeSet};

use crate::evidence::RuleId;
use crate::meaning::model::{Branch, End, Operand, Site, Trace, TracedTurn};

/// A rule is worth a case up to this many times in one run: the fourth warning, say.
const MOST_REPEATS: usize = 4;
/// A set with more members than this is not tried member by member.
const MOST_MEMBERS: usize = 12;

/// In the order of their worth.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Feature {
    /// With no other rule in the run than those that cannot be avoided, if the run is short.
    Rule(RuleId),
    Branch(Branch),
    /// A line of this form, at this prompt, ran the rule.
    Form(RuleId, Option<Site>, u8),
    /// The lowest or the highest outcome of a draw.
    Extreme(Site, Option<i64>, bool),
    /// A value was found in a set that the source lists.
    Member(usize, String),
    /// The rule was reached by way of this branch, as a box is with each kind of hand.
    Way(RuleId, Branch),
    /// Two rules in one turn.
    Together(RuleId, RuleId),
    Repeated(RuleId, usize),
    /// How the three numbers before a result compare, since finding the lowest often fails on a tie.
    Ranking(Option<Site>, [Ordering; 3]),
    /// A turn without the rule, after this many in a row with it: right at the third try, say.
    StreakEnds(RuleId, usize),
    /// The run has the rule, and goes on to an end with these, where a wrong state may show at last.
    ToTheEnd(RuleId, Vec<RuleId>),
    /// An edge of a comparison in a turn of this rule.
    EdgeIn(RuleId, Branch),
    /// The second in the turn after the first.
    After(RuleId, RuleId),
    /// The rule ran in the last turn, after this short line: a win on each square, say.
    EndsWith(RuleId, String),
}

/// Each feature, with the first turn that has it.
pub fn features(trace: &Trace) -> BTreeMap<Feature, usize> {
    let (mut found, mut counts) = (BTreeMap::new(), BTreeMap::<&RuleId, usize>::new());
    let has_luck = trace.draws().next().is_some();
    for (at, turn) in trace.turns.iter().enumerate() {
        let before = at.checked_sub(1).map(|it| &trace.turns[it]);
        let mut own = of_turn(turn, before);
        for rule in &turn.ran {
            let count = counts.entry(rule).or_default();
            *count += 1;
            own.extend(
                (2..=MOST_REPEATS)
                    .contains(count)
                    .then(|| Feature::Repeated(rule.clone(), *count)),
            );
        }
        for rule in before
            .iter()
            .flat_map(|it| &it.ran)
            .filter(|it| !turn.ran.contains(it))
        {
            let streak = trace.turns[..at]
                .iter()
                .rev()
                .take_while(|it| it.ran.contains(rule))
                .count();
            own.extend(
                (2..MOST_REPEATS)
                    .contains(&streak)
                    .then(|| Feature::StreakEnds(rule.clone(), streak)),
            );
        }
        if matches!(trace.ending, End::Exits(_)) && at + 1 == trace.turns.len() {
            let endings = Vec::from_iter(turn.ran.iter().filter(|it| counts[it] == 1).cloned());
            own.extend(
                counts
                    .keys()
                    .map(|&rule| Feature::ToTheEnd(rule.clone(), endings.clone())),
            );
        }
        own.extend(rankings(trace, at).filter(|_| !has_luck));
        for feature in own {
            found.entry(feature).or_insert(at);
        }
    }
    found
}

fn of_turn(turn: &TracedTurn, before: Option<&TracedTurn>) -> BTreeSet<Feature> {
    let mut found = BTreeSet::from_iter(turn.branches.iter().copied().map(Feature::Branch));
    found.extend(
        turn.ways
            .iter()
            .map(|(rule, branch)| Feature::Way(rule.clone(), *branch)),
    );
    let site = before.and_then(|it| it.asks);
    for rule in &turn.ran {
        found.insert(Feature::Rule(rule.clone()));
        found.extend(
            turn.typed
                .iter()
                .map(|line| Feature::Form(rule.clone(), site, form(line))),
        );
        found.extend(
            turn.ran
                .iter()
                .filter(|it| *it < rule)
                .map(|it| Feature::Together(it.clone(), rule.clone())),
        );
        found.extend(
            before
                .iter()
                .flat_map(|it| &it.ran)
                .map(|it| Feature::After(it.clone(), rule.clone())),
        );
        let is_last = turn.asks.is_none();
        let is_short = |line: &&String| is_last && line.len() == 1;
        found.extend(
            turn.typed
                .iter()
                .filter(is_short)
                .map(|it| Feature::EndsWith(rule.clone(), it.clone())),
        );
        found.extend(
            turn.branches
                .iter()
                .filter(|it| it.is_edge() && is_last)
                .map(|it| Feature::EdgeIn(rule.clone(), *it)),
        );
    }
    for draw in &turn.draws {
        let is_highest = draw.index == Some(draw.count.saturating_sub(1));
        found.extend(
            (draw.low.is_some() && (is_highest || draw.index == Some(0)))
                .then_some(Feature::Extreme(draw.site, draw.low, is_highest)),
        );
    }
    for compared in turn
        .compared
        .iter()
        .filter(|it| it.is_constant() && it.operator.ends_with("in"))
    {
        let (Some(Operand::One(value)), Some(set)) = (&compared.left, &compared.right) else {
            continue;
        };
        let is_member = match set {
            Operand::One(text) => {
                text.len() <= MOST_MEMBERS && !value.is_empty() && text.contains(value)
            }
            Operand::Several(members) => members.len() <= MOST_MEMBERS && members.contains(value),
        };
        found.extend(is_member.then(|| Feature::Member(compared.point, value.clone())));
    }
    found
}

/// Of the numbers that were typed for this turn's result, each three in a row at one prompt.
fn rankings(trace: &Trace, at: usize) -> impl Iterator<Item = Feature> {
    let is_a_result = |turn: &TracedTurn| turn.shown.len() > 1 || turn.asks.is_none();
    let start = trace.turns[..at].iter().rposition(is_a_result).unwrap_or(0);
    let turns = &trace.turns[start..=at];
    let typed = turns.array_windows().map(|[before, it]| {
        (
            before.asks,
            it.typed
                .as_deref()
                .and_then(|it| it.trim().parse::<f64>().ok()),
        )
    });
    let typed = Vec::from_iter(typed.filter(|_| is_a_result(&trace.turns[at])));
    let ranking = |[a, b, c]: &[(Option<Site>, Option<f64>); 3]| {
        let (x, y, z) = (a.1?, b.1?, c.1?);
        Some(Feature::Ranking(
            a.0.filter(|_| a.0 == b.0),
            [x.total_cmp(&y), y.total_cmp(&z), x.total_cmp(&z)],
        ))
        .filter(|_| a.0 == b.0 && b.0 == c.0)
    };
    Vec::from_iter(typed.array_windows().take(1).filter_map(ranking)).into_iter()
}

/// Tells text from numbers, and those by their sign.
fn form(line: &str) -> u8 {
    match line.trim().parse::<f64>() {
        Ok(number) if number > 0.0 => 0,
        Ok(0.0) => 1,
        Ok(_) => 2,
        Err(_) if line.contains(char::is_alphabetic) => 3,
        Err(_) => 4,
    }
}

/// A run is cheap when it is short and touches few rules, so that few faults can spoil it. After a
/// free choice, a program may well go another way.
pub fn cost(trace: &Trace, turn: usize) -> usize {
    let turns = &trace.turns[..=turn];
    let rules: BTreeSet<_> = turns.iter().flat_map(|it| &it.ran).collect();
    let is_free = trace.is_left_to_the_program();
    let choices = turns
        .iter()
        .flat_map(|it| &it.draws)
        .filter(|it| is_free(it));
    4 * rules.len() + 6 * choices.count().min(3) + turn
}
