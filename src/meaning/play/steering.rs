//! The solution's draws, as a queue from which a program may take its own.

use std::ops::RangeInclusive;

use crate::meaning::model::{DrawKind, Trace, TracedDraw};
use crate::run::{Steer, SteerValue};
use crate::suite::MOST_DRAWS;

/// A program may pick its one secret more than once, and keep any.
const TIMES_A_LONE_DRAW: usize = 4;

/// One queue serves the whole run, so a program may draw earlier or later than the solution.
#[derive(Clone, Default)]
pub struct Steering {
    pub queue: Vec<Steer>,
    /// What each of the queue's draws stands for.
    pub values: Vec<SteerValue>,
}

impl Steering {
    pub fn like(trace: &Trace) -> Self {
        let steer = |draw: &TracedDraw| {
            let (index, range) = (draw.index?.try_into().ok()?, draw.count.try_into().ok()?);
            Some((Steer { index, range }, value(draw)))
        };
        let times = if trace.draws().count() == 1 {
            TIMES_A_LONE_DRAW
        } else {
            1
        };
        let draws = (0..times).flat_map(|_| trace.draws());
        let is_free = trace.is_left_to_the_program();
        let draws = draws.filter(|it| !is_free(it));
        let (queue, values) = draws.take(MOST_DRAWS).map_while(steer).unzip();
        Self { queue, values }
    }

    /// With a draw of this number before the nth.
    pub fn with_one_more(
        mut self,
        nth: usize,
        number: i64,
        among: RangeInclusive<i64>,
    ) -> Option<Self> {
        let index = number.checked_sub(*among.start())?.try_into().ok()?;
        let range = among
            .end()
            .checked_sub(*among.start())?
            .checked_add(1)?
            .try_into()
            .ok()?;
        (nth < self.queue.len() && self.queue.len() < MOST_DRAWS).then_some(())?;
        self.queue.insert(nth, Steer { index, range });
        self.values.insert(
            nth,
            SteerValue {
                number: Some((number, among)),
                name: number.to_string(),
            },
        );
        Some(self)
    }
}

fn value(draw: &TracedDraw) -> SteerValue {
    let listed = || {
        let numbers = draw.outcomes.iter().map(|label| label.parse::<i64>().ok());
        let numbers: Vec<_> = numbers.collect::<Option<_>>()?;
        Some(*numbers.iter().min()?..=*numbers.iter().max()?)
    };
    SteerValue {
        number: draw.label.parse().ok().zip(draw.range().or_else(listed)),
        name: match draw.kind {
            DrawKind::Item | DrawKind::Weighted | DrawKind::Dealt => draw.label.clone(),
            _ => String::new(),
        },
    }
}
