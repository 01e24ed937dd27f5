//! The command after `--`. It runs in a fresh folder too, so the paths in it are made absolute
//! and readable, and it gets the shims that an environment can carry.

use std::collections::BTreeSet;
use std::ffi::{OsStr, OsString};
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::{Arc, LazyLock};

use anyhow::{Context, Result};
use regex::{Captures, Regex};

use super::toolchain::{installation_of, which};
use super::workshop::pattern;
use super::{Language, Toolchain, crash, java, javascript, python};
use crate::run::{Program, Recipe, Runner};
use crate::text::{decode, read_limited};

const LARGEST_READ: u64 = 8 << 20;
const SHELLS: [&str; 5] = ["sh", "bash", "dash", "zsh", "ksh"];

/// A quoted or a bare word of a shell script, with any redirection of output before it.
static SHELL_WORD: LazyLock<Regex> =
    LazyLock::new(|| pattern(r#"(>\s*)?(?:'([^']*)'|"([^"$`\\]*)"|([^\s'";&|<>()]+))"#));

/// What a command turned out to need.
#[derive(Default)]
struct Needs {
    readable: BTreeSet<PathBuf>,
    listable: Vec<PathBuf>,
    /// The folders of the programs that a script calls by name.
    search_path: Vec<PathBuf>,
    pythons: Vec<Arc<Toolchain>>,
    /// Whether a shim reaches the luck of something that it runs.
    shimmed: bool,
    /// Whether it runs something whose luck no shim reaches.
    unshimmed: bool,
}

/// The command after `--`.
pub fn command(runner: &Runner, words: &[OsString]) -> Result<Program> {
    let (name, arguments) = words.split_first().context("the command is empty")?;
    let found = which(name).with_context(|| format!("{}: no such command", name.display()))?;
    let language = runtime_of(&found);
    let mut needs = Needs::default();
    let program = needs.program(&found)?;
    let is_a_shell = is_a_shell(&program) || content_of(&program).starts_with(b"#!");

    let mut recipe = Recipe::new([&program]);
    recipe.words.extend(match language {
        Some(Language::Java) => java::options(),
        Some(Language::JavaScript) => javascript::options(runner),
        _ => Vec::new(),
    });
    for (before, word) in words.iter().zip(arguments) {
        let before = before.to_string_lossy();
        let is_code = before.starts_with('-') && !before.starts_with("--") && before.ends_with('c');
        recipe.words.push(match word.to_str() {
            Some(script) if is_code && is_a_shell => needs.script(script)?.into(),
            _ => needs.argument(&before, word)?,
        });
    }

    for python in &needs.pythons {
        python::precompile_shims(runner, python);
    }
    let mut imports = vec![runner.shim("python")];
    recipe.environment = python::environment(runner);
    if let Some(here) = needs.modules_here(words) {
        recipe.environment.push(("CLASSPATH", here.clone().into()));
        imports.push(here);
    }
    recipe.environment.extend([
        ("PYTHONPATH", std::env::join_paths(imports)?),
        ("LD_PRELOAD", runner.shim("c/shim.so").into()),
    ]);
    Ok(runner.program(Recipe {
        readable: needs.readable.into_iter().collect(),
        listable: needs.listable,
        search_path: needs.search_path,
        own_threads: java::OWN_THREADS,
        is_a_shell,
        has_event_loop: language == Some(Language::JavaScript),
        luck_is_controlled: needs.shimmed && !needs.unshimmed,
        find_crash: crash::in_any,
        ..recipe
    }))
}

impl Needs {
    /// Returns the real program behind a version manager's shim.
    fn program(&mut self, found: &Path) -> Result<PathBuf> {
        let Some(language) = runtime_of(found) else {
            self.readable.extend(installation_of(found));
            self.file(found)?;
            return Ok(found.to_owned());
        };
        let toolchain = Toolchain::at(language, found)
            .with_context(|| format!("{}: it does not work", found.display()))?;
        self.readable.extend(toolchain.readable.iter().cloned());
        self.search_path
            .extend(toolchain.program.parent().map(Path::to_owned));
        if language == Language::Java {
            self.unshimmed = true;
            return Ok(java::launcher(&toolchain));
        }
        if language == Language::Python {
            self.shimmed = true;
            self.pythons.push(toolchain.clone());
        } else {
            self.unshimmed = true;
        }
        Ok(toolchain.program.clone())
    }

    /// A word with its paths made absolute: a path, `--flag=path`, or a class path.
    fn argument(&mut self, before: &str, word: &OsStr) -> Result<OsString> {
        // A bare word such as `yacht` is taken for a folder only where a folder belongs.
        let folder_fits = ["-cp", "-classpath", "--class-path", "cd"].contains(&before);
        if let Some(path) = self.path(word.as_ref(), folder_fits)? {
            return Ok(path.into());
        }
        let Some(text) = word.to_str() else {
            return Ok(word.into());
        };
        let (flag, value) = text.split_at(text.find('=').map_or(0, |at| at + 1));
        let mut parts = Vec::new();
        for part in value.split(':') {
            parts.push(
                self.path(part.as_ref(), folder_fits)?
                    .map_or(part.into(), |it| it.display().to_string()),
            );
        }
        Ok(format!("{flag}{}", parts.join(":")).into())
    }

    fn path(&mut self, word: &Path, folder_fits: bool) -> Result<Option<PathBuf>> {
        let spelt_out = word.as_os_str().as_encoded_bytes().contains(&b'/') && word != "/";
        let fits = word.is_file() || word.is_dir() && (folder_fits || spelt_out);
        let Some(path) = std::path::absolute(word).ok().filter(|_| fits) else {
            return Ok(None);
        };
        self.file(&path)?;
        Ok(Some(path))
    }

    /// A file, with the modules beside it that it mentions, and the programs that it calls.
    fn file(&mut self, path: &Path) -> Result<()> {
        self.readable.insert(path.to_owned());
        let bytes = content_of(path);
        let has = |name: &[u8]| bytes.windows(name.len()).any(|window| window == name);
        if bytes.starts_with(b"\x7fELF") {
            let draws = has(b"\0rand\0") || has(b"\0random\0");
            self.shimmed |=
                draws && has(b"\0libc.so") && !is_a_shell(path) && !path.starts_with("/usr");
        } else if bytes.starts_with(b"#!") || path.extension().is_some_and(|it| it == "sh") {
            let text = String::from_utf8_lossy(&bytes);
            let first_line = text.lines().next().unwrap_or_default();
            let is_shell = !first_line.starts_with("#!") || first_line.trim_end().ends_with("sh");
            let calls = if is_shell { &text } else { first_line };
            for word in calls.trim_start_matches("#!").split_whitespace() {
                if let Some(found) = which(word.as_ref()).filter(|it| runtime_of(it).is_some()) {
                    self.program(&found)?;
                }
            }
        }
        self.modules_beside(path, &decode(&bytes).0)
    }

    fn modules_beside(&mut self, path: &Path, text: &str) -> Result<()> {
        if Language::of(path).is_none() && !text.starts_with("#!") {
            return Ok(());
        }
        let mentioned: BTreeSet<_> = text
            .split(|c: char| !c.is_alphanumeric() && c != '_')
            .collect();
        let folder = path.parent().unwrap_or(path);
        for other in fs::read_dir(folder)
            .into_iter()
            .flatten()
            .flatten()
            .map(|entry| entry.path())
        {
            let is_source = |file: &Path| Language::of(file).is_some();
            let holds_sources = || {
                fs::read_dir(&other)
                    .into_iter()
                    .flatten()
                    .flatten()
                    .any(|it| is_source(&it.path()))
            };
            if other
                .file_stem()
                .and_then(OsStr::to_str)
                .is_some_and(|stem| mentioned.contains(stem))
                && !self.readable.contains(&other)
                && (is_source(&other) || holds_sources())
            {
                self.listable.push(folder.to_owned());
                self.file(&other)?;
            }
        }
        Ok(())
    }

    fn script(&mut self, script: &str) -> Result<String> {
        let (mut before, mut trouble) = (String::new(), None);
        let script = SHELL_WORD.replace_all(script, |found: &Captures| {
            let word = (2..=4)
                .find_map(|group| found.get(group))
                .map_or("", |it| it.as_str());
            let before = std::mem::replace(&mut before, word.to_owned());
            let changed = if found.get(1).is_some() {
                Ok(None)
            } else {
                self.word_of_script(&before, word)
            };
            match changed {
                Ok(changed) => changed.unwrap_or_else(|| found[0].to_owned()),
                Err(error) => trouble.insert(error).to_string(),
            }
        });
        trouble.map_or(Ok(script.into_owned()), Err)
    }

    fn word_of_script(&mut self, before: &str, word: &str) -> Result<Option<String>> {
        let changed = self.argument(before, word.as_ref())?;
        if let Some(found) =
            which(word.as_ref()).filter(|it| runtime_of(it).is_some() || !word.contains('/'))
        {
            let program = self.program(&found)?;
            self.search_path
                .extend(program.parent().map(Path::to_owned));
        }
        let changed = changed.to_string_lossy();
        Ok((changed != word).then(|| format!("'{}'", changed.replace('\'', r"'\''"))))
    }

    /// For `java Main` and `python -m game`, which look in the current folder.
    fn modules_here(&mut self, words: &[OsString]) -> Option<PathBuf> {
        let here = std::env::current_dir().ok()?;
        let count = self.readable.len();
        for name in words.iter().filter_map(|word| word.to_str()) {
            let module = name.replace('.', "/");
            let (class, source) = (
                here.join(format!("{module}.class")),
                here.join(format!("{module}.py")),
            );
            if class.is_file() {
                let beside = fs::read_dir(class.parent()?)
                    .ok()?
                    .flatten()
                    .map(|entry| entry.path());
                self.readable
                    .extend(beside.filter(|it| it.extension() == class.extension()));
            } else if source.is_file() {
                self.listable.push(here.clone());
                self.file(&source).ok()?;
            }
        }
        (self.readable.len() > count).then_some(here)
    }
}

fn runtime_of(program: &Path) -> Option<Language> {
    let name = program.file_name()?.to_str()?;
    match name.trim_end_matches(|c: char| c.is_ascii_digit() || c == '.') {
        "python" => Some(Language::Python),
        "java" => Some(Language::Java),
        "node" | "nodejs" => Some(Language::JavaScript),
        _ => None,
    }
}

fn is_a_shell(program: &Path) -> bool {
    SHELLS.iter().any(|shell| program.ends_with(shell))
}

/// Nothing for a folder or a very large file.
fn content_of(path: &Path) -> Vec<u8> {
    let small = path.metadata().is_ok_and(|it| it.len() <= LARGEST_READ);
    small
        .then(|| read_limited(path, LARGEST_READ).ok())
        .flatten()
        .unwrap_or_default()
}
