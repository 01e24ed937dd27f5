//! Comparing a finished run with expected files.

mod attempt;
mod bowling;
mod checker;
mod execute;
mod explain;
mod luck;
mod own;
mod perform;
mod text;

use anyhow::{Context, Result};

use crate::evidence::{CaseResult, Finding, FindingKind};
use crate::games::Trial;
use crate::run::Failure;
use crate::text::{Message, say};
pub use attempt::fits;
use attempt::{Attempt, Examiner};
use execute::{Plan, Run};
use luck::Fairness;
pub use luck::Luck;
pub use own::{OwnPrograms, build_trusted};
pub use perform::{Performance, perform, solution_plan};
pub use text::has_wildcards;

/// The case's luck is what its seed file says, so the trial's salt has no part.
pub fn judge(trial: Trial) -> Result<CaseResult> {
    let Trial { suite, case, .. } = trial;
    let expected = case.expected.as_ref().with_context(|| {
        let (origin, name) = (&suite.origin, &case.name);
        format!("case {name} has no expected output yet: run `judge record {origin}`")
    })?;
    let examiner = Examiner {
        suite,
        case,
        expected,
    };
    let solution;
    let program = match trial.program {
        Some(program) => program,
        None if suite.is_scored_by_reference() => {
            let mut run = Run::default();
            run.transcript.show(&bowling::scores(case)?.stdout);
            return Ok(examiner.conclude(&examiner.compare(run, Default::default())?, None));
        }
        None => {
            solution = suite.own_programs.solution(suite)?;
            &solution
        }
    };
    let luck = Luck::of(case)?;
    let plan = Plan {
        seed: case.seed.seed,
        draws: luck.draws.clone(),
        turn_by_turn: false,
        log_draws: !luck.draws.is_empty(),
    };
    let first = examiner.attempt(program, &plan)?;
    if first.passed() || trial.program.is_none() {
        return Ok(examiner.conclude(&first, None));
    }
    let search = luck::Search {
        examiner: &examiner,
        program,
        plan: &plan,
    };
    Ok(match search.look_again(&luck, first)? {
        Fairness::Settled(attempt) => {
            examiner.conclude(&attempt, bowling::doubt(&examiner, &attempt))
        }
        Fairness::Unaligned(attempt, reason) => {
            examiner.conclude(&attempt, Some(Doubt::unaligned(reason)))
        }
    })
}

/// Why a difference may be no fault, and so goes to review.
struct Doubt {
    cause: &'static str,
    message: Message,
}

impl Doubt {
    fn unaligned(Message { en, ko }: Message) -> Self {
        Self {
            cause: "draws-do-not-line-up",
            message: say!(
                "the program's draws do not line up with the case's: {en}",
                "프로그램의 난수가 케이스의 난수와 맞지 않습니다: {ko}"
            ),
        }
    }
}

/// A failure of one of the suite's own programs, for the teacher.
fn in_full(failure: &Failure) -> String {
    match &failure.detail {
        Some(detail) => format!("{}\n{}", failure.message.en, detail.trim_end()),
        None => failure.message.en.clone(),
    }
}

impl Examiner<'_> {
    fn conclude(&self, attempt: &Attempt, doubt: Option<Doubt>) -> CaseResult {
        let finding = self.finding(attempt).map(|finding| match doubt {
            Some(Doubt { cause, message }) => Finding {
                kind: FindingKind::Review,
                message,
                cause: Some(cause.to_owned()),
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

    fn finding(&self, attempt: &Attempt) -> Option<Finding> {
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
