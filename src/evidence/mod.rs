//! What judging a case leaves behind. It holds no points, so new weights need no new run.

mod finding;
mod rule;

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

pub use finding::{Excerpt, Excuse, Finding, FindingKind, LOST_TRACK};
pub use rule::{RuleId, Situation};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct CaseResult {
    pub case: String,
    /// What was seen to hold.
    pub held: BTreeSet<Situation>,
    pub findings: Vec<Finding>,
    /// The first run of the case, and each later one that brought a finding.
    pub recordings: Vec<Recording>,
    /// Things that only a person can judge, such as a student's picture of a rock.
    pub exhibits: Vec<Exhibit>,
    /// Set when the case ended on a time limit.
    pub timeout: Option<Timeout>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Timeout {
    Cpu,
    /// May be the machine's fault, so the case is tried again alone before it is charged.
    Wall,
}

/// One run as a terminal shows it.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Transcript(pub Vec<Passage>);

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Passage {
    Shown(String),
    /// A typed line, without its line end.
    Typed(String),
}

impl Transcript {
    pub fn show(&mut self, text: &str) {
        match self.0.last_mut() {
            Some(Passage::Shown(last)) => last.push_str(text),
            _ if text.is_empty() => {}
            _ => self.0.push(Passage::Shown(text.to_owned())),
        }
    }

    pub fn type_line(&mut self, line: &str) {
        self.0.push(Passage::Typed(line.to_owned()));
    }

    /// Output and echoed input together, as in `expected/stdout.txt`.
    pub fn text(&self) -> String {
        let mut text = String::new();
        for passage in &self.0 {
            match passage {
                Passage::Shown(shown) => text.push_str(shown),
                Passage::Typed(line) => text.extend([line, "\n"]),
            }
        }
        text
    }
}

/// A run beside what the reference does with the same input and luck.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Recording {
    pub actual: Transcript,
    pub expected: Transcript,
    /// The files that were judged, as the program left them.
    pub files: BTreeMap<String, String>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Exhibit {
    pub title: crate::text::Message,
    pub text: String,
}
