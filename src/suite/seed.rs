//! seed.yaml: a case's luck.

use std::fmt;
use std::path::Path;

use anyhow::Result;
use schemars::JsonSchema;
use serde::{Deserialize, Deserializer, Serialize, de};

use super::yaml::{self, Yaml};
use crate::text::read_saved;

/// seed.yaml.
#[derive(Clone, Debug, Default, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct SeedFile {
    /// The version of this file's format: 1.
    #[schemars(extend("default" = 1))]
    pub format: u32,
    /// Starts the generator.
    pub seed: u64,
    /// Outcomes in the game's own terms, one for each draw, used before the generator is.
    #[serde(deserialize_with = "outcomes")]
    #[schemars(schema_with = "outcomes_schema")]
    pub outcomes: Vec<String>,
}

impl SeedFile {
    pub fn load(path: &Path) -> Result<Self> {
        let file = path.display().to_string();
        let text = read_saved(path, yaml::MAX_BYTES as u64)?;
        Yaml { file, text }.parse()
    }
}

fn outcomes<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<String>, D::Error> {
    let outcomes = Vec::<Outcome>::deserialize(deserializer)?;
    Ok(outcomes.into_iter().map(|outcome| outcome.0).collect())
}

fn outcomes_schema(_: &mut schemars::SchemaGenerator) -> schemars::Schema {
    schemars::json_schema!({
        "type": "array",
        "items": {"type": ["number", "string", "array"], "items": {"type": ["number", "string"]}}
    })
}

/// A number, a string, or a list of them: `[2, 3, 5]` is "2 3 5".
struct Outcome(String);

impl<'de> Deserialize<'de> for Outcome {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(OutcomeVisitor).map(Self)
    }
}

struct OutcomeVisitor;

impl<'de> de::Visitor<'de> for OutcomeVisitor {
    type Value = String;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a number, a string or a list of them")
    }

    fn visit_u64<E>(self, number: u64) -> Result<String, E> {
        Ok(number.to_string())
    }

    fn visit_i64<E>(self, number: i64) -> Result<String, E> {
        Ok(number.to_string())
    }

    fn visit_f64<E>(self, number: f64) -> Result<String, E> {
        Ok(number.to_string())
    }

    fn visit_str<E>(self, text: &str) -> Result<String, E> {
        Ok(text.to_owned())
    }

    fn visit_seq<A: de::SeqAccess<'de>>(self, mut list: A) -> Result<String, A::Error> {
        let mut parts = Vec::new();
        while let Some(Outcome(part)) = list.next_element()? {
            parts.push(part);
        }
        Ok(parts.join(" "))
    }
}
