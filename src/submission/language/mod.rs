//! One preset per language.

mod c;
mod command;
mod crash;
mod java;
mod javascript;
mod python;
mod rust;
#[cfg(all(test, target_os = "linux"))]
mod tests;
mod toolchain;
mod trial;
mod workshop;

use std::path::Path;

use anyhow::Result;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::Sources;
use crate::run::{Failure, Program, Runner};
pub use command::command;
pub use toolchain::Toolchain;
use workshop::Workshop;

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
struct Preset {
    /// The compiler or interpreter: a name on the PATH, or a path.
    #[serde(skip_serializing_if = "Option::is_none")]
    command: Option<String>,
    /// Given to it after the preset's own flags.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    flags: Vec<String>,
}

impl LanguageSettings {
    fn of(&self, language: Language) -> &Preset {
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

/// The outer error is the judge's trouble, such as a missing toolchain. The inner one is the
/// student's: a syntax or compile error.
pub fn build(
    runner: &Runner,
    sources: &Sources,
    settings: &LanguageSettings,
) -> Result<Result<Program, Failure>> {
    let built = build_unchecked(runner, sources, settings)?;
    if built.is_err() {
        trial::check(runner, sources.language, settings)?;
    }
    Ok(built)
}

fn build_unchecked(
    runner: &Runner,
    sources: &Sources,
    settings: &LanguageSettings,
) -> Result<Result<Program, Failure>> {
    let toolchain = Toolchain::find(sources.language, settings)?;
    let flags = &settings.of(sources.language).flags;
    let mut shop = Workshop::new(runner, sources, &toolchain, flags)?;
    let recipe = match shop.copy_sources()? {
        Err(failure) => Err(failure),
        Ok(()) => match sources.language {
            Language::Python => python::build(&shop)?,
            Language::C | Language::Cpp => c::build(&shop)?,
            Language::Java => java::build(&shop)?,
            Language::JavaScript => javascript::build(&shop)?,
            Language::Rust => rust::build(&shop, settings)?,
        },
    };
    Ok(recipe.map(|recipe| shop.into_program(recipe)))
}

/// Names the toolchain and its version, for the cache. Looked up once.
pub fn toolchain_id(language: Language, settings: &LanguageSettings) -> Result<String> {
    let toolchain = Toolchain::find(language, settings)?;
    let flags = settings.of(language).flags.iter().map(String::as_str);
    let words: Vec<_> = [toolchain.version.as_str()]
        .into_iter()
        .chain(flags)
        .collect();
    Ok(words.join(" "))
}
