//! After a difference in a case with luck: was it the program, or only its way of drawing?
//!
//! A program passes when it gives the expected output under the case's draws in another order
//! or under other names, since either is just as likely. It is wrong only when its draws lined
//! up with the case's as far as the difference.

use std::collections::BTreeSet;

use anyhow::Result;

use super::align::{End, at_end_of_bucket, is_steered, misalignment};
use super::{Draw, FRACTION, Luck, share_of};
use crate::compare::attempt::{Attempt, Examiner};
use crate::compare::execute::{Plan, Run};
use crate::run::{Drawn, Program, Steer};
use crate::text::{Message, say};

/// The most runs that one search takes.
const MOST_RUNS: usize = 90;
/// Up to this many values, programs often list them in an order of their own.
const FEW_VALUES: u32 = 4;
/// Up to this many, they may.
const SOME_VALUES: u32 = 13;

pub enum Fairness {
    /// The attempt stands, right or wrong.
    Settled(Attempt),
    /// For this reason the first attempt's difference may be luck.
    Unaligned(Attempt, Message),
}

pub struct Search<'a> {
    pub examiner: &'a Examiner<'a>,
    pub program: &'a Program,
    /// The case's own luck.
    pub plan: &'a Plan,
}

impl Search<'_> {
    /// `first` had the case's own luck, and did not pass.
    pub fn look_again(&self, luck: &Luck, first: Attempt) -> Result<Fairness> {
        let plan = self.plan;
        let turn = first.turn_of_fault();
        let unsteered = luck.unsteered_from.is_some_and(|from| from <= turn);
        let is_lucky = unsteered || luck.draws.first().is_some_and(|draw| draw.turn <= turn);
        if !is_lucky || first.run.is_silent() && first.run.draws.is_empty() {
            return Ok(Fairness::Settled(first));
        }
        // Searching would cost a whole time limit for each run.
        if first.run.timeout().is_some() {
            return Ok(match misalignment(plan, &first.run, turn) {
                Some(reason) => Fairness::Unaligned(first, reason),
                None => Fairness::Settled(first),
            });
        }
        if !self.program.luck_is_controlled() {
            let reason = say!(
                "the judge cannot steer this program's luck",
                "이 프로그램의 난수는 채점기가 조정할 수 없습니다"
            );
            return Ok(Fairness::Unaligned(first, reason));
        }
        for other in self
            .other_plans(&first.run)?
            .iter()
            .filter(|other| *other != plan)
        {
            let attempt = self.attempt(other)?;
            if attempt.passed() {
                return Ok(Fairness::Settled(attempt));
            }
        }
        let doubt = match misalignment(plan, &first.run, turn) {
            _ if unsteered => Some(say!(
                "the solution has luck that the judge cannot steer, such as a shuffle",
                "모범 답안이 섞기처럼 채점기가 조정할 수 없는 난수를 사용합니다"
            )),
            Some(reason) => Some(reason),
            None => self.probe(&first)?,
        };
        match doubt {
            Some(reason) => Ok(Fairness::Unaligned(first, reason)),
            None => self.rename(first),
        }
    }

    /// The same luck, for programs that draw at other times, in another order or the other way up.
    fn other_plans(&self, run: &Run) -> Result<Vec<Plan>> {
        let plan = &self.with_ranges_named(run)?;
        let changed = |change: &dyn Fn(&mut [Draw])| {
            let mut other = plan.clone();
            change(&mut other.draws);
            other
        };
        let same_turn = |a: &Draw, b: &Draw| a.turn == b.turn;
        let mirror =
            |draw: &mut Draw| draw.outcome.index = draw.outcome.range - 1 - draw.outcome.index;
        let mut plans = vec![
            plan.clone(),
            changed(&|all| all.chunk_by_mut(same_turn).for_each(<[_]>::reverse)),
            changed(&|all| all.chunks_exact_mut(2).for_each(<[_]>::reverse)),
            changed(&|all| all.iter_mut().for_each(mirror)),
        ];
        if run.turns() > 0 {
            let turn_by_turn = |plan| Plan {
                turn_by_turn: true,
                ..plan
            };
            plans.extend(plans.clone().into_iter().map(turn_by_turn));
        }
        let mut distinct = Vec::new();
        for plan in plans {
            if !distinct.contains(&plan) {
                distinct.push(plan);
            }
        }
        Ok(distinct)
    }

    /// Where the solution drew a fraction, takes the range from a program that names one.
    fn with_ranges_named(&self, run: &Run) -> Result<Plan> {
        let plan = self.plan;
        let unmet = |plan: &Plan, run: &Run| {
            let at = run.draws.iter().position(|(_, drawn)| !is_steered(drawn))?;
            match (plan.draws.get(at)?.outcome.range, run.draws[at].1) {
                (FRACTION, Drawn::Among { outcome, .. }) => Some((at, outcome.range)),
                _ => None,
            }
        };
        let mut adapted = plan.clone();
        let mut next = unmet(plan, run);
        for _ in 0..MOST_RUNS {
            let Some((at, range)) = next else { break };
            let fraction = f64::from(plan.draws[at].outcome.index) / f64::from(FRACTION);
            adapted.draws[at].outcome = share_of(fraction, range);
            next = unmet(&adapted, &self.attempt(&adapted)?.run);
        }
        Ok(adapted)
    }

    /// Looks for luck that the log of draws does not show: the output up to the difference must not
    /// change with the seed, nor with a `rand()` that means the same in the solution's range.
    fn probe(&self, first: &Attempt) -> Result<Option<Message>> {
        let plan = self.plan;
        let changes = |other: &Plan| -> Result<bool> {
            let attempt = self.attempt(other)?;
            Ok(attempt.up_to_fault() != first.up_to_fault())
        };
        for seed in [plan.seed ^ 1, plan.seed ^ 2] {
            if changes(&Plan {
                seed,
                ..plan.clone()
            })? {
                return Ok(Some(say!(
                    "it has luck that the judge cannot steer, such as a shuffle",
                    "섞기처럼 채점기가 조정할 수 없는 난수를 사용합니다"
                )));
            }
        }
        for end in [End::Low, End::High] {
            let other = at_end_of_bucket(plan, &first.run, end);
            if other != *plan && changes(&other)? {
                return Ok(Some(say!(
                    "it draws from other ranges than the solution",
                    "모범 답안과 다른 범위에서 난수를 뽑습니다"
                )));
            }
        }
        Ok(None)
    }

    /// For a program that lists the values in another order: swaps two values at a time, and keeps
    /// a swap that moves the difference later.
    fn rename(&self, first: Attempt) -> Result<Fairness> {
        let plan = self.plan;
        let (mut best, mut reached) = (plan.clone(), (first.progress(), first.turn_of_fault()));
        let (mut runs, mut certain) = (0, true);
        'improved: loop {
            for (a, b) in swaps(&best, reached.1).into_iter().take(MOST_RUNS - runs) {
                runs += 1;
                let mut other = best.clone();
                for draw in other
                    .draws
                    .iter_mut()
                    .filter(|d| [a, b].contains(&d.outcome))
                {
                    draw.outcome = if draw.outcome == a { b } else { a };
                }
                let attempt = self.attempt(&other)?;
                if attempt.run.timeout().is_some() {
                    break;
                } else if attempt.progress() <= reached.0 {
                    continue;
                }
                // A die that shows 0 to 5 can be renamed too, unless the case has every face.
                certain &= a.range <= FEW_VALUES || has_every_value(plan, a.range);
                (best, reached) = (other, (attempt.progress(), attempt.turn_of_fault()));
                return Ok(match attempt.passed() {
                    false => continue 'improved,
                    true if certain => Fairness::Settled(attempt),
                    true => {
                        let reason = say!(
                            "the same draws mean other values to it",
                            "같은 난수가 모범 답안과 다른 값이 됩니다"
                        );
                        Fairness::Unaligned(first, reason)
                    }
                });
            }
            return Ok(Fairness::Settled(first));
        }
    }

    fn attempt(&self, plan: &Plan) -> Result<Attempt> {
        self.examiner.attempt(self.program, plan)
    }
}

/// Each swap that changes a draw up to `turn`, the latest draws first.
fn swaps(plan: &Plan, turn: usize) -> Vec<(Steer, Steer)> {
    let (mut seen, mut swaps) = (BTreeSet::new(), Vec::new());
    let draws = plan.draws.iter().rev().filter(|draw| draw.turn <= turn);
    for a in draws
        .map(|draw| draw.outcome)
        .filter(|a| a.range <= SOME_VALUES)
    {
        for index in (0..a.range).filter(|&index| index != a.index) {
            if seen.insert((a.range, index.min(a.index), index.max(a.index))) {
                swaps.push((a, Steer { index, ..a }));
            }
        }
    }
    swaps
}

fn has_every_value(plan: &Plan, range: u32) -> bool {
    let is_drawn = |index| {
        plan.draws
            .iter()
            .any(|d| d.outcome == Steer { index, range })
    };
    (0..range).all(is_drawn)
}
