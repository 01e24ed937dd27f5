//! A program may take each draw, and only choose otherwise or sort its dice.
//!
//! That is tried before any search, which knows none of the program's words and might bend luck that is right.

use anyhow::Result;

use super::chase;
use super::own_luck::{SUSPICIOUS, Search, untrained_reader};
use crate::meaning::account::Account;
use crate::meaning::fit::Fitter;
use crate::meaning::model::DrawKind;
use crate::meaning::play::Followed;
use crate::meaning::reading::{Eyes, Reader};

/// Each puts some choices right, from which more of the program's words are learnt.
const PASSES: usize = 3;

impl<'a> Search<'a, '_> {
    /// The runs under the program's own draws, if that explains at least half of those that stray.
    pub(super) fn by_their_logs(
        &self,
        eyes: &Eyes<'a>,
        account: &Account<'a>,
        runs: &[Followed],
    ) -> Result<Option<(Account<'a>, Vec<Followed>)>> {
        let has_dice = |run: &Followed| {
            run.played.screens.iter().any(|it| !it.draws.is_empty())
                && run
                    .model
                    .trace
                    .draws()
                    .any(|it| it.kind == DrawKind::Number)
        };
        let astray =
            (0..runs.len()).filter(|at| !account.strays[*at].is_empty() && has_dice(&runs[*at]));
        let astray = Vec::from_iter(astray);
        if (astray.len() as f64) < SUSPICIOUS * runs.len() as f64
            || chase::has_hidden_luck(self.model)
        {
            return Ok(None);
        }
        let untrained = untrained_reader(self.model, eyes, runs);
        let mut runs = runs.to_vec();
        let mut pass = |reader: &Reader| -> Result<Account<'a>> {
            let fitter = Fitter {
                keeps_to_the_log: true,
                ..self.fitter(eyes, reader)
            };
            for &at in &astray {
                runs[at] = fitter.refit(&runs[at])?;
            }
            Ok(Account::of(self.model, eyes, &runs))
        };
        let mut fitted = pass(&untrained)?;
        for _ in 0..PASSES {
            let before = fitted.count();
            fitted = pass(&fitted.examiner.reader)?;
            if !(1..before).contains(&fitted.count()) {
                break;
            }
        }
        if 2 * fitted.runs_astray() > account.runs_astray() {
            return Ok(None);
        }
        let fitter = self.fitter(&fitted.eyes, &fitted.examiner.reader);
        chase::rare_rules(&fitter, self.player, &fitted, &mut runs)?;
        Ok(Some((Account::of(self.model, &fitted.eyes, &runs), runs)))
    }
}
