//! Running one program through the cases, so that neither load nor `--jobs` changes the outcome.

use std::collections::BTreeSet;
use std::ops::ControlFlow;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Mutex;

use anyhow::{Result, anyhow};

use super::pool::{Pool, lock};
use crate::evidence::{CaseResult, Timeout};

/// When this many cases open the suite by timing out with nothing held, the rest are skipped.
const OPENING_HANGS: usize = 3;
/// The rest are also skipped after this many time-outs in all.
const MOST_TIMEOUTS: usize = 8;

/// A case's result, or the judge's trouble with it.
pub type Attempt = Result<CaseResult, String>;

/// The results of the first cases in suite order: all of them, unless the program keeps hanging.
/// `known` has a place for each case, filled where its result is cached.
pub fn examine(
    pool: &Pool,
    known: Vec<Option<CaseResult>>,
    judge: impl Fn(usize) -> Result<CaseResult> + Sync,
) -> Vec<Attempt> {
    let count = known.len();
    let sheet = Mutex::new(Sheet::new(known));
    let attempt = |index| guarded(|| judge(index)).map_err(|error| format!("{error:#}"));
    pool.for_each(count, |index| {
        if !lock(&sheet).wants(index) {
            return ControlFlow::Continue(());
        }
        let stalled = pool.beside_others(|| {
            let result = attempt(index);
            let stalled = matches!(&result, Ok(result) if result.timeout == Some(Timeout::Wall));
            if stalled {
                lock(&sheet).stalled.insert(index);
            } else {
                lock(&sheet).enter(index, result);
            }
            stalled
        });
        if stalled {
            // The earliest first, whoever met it: it may make the later ones needless.
            pool.alone(|| {
                let earliest = lock(&sheet).stalled.pop_first();
                if let Some(index) = earliest.filter(|&index| lock(&sheet).wants(index)) {
                    let result = attempt(index);
                    lock(&sheet).enter(index, result);
                }
            });
        }
        ControlFlow::Continue(())
    });
    lock(&sheet).take()
}

/// What [`examine`] would give, when it would have nothing to run.
pub fn settled(known: Vec<Option<CaseResult>>) -> Option<Vec<Attempt>> {
    let mut sheet = Sheet::new(known);
    (sheet.tally.gives_up() || sheet.tally.cases == sheet.results.len()).then(|| sheet.take())
}

/// Turns a fault in the judge into an error, so that it costs one result and not the batch.
pub fn guarded<T>(work: impl FnOnce() -> Result<T>) -> Result<T> {
    catch_unwind(AssertUnwindSafe(work)).unwrap_or_else(|panic| {
        let text = panic.downcast_ref::<String>().map(String::as_str);
        let text = text.or_else(|| panic.downcast_ref::<&str>().copied());
        Err(anyhow!("internal error: {}", text.unwrap_or("no message")))
    })
}

/// Counts over the cases in suite order, up to the first without a result.
#[derive(Default)]
struct Tally {
    cases: usize,
    timeouts: usize,
    hangs: usize,
}

impl Tally {
    fn add(&mut self, result: Option<&CaseResult>) {
        self.cases += 1;
        if let Some(result) = result.filter(|result| result.timeout.is_some()) {
            self.timeouts += 1;
            self.hangs += usize::from(result.held.is_empty());
        }
    }

    fn gives_up(&self) -> bool {
        let opened_hanging = self.cases == OPENING_HANGS && self.hangs == OPENING_HANGS;
        opened_hanging || self.timeouts >= MOST_TIMEOUTS
    }
}

struct Sheet {
    results: Vec<Option<Attempt>>,
    /// Cases that ran out of wall time beside others, and await their run alone.
    stalled: BTreeSet<usize>,
    tally: Tally,
}

impl Sheet {
    fn new(known: Vec<Option<CaseResult>>) -> Self {
        let mut sheet = Self {
            results: known.into_iter().map(|result| result.map(Ok)).collect(),
            stalled: BTreeSet::new(),
            tally: Tally::default(),
        };
        sheet.advance();
        sheet
    }

    fn wants(&self, index: usize) -> bool {
        self.results[index].is_none() && !self.tally.gives_up()
    }

    fn enter(&mut self, index: usize, result: Attempt) {
        self.results[index] = Some(result);
        self.advance();
    }

    fn advance(&mut self) {
        while !self.tally.gives_up()
            && let Some(Some(result)) = self.results.get(self.tally.cases)
        {
            self.tally.add(result.as_ref().ok());
        }
    }

    /// Leaves out what other threads had begun beyond the point of giving up.
    fn take(&mut self) -> Vec<Attempt> {
        let counted = self.results.drain(..).take(self.tally.cases);
        counted.flatten().collect()
    }
}

#[cfg(test)]
mod tests {
    use std::num::NonZeroUsize;
    use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};

    use super::*;

    fn ended(timeout: Option<Timeout>) -> Result<CaseResult> {
        Ok(CaseResult {
            timeout,
            ..CaseResult::default()
        })
    }

    fn run(jobs: usize, judge: impl Fn(usize) -> Result<CaseResult> + Sync) -> Vec<Attempt> {
        let pool = Pool::new(NonZeroUsize::new(jobs).unwrap());
        examine(&pool, vec![None; 60], judge)
    }

    #[test]
    fn gives_up_at_the_same_case_at_any_jobs() {
        for jobs in [1, 2, 8] {
            assert_eq!(run(jobs, |_| ended(Some(Timeout::Wall))).len(), 3);
            let odd_ones_hang = |index| ended((index % 2 == 1).then_some(Timeout::Cpu));
            assert_eq!(run(jobs, odd_ones_hang).len(), 16);
        }
    }

    #[test]
    fn a_wall_timeout_is_charged_only_when_it_recurs_alone() {
        let tries: Vec<_> = (0..60).map(|_| AtomicUsize::new(0)).collect();
        let running = AtomicUsize::new(0);
        let results = run(4, |index| {
            let company = running.fetch_add(1, SeqCst);
            std::thread::yield_now();
            let first = tries[index].fetch_add(1, SeqCst) == 0;
            running.fetch_sub(1, SeqCst);
            ended((first || company > 0).then_some(Timeout::Wall))
        });
        assert_eq!(results, vec![Ok(CaseResult::default()); 60]);
    }

    #[test]
    fn a_panic_costs_one_case() {
        let results = run(2, |index| match index {
            7 => panic!("lost count"),
            _ => ended(None),
        });
        assert_eq!(results[7], Err("internal error: lost count".into()));
        assert_eq!(results.iter().flatten().count(), 59);
    }
}
