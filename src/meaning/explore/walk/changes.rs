//! Making a run from a kept one, by a change to its lines or its luck.

use anyhow::Result;
use rand::RngExt;
use rand::seq::IndexedRandom;

use super::Walker;
use crate::meaning::explore::{Found, edges};
use crate::meaning::model::{Operand, Trace, TracedDraw, TracedTurn};

impl Walker<'_> {
    /// The same run, but for a known line that is put in after this turn.
    pub(super) fn with_a_line_more(&mut self, base: &Found, turn: usize) -> Result<Found> {
        let prompt = base.trace.turns[turn]
            .asks
            .and_then(|site| self.prompts.by_site.get(&site));
        let Some(line) = prompt.and_then(|it| it.lines.choose(&mut self.rng)) else {
            return Ok(base.clone());
        };
        self.with_line(base, turn, line.clone())
    }

    pub(super) fn with_line(&mut self, base: &Found, turn: usize, line: String) -> Result<Found> {
        let (mut lines, mut luck) = (base.trace.lines(), base.trace.luck());
        lines.insert(turn, line);
        luck.insert(turn + 1, Vec::new());
        let longer = self.replay(base, turn + 1, self.with(base, lines, luck))?;
        Ok(self.fair_part(longer))
    }

    /// A program may fairly take the second of two equal odd lines for a repeat, so it is changed a little.
    pub(super) fn without_odd_repeats(&mut self, found: Found) -> Result<Found> {
        let lines = self.prompts.with_odd_lines_unlike(found.trace.lines());
        if lines == found.trace.lines() {
            return Ok(found);
        }
        let changed = self.replay(&found, 0, self.with(&found, lines, found.trace.luck()))?;
        let way = |it: &Found| {
            Vec::from_iter(
                it.trace
                    .turns
                    .iter()
                    .map(|turn| (turn.ran.clone(), turn.asks)),
            )
        };
        Ok(if way(&changed) == way(&found) {
            changed
        } else {
            found
        })
    }

    /// The run up to the first line that has come to stand at a prompt for which it was not meant.
    pub(super) fn fair_part(&self, found: Found) -> Found {
        let is_fair = |[before, turn]: &[TracedTurn; 2]| {
            let prompt = before.asks.and_then(|site| self.prompts.by_site.get(&site));
            prompt
                .zip(turn.typed.as_ref())
                .is_some_and(|(prompt, line)| prompt.has_one_like(line))
        };
        let fair = found
            .trace
            .turns
            .array_windows()
            .take_while(|it| is_fair(it))
            .count();
        Found {
            trace: found.trace.cut_after(fair),
            ..found
        }
    }

    /// The same lines up to a turn, with luck that chance seldom gives in it or before.
    pub(super) fn relucked(&mut self, base: &Found, turn: usize) -> Result<Found> {
        let turns = &base.trace.turns;
        let Some(at) = (0..=turn).rfind(|&at| !turns[at].draws.is_empty()) else {
            return self.walk(Found {
                trace: base.trace.cut_after(turn),
                ..base.clone()
            });
        };
        let (draws, mut luck) = (&turns[at].draws, base.trace.luck());
        let (first, nth) = (
            self.rng.random_range(0..draws[0].count.max(1)),
            self.rng.random_range(0..draws.len()),
        );
        let compared = turns[at..=turn]
            .iter()
            .flat_map(|it| &it.compared)
            .flat_map(|it| [&it.left, &it.right]);
        let operands = Vec::from_iter(compared.filter_map(|it| {
            if let Some(Operand::One(one)) = it {
                Some(one)
            } else {
                None
            }
        }));
        let index = |draw: &TracedDraw, index: u64| format!("#{}", index % draw.count.max(1));
        match self.rng.random_range(0..7) {
            0 => luck[at] = draws.iter().map(|it| index(it, first)).collect(),
            1 => {
                luck[at] = (0..)
                    .zip(draws)
                    .map(|(nth, it)| index(it, first + nth))
                    .collect()
            }
            2 => {
                luck[at] = draws
                    .iter()
                    .map(|it| index(it, first + self.rng.random_range(0..2)))
                    .collect()
            }
            3 => {
                luck[at][nth] = index(
                    &draws[nth],
                    if self.rng.random() {
                        0
                    } else {
                        draws[nth].count.saturating_sub(1)
                    },
                )
            }
            4 => {
                luck[at][nth] = operands
                    .choose(&mut self.rng)
                    .map_or_else(String::new, |it| {
                        it.trim_start_matches(['!', '#']).to_owned()
                    })
            }
            5 => luck[at][nth].clear(),
            _ => luck[at].clear(),
        }
        luck.truncate(turn + 1);
        let found = self.replay(
            base,
            at,
            self.with(base, base.trace.cut_after(turn).lines(), luck),
        )?;
        let found = self.fair_part(found);
        self.walk(found)
    }

    /// The same lines, with each draw among `width` neighbouring outcomes.
    pub(super) fn narrowed(&mut self, base: &Found, width: u64) -> Result<Found> {
        let (start, in_a_row) = (self.rng.random::<f64>(), self.rng.random_ratio(1, 2));
        let mut nth = 0;
        let mut wish = |draw: &TracedDraw| {
            let lowest = (start * (draw.count.saturating_sub(width) + 1) as f64) as u64;
            nth += 1;
            // Going round in order gives each outcome before any comes again.
            format!(
                "#{}",
                lowest
                    + if in_a_row && self.rng.random_ratio(5, 6) {
                        nth % width
                    } else {
                        self.rng.random_range(0..width)
                    }
            )
        };
        let turns = base.trace.turns.iter();
        let luck = turns
            .map(|it| it.draws.iter().map(&mut wish).collect())
            .collect();
        let found = self.replay(base, 0, self.with(base, base.trace.lines(), luck))?;
        Ok(self.fair_part(found))
    }

    /// Moves a typed number to the edges of the comparisons that it feeds.
    pub(super) fn solve(&mut self, base: &Found, turn: usize) -> Result<bool> {
        let (site, line) = (
            base.trace.turns[turn - 1].asks.unwrap_or_default(),
            &base.trace.lines()[turn - 1],
        );
        let Some(other) = self.prompts.vary(site, line, &mut self.rng) else {
            return Ok(false);
        };
        let asks = |trace: &Trace| Vec::from_iter(trace.turns.iter().map(|it| it.asks));
        let changed = |walker: &mut Self, line: String| -> Result<Found> {
            let mut lines = base.trace.lines();
            lines[turn - 1] = line;
            let found = walker.replay(base, turn, walker.with(base, lines, base.trace.luck()))?;
            let same = asks(&found.trace)
                .into_iter()
                .zip(asks(&base.trace))
                .take_while(|(a, b)| a == b)
                .count();
            Ok(Found {
                trace: found.trace.cut_after(same),
                ..found
            })
        };
        let other = changed(self, other)?;
        let mut is_better = false;
        for line in edges::solved(&base.trace, &other.trace, turn) {
            let found = changed(self, line)?;
            is_better |= self.keep(found);
        }
        Ok(self.keep(other) || is_better)
    }
}
