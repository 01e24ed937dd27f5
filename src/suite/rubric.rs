//! The rubric, and the checks that keep a misspelt rule from going unjudged.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::Result;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::yaml::{Yaml, suggestion};
use crate::evidence::{RuleId, Situation};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Rule {
    pub id: RuleId,
    #[serde(default)]
    pub points: f64,
    /// The rule in a sentence.
    pub says: String,
    /// The same sentence in Korean.
    #[serde(default)]
    pub says_ko: Option<String>,
    /// When one of these is broken, this rule's points are withheld as blocked by it.
    #[serde(default)]
    pub needs: Vec<RuleId>,
    #[serde(default)]
    pub kind: RuleKind,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum RuleKind {
    /// Earns its points when it was exercised and never broken.
    #[default]
    Checked,
    /// Loses a point for each different wording.
    Wording,
    /// Loses a point for each broken source rule.
    Source,
    /// Filled in by the grader.
    Manual,
}

pub fn check_points(points: f64) -> Result<(), String> {
    match (0.0..=1e6).contains(&points) {
        true => Ok(()),
        false => Err(format!("{points} is not between 0 and 1,000,000")),
    }
}

pub fn unknown_rule(id: &RuleId, rubric: &[Rule]) -> String {
    let hint = suggestion(id.as_str(), rubric.iter().map(|rule| rule.id.as_str()));
    format!("the rubric has no rule `{id}`{hint}")
}

pub fn unknown_situation(name: &str, known: &[Situation]) -> String {
    let hint = suggestion(name, known.iter().map(Situation::as_str));
    format!("the game's referee does not check `{name}`{hint}")
}

/// `refereed` holds what the game's referee can report, when there is one.
pub fn check_rules(rubric: &[Rule], refereed: Option<&[Situation]>, file: &Yaml) -> Result<()> {
    let mut seen = BTreeSet::new();
    for (at, rule) in rubric.iter().enumerate() {
        let fail = |key, cause| Err(file.error(&["rubric", &at.to_string(), key], cause));
        let id = rule.id.as_str();
        if id.trim().is_empty() || id.contains('/') {
            return fail("id", format!("`{id}` is empty or has a `/`"));
        }
        if !seen.insert(id) {
            return fail("id", format!("an earlier rule is also named `{id}`"));
        }
        if let Err(cause) = check_points(rule.points) {
            return fail("points", cause);
        }
        if let Some(known) = refereed
            && rule.kind == RuleKind::Checked
            && !known.iter().any(|situation| situation.as_str() == id)
        {
            return fail("id", unknown_situation(id, known));
        }
    }
    Ok(())
}

/// Every need names a rule, and no rule comes to need itself.
pub fn check_needs(rubric: &[Rule], file: &Yaml) -> Result<()> {
    let rules: BTreeMap<_, _> = rubric.iter().map(|rule| (&rule.id, rule)).collect();
    for (at, rule) in rubric.iter().enumerate() {
        for (nth, need) in rule.needs.iter().enumerate() {
            let cause = if !rules.contains_key(need) {
                unknown_rule(need, rubric)
            } else if leads_to(&rules, need, &rule.id) {
                format!("a cycle: needing `{need}` makes `{}` need itself", rule.id)
            } else {
                continue;
            };
            let path = ["rubric", &at.to_string(), "needs", &nth.to_string()];
            return Err(file.error(&path, cause));
        }
    }
    Ok(())
}

fn leads_to(rules: &BTreeMap<&RuleId, &Rule>, from: &RuleId, to: &RuleId) -> bool {
    let (mut seen, mut open) = (BTreeSet::new(), vec![from]);
    while let Some(id) = open.pop() {
        if seen.insert(id) {
            open.extend(rules.get(id).into_iter().flat_map(|rule| &rule.needs));
        }
    }
    seen.contains(to)
}
