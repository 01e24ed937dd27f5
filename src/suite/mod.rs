//! Suites: suite.yaml, the cases and the rubric. docs/suite-format.md describes the files.
//!
//! A [`Suite`] is data, read and checked once: its [`SuiteConfig`], and its [`Case`]s, each with the
//! input, the luck, the files to start from and what is [`Expected`]. It builds and runs nothing.

mod case;
mod comparison;
mod course;
mod draws;
mod game;
mod kattis;
mod language;
mod load;
mod meaning;
mod pairs;
mod policy;
mod programs;
mod rows;
mod rubric;
mod seed;
mod source_rules;
mod start;
#[cfg(test)]
mod tests;
mod tree;
mod yaml;

use std::collections::{BTreeMap, BTreeSet};
use std::num::NonZeroU32;
use std::path::PathBuf;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

pub use case::{Case, CaseSpec, Expected, Home, STDERR, STDOUT};
pub use comparison::{Comparison, Method};
pub use course::{Driver, FILES, Files, PROVIDED, Provided, is_project_test};
pub use draws::{Draw, FRACTION, ListedDraws, MOST_DRAWS};
pub use game::GameName;
pub use language::{HEADERS, Language, LanguageSettings, Preset, Sources, is_makefile};
pub use load::SUITE_FILE;
pub use meaning::{MOST_SOURCE_BYTES, RECORDED, WORDING_RULE, WORDING_SHARE};
pub use policy::{LateSteps, Policy};
use programs::{OwnPrograms, checkers};
pub use programs::{imports, read_program};
pub use rows::{ROWS_FILE, Rows};
pub use seed::SeedFile;
pub use source_rules::{Construct, FunctionRules, SourceRules};
pub use tree::{Tree, is_litter};
pub use yaml::scalar;

use crate::evidence::RuleId;
use crate::results::{FORMAT, Results};
pub use crate::results::{Rule, RuleKind};
use crate::run::{Limits, Main};

/// The rule that `memory_checks` puts to the test, in every case.
pub const MEMORY_RULE: RuleId = RuleId::named("memory");
const REFEREED: &str = "has no effect here, because a referee follows this game";

#[derive(Default)]
pub struct Suite {
    /// As the user named it, for commands that rerun a case.
    pub origin: String,
    /// `None` for a shipped suite.
    pub dir: Option<PathBuf>,
    /// Whether it is an ICPC problem package.
    pub is_package: bool,
    pub config: SuiteConfig,
    /// Sorted by name.
    pub cases: Vec<Case>,
    /// The solution and the checkers.
    pub programs: OwnPrograms,
    /// `files/`. Each case has them among its own already.
    pub shared_files: Files,
    pub provided: Provided,
    /// Whether the rules that are judged by meaning are those of the solution's comments.
    pub has_commented_rules: bool,
}

/// suite.yaml.
#[derive(Clone, Debug, Default, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct SuiteConfig {
    /// The version of this file's format: 1.
    #[schemars(extend("default" = 1))]
    pub format: u32,
    /// The heading of the reports: the folder's name unless set.
    pub title: String,
    /// The same on pages in Korean.
    pub title_ko: Option<String>,
    /// The shipped game whose reference is the solution.
    pub game: Option<GameName>,
    /// The model solution's file or folder, from the suite's folder.
    pub solution: Option<String>,
    /// The file names that the handout asks for, best first.
    pub entry: Vec<String>,
    /// The assignment's own language.
    pub language: Option<Language>,
    /// Runs compared cases on a terminal, a line at each prompt, and not through pipes.
    pub dialogue: bool,
    /// Fails a compared case unless the program's exit status is 0.
    pub exit_zero: bool,
    /// How output is compared: by tokens unless set.
    pub compare: Option<Comparison>,
    /// How the files named are compared: like the output unless set.
    pub compare_files: BTreeMap<String, Comparison>,
    /// How many values each of the solution's `rand()` calls chooses among. The list repeats.
    pub ranges: Vec<NonZeroU32>,
    pub limits: Limits,
    pub languages: LanguageSettings,
    /// After loading, it also holds a line for each compared case outside a group.
    pub rubric: Vec<Rule>,
    /// A phrase of the handout, and further phrases that are read as it.
    pub wordings: BTreeMap<String, Vec<String>>,
    pub source: SourceRules,
    pub policy: Policy,
}

impl SuiteConfig {
    /// The game whose referee follows the cases, which then have other keys than compared ones.
    fn refereed_game(&self) -> Option<GameName> {
        self.game.filter(|game| *game != GameName::Bowling)
    }

    pub fn rule(&self, id: &RuleId) -> Option<&Rule> {
        self.rubric.iter().find(|rule| rule.id == *id)
    }
}

impl Suite {
    /// With no submissions yet.
    pub fn empty_results(&self) -> Results {
        Results {
            format: FORMAT,
            judge_version: env!("CARGO_PKG_VERSION").to_owned(),
            suite: self.origin.clone(),
            title: self.config.title.clone(),
            title_ko: self.config.title_ko.clone(),
            rubric: self.config.rubric.clone(),
            submissions: Vec::new(),
        }
    }

