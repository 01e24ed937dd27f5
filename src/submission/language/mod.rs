//! One preset per language.

use std::path::Path;

use anyhow::{Result, bail};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::Sources;
use crate::run::{Failure, Program, Runner};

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

impl Language {
    pub fn of(path: &Path) -> Option<Self> {
        match path.extension()?.to_str()?.to_lowercase().as_str() {
            "py" => Some(Self::Python),
            "c" => Some(Self::C),
            "cpp" | "cc" | "cxx" => Some(Self::Cpp),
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
pub struct LanguageSettings {}

/// The outer error is the judge's trouble, such as a missing toolchain. The inner one is the
/// student's: a syntax or compile error.
pub fn build(
    _runner: &Runner,
    _sources: &Sources,
    _settings: &LanguageSettings,
) -> Result<Result<Program, Failure>> {
    bail!("not built yet")
}

/// The command after `--`.
pub fn command(_runner: &Runner, _words: &[std::ffi::OsString]) -> Result<Program> {
    bail!("not built yet")
}

/// Names the toolchain and its version, for the cache. Looked up once.
pub fn toolchain_id(_language: Language, _settings: &LanguageSettings) -> Result<String> {
    bail!("not built yet")
}
