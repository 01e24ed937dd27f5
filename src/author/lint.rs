//! Finding what makes a suite unfair.

use std::collections::BTreeSet;

use anyhow::Result;

use super::quoted;
use crate::compare::{self, Luck};
use crate::evidence::{CaseResult, RuleId};
use crate::games::Trial;
use crate::run::{Program, Runner};
use crate::submission::language;
use crate::suite::{Case, Home, RuleKind, Suite};

#[derive(Default)]
pub struct Lint {
    pub problems: Vec<String>,
    /// Worth knowing, but not unfair.
    pub notes: Vec<String>,
}

pub fn lint(suite: &Suite) -> Result<Lint> {
    let mut linter = Linter {
        suite,
        empty: language::command(&Runner::new(false, &[])?, &["true".into()])?,
        has_solution: suite.config.game.is_some() || suite.config.solution.is_some(),
        exercised: BTreeSet::new(),
        found: Lint::default(),
    };
    if !linter.has_solution {
        let note = "the suite has no solution, so its answers were not checked against one";
        linter.found.notes.push(note.to_owned());
    } else if suite.config.solution.is_some() {
        suite.own_programs.solution(suite)?;
    }
    for case in &suite.cases {
        let problems = linter
            .case(case)
            .unwrap_or_else(|error| vec![format!("{error:#}")]);
        let named = problems
            .iter()
            .map(|problem| format!("case {}: {problem}", case.name));
        linter.found.problems.extend(named);
    }
    linter.rubric();
    Ok(linter.found)
}

struct Linter<'a> {
    suite: &'a Suite,
    /// A program that reads and prints nothing.
    empty: Program,
    has_solution: bool,
    exercised: BTreeSet<RuleId>,
    found: Lint,
}

impl Linter<'_> {
    fn case(&mut self, case: &Case) -> Result<Vec<String>> {
        let suite = self.suite;
        let record = format!("run `judge record {}`", quoted(&suite.origin));
        if suite.config.refereed_game().is_none() {
            self.exercised.insert(case.rule());
        }
        let mut problems = match (&case.expected, suite.config.refereed_game()) {
            (None, None) => return Ok(vec![format!("it has no expected output; {record}")]),
            (expected, Some(game)) => {
                let is_stale = expected.as_ref() != Some(&game.transcribe(case)?);
                let stale = is_stale.then(|| format!("its expected files are stale; {record}"));
                stale
                    .into_iter()
                    .chain(self.refereed(case, is_stale)?)
                    .collect()
            }
            (Some(_), None) if self.has_solution => self.compared(case, &record)?,
            (Some(_), None) => Vec::new(),
        };
        let unanswered = self.judge(case, Some(&self.empty))?;
        if unanswered.findings.is_empty() && unmet(case, &unanswered).is_empty() {
            problems.push("a program that does nothing passes it".to_owned());
        }
        Ok(problems)
    }

    fn judge(&self, case: &Case, program: Option<&Program>) -> Result<CaseResult> {
        let trial = Trial {
            suite: self.suite,
            case,
            program,
            salt: 0,
        };
        trial.judge()
    }

    fn refereed(&mut self, case: &Case, is_stale: bool) -> Result<Option<String>> {
        let result = self.judge(case, None)?;
        self.exercised
            .extend(result.held.iter().map(|held| held.rule()));
        let unmet = unmet(case, &result).join(", ");
        Ok(match result.findings.first() {
            Some(_) if is_stale => None,
            Some(finding) => Some(format!(
                "the reference does not pass it: {}",
                finding.message.en
            )),
            None => (!unmet.is_empty()).then(|| format!("it does not exercise {unmet}")),
        })
    }

    fn compared(&mut self, case: &Case, record: &str) -> Result<Vec<String>> {
        let fresh = compare::perform(self.suite, case)?;
        let result = self.judge(case, None)?;
        // A case that is not a folder keeps no luck, so no seed may show in it.
        let mut again = case.clone();
        if !result.findings.is_empty() {
            again.expected = Some(fresh.expected.clone());
            again.seed.outcomes = fresh.luck.outcomes();
        }
        for run in 1..=2 {
            again.seed.seed = if case.home == Home::Folder {
                case.seed.seed
            } else {
                run
            };
            if let Some(finding) = self.judge(&again, None)?.findings.first() {
                let change = &finding.message.en;
                return Ok(vec![format!("the solution is not repeatable: {change}")]);
            }
        }
        if fresh.luck.unsteered_from.is_some() {
            self.found.notes.push(format!(
                "case {}: it shows luck that cannot be steered, such as a shuffle or the time; programs that differ from there on go to review",
                case.name
            ));
        }
        let known = |name: &&String| case.expected.iter().any(|e| e.files.contains_key(*name));
        let stale = match (
            result.findings.first(),
            fresh.expected.files.keys().find(|f| !known(f)),
        ) {
            (Some(finding), _) => format!("its expected files are stale ({})", finding.message.en),
            (_, Some(file)) => {
                format!("its expected files are stale (the solution also writes {file})")
            }
            _ if Luck::of(case)? != fresh.luck => "its seed file is stale".to_owned(),
            _ => return Ok(Vec::new()),
        };
        Ok(vec![format!("{stale}; {record}")])
    }

    fn rubric(&mut self) {
        let (suite, problems) = (self.suite, &mut self.found.problems);
        for rule in &suite.config.rubric {
            if rule.kind == RuleKind::Checked && !self.exercised.contains(&rule.id) {
                problems.push(format!("rule {}: no case exercises it", rule.id));
            }
        }
        let expected = || suite.cases.iter().flat_map(|case| &case.expected);
        let own = suite
            .cases
            .iter()
            .flat_map(|case| case.spec.compare_files.keys());
        for name in suite
            .config
            .compare_files
            .keys()
            .chain(own)
            .collect::<BTreeSet<_>>()
        {
            if !expected().any(|expected| expected.files.contains_key(name)) {
                problems.push(format!(
                    "compare_files: no case expects a file named {name}"
                ));
            }
        }
    }
}

/// What the case is there to exercise, and did not occur.
fn unmet<'a>(case: &'a Case, result: &CaseResult) -> Vec<&'a str> {
    let is_held = |wanted: &str| {
        let meets = |held: &crate::evidence::Situation| {
            held.as_str() == wanted || held.rule().as_str() == wanted
        };
        result.held.iter().any(meets)
    };
    let wanted = case
        .spec
        .exercises
        .iter()
        .map(|situation| situation.as_str());
    wanted.filter(|wanted| !is_held(wanted)).collect()
}
