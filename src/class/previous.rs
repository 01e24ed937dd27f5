//! The last report's grades: who must not drop out, and whose score changed and why.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::path::Path;

use anyhow::{Result, bail};
use serde::Deserialize;

use super::decisions::{Pins, pins_of};
use crate::evidence::Cause;
use crate::report::points;
use crate::results::RESULTS;
use crate::results::stored::{self, Format};
use crate::results::{Grade, RuleScore, RuleStatus};

/// How many rules a change lists by name.
const NAMED_RULES: usize = 4;

/// A grade without its bulk.
#[derive(Deserialize)]
#[serde(from = "Grade")]
struct Standing {
    grade: Grade,
    /// Why it was in the review queue.
    causes: Vec<Cause>,
}

impl From<Grade> for Standing {
    fn from(grade: Grade) -> Self {
        Self {
            causes: (grade
                .reviews()
                .filter_map(|f| f.cause.clone())
                .chain(grade.card.clone()))
            .collect(),
            grade: Grade {
                findings: Vec::new(),
                cases: Vec::new(),
                notes: Vec::new(),
                pairings: Vec::new(),
                ..grade
            },
        }
    }
}

#[derive(Default)]
pub struct Previous(BTreeMap<String, Standing>);

impl Previous {
    /// `None` when the folder has no results.json.
    pub fn read(dir: &Path) -> Result<Option<Self>> {
        #[derive(Deserialize)]
        struct Stored {
            #[serde(default, rename = "format")]
            _format: Format,
            #[serde(rename = "judge_version")]
            _version: String,
            submissions: Vec<Standing>,
        }
        let stored = stored::read::<Stored>(&dir.join(RESULTS))?;
        let by_id = |standing: Standing| (standing.grade.id.clone(), standing);
        Ok(stored.map(|stored| Self(stored.submissions.into_iter().map(by_id).collect())))
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn pins(&self) -> Pins {
        pins_of(self.0.values().map(|was| &was.grade))
    }

    /// The source hashes of the students with this id and this cause for review, where given.
    pub fn hashes(&self, id: Option<&str>, cause: Option<&Cause>) -> BTreeMap<String, String> {
        let meant: Vec<_> = match id {
            Some(id) => self.0.get_key_value(id).into_iter().collect(),
            None => self.0.iter().collect(),
        };
        let meant =
            (meant.into_iter()).filter(|(_, was)| cause.is_none_or(|it| was.causes.contains(it)));
        let hashed =
            meant.filter_map(|(id, was)| Some((id.clone(), was.grade.source_hash.clone()?)));
        hashed.collect()
    }

    /// `ids` are of those who handed something in.
    pub fn refuse_to_drop(&self, dir: &Path, ids: &BTreeSet<&str>) -> Result<()> {
        let dropped =
            (self.0.iter()).filter(|(id, was)| !was.grade.absent && !ids.contains(id.as_str()));
        let dropped: Vec<_> = dropped.map(|(_, was)| who(&was.grade)).collect();
        if !dropped.is_empty() {
            bail!(
                "{}: this would drop {} of the report's {} students: {}\nName every download to grade them together, choose another --out, or add --allow-drop.",
                dir.display(),
                dropped.len(),
                self.0.len(),
                dropped.join(", ")
            );
        }
        Ok(())
    }

    /// A line for each student who is new, gone, or graded otherwise. `None` for a first report.
    pub fn changes(&self, grades: &[Grade]) -> Option<Vec<String>> {
        let change = |now: &Grade| match self.0.get(&now.id) {
            Some(was) => describe(&was.grade, now),
            None => Some(format!("{}: new, {}", who(now), points(now.score))),
        };
        let ids: BTreeSet<_> = grades.iter().map(|grade| &grade.id).collect();
        let gone = self.0.iter().filter(|(id, _)| !ids.contains(id));
        let gone = gone.map(|(_, was)| format!("{}: dropped", who(&was.grade)));
        (!self.0.is_empty()).then(|| grades.iter().filter_map(change).chain(gone).collect())
    }
}

fn who(grade: &Grade) -> String {
    if grade.name.is_empty() || grade.name == grade.id {
        return grade.id.clone();
    }
    format!("{} ({})", grade.name, grade.id)
}

fn describe(was: &Grade, now: &Grade) -> Option<String> {
    let standing = |grade: &Grade| (grade.score, grade.max_score, grade.needs_review);
    if standing(was) == standing(now) {
        return None;
    }
    let resubmitted = was.source_hash != now.source_hash;
    let mut reasons = Vec::new();
    if resubmitted {
        reasons.push("the submission changed".to_owned());
    }
    let mut rules = rule_changes(&was.rules, &now.rules);
    if rules.len() > NAMED_RULES + 1 {
        let others = rules.drain(NAMED_RULES..).count();
        rules.push(format!("{others} more rules"));
    }
    reasons.extend(rules);
    match (was.score_override, now.score_override) {
        (Some(_), None) => reasons.push("the score is no longer overridden".into()),
        (before, Some(after)) if before != Some(after) => {
            reasons.push("the score is overridden".into());
        }
        _ => {}
    }
    if was.adjustment != now.adjustment {
        reasons.push(format!(
            "adjustment {}",
            step(was.adjustment, now.adjustment)
        ));
    }
    if was.late_penalty != now.late_penalty {
        reasons.push(format!(
            "late penalty {}",
            step(was.late_penalty, now.late_penalty)
        ));
    }
    match (was.needs_review, now.needs_review) {
        (true, false) => reasons.push("the review is settled".into()),
        (false, true) => reasons.push("now needs review".into()),
        _ => {}
    }
    let score = step(was.score, now.score);
    Some(format!("{}: {score}: {}", who(now), reasons.join("; ")))
}

fn rule_changes(was: &[RuleScore], now: &[RuleScore]) -> Vec<String> {
    let mut before: HashMap<_, _> = was.iter().map(|line| (&line.rule, line)).collect();
    let mut changes = Vec::new();
    for line in now {
        let rule = &line.rule;
        let Some(old) = before.remove(rule) else {
            changes.push(format!("{rule} is new"));
            continue;
        };
        if (old.points, old.max_points) == (line.points, line.max_points) {
            continue;
        }
        if old.points == line.points {
            changes.push(format!("{rule} is now worth {}", points(line.max_points)));
            continue;
        }
        let why = match line.status {
            _ if old.status == line.status && old.max_points != line.max_points => "new weight",
            RuleStatus::Overridden => "override",
            RuleStatus::Manual => "manual points",
            _ if old.status == RuleStatus::Overridden => "no longer overridden",
            RuleStatus::Held => "now met",
            RuleStatus::Broken if old.status == line.status => "other findings",
            RuleStatus::Broken => "now broken",
            RuleStatus::Blocked => "now blocked",
            RuleStatus::Withheld => "now withheld",
        };
        changes.push(format!("{rule} {} ({why})", step(old.points, line.points)));
    }
    let gone = was.iter().filter(|line| before.contains_key(&line.rule));
    changes.extend(gone.map(|line| format!("{} is no longer scored", line.rule)));
    changes
}

fn step(from: f64, to: f64) -> String {
    format!("{} -> {}", points(from), points(to))
}
