//! What the grader decides a review by. The index and the review desk show the same.

use askama::Template;
use askama::filters::HtmlSafe;

use super::evidence::{Evidence, Sides};
use crate::evidence::{CaseResult, FindingKind};
use crate::report::diff::{Diff, recording_of};
use crate::report::words::{self, capitalised, one_line, points, some_of};
use crate::results::{Grade, Question};
use crate::text::Lang;

/// How much of a run stands in for an excerpt.
const RUN_LINES: usize = 24;
const NAMED_RULES: usize = 8;

#[derive(Template)]
#[template(
    ext = "html",
    source = r#"{% for fact in facts %}<p class="fact">{{ fact }}</p>{% endfor %}{{ evidence }}
{%- if let Some(run) = run %}{{ run }}{% endif %}
{%- if let Some(rerun) = rerun %}<p class="fact">To see it again:</p><pre class="block paste">{{ rerun }}</pre>{% endif %}"#
)]
pub struct Grounds {
    facts: Vec<String>,
    evidence: Evidence,
    run: Option<Sides>,
    rerun: Option<String>,
}

impl HtmlSafe for Grounds {}

impl Grounds {
    /// `cases` is called only when the finding has nothing of its own to show.
    pub fn of(grade: &Grade, question: &Question, cases: impl FnOnce() -> Vec<CaseResult>) -> Self {
        let (finding, evidence) = (question.evidence, Evidence::of(question.evidence, Lang::En));
        let mut facts = Vec::new();
        if question.root.message != question.reason && finding.kind == FindingKind::Run {
            facts.push(sentence(&question.root.message.en));
        }
        let also = question.also.iter();
        facts.extend(also.map(|other| format!("Also to settle: {}", sentence(&other.message.en))));
        facts.push(stake(grade, question));
        let mut run = None;
        if evidence.is_empty() && !question.is_beside_the_program {
            let cases = cases();
            let first = || {
                cases
                    .iter()
                    .find_map(|case| Some((case, case.recordings.first()?)))
            };
            if let Some((case, recording)) = recording_of(&cases, finding).or_else(first) {
                let name = one_line(&case.case);
                facts.push(match recording.actual.text().trim().is_empty() {
                    true => format!("In the case {name}, the program showed nothing at all."),
                    false => format!("The case {name} ran like this:"),
                });
                let diff = Diff::new(&recording.expected, &recording.actual, [finding]);
                run = Sides::new(diff.whole(RUN_LINES), None, Lang::En);
            }
        }
        let rerun = finding
            .rerun
            .as_deref()
            .filter(|_| !question.is_beside_the_program);
        Self {
            facts,
            evidence,
            run,
            rerun: rerun.map(one_line),
        }
    }
}

fn sentence(message: &str) -> String {
    format!("{}.", capitalised(&one_line(message)).trim_end_matches('.'))
}

fn stake(grade: &Grade, question: &Question) -> String {
    let so_far = format!("{} of {}", points(grade.score), points(grade.max_score));
    if question.stake == 0.0 {
        return format!(
            "No points wait on this, but the score of {so_far} is not final until it is settled."
        );
    }
    let waiting = grade.withheld_lines();
    let waiting: Vec<_> = waiting
        .map(|line| words::one_line(line.rule.as_str()))
        .collect();
    let rules = some_of(waiting.into_iter(), NAMED_RULES);
    format!(
        "At stake: {} on top of {so_far}, for {rules}.",
        points(question.stake)
    )
}
