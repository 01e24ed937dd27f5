//! The command after `--`, which runs as it is, with the shims that its environment can carry.

use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use super::toolchain::{installation_of, which};
use super::{Language, Toolchain, crash, python};
use crate::run::{Program, Recipe, Runner};
use crate::text::read_limited;

/// The command after `--`.
pub fn command(runner: &Runner, words: &[OsString]) -> Result<Program> {
    let (name, arguments) = words.split_first().context("the command is empty")?;
    let found = which(name).with_context(|| format!("{}: no such command", name.display()))?;
    let language = interpreter_of(&found);
    let toolchain = language
        .map(|language| Toolchain::at(language, &found))
        .transpose()?;
    let program = toolchain
        .as_ref()
        .map_or(&found, |toolchain| &toolchain.program);

    let mut recipe = Recipe::new([program]);
    recipe.readable = installation_of(program);
    recipe
        .readable
        .extend(toolchain.iter().flat_map(|it| it.readable.clone()));
    for word in arguments {
        match existing(word) {
            Some(path) => {
                recipe.readable.extend(path.parent().map(Path::to_owned));
                recipe.words.push(path.into());
            }
            None => recipe.words.push(word.clone()),
        }
    }
    recipe.environment = python::environment(runner);
    recipe
        .environment
        .push(("LD_PRELOAD", runner.shim("c/shim.so").into()));
    recipe.luck_is_controlled = language.is_some() || calls_rand(program);
    recipe.find_crash = crash::in_any;
    Ok(runner.program(recipe))
}

fn interpreter_of(program: &Path) -> Option<Language> {
    let name = program.file_name()?.to_str()?;
    name.starts_with("python").then_some(Language::Python)
}

fn existing(word: &OsStr) -> Option<PathBuf> {
    std::path::absolute(word).ok().filter(|path| path.is_file())
}

/// Whether it is a binary that takes `rand` or `random` from the C library, where the shim is.
fn calls_rand(program: &Path) -> bool {
    let bytes = read_limited(program, 8 << 20).unwrap_or_default();
    let has = |name: &[u8]| bytes.windows(name.len()).any(|window| window == name);
    has(b"\0libc.so") && (has(b"\0srand\0") || has(b"\0rand\0") || has(b"\0srandom\0"))
}
