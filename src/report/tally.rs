//! What a class's grades add up to.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashMap};

use crate::evidence::{Finding, FindingKind};
use crate::grade::{Grade, Results, RuleStatus};
use crate::suite::Rule;

pub struct Spread {
    pub lowest: f64,
    pub median: f64,
    pub mean: f64,
    pub highest: f64,
}

/// `None` for an empty class.
pub fn spread(grades: &[Grade]) -> Option<Spread> {
    let mut scores: Vec<f64> = grades.iter().map(|grade| grade.score).collect();
    scores.sort_by(f64::total_cmp);
    let size = scores.len();
    Some(Spread {
        lowest: *scores.first()?,
        median: scores[(size - 1) / 2].midpoint(scores[size / 2]),
        mean: scores.iter().sum::<f64>() / size as f64,
        highest: *scores.last()?,
    })
}

/// The rules that somebody broke, and how many did, most broken first.
pub fn broken_rules(results: &Results) -> Vec<(&Rule, usize)> {
    let mut counts = HashMap::new();
    for score in results.submissions.iter().flat_map(|grade| &grade.rules) {
        if score.status == RuleStatus::Broken {
            *counts.entry(&score.rule).or_insert(0) += 1;
        }
    }
    let rules = results.rubric.iter();
    let mut broken: Vec<_> = rules
        .filter_map(|rule| Some((rule, *counts.get(&rule.id)?)))
        .collect();
    broken.sort_by_key(|&(_, students)| Reverse(students));
    broken
}

/// Submissions that one decision settles.
pub struct Group<'a> {
    pub cause: &'a str,
    /// One student's finding, to decide by.
    pub example: Option<&'a Finding>,
    pub members: Vec<&'a Grade>,
}

/// The submissions that need review, by cause, largest group first.
pub fn review_queue(grades: &[Grade]) -> Vec<Group<'_>> {
    let waiting = || grades.iter().filter(|grade| grade.needs_review);
    let reasons = waiting().flat_map(|grade| {
        let mut reasons: Vec<_> = of_kind(grade, FindingKind::Review).map(Some).collect();
        if reasons.is_empty() {
            reasons.push(grade.findings.first());
        }
        reasons.into_iter().map(move |finding| (grade, finding))
    });
    by_cause(reasons)
}

/// The odd phrases that cost points, largest group first.
pub fn wordings(grades: &[Grade]) -> Vec<Group<'_>> {
    by_cause(grades.iter().flat_map(|grade| {
        let phrases = of_kind(grade, FindingKind::Wording).filter(|found| !found.layout_only);
        phrases.map(move |finding| (grade, Some(finding)))
    }))
}

fn of_kind(grade: &Grade, kind: FindingKind) -> impl Iterator<Item = &Finding> {
    grade.findings.iter().filter(move |f| f.kind == kind)
}

fn by_cause<'a>(found: impl Iterator<Item = (&'a Grade, Option<&'a Finding>)>) -> Vec<Group<'a>> {
    let mut groups = BTreeMap::new();
    for (grade, example) in found {
        let cause = example.map_or("no reason was recorded", |finding| {
            finding.cause.as_deref().unwrap_or(&finding.message.en)
        });
        let group = groups.entry(cause).or_insert_with(|| Group {
            cause,
            example,
            members: Vec::new(),
        });
        if group.members.last().is_none_or(|last| last.id != grade.id) {
            group.members.push(grade);
        }
    }
    let mut groups: Vec<_> = groups.into_values().collect();
    groups.sort_by_key(|group| Reverse(group.members.len()));
    groups
}
