//! Grades, as results.json has them. Plain data: `grade` fills it in, and `report` renders it.
//!
//! [`Results`] holds the rubric's [`Rule`]s and a [`Grade`] for each submission, which has a
//! [`RuleScore`] for each rule and the findings behind them.

mod bar;
mod pairings;
mod question;
mod rule;
pub mod stored;

use std::collections::BTreeMap;
use std::path::Path;

use anyhow::{Context, Result, anyhow};
use serde::{Deserialize, Serialize};

use crate::evidence::{Cause, Finding, FindingKind, RuleId};
use crate::text::Message;
pub use bar::Bar;
pub use pairings::{Paired, as_cell, pairings_of};
pub use question::{
    Question, is_beside_the_program, is_card, is_consequence, is_wording_card, wording_card,
};
pub use rule::{Rule, RuleKind};
use stored::Format;

pub const RESULTS: &str = "results.json";

/// The version of results.json, and of the judge's own files in a report folder.
pub const FORMAT: u32 = 1;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Results {
    #[serde(default)]
    pub format: u32,
    pub judge_version: String,
    /// The suite as the user named it.
    pub suite: String,
    pub title: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub title_ko: Option<String>,
    pub rubric: Vec<Rule>,
    pub submissions: Vec<Grade>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Grade {
    pub id: String,
    pub name: String,
    pub score: f64,
    pub max_score: f64,
    /// Points that are neither earned nor lost: blocked, or awaiting review.
    pub withheld: f64,
    pub needs_review: bool,
    /// Its card in a report's review queue, which everyone has whom the same decision settles.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub card: Option<Cause>,
    /// The score that the grader set in place of the rules' sum.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub score_override: Option<f64>,
    /// What the grader's deductions and extra credit come to, before the late penalty.
    #[serde(default, skip_serializing_if = "is_zero")]
    pub adjustment: f64,
    /// The points that lateness took off the score.
    #[serde(default)]
    pub late_penalty: f64,
    /// One for each broken rule, and one for each other cause.
    pub findings: Vec<Finding>,
    /// In the rubric's order.
    pub rules: Vec<RuleScore>,
    pub cases: Vec<CaseOutcome>,
    /// What costs nothing, and what the grader changed: the file chosen, an override's reason.
    pub notes: Vec<Message>,
    /// The program's file or folder, unless it came out of an archive.
    pub program: Option<String>,
    pub source_hash: Option<String>,
    pub moodle_folder: Option<String>,
    /// The group whose work this is.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub group: Option<String>,
    /// On the roster, and in no download.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub absent: bool,
    /// The manual lines whose points are still to come.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub unmarked: Vec<RuleId>,
    /// Those of the notes that are the grader's: reasons and comments.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub reasons: Vec<Message>,
    /// The program's own words for the solution's messages.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub pairings: Vec<Paired>,
    /// For each decision about this student, the source hash that it was made for.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub decided_for: BTreeMap<String, String>,
}

fn is_zero(points: &f64) -> bool {
    *points == 0.0
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct RuleScore {
    pub rule: RuleId,
    pub status: RuleStatus,
    pub points: f64,
    pub max_points: f64,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub blocked_by: Option<RuleId>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum RuleStatus {
    Held,
    Broken,
    Blocked,
    Withheld,
    Manual,
    Overridden,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct CaseOutcome {
    pub case: String,
    pub status: CaseStatus,
    pub hidden: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum CaseStatus {
    Passed,
    Failed,
    /// Its situation did not occur, or the screen could not be read.
    Undecided,
    /// Not run, because the program did not build, or timed out in cases before it.
    Skipped,
}

impl Results {
    /// A report's results.json.
    pub fn read(report: &Path) -> Result<Self> {
        let path = report.join(RESULTS);
        let results: Option<Self> = stored::with_remedy(stored::read(&path), stored::GRADE_AGAIN)?;
        let missing = || format!("{}: not a report: it has no {RESULTS}", report.display());
        let results = results.with_context(missing)?;
        Format::try_from(results.format).map_err(|why| anyhow!("{}: {why}", path.display()))?;
        Ok(results)
    }
}

impl Grade {
    /// Sets the totals from the rules and findings. Manual lines are withheld until `filled_in`.
    pub fn add_up(&mut self, filled_in: &[&RuleId]) {
        let total = |of: &dyn Fn(&RuleScore) -> f64| rounded(self.rules.iter().map(of).sum());
        self.score = total(&|line| line.points);
        self.max_score = total(&|line| line.max_points);
        self.withheld = total(&|line| match line.status {
            RuleStatus::Blocked | RuleStatus::Withheld => line.max_points,
            RuleStatus::Manual if !filled_in.contains(&&line.rule) => line.max_points,
            _ => 0.0,
        });
        self.needs_review = self.findings.iter().any(|f| f.kind == FindingKind::Review);
        let manual = self
            .rules
            .iter()
            .filter(|line| line.status == RuleStatus::Manual);
        let open = manual.filter(|line| line.max_points > 0.0 && !filled_in.contains(&&line.rule));
        self.unmarked = open.map(|line| line.rule.clone()).collect();
    }

    /// Whether neither a review nor manual points are still to come.
    pub fn is_final(&self) -> bool {
        !self.needs_review && self.unmarked.is_empty()
    }

    pub fn reviews(&self) -> impl Iterator<Item = &Finding> {
        (self.findings.iter()).filter(|finding| finding.kind == FindingKind::Review)
    }

    /// The lines whose status is `Withheld`. Blocked and manual ones are not among them.
    pub fn withheld_lines(&self) -> impl Iterator<Item = &RuleScore> {
        (self.rules.iter()).filter(|line| line.status == RuleStatus::Withheld)
    }

    /// Notes what the grader says to the student.
    pub fn give_reason(&mut self, reason: Message) {
        if !self.reasons.contains(&reason) {
            self.notes.push(reason.clone());
            self.reasons.push(reason);
        }
    }

    /// Whether `judge run` is content with it.
    pub fn passes(&self, strict: bool) -> bool {
        let is_style = |f: &Finding| matches!(f.kind, FindingKind::Wording | FindingKind::Source);
        self.findings.iter().all(|f| is_style(f) && !strict)
    }
}

/// Without the dust of binary fractions, or the minus sign of an empty sum.
pub fn rounded(points: f64) -> f64 {
    (points * 1e4).round() / 1e4 + 0.0
}
