//! `memory_checks`: a case once more, in the build that fails at a leak or a bad access.
//!
//! It is a run of its own, after whichever engine, so the sanitizer slows and changes no other.

use anyhow::Result;

use super::Trial;
use crate::dialogue::{Reply, converse};
use crate::evidence::{CaseResult, Finding, FindingKind, Passage};
use crate::run::{BAD_ACCESS, Ending, LEAK, Launch, Limits, Mode, Program};
use crate::suite::{ListedDraws, MEMORY_RULE, Suite};

/// How much more time and memory a sanitized program gets.
const ALLOWANCE: u32 = 4;

/// The solution, in a suite that checks memory. The engine reports one that does not build.
pub fn solution_to_check(suite: &Suite) -> Option<Program> {
    if !suite.config.languages.checks_memory() {
        return None;
    }
    super::build_trusted(suite.solution_sources().ok()?, suite).ok()
}

/// Adds what the checked run shows to the case's result.
pub fn check_memory(trial: Trial, program: &Program, result: &mut CaseResult) -> Result<()> {
    let Trial { suite, case, .. } = trial;
    if !suite.config.languages.checks_memory() || result.timeout.is_some() {
        return Ok(());
    }
    let draws = ListedDraws::of(case).unwrap_or_default().draws;
    let launch = Launch {
        mode: Mode::MemoryChecked,
        limits: &widened(&suite.config.limits),
        steering: &Vec::from_iter(draws.iter().map(|draw| draw.outcome)),
        ..suite.launch(case)
    };
    let ending = match program.offers(&launch) {
        true => run(trial, program, &launch, result)?,
        // Its language has no such faults. A program that did nothing right has shown nothing.
        false => (!result.held.is_empty()).then_some(Ending::Exited(0)),
    };
    match ending {
        Some(Ending::Failed(failure)) if failure.is_a(BAD_ACCESS) || failure.is_a(LEAK) => {
            result.findings.push(Finding {
                case: Some(case.name.clone()),
                detail: failure.detail,
                ..Finding::new(FindingKind::Rule, Some(MEMORY_RULE), failure.message)
            });
        }
        Some(Ending::Exited(_)) if !result.held.is_empty() => {
            result.held.insert(MEMORY_RULE.into());
        }
        _ => {}
    }
    Ok(())
}

/// A dialogue is given the lines that the engine typed. `None` if it then still waits.
fn run(
    trial: Trial,
    program: &Program,
    launch: &Launch,
    result: &CaseResult,
) -> Result<Option<Ending>> {
    let Trial { suite, case, .. } = trial;
    if !suite.is_dialogue(case) && !suite.is_refereed() {
        return Ok(Some(
            program.run_batch(launch, case.input.as_bytes())?.ending,
        ));
    }
    let passages = result
        .recordings
        .iter()
        .take(1)
        .flat_map(|run| &run.actual.0);
    let typed = passages.filter_map(|passage| match passage {
        Passage::Typed(line) => Some(line.as_str()),
        Passage::Shown(_) => None,
    });
    // The last two are for a closing pause.
    let (mut lines, mut ending) = (typed.chain(["", ""]), None);
    converse(&mut program.converse(launch)?, |heard| {
        ending = heard.turn.ending;
        Ok(lines.next().map(Reply::line))
    })?;
    Ok(ending)
}

fn widened(limits: &Limits) -> Limits {
    Limits {
        cpu_seconds: limits.cpu_seconds * f64::from(ALLOWANCE),
        prompt_cpu_seconds: limits.prompt_cpu_seconds * f64::from(ALLOWANCE),
        memory_mb: limits.memory_mb.saturating_mul(ALLOWANCE).max(512),
        stack_mb: limits.stack_mb.saturating_mul(ALLOWANCE),
        ..limits.clone()
    }
}
