//! Suites: suite.yaml, the cases and the rubric.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::evidence::{RuleId, Situation};
use crate::games::GameName;
use crate::policy::Policy;
use crate::run::Limits;
use crate::source::SourceRules;
use crate::submission::language::{Language, LanguageSettings};

pub struct Suite {
    /// As the user named it, for commands that rerun a case.
    pub origin: String,
    /// `None` for a shipped suite.
    pub dir: Option<PathBuf>,
    pub config: SuiteConfig,
    /// Sorted by name.
    pub cases: Vec<Case>,
}

/// suite.yaml.
#[derive(Clone, Debug, Default, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct SuiteConfig {
    pub format: u32,
    pub title: String,
    pub game: Option<GameName>,
    /// The file names that the handout asks for, best first.
    pub entry: Vec<String>,
    /// The assignment's own language.
    pub language: Option<Language>,
    pub limits: Limits,
    pub languages: LanguageSettings,
    /// After loading, it also holds a line for each compared case or group.
    pub rubric: Vec<Rule>,
    /// A phrase of the handout, and further phrases that are read as it.
    pub wordings: BTreeMap<String, Vec<String>>,
    pub source: SourceRules,
    pub policy: Policy,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Rule {
    pub id: RuleId,
    #[serde(default)]
    pub points: f64,
    /// The rule in a sentence.
    pub says: String,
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

#[derive(Clone, Debug, Default)]
pub struct Case {
    pub name: String,
    pub spec: CaseSpec,
    /// input.txt, with LF line ends.
    pub input: String,
    pub seed: SeedFile,
    pub files: BTreeMap<String, Vec<u8>>,
    /// `None` until recorded.
    pub expected: Option<Expected>,
}

/// case.yaml.
#[derive(Clone, Debug, Default, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct CaseSpec {
    pub shows: String,
    /// The rules and situations that must occur for the case to pass.
    pub exercises: Vec<Situation>,
    /// Leaves the program's luck alone and plays this many runs, to see that luck is luck.
    pub unsteered_runs: Option<u32>,
    /// The most games to play while chasing a situation that has not occurred.
    pub chase_games: Option<u32>,
    /// Kept off students' pages.
    pub hidden: bool,
}

/// seed.yaml.
#[derive(Clone, Debug, Default, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct SeedFile {
    pub format: u32,
    pub seed: u64,
    /// Outcomes in the game's own terms, one for each draw, used before the generator is.
    pub outcomes: Vec<String>,
}

impl SeedFile {
    pub fn load(_path: &Path) -> Result<Self> {
        bail!("not built yet")
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Expected {
    pub stdout: String,
    pub files: BTreeMap<String, String>,
}

impl Suite {
    /// A folder, or the name of a shipped suite.
    pub fn load(_name: &Path) -> Result<Self> {
        bail!("not built yet")
    }

    /// Changes when the result of judging `case` could: not with points, sentences or policy.
    pub fn fingerprint(&self, _case: &Case) -> blake3::Hash {
        blake3::hash(b"")
    }
}
