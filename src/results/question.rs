//! What a grade's reviews ask of the grader, as one [`Question`].
//!
//! One screen that cannot be read leaves dozens of rules unchecked, and each has its review. The
//! question names the root of them. Students with the same question share a *card* in the queue.

use std::collections::BTreeSet;
use std::sync::LazyLock;

use regex::Regex;

use super::{Bar, Grade, rounded};
use crate::evidence::{Cause, Finding, FindingKind};
use crate::text::{Message, say};

/// Parts a card's name, which is a cause and then a digest.
const CARD_MARK: char = '#';
const WORDING_CARD: &str = "wording#";

pub struct Question<'a> {
    /// In one plain sentence.
    pub reason: Message,
    pub root: &'a Finding,
    /// The finding that shows what happened: the root, or the crash behind it.
    pub evidence: &'a Finding,
    /// Reviews that have nothing to do with the root, such as a missing pledge.
    pub also: Vec<&'a Finding>,
    /// The points that a grant would give.
    pub stake: f64,
    /// Whether it is about how the work was handed in, and not about what the program did.
    pub is_beside_the_program: bool,
}

/// Reviews of how the work was handed in. No points wait on them.
const BESIDE_THE_PROGRAM: [Cause; 14] = [
    Cause::CHANGED_SINCE_OVERRIDE,
    Cause::CHANGED_SINCE_MARKING,
    Cause::NOT_IN_DOWNLOAD,
    Cause::OTHER_NAME,
    Cause::SHARED_ID,
    Cause::UNKNOWN_LAYOUT,
    Cause::SEVERAL_FOR_GROUP,
    Cause::SEVERAL_PROGRAMS,
    Cause::OLDER_PROGRAM,
    Cause::NOTEBOOK,
    Cause::UNSUBMITTED_DRAFT,
    Cause::NO_SUBMISSION_TIME,
    Cause::NO_REPORT,
    Cause::NO_PLEDGE,
];

pub fn is_beside_the_program(cause: &Cause) -> bool {
    BESIDE_THE_PROGRAM.contains(cause)
}

/// Whether a cause names a card of the queue, which stands for all its students' reviews.
pub fn is_card(cause: &Cause) -> bool {
    let digest = cause.as_str().rsplit_once(CARD_MARK);
    digest.is_some_and(|(_, digest)| {
        digest.len() == 8 && digest.bytes().all(|it| it.is_ascii_hexdigit())
    })
}

pub fn is_wording_card(cause: &Cause) -> bool {
    is_card(cause) && cause.as_str().starts_with(WORDING_CARD)
}

/// The card of everyone who words something in this way.
pub fn wording_card(finding: &Finding) -> Cause {
    Cause::from(format!("{WORDING_CARD}{}", digest(finding.group_key())))
}

fn digest(text: &str) -> String {
    format!("{:.8}", blake3::hash(text.as_bytes()).to_hex())
}

/// Of several reviews, the one with the lowest depth explains the others.
fn depth(review: &Finding) -> u8 {
    let cause = review.cause.as_ref();
    let kind = cause.map_or("", |cause| {
        cause.as_str().split('/').next().unwrap_or_default()
    });
    match kind {
        _ if cause.is_some_and(is_beside_the_program) => 9,
        _ if review.has_cause(&Cause::NEVER_EXERCISED) => 8,
        "unchecked" => 7,
        "misread" => 6,
        "unread" => 5,
        _ if review.has_cause(&Cause::OWN_WORDS) => 4,
        _ if review.has_cause(&Cause::MORE_THAN_THE_SCORE) => 3,
        _ if review.has_cause(&Cause::JUDGE_TROUBLE) => 0,
        _ if [
            Cause::DOES_NOT_START,
            Cause::KEEPS_TIMING_OUT,
            Cause::RECITAL,
        ]
        .iter()
        .any(|it| review.has_cause(it)) =>
        {
            1
        }
        _ => 2,
    }
}

/// Whether a review only says that rules went unchecked, which some other finding may explain.
pub fn is_consequence(review: &Finding) -> bool {
    review.kind == FindingKind::Review && (7..=8).contains(&depth(review))
}

/// The compiler's words for a header, library or package that is not on this machine.
fn missing_part(detail: &str) -> Option<&str> {
    static MISSING: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"\S+: No such file or directory|undefined reference to \S+|package \S+ does not exist|unresolved import \S+")
            .expect("a valid pattern")
    });
    Some(MISSING.find(detail)?.as_str())
}

/// Why a program did not start, without how often it did not.
fn failure(finding: &Finding) -> Message {
    let once = |text: &'_ str, more| text.split(more).next().unwrap_or_default().to_owned();
    let (en, ko) = (
        once(&finding.message.en, " (and "),
        once(&finding.message.ko, " (이 규칙에서 "),
    );
    match finding.detail.as_deref().and_then(missing_part) {
        Some(part) => say!("{en}: {part}", "{ko}: {part}"),
        None => Message { en, ko },
    }
}

impl Grade {
    pub fn question(&self) -> Option<Question<'_>> {
        let root = self
            .reviews()
            .min_by_key(|it| (depth(it), it.excerpt.is_none()))?;
        let is_beside = |review: &Finding| review.cause.as_ref().is_some_and(is_beside_the_program);
        let waiting = self.withheld_lines();
        let stake = rounded(waiting.map(|line| line.max_points - line.points).sum());
        let stopped = [Cause::DOES_NOT_START, Cause::KEEPS_TIMING_OUT]
            .iter()
            .any(|it| root.has_cause(it));
        let crash = self
            .findings
            .iter()
            .find(|it| stopped && it.kind == FindingKind::Run);
        let reason = match crash {
            Some(crash) => failure(crash),
            None if is_consequence(root) && 2.0 * stake > self.max_score => say!(
                "the judge could follow too little of this program to check most of the rules",
                "채점기가 이 프로그램의 진행을 거의 따라가지 못해 대부분의 규칙을 확인하지 못했습니다"
            ),
            None => root.message.clone(),
        };
        let also = self
            .reviews()
            .filter(|it| is_beside(it) && !std::ptr::eq(*it, root));
        Some(Question {
            reason,
            root,
            evidence: crash.unwrap_or(root),
            also: also.collect(),
            stake: if is_beside(root) { 0.0 } else { stake },
            is_beside_the_program: is_beside(root),
        })
    }

    /// Names all that a decision rests on, so one decision is right for everyone who has this name.
    pub fn card_name(&self) -> Option<Cause> {
        let question = self.question()?;
        let mut parts =
            BTreeSet::from_iter(question.also.iter().map(|it| it.group_key().to_owned()));
        if !question.is_beside_the_program {
            let waiting = self.withheld_lines();
            parts.extend(waiting.map(|line| format!("rule {}", line.rule)));
            parts.extend(match self.bar() {
                None => None,
                Some(Bar::DidNotRun) if question.evidence.kind == FindingKind::Run => {
                    Some(question.reason.en.clone())
                }
                Some(Bar::DidNotRun) => Some(Bar::DidNotRun.words().to_owned()),
                Some(Bar::SeemsWrong | Bar::BrokeARule) => self.source_hash.clone(),
            });
        }
        let digest = digest(&Vec::from_iter(parts).join("\n"));
        let cause = question.root.cause.as_ref().map_or("review", Cause::as_str);
        Some(Cause::from(format!("{cause}{CARD_MARK}{digest}")))
    }
}
