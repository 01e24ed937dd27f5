//! What the searches for one program share.

use std::cell::{Cell, RefCell};
use std::collections::{BTreeMap, BTreeSet};

use crate::meaning::model::Site;
use crate::meaning::reading::Column;
use crate::meaning::text::Shape;

/// Steps of the solution for one program: some seconds' worth.
const EFFORT: u64 = 15_000_000;
/// A program's log of draws is given up after this many misses for each hit.
const MISSES_PER_HIT: usize = 6;

/// A sweep is given up after this many failures for each success. The program is wrong there.
const FAILURES_PER_SUCCESS: usize = 4;

/// Going through the outcomes of a line's draw, to mend a message.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Sweep {
    pub site: Site,
    pub message: Shape,

    pub breadth: Breadth,
    pub is_trained: bool,
}

/// Which outcomes are tried: the screen's, each of one draw, those of a group, or of all that is hidden.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Breadth {
    OnScreen,
    Each,
    Joint,
    Whole { is_patient: bool },
}

#[derive(Clone, Copy, Default)]
struct Tally {
    hits: usize,
    misses: usize,
}

impl Tally {
    fn count(&mut self, is_hit: bool) {
        *(if is_hit {
            &mut self.hits
        } else {
            &mut self.misses
        }) += 1;
    }

    fn is_hopeless(self, misses_per_hit: usize) -> bool {
        self.misses >= misses_per_hit * (self.hits + 1)
    }
}

#[derive(Default)]
pub struct Experience {
    spent: Cell<u64>,
    /// Turns that the program's log settled, and turns that it did not.
    logs: RefCell<Tally>,
    sweeps: RefCell<BTreeMap<Sweep, Tally>>,
    /// Those that once failed without proving anything.
    unsure: RefCell<BTreeSet<Sweep>>,
    /// How often each of the program's columns had a draw, and how often another fact.
    columns: RefCell<BTreeMap<Column, Tally>>,
}

impl Experience {
    pub(super) fn spend(&self, steps: u64) {
        self.spent.update(|it| it + steps);
    }

    pub(super) fn spent(&self) -> u64 {
        self.spent.get()
    }

    /// Work that has found the luck counts a quarter, so that a right program gets further than a wrong one.
    pub(super) fn refund_since(&self, before: u64) {
        self.spent.update(|it| it - (it - before) / 4 * 3);
    }

    pub fn is_spent(&self) -> bool {
        self.spent.get() >= EFFORT
    }

    /// Before a program's words are known many sweeps are in vain, so most is kept for afterwards.
    pub(super) fn allows_a_sweep(&self, is_trained: bool) -> bool {
        self.spent.get() < if is_trained { EFFORT } else { EFFORT / 3 }
    }

    /// What the screen suggests is cheap, and is tried for longer.
    pub(super) fn is_exhausted(&self) -> bool {
        self.spent.get() >= 2 * EFFORT
    }

    pub(super) fn note_log(&self, has_fitted: Option<bool>) {
        has_fitted.inspect(|it| self.logs.borrow_mut().count(*it));
    }

    pub(super) fn may_trust_logs(&self) -> bool {
        !self.logs.borrow().is_hopeless(MISSES_PER_HIT)
    }

    pub(super) fn note_sweep(&self, sweep: Sweep, has_helped: bool) {
        self.sweeps
            .borrow_mut()
            .entry(sweep)
            .or_default()
            .count(has_helped);
    }

    pub(super) fn note_unsure(&self, sweep: Sweep) {
        self.unsure.borrow_mut().insert(sweep);
    }

    /// Whether it has never helped, and each time that was a proof.
    pub(super) fn is_disproved(&self, sweep: Sweep) -> bool {
        !self.unsure.borrow().contains(&sweep)
            && self
                .sweeps
                .borrow()
                .get(&sweep)
                .is_some_and(|it| it.hits == 0)
    }

    pub(super) fn has_mended(&self, message: Shape) -> bool {
        let sweeps = self.sweeps.borrow();
        sweeps
            .iter()
            .any(|(sweep, tally)| sweep.message == message && tally.hits > 0)
    }

    pub(super) fn is_futile(&self, sweep: Sweep) -> bool {
        self.sweeps
            .borrow()
            .get(&sweep)
            .is_some_and(|it| it.is_hopeless(FAILURES_PER_SUCCESS))
    }

    pub(super) fn note_place(&self, column: Column, is_a_draw: bool) {
        self.columns
            .borrow_mut()
            .entry(column)
            .or_default()
            .count(is_a_draw);
    }

    pub(super) fn shows_draws(&self, column: Column) -> bool {
        self.columns
            .borrow()
            .get(&column)
            .is_some_and(|it| it.hits > it.misses)
    }
}
