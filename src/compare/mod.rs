//! The engine for cases whose output is compared with expected files.
//!
//! The program is run once on the case's input, under the draws that its seed file lists: that is
//! an `Execution`. The `Examiner` holds it against the expected files. If it differs, `luck` looks
//! for another way to line the program's draws up, before the difference is charged.

mod calls;
mod checker;
mod contrast;
mod examiner;
mod execute;
mod explain;
mod lint;
mod luck;
mod pause;
mod perform;
mod streams;
mod text;

use anyhow::{Context, Result};

use crate::dialogue::Console;
use crate::engine::{Builds, Engine, Lint, Recorded, Trial};
use crate::evidence::{CaseResult, Cause, Finding, FindingKind};
use crate::run::Launch;
use crate::suite::{Case, ListedDraws, Suite};
use crate::text::{Message, say};
use examiner::{Compared, Examiner};
use execute::{Execution, Plan};
pub use lint::lint;
use luck::Fairness;
pub use perform::Performance;

#[derive(Default)]
pub struct Comparer {
    builds: Builds,
}

impl Engine for Comparer {
    /// The case's luck is what its seed file says, so the trial's salt has no part.
    fn judge(&self, trial: Trial) -> Result<CaseResult> {
        let Trial { suite, case, .. } = trial;
        let examiner = self.examiner(suite, case)?;
        let solution;
        let program = match trial.program {
            Some(program) => program,
            None => {
                solution = self.builds.solution(suite)?;
                &solution
            }
        };
        let luck = ListedDraws::of(case)?;
        let plan = Plan {
            seed: case.seed.seed,
            draws: luck.draws.clone(),
            log_draws: !luck.draws.is_empty(),
            ..Plan::default()
        };
        if trial.program.is_none() {
            return Ok(examiner.conclude(&examiner.attempt(program, &plan)?, None));
        }
        let (plan, first) = examiner.best_attempt(program, plan)?;
        let search = luck::Search {
            examiner: &examiner,
            program,
            plan: &plan,
        };
        Ok(match search.look_again(&luck, first)? {
            Fairness::Settled(attempt) => examiner.conclude(&attempt, None),
            Fairness::Unaligned(attempt, reason) => examiner.conclude(&attempt, Some(reason)),
        })
    }

    fn record(&self, suite: &Suite, case: &Case) -> Result<Recorded> {
        let Performance { expected, luck } = self.perform(suite, case)?;
        Ok(Recorded {
            expected: self.keeping_edits(suite, case, expected)?,
            outcomes: luck.outcomes(),
        })
    }

    fn lint(&self, suite: &Suite, case: &Case) -> Result<Lint> {
        lint(self, suite, case, || self.perform(suite, case))
    }

    fn start_model(&self, suite: &Suite, case: &Case) -> Result<Option<Box<dyn Console>>> {
        let plan = perform::solution_plan(suite, case)?;
        let steering: Vec<_> = plan.draws.iter().map(|draw| draw.outcome).collect();
        let dialogue = self.builds.solution(suite)?.converse(&Launch {
            steering: &steering,
            ..suite.launch(case)
        })?;
        Ok(Some(Box::new(dialogue)))
    }

    fn check_model(&self, suite: &Suite) -> Result<()> {
        self.builds.solution(suite).map(drop)
    }

    fn involves_luck(&self, case: &Case) -> bool {
        !case.seed.outcomes.is_empty()
    }
}

impl Comparer {
    /// Judges output that no program was run for.
    pub fn judge_output(&self, suite: &Suite, case: &Case, output: &str) -> Result<CaseResult> {
        let examiner = self.examiner(suite, case)?;
        let mut run = Execution::default();
        run.transcript.show(output);
        Ok(examiner.conclude(&examiner.compare(run, Default::default())?, None))
    }

    fn examiner<'a>(&'a self, suite: &'a Suite, case: &'a Case) -> Result<Examiner<'a>> {
        let expected = case.expected.as_ref().with_context(|| {
            format!(
                "case {} has no expected output yet: {}",
                case.name,
                crate::engine::record_again(suite)
            )
        })?;
        Ok(Examiner {
            builds: &self.builds,
            suite,
            case,
            expected,
        })
    }
}

impl Examiner<'_> {
    /// `unaligned` says why the program's luck may explain a difference, which then goes to review.
    fn conclude(&self, attempt: &Compared, unaligned: Option<Message>) -> CaseResult {
        let finding = self.finding(attempt).map(|finding| match unaligned {
            Some(Message { en, ko }) => Finding {
                kind: FindingKind::Review,
                message: say!(
                    "the program's draws do not line up with the case's: {en}",
                    "프로그램의 난수가 케이스의 난수와 맞지 않습니다: {ko}"
                ),
                cause: Some(Cause::DRAWS_DO_NOT_LINE_UP),
                ..finding
            },
            None => finding,
        });
        let name = &self.case.name;
        let named = |finding| Finding {
            case: Some(name.clone()),
            ..finding
        };
        CaseResult {
            case: name.clone(),
            held: attempt
                .passed()
                .then(|| self.case.rule().into())
                .into_iter()
                .collect(),
            findings: finding.map(named).into_iter().collect(),
            recordings: vec![self.recording(attempt)],
            timeout: attempt.run.timeout(),
            ..CaseResult::default()
        }
    }

    fn finding(&self, attempt: &Compared) -> Option<Finding> {
        let run = &attempt.run;
        let wrong = attempt
            .fault
            .as_ref()
            .map(|fault| self.explain(attempt, fault));
        let Some(failure) = &run.failure else {
            return wrong;
        };
        // A program that went another way runs out of input because of that.
        if run.starved && attempt.turn_of_fault() < run.turns() {
            return wrong;
        }
        Some(Finding {
            detail: failure.detail.clone(),
            excerpt: wrong
                .and_then(|wrong| wrong.excerpt)
                .filter(|_| run.starved),
            ..Finding::new(
                FindingKind::Run,
                Some(self.case.rule()),
                failure.message.clone(),
            )
        })
    }
}
