//! Weighing candidates at the first line that the screen lacks.

use std::cmp::Reverse;
use std::rc::Rc;

use super::candidate::Candidate;
use crate::meaning::reading::PER_VALUE;

pub struct Gap<'a> {
    node: &'a Candidate,
    step: usize,
    /// The step up to which others are weighed. That for the rest of a turn has no fixed place.
    reach: usize,
    merit: i64,
    unmended: usize,
}

impl<'a> Gap<'a> {
    pub fn new(node: &'a Candidate, step: usize) -> Self {
        Self {
            node,
            step,
            reach: if step == node.lineup.steps.len() {
                usize::MAX - 1
            } else {
                step
            },
            merit: node.merit(step).0,
            unmended: node.faults_before(step),
        }
    }

    pub fn merit(&self, other: &Candidate) -> i64 {
        other.merit(self.reach).0
    }

    pub fn is_closed_by(&self, other: &Candidate) -> bool {
        let (merit, faults) = other.merit(self.reach);
        !other.does_harm && merit > self.merit && faults <= self.unmended
    }

    pub fn is_narrowed_by(&self, other: &Candidate) -> bool {
        !self.is_spoilt_by(other) && self.merit(other) > self.merit + 3 * PER_VALUE as i64
    }

    fn is_spoilt_by(&self, other: &Candidate) -> bool {
        let mut steps = other
            .lineup
            .steps
            .iter()
            .zip(&self.node.lineup.steps)
            .take(self.step);
        other.does_harm
            || steps.any(|(new, old)| new.faults > old.faults && new.credit <= old.credit)
    }

    /// The best, if it is a gain. The middle one of equals leaves most open on both sides, as a binary search does.
    pub fn best_of(
        &self,
        mut found: Vec<Rc<Candidate>>,
        takes_the_middle: bool,
    ) -> Option<Rc<Candidate>> {
        let rank = |it: &Rc<Candidate>| (it.is_flawless(), self.merit(it), Reverse(it.cost));
        found.retain(|it| !self.is_spoilt_by(it));
        let top = found
            .iter()
            .map(rank)
            .max()
            .filter(|top| top.0 || top.1 > self.merit)?;
        found.retain(|it| rank(it) == top);
        Some(found.swap_remove(if takes_the_middle { found.len() / 2 } else { 0 }))
    }
}
