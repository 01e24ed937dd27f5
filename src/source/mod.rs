//! Rules about the source, checked on a syntax tree.
//!
//! `c` and `python` turn trees into [`Facts`](facts::Facts), which `rules` holds against
//! suite.yaml. Where a tree is in doubt, the student has the benefit of it.

mod c;
mod facts;
mod python;
mod rules;
mod syntax;

use std::collections::BTreeMap;

use anyhow::Result;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::evidence::{Finding, FindingKind};
use crate::submission::Sources;
use crate::submission::language::Language;
use crate::suite::Suite;
use crate::text::{read_saved, say};
use syntax::File;

const MAX_BYTES: u64 = 4 << 20;

/// `source:` in suite.yaml.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct SourceRules {
    /// The program has a comment or a docstring.
    comments: bool,
    /// Functions that must be defined and used, each with any further demands.
    functions: BTreeMap<String, Option<FunctionRules>>,
    /// C: names that must be constants with these values.
    constants: BTreeMap<String, i64>,
    /// C: `srand(time(NULL))` is called once, in `main`.
    seed_once_in_main: bool,
    forbid: Vec<Construct>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
struct FunctionRules {
    /// C: the type that it returns.
    returns: Option<String>,
    /// C: types that must be among its parameters.
    takes: Vec<String>,
    /// It has a `for` inside a `for`, itself or through the functions that it calls.
    nested_for: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
enum Construct {
    Globals,
    Goto,
    Struct,
    StringFunctions,
    CallingMain,
    VariableLengthArrays,
    Dict,
    Set,
}

impl Construct {
    /// As suite.yaml spells it.
    fn name(self) -> String {
        let name = serde_json::to_value(self).unwrap_or_default();
        name.as_str().unwrap_or_default().to_owned()
    }

    fn exists_in(self, language: Language) -> bool {
        match self {
            Self::Globals => true,
            Self::Dict | Self::Set => language == Language::Python,
            _ => language == Language::C,
        }
    }
}

impl SourceRules {
    /// A rule that could never be checked in the assignment's language: its key, and why.
    pub fn fault(&self, language: Option<Language>) -> Option<(&'static str, String)> {
        let specs = || self.functions.values().flatten();
        let types = || specs().flat_map(|spec| spec.takes.iter().chain(&spec.returns));
        let language = match language {
            _ if *self == Self::default() => return None,
            Some(language @ (Language::C | Language::Python)) => language,
            _ => {
                return Some((
                    "",
                    "source rules need `language: c` or `language: python`".into(),
                ));
            }
        };
        if let Some(construct) = self.forbid.iter().find(|c| !c.exists_in(language)) {
            let name = construct.name();
            return Some(("forbid", format!("`{name}` is not checked in {language:?}")));
        }
        if language == Language::C {
            let unreadable = types().find(|text| c::Type::parse(text).is_none())?;
            return Some(("functions", format!("`{unreadable}` is not a C type")));
        }
        let only_c = [
            ("constants", !self.constants.is_empty(), "constants are"),
            ("seed_once_in_main", self.seed_once_in_main, "srand is"),
            (
                "functions",
                types().next().is_some(),
                "`returns` and `takes` are",
            ),
        ];
        let (key, _, what) = only_c.into_iter().find(|(_, is_set, _)| *is_set)?;
        Some((key, format!("{what} checked only in C")))
    }
}

/// Findings of kind `source`. None unless the program is in the assignment's own language.
pub fn check(suite: &Suite, sources: &Sources) -> Result<Vec<Finding>> {
    let (rules, language) = (&suite.config.source, sources.language);
    if suite.config.language != Some(language) || *rules == SourceRules::default() {
        return Ok(Vec::new());
    }
    let others = sources.files.iter().filter(|file| {
        let is_header = file
            .extension()
            .is_some_and(|end| end.eq_ignore_ascii_case("h"));
        let is_code = Language::of(file) == Some(language) || is_header && language == Language::C;
        is_code && **file != sources.entry
    });
    let mut texts = Vec::new();
    for file in [&sources.entry].into_iter().chain(others) {
        let text = read_saved(&sources.root.join(file), MAX_BYTES)?;
        texts.push((file.display().to_string(), text));
    }
    Ok(check_texts(rules, language, texts))
}

/// `texts` are names with contents, the entry first.
fn check_texts(
    rules: &SourceRules,
    language: Language,
    texts: Vec<(String, String)>,
) -> Vec<Finding> {
    let mut files = Vec::new();
    for (name, text) in texts {
        let Some(file) = File::parse(&name, text, language) else {
            let message = say!(
                "{name} is too tangled to check against the source rules",
                "{name} 파일이 너무 복잡하여 소스 규칙을 확인하지 못했습니다"
            );
            return vec![Finding {
                cause: Some("source-unreadable".into()),
                ..Finding::new(FindingKind::Review, None, message)
            }];
        };
        files.push(file);
    }
    let facts = match language {
        Language::C => c::read(&files),
        _ => python::read(&files),
    };
    rules::check(rules, &facts, &files)
}

#[cfg(test)]
mod tests;
