//! The scratch copy of a submission, in which it is built.

use std::collections::{BTreeMap, BTreeSet};
use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result, bail};
use regex::Regex;

use super::{Language, Toolchain, exceptions};
use crate::run::{Built, Failure, Recipe, Runner, Scratch};
use crate::submission::Sources;
use crate::suite::{Suite, is_makefile};
use crate::text::{self, Encoding, say, shorten};

const LARGEST_SOURCE_MB: u64 = 8;
const DETAIL_LINES: usize = 30;

/// The student's trouble inside, the judge's outside.
pub type BuildStep<T> = Result<Result<T, Failure>>;

pub struct Workshop<'a> {
    pub runner: &'a Runner,
    pub suite: &'a Suite,
    pub language: Language,
    pub toolchain: &'a Toolchain,
    /// The suite's own flags.
    pub flags: &'a [String],
    /// The file that starts the program: the student's, or the course's.
    pub entry: PathBuf,
    /// The student's own main file.
    pub module: PathBuf,
    /// The files that may be part of the program, decoded.
    pub texts: BTreeMap<PathBuf, (String, Encoding)>,
    /// Where the course's files lie: sources, which are among `texts`, and the rest.
    pub provided: BTreeSet<PathBuf>,
    /// Whether this is the build with the sanitizer.
    pub checks_memory: bool,
    folder: Arc<Scratch>,
}

impl<'a> Workshop<'a> {
    pub fn new(
        runner: &'a Runner,
        language: Language,
        toolchain: &'a Toolchain,
        suite: &'a Suite,
    ) -> Result<Self> {
        Ok(Self {
            runner,
            suite,
            language,
            toolchain,
            flags: &suite.config.languages.of(language).flags,
            entry: PathBuf::new(),
            module: PathBuf::new(),
            texts: BTreeMap::new(),
            provided: BTreeSet::new(),
            checks_memory: false,
            folder: runner.scratch()?.into(),
        })
    }

    /// Copies the source files as UTF-8 with LF, and the course's over them. Reports and data
    /// stay behind.
    pub fn copy_sources(&mut self, sources: &Sources) -> BuildStep<()> {
        self.entry.clone_from(&sources.entry);
        for file in &sources.files {
            let (path, is_entry) = (sources.root.join(file), *file == sources.entry);
            let is_too_large = (path.metadata()).is_ok_and(|it| it.len() > LARGEST_SOURCE_MB << 20);
            if is_entry && is_too_large {
                let message = say!(
                    "the source file is larger than the limit of {LARGEST_SOURCE_MB} MiB",
                    "소스 파일이 크기 제한({LARGEST_SOURCE_MB} MiB)을 넘습니다"
                );
                return Ok(Err(Failure::new(message, None)));
            }
            if is_entry || self.is_source(file) && !is_too_large {
                self.add_source(file, &text::read_limited(&path, LARGEST_SOURCE_MB << 20)?)?;
            }
        }
        self.lay_provided().map(Ok)
    }

    pub fn add_source(&mut self, file: &Path, bytes: &[u8]) -> Result<()> {
        let (text, encoding) = super::source_text::decode(bytes);
        let text = text::with_lf(text);
        self.write(file, &text)?;
        self.texts.insert(file.to_owned(), (text, encoding));
        Ok(())
    }

    pub fn is_source(&self, file: &Path) -> bool {
        let extension = file.extension().unwrap_or_default();
        let family = match self.language {
            Language::C | Language::Cpp => &[
                "c", "cpp", "cc", "cxx", "h", "hpp", "hh", "hxx", "inc", "inl", "tpp", "def",
            ][..],
            Language::JavaScript => &["json"],
            _ => &[],
        };
        let name = file.file_name().unwrap_or_default().to_string_lossy();
        Language::of(file) == Some(self.language)
            || self.suite.config.languages.of(self.language).make && is_makefile(&name)
            || family.iter().any(|it| extension.eq_ignore_ascii_case(it))
    }

