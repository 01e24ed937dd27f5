//! What is done when a program's own words may have misled the referee.

use crate::evidence::{CaseResult, Cause, Finding, FindingKind};
use crate::results::Grade;
use crate::text::{Message, say};

/// This many differences of wording show that a program speaks in words of its own.
const OWN_WORDS: usize = 3;
/// One misreading breaks several rules at once, and few programs have this many faults.
const SUSPICIOUS_FAULTS: usize = 5;

fn count(findings: &[Finding], kind: FindingKind) -> usize {
    let findings = findings.iter();
    findings
        .filter(|it| it.kind == kind && !it.layout_only)
        .count()
}

/// Whether its words are its own, and most of its points could not be decided.
pub fn is_likely(grade: &Grade) -> bool {
    let withheld = grade.withheld_lines();
    // A judge that lost its way early has had few phrases to compare.
    let was_lost = grade
        .findings
        .iter()
        .any(|it| it.has_cause(&Cause::LOST_TRACK));
    let fewest_phrases = if was_lost { 1 } else { OWN_WORDS };
    count(&grade.findings, FindingKind::Wording) >= fewest_phrases
        && 2.0 * withheld.map(|line| line.max_points).sum::<f64>() > grade.max_score
}

/// Asks for a second look at a program in its own words that seems to break many rules,
/// unless every game was followed. A lost game counts even where a broken rule explains it.
pub fn second_look(findings: &[Finding], results: &[Option<CaseResult>]) -> Option<Finding> {
    let mut all = results.iter().flatten().flat_map(|result| &result.findings);
    let was_lost = all.any(|it| it.has_cause(&Cause::LOST_TRACK));
    let message = say!(
        "The program is worded in its own way and seems to break many rules, so the judge may have misread it",
        "문구가 과제 설명과 다르고 여러 규칙을 어긴 것으로 보여, 채점기가 잘못 읽었을 수 있습니다"
    );
    (was_lost
        && count(findings, FindingKind::Wording) >= OWN_WORDS
        && count(findings, FindingKind::Rule) >= SUSPICIOUS_FAULTS)
        .then(|| Finding::review(Cause::OWN_WORDS, message))
}

/// The same results, with each broken rule left to the grader. Crashes and limits stand.
pub fn doubted(results: &[Option<CaseResult>]) -> Vec<Option<CaseResult>> {
    let mut results = results.to_vec();
    let findings = results.iter_mut().flatten().flat_map(|it| &mut it.findings);
    findings
        .filter(|finding| finding.kind == FindingKind::Rule)
        .for_each(doubt);
    results
}

fn doubt(finding: &mut Finding) {
    let Message { en, ko } = &finding.message;
    finding.message = say!(
        "The judge could follow little of this program, and may have misread it: {en}",
        "채점기가 이 프로그램을 거의 따라가지 못해 잘못 읽었을 수 있습니다: {ko}"
    );
    finding.kind = FindingKind::Review;
    finding.cause = finding.rule.as_ref().map(Cause::misread);
}
