//! `judge schema`.

use std::fs;
use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::{Context, Result};
use clap::ValueEnum;
use schemars::schema_for;

use super::Status;
use crate::suite::{CaseSpec, SeedFile, SuiteConfig};

/// Print the JSON Schema of a suite's YAML file, for an editor to check it with
#[derive(clap::Args)]
#[command(after_help = "Examples:
  judge schema case
  judge schema --out docs/schema")]
pub struct Args {
    /// Whose schema: that of suite.yaml, case.yaml or seed.yaml
    #[arg(value_enum, default_value_t = File::Suite)]
    file: File,
    /// Write all three into this folder instead
    #[arg(long, value_name = "DIR", conflicts_with = "file")]
    out: Option<PathBuf>,
}

#[derive(Clone, Copy, ValueEnum)]
enum File {
    Suite,
    Case,
    Seed,
}

impl File {
    /// The schema's file name and text.
    fn schema(self) -> Result<(&'static str, String)> {
        let (name, schema) = match self {
            Self::Suite => ("suite.json", schema_for!(SuiteConfig)),
            Self::Case => ("case.json", schema_for!(CaseSpec)),
            Self::Seed => ("seed.json", schema_for!(SeedFile)),
        };
        Ok((name, serde_json::to_string_pretty(&schema)? + "\n"))
    }
}

pub fn main(args: Args) -> Result<Status> {
    let Some(dir) = &args.out else {
        io::stdout().write_all(args.file.schema()?.1.as_bytes())?;
        return Ok(Status::Success);
    };
    for file in File::value_variants() {
        let (name, text) = file.schema()?;
        let path = dir.join(name);
        fs::create_dir_all(dir)
            .and_then(|()| fs::write(&path, text))
            .with_context(|| format!("{}: cannot write it", path.display()))?;
    }
    Ok(Status::Success)
}
