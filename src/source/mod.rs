//! Rules about the source, checked on a syntax tree.

use anyhow::Result;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::evidence::Finding;
use crate::submission::Sources;
use crate::suite::Suite;

/// `source:` in suite.yaml.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct SourceRules {}

/// Findings of kind `source`. None unless the program is in the assignment's own language.
pub fn check(_suite: &Suite, _sources: &Sources) -> Result<Vec<Finding>> {
    Ok(Vec::new())
}