    fn hash_of(&self, program: &str) -> [u8; 32] {
        let own = self.programs.get(program);
        own.map_or([0; 32], |own| own.hash.into())
    }

    /// Whether a solution or a shipped reference stands behind the expected files.
    pub fn has_model(&self) -> bool {
        self.config.game.is_some() || self.config.solution.is_some()
    }

    pub fn is_refereed(&self) -> bool {
        self.config.refereed_game().is_some()
    }

    pub fn is_dialogue(&self, case: &Case) -> bool {
        let is_set = case.spec.dialogue.unwrap_or(self.config.dialogue);
        case.spec.calls.is_empty() && is_set || self.is_by_meaning(case)
    }

    /// Whether a case only pipes its input through the program's own start.
    pub fn is_plain_batch(&self, case: &Case) -> bool {
        !self.is_refereed() && !self.is_dialogue(case) && case.main() == Main::Own
    }

    /// How a case's output, or one of its files, is compared. The nearest setting counts.
    pub fn comparison(&self, case: &Case, file: Option<&str>) -> Comparison {
        let (own, shared) = (&case.spec, &self.config);
        let for_file = file.and_then(|name| {
            let named = own.compare_files.get(name);
            named.or(shared.compare_files.get(name))
        });
        let set = for_file
            .or(own.compare.as_ref())
            .or(shared.compare.as_ref());
        set.cloned().unwrap_or_default()
    }

    /// A case that has nothing of its own yet.
    pub fn blank_case(&self, name: &str) -> Case {
        Case {
            name: name.to_owned(),
            files: self.shared_files.clone(),
            ..Case::default()
        }
    }

    /// How the suite's checkers are built: with its tools, and nothing of the course's.
    pub fn tools_only(&self) -> Self {
        let mut tools = Self {
            is_package: self.is_package,
            ..Self::default()
        };
        tools.config.languages = self.config.languages.tools_only();
        tools
    }

    /// Changes when what is built together with a submission does, or what is judged together.
    pub fn build_fingerprint(&self) -> blake3::Hash {
        let mut hasher = blake3::Hasher::new();
        for (name, bytes) in self.provided.files() {
            hasher.update(name.as_bytes());
            hasher.update(blake3::hash(bytes).as_bytes());
        }
        self.hash_of_meaning(&mut hasher);
        let mains: BTreeSet<_> = self.cases.iter().map(Case::main).collect();
        // A Java driver may be compiled against the solution.
        let is_driven = self.cases.iter().any(|case| case.driver.is_some());
        let solution = self.config.solution.as_ref().filter(|_| is_driven);
        let solution = solution.map(|path| self.hash_of(path));
        let rest = (mains, solution, self.is_package, &self.config.entry);
        hasher.update(format!("{rest:?}").as_bytes()).finalize()
    }

    /// Changes when the result of judging `case` could: not with points, sentences or policy.
    pub fn fingerprint(&self, case: &Case) -> blake3::Hash {
        let config = &self.config;
        let spec = CaseSpec {
            format: 0,
            shows: String::new(),
            points: None,
            hidden: false,
            ..case.spec.clone()
        };
        // A referee may pass over a rule that the rubric leaves out.
        let refereed = config.refereed_game().map(|_| &config.rubric);
        let rules = refereed.into_iter().flatten();
        let checked = rules.filter(|rule| rule.kind == RuleKind::Checked);
        let settings = serde_json::json!([
            (config.game, config.exit_zero),
            (&config.limits, &config.languages, &config.wordings),
            (config.dialogue, &config.compare, &config.compare_files),
            checked.map(|rule| &rule.id).collect::<Vec<_>>(),
            (&case.name, spec, case.seed.seed, &case.seed.outcomes),
            (case.files.len(), case.expected.is_some()),
        ]);
        let mut hasher = blake3::Hasher::new();
        let mut add = |bytes: &[u8]| {
            hasher.update(&(bytes.len() as u64).to_le_bytes());
            hasher.update(bytes);
        };
        add(settings.to_string().as_bytes());
        add(case.input.as_bytes());
        // The solution is consulted only about a case's luck.
        if let Some(solution) = config
            .solution
            .as_ref()
            .filter(|_| !case.seed.outcomes.is_empty())
        {
            add(&self.hash_of(solution));
        }
        for (_, checker) in checkers(&config.compare, &config.compare_files)
            .chain(checkers(&case.spec.compare, &case.spec.compare_files))
        {
            add(&self.hash_of(checker));
        }
        for (name, bytes) in &case.files {
            add(name.as_bytes());
            add(bytes);
        }
        if let Some(expected) = &case.expected {
            add(expected.stdout.as_bytes());
            for (name, text) in &expected.files {
                add(name.as_bytes());
                add(text.as_bytes());
            }
        }
        hasher.finalize()
    }
}
