//! The class report: what to review, how the class did, and everyone in one table.

use std::collections::HashMap;
use std::io::Write;

use anyhow::Result;
use askama::Template;

use super::evidence::Evidence;
use super::{STYLE, page_path, percent};
use crate::evidence::RuleId;
use crate::grade::{Grade, Results, RuleStatus};
use crate::report::tally::{self, Group, Spread};
use crate::report::words::{self, count, one_line, points};
use crate::text::Lang;

const BINS: usize = 10;
/// Past these, a list is folded away or left to the table.
const OPEN_RULES: usize = 8;
const OPEN_CAUSES: usize = 6;
const MOST_GROUPS_WITH_EVIDENCE: usize = 100;
const MOST_NAMES: usize = 12;
const MOST_FAULTS: usize = 8;

#[derive(Template)]
#[template(path = "index.html")]
struct Index<'a> {
    results: &'a Results,
    spread: Option<Spread>,
    waiting: usize,
    queue: Vec<Cause<'a>>,
    wordings: Vec<Cause<'a>>,
    bins: Vec<Bar>,
    rules: Vec<Bar>,
    rows: Vec<TableRow<'a>>,
}

/// A bar of a chart. Like a [`Cause`], it is a button that picks the rows with its `key`.
struct Bar {
    key: String,
    label: String,
    hint: String,
    students: usize,
    length: String,
}

struct Cause<'a> {
    key: String,
    cause: String,
    message: String,
    evidence: Option<Evidence>,
    rerun: Option<String>,
    members: Vec<&'a Grade>,
}

struct TableRow<'a> {
    grade: &'a Grade,
    keys: String,
    faults: Vec<String>,
}

pub fn write_index(out: &mut impl Write, results: &Results) -> Result<()> {
    let grades = &results.submissions;
    let queue = causes(tally::review_queue(grades), 'q');
    let wordings = causes(tally::wordings(grades), 'w');
    let broken = tally::broken_rules(results);
    let rule_keys: HashMap<&RuleId, usize> = broken.iter().map(|(r, _)| &r.id).zip(0..).collect();
    let most_broken = broken.first().map_or(0, |&(_, students)| students);
    let rules = broken.iter().zip(0..).map(|(&(rule, students), at)| Bar {
        key: format!("r{at}"),
        label: one_line(rule.id.as_str()),
        hint: one_line(&rule.says),
        students,
        length: percent(students as f64, most_broken as f64),
    });
    let mut causes_of = HashMap::<&str, Vec<&str>>::new();
    for cause in queue.iter().chain(&wordings) {
        for member in &cause.members {
            causes_of.entry(&member.id).or_default().push(&cause.key);
        }
    }
    let rows = grades.iter().map(|grade| {
        let mut keys = vec![format!("b{}", bin(grade))];
        let broken = grade
            .rules
            .iter()
            .filter(|s| s.status == RuleStatus::Broken);
        keys.extend(broken.filter_map(|s| Some(format!("r{}", rule_keys.get(&s.rule)?))));
        let causes = causes_of.get(grade.id.as_str()).into_iter().flatten();
        keys.extend(causes.map(|&key| key.to_owned()));
        TableRow {
            grade,
            keys: keys.join(" "),
            faults: words::faults(grade),
        }
    });
    let index = Index {
        results,
        spread: tally::spread(grades),
        waiting: grades.iter().filter(|grade| grade.needs_review).count(),
        bins: histogram(grades),
        rules: rules.collect(),
        rows: rows.collect(),
        queue,
        wordings,
    };
    Ok(out.write_all(index.render()?.as_bytes())?)
}

fn causes(groups: Vec<Group<'_>>, letter: char) -> Vec<Cause<'_>> {
    let groups = groups.into_iter().enumerate();
    let causes = groups.map(|(at, group)| {
        let example = group.example.filter(|_| at < MOST_GROUPS_WITH_EVIDENCE);
        let evidence = example.map(|finding| Evidence::of(finding, Lang::En));
        Cause {
            key: format!("{letter}{at}"),
            cause: one_line(group.cause),
            message: one_line(group.example.map_or(group.cause, |found| &found.message.en)),
            evidence: evidence.filter(|evidence| !evidence.is_empty()),
            rerun: example.and_then(|found| found.rerun.as_deref().map(one_line)),
            members: group.members,
        }
    });
    causes.collect()
}

/// Full marks have the last bin to themselves.
fn bin(grade: &Grade) -> usize {
    if grade.score >= grade.max_score {
        return BINS;
    }
    ((grade.score * BINS as f64 / grade.max_score) as usize).min(BINS - 1)
}

fn histogram(grades: &[Grade]) -> Vec<Bar> {
    let mut counts = [0; BINS + 1];
    for grade in grades {
        counts[bin(grade)] += 1;
    }
    let tallest = counts.into_iter().max().unwrap_or(0);
    let full = grades.iter().map(|g| g.max_score).fold(0.0, f64::max);
    let edge = |at: usize| points(full * at as f64 / BINS as f64);
    let bars = counts.into_iter().enumerate().map(|(at, students)| Bar {
        key: format!("b{at}"),
        label: edge(at),
        hint: match at {
            BINS => "Full marks".to_owned(),
            _ => format!("From {} to under {}", edge(at), edge(at + 1)),
        },
        students,
        length: percent(students as f64, tallest as f64),
    });
    bars.collect()
}

/// The link to a student's page.
fn href(grade: &Grade) -> String {
    page_path(&grade.id).replace('%', "%25").replace(' ', "%20")
}

fn name(grade: &Grade) -> String {
    one_line(match grade.name.as_str() {
        "" => &grade.id,
        name => name,
    })
}
