//! Course policy: late work and paperwork.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// `policy:` in suite.yaml.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Policy {}