    pub fn path(&self, file: impl AsRef<Path>) -> PathBuf {
        self.folder.path().join(file)
    }

    pub fn write(&self, file: impl AsRef<Path>, content: impl AsRef<[u8]>) -> Result<()> {
        let path = self.path(file);
        fs::create_dir_all(path.parent().unwrap_or(&path))
            .and_then(|()| fs::write(&path, content))
            .with_context(|| format!("{}: cannot write it", path.display()))
    }

    /// A compiler cannot, in the sandbox, change a file's mode.
    pub fn make_executable(&self, file: impl AsRef<Path>) -> Result<()> {
        let path = self.path(file);
        // Folders made here have the mode that a program needs.
        fs::set_permissions(&path, self.folder.path().metadata()?.permissions())
            .with_context(|| format!("{}: the compiler did not write it", path.display()))
    }

    /// A recipe that starts `program` with access to the toolchain.
    pub fn recipe(&self, program: &Path, arguments: impl IntoIterator<Item = OsString>) -> Recipe {
        let mut recipe = Recipe::new([program.into()].into_iter().chain(arguments));
        recipe.readable.clone_from(&self.toolchain.readable);
        // A compiler finds its assembler and linker beside itself.
        recipe
            .search_path
            .extend(self.toolchain.program.parent().map(Path::to_owned));
        recipe
    }

    /// Runs the toolchain's program in the copy.
    pub fn compile(&self, arguments: impl IntoIterator<Item = OsString>) -> BuildStep<()> {
        self.run(self.recipe(&self.toolchain.program, arguments))
    }

    pub fn run(&self, recipe: Recipe) -> BuildStep<()> {
        self.outcome(self.attempt(recipe)?)
    }

    /// Like [`Self::run`], with all that the compiler printed.
    pub fn attempt(&self, recipe: Recipe) -> Result<Built> {
        self.runner.compile(recipe, self.folder.path())
    }

    fn outcome(&self, built: Built) -> BuildStep<()> {
        let printed = match built {
            Built::Done => return Ok(Ok(())),
            Built::Refused(printed) => printed,
            Built::Stopped(failure) => {
                let (en, ko) = (failure.message.en, failure.message.ko);
                let message = say!("the build was stopped: {en}", "빌드가 중단되었습니다: {ko}");
                return Ok(Err(Failure { message, ..failure }));
            }
        };
        if printed.contains("No space left on device") {
            bail!("{}: the disk is full", self.folder.path().display());
        }
        let message = match self.language {
            Language::Python | Language::JavaScript => {
                say!(
                    "the program has a syntax error",
                    "프로그램에 문법 오류가 있습니다"
                )
            }
            _ => say!(
                "the program does not compile",
                "프로그램이 컴파일되지 않습니다"
            ),
        };
        let lines: Vec<_> = printed
            .trim_end()
            .lines()
            .take(DETAIL_LINES)
            .map(|it| shorten(it, 300))
            .collect();
        Ok(Err(Failure::new(message, Some(lines.join("\n")))))
    }

    /// Gives a recipe the folder that it was built in.
    pub fn finish(&self, recipe: Recipe) -> Recipe {
        let texts = self.texts.values().map(|(text, _)| text.as_str());
        Recipe {
            folder: Some(self.folder.clone()),
            parents: exceptions::parents(self.language, texts),
            ..recipe
        }
    }
}

/// A file as an argument: one whose name starts with `-` or `@` must not pass for a flag.
pub fn argument(file: &Path) -> OsString {
    match file.as_os_str().as_encoded_bytes().first() {
        Some(b'-' | b'@') => Path::new(".").join(file).into(),
        _ => file.into(),
    }
}

pub fn words<S: AsRef<str>>(words: &[S]) -> Vec<OsString> {
    words.iter().map(|word| word.as_ref().into()).collect()
}

pub fn pattern(text: &str) -> Regex {
    Regex::new(text).expect("the presets' patterns are valid")
}
