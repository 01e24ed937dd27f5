//! The languages, how a suite has them built, and a program's files.

use std::path::{Path, PathBuf};

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::yaml::Yaml;

#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema,
)]
#[serde(rename_all = "lowercase")]
pub enum Language {
    Python,
    C,
    Cpp,
    Java,
    JavaScript,
    Rust,
}

/// The extensions of C and C++ headers.
pub const HEADERS: [&str; 7] = ["h", "hpp", "hh", "hxx", "inc", "inl", "tpp"];

impl Language {
    pub fn of(path: &Path) -> Option<Self> {
        match path.extension()?.to_str()?.to_lowercase().as_str() {
            "py" | "py3" => Some(Self::Python),
            "c" => Some(Self::C),
            "cpp" | "cc" | "cxx" | "c++" => Some(Self::Cpp),
            "java" => Some(Self::Java),
            "js" | "mjs" | "cjs" => Some(Self::JavaScript),
            "rs" => Some(Self::Rust),
            _ => None,
        }
    }
}

/// `languages:` in suite.yaml.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct LanguageSettings {
    python: Preset,
    c: Preset,
    cpp: Preset,
    java: Preset,
    javascript: Preset,
    rust: Preset,
}

/// Changes to how one language is built and run.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Preset {
    /// The compiler or interpreter: a name on the PATH, or a path.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub command: Option<String>,
    /// Given to it after the preset's own flags.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub flags: Vec<String>,
    /// For C and C++: builds with the submission's Makefile.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub make: bool,
    /// For C and C++: finds leaks and bad accesses, under the rule `memory`.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub memory_checks: bool,
}

impl LanguageSettings {
    pub fn checks_memory(&self) -> bool {
        self.c.memory_checks || self.cpp.memory_checks
    }

    /// For a program that the course's way of building has no part in.
    pub fn tools_only(&self) -> Self {
        let mut plain = self.clone();
        for preset in [&mut plain.c, &mut plain.cpp] {
            (preset.make, preset.memory_checks) = (false, false);
        }
        plain
    }

    pub(super) fn check(&self, file: &Yaml) -> anyhow::Result<()> {
        let others = [
            ("python", &self.python),
            ("java", &self.java),
            ("javascript", &self.javascript),
            ("rust", &self.rust),
        ];
        for (name, preset) in others {
            let keys = [
                ("make", preset.make),
                ("memory_checks", preset.memory_checks),
            ];
            if let Some((key, _)) = keys.into_iter().find(|(_, is_set)| *is_set) {
                return Err(file.error(&["languages", name, key], "only C and C++ have this"));
            }
        }
        Ok(())
    }

    pub fn of(&self, language: Language) -> &Preset {
        match language {
            Language::Python => &self.python,
            Language::C => &self.c,
            Language::Cpp => &self.cpp,
            Language::Java => &self.java,
            Language::JavaScript => &self.javascript,
            Language::Rust => &self.rust,
        }
    }
}

/// One program, before it is built.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Sources {
    /// The folder that `entry` and `files` are relative to. It is only ever read.
    pub root: PathBuf,
    pub entry: PathBuf,
    /// The regular files that belong to the submission, sorted, `entry` among them. Nothing
    /// else under `root` may be used: it can hold other students' work.
    pub files: Vec<PathBuf>,
    pub language: Language,
}

pub fn is_makefile(name: &str) -> bool {
    ["makefile", "gnumakefile"].contains(&&*name.to_lowercase()) || name.ends_with(".mk")
}
