//! `compare:` in suite.yaml and case.yaml.

use std::fmt;

use schemars::JsonSchema;
use serde::de::value::{MapAccessDeserializer, StrDeserializer};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Method {
    /// Every character, but for the kind of line end.
    Exact,
    /// Line by line, without trailing spaces and final blank lines.
    Lines,
    /// Word by word, whatever the spacing.
    #[default]
    Tokens,
    /// Word by word, and numbers within a tolerance.
    Numbers,
    /// The same lines in any order.
    Unordered,
    /// Line by line, where `[..]` is any text and a line of `...` is any lines.
    Wildcards,
    /// A program decides.
    Checker,
    /// By the facts and messages of the solution, whatever the words.
    Meaning,
}

/// How much a program's words may differ from the solution's.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Words {
    /// Other words cost only the rubric's wording line.
    #[default]
    Free,
    /// Other words break the rule of their line.
    Exact,
}

/// A method's name, or a map with `by` and the method's options.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields, remote = "Self")]
#[schemars(transform = or_a_name)]
pub struct Comparison {
    pub by: Method,
    /// For meaning: whether the words must be the solution's too.
    #[serde(skip_serializing_if = "Words::is_free")]
    pub words: Words,
    /// Takes `A` for `a`. Only ASCII letters are folded.
    pub ignore_case: bool,
    /// For tokens and numbers: the spacing between words must be the same too.
    pub same_spacing: bool,
    /// For numbers: both the absolute and the relative tolerance. Either suffices.
    pub tolerance: Option<f64>,
    pub absolute_tolerance: Option<f64>,
    pub relative_tolerance: Option<f64>,
    /// The checker's source file or folder, from the suite's folder.
    pub checker: Option<String>,
    /// Further arguments for the checker.
    pub args: Vec<String>,
    /// As an ICPC validator does, takes only a whole word for a number.
    #[serde(skip)]
    pub whole_words: bool,
}

impl Words {
    pub fn is_free(&self) -> bool {
        *self == Self::Free
    }
}

impl Comparison {
    pub fn by(by: Method) -> Self {
        Self {
            by,
            ..Self::default()
        }
    }

    /// Refuses an option that would have no effect.
    pub fn check(&self) -> Result<(), &'static str> {
        let tolerances = [
            self.tolerance,
            self.absolute_tolerance,
            self.relative_tolerance,
        ];
        let mut tolerances = tolerances.into_iter().flatten();
        let by_checker = self.by == Method::Checker;
        if self.by != Method::Numbers && tolerances.next().is_some() {
            Err("a tolerance needs `by: numbers`")
        } else if tolerances.any(|tolerance| !tolerance.is_finite() || tolerance < 0.0) {
            Err("a tolerance must be a number from 0 up")
        } else if self.same_spacing && !matches!(self.by, Method::Tokens | Method::Numbers) {
            Err("`same_spacing` needs `by: tokens` or `by: numbers`")
        } else if by_checker && self.checker.is_none() {
            Err("name the program, as in `{by: checker, checker: check.py}`")
        } else if !by_checker && (self.checker.is_some() || !self.args.is_empty()) {
            Err("`checker` and `args` need `by: checker`")
        } else if self.by != Method::Meaning && !self.words.is_free() {
            Err("`words` needs `by: meaning`")
        } else if self.by == Method::Meaning && self.ignore_case {
            Err("`ignore_case` has no effect on `by: meaning`")
        } else if by_checker && self.ignore_case {
            Err("`ignore_case` has no effect on a checker")
        } else {
            Ok(())
        }
    }
}

fn or_a_name(schema: &mut schemars::Schema) {
    *schema = schemars::json_schema!({"anyOf": [{"$ref": "#/$defs/Method"}, schema]});
}

impl Serialize for Comparison {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        Self::serialize(self, serializer)
    }
}

impl<'de> Deserialize<'de> for Comparison {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(NameOrMap)
    }
}

/// By hand, because an untagged enum would lose the misspelt key and its line.
struct NameOrMap;

impl NameOrMap {
    fn checked<E: de::Error>(comparison: Comparison) -> Result<Comparison, E> {
        comparison.check().map_err(E::custom)?;
        Ok(comparison)
    }
}

impl<'de> de::Visitor<'de> for NameOrMap {
    type Value = Comparison;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a method such as `tokens`, or a map with `by`")
    }

    fn visit_str<E: de::Error>(self, name: &str) -> Result<Comparison, E> {
        let method = Method::deserialize(StrDeserializer::<E>::new(name))?;
        Self::checked(Comparison::by(method))
    }

    fn visit_map<A: de::MapAccess<'de>>(self, map: A) -> Result<Comparison, A::Error> {
        Self::checked(Comparison::deserialize(MapAccessDeserializer::new(map))?)
    }
}
