//! Finds each language's compiler or interpreter, once, behind any version manager's shim.

use std::collections::BTreeMap;
use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::{Arc, Mutex, PoisonError};

use anyhow::{Context, Result, bail, ensure};

use super::{Language, LanguageSettings};

pub struct Toolchain {
    /// The real compiler or interpreter.
    pub program: PathBuf,
    pub version: String,
    /// The folders that it needs.
    pub readable: Vec<PathBuf>,
}

/// Prints the interpreter, its version, its installations, an empty line and its import path.
const ASK_PYTHON: &str = "import sys
assert sys.version_info >= (3, 8), 'Python 3.8 or newer is needed'
print('\\n'.join([sys.executable, 'Python ' + sys.version.split()[0], sys.prefix, sys.base_prefix, ''] + sys.path))";

const ASK_NODE: &str = "if (parseInt(process.versions.node) < 18) console.error('Node.js 18 or newer is needed'), process.exit(1);
process.execPath + '\\nNode.js ' + process.version";

impl Language {
    pub const ALL: [Self; 6] = [
        Self::Python,
        Self::C,
        Self::Cpp,
        Self::Java,
        Self::JavaScript,
        Self::Rust,
    ];

    pub fn name(self) -> &'static str {
        self.facts().0
    }

    pub(super) fn what_to_install(self) -> &'static str {
        self.facts().2
    }

    /// Its name, the commands to look for, and what to install.
    fn facts(self) -> (&'static str, &'static [&'static str], &'static str) {
        match self {
            Self::Python => (
                "Python",
                &["python3", "python"],
                "Python 3 (apt install python3)",
            ),
            Self::C => (
                "C",
                &["gcc", "cc", "clang"],
                "GCC (apt install gcc libc6-dev)",
            ),
            Self::Cpp => ("C++", &["g++", "c++", "clang++"], "G++ (apt install g++)"),
            Self::Java => ("Java", &["javac"], "a JDK (apt install default-jdk)"),
            Self::JavaScript => (
                "JavaScript",
                &["node", "nodejs"],
                "Node.js 18 or newer (apt install nodejs)",
            ),
            Self::Rust => (
                "Rust",
                &["rustc"],
                "Rust (with rustup, or apt install rustc)",
            ),
        }
    }
}

impl Toolchain {
    pub fn find(language: Language, settings: &LanguageSettings) -> Result<Arc<Self>> {
        let (name, usual, install) = language.facts();
        let chosen = settings.of(language).command.as_deref();
        let commands = chosen.as_ref().map_or(usual, std::slice::from_ref);
        let Some(program) = commands.iter().find_map(|command| which(command.as_ref())) else {
            bail!(
                "{name} programs need {}, which was not found: install {install}",
                commands[0]
            );
        };
        Self::at(language, &program).with_context(|| {
            format!(
                "{name} programs need {}, which does not work: install {install}",
                program.display()
            )
        })
    }

    pub(super) fn at(language: Language, program: &Path) -> Result<Arc<Self>> {
        type Found = BTreeMap<(Language, PathBuf), Arc<Toolchain>>;
        static FOUND: Mutex<Found> = Mutex::new(BTreeMap::new());
        let mut found = FOUND.lock().unwrap_or_else(PoisonError::into_inner);
        let key = (language, program.to_owned());
        if let Some(toolchain) = found.get(&key) {
            return Ok(toolchain.clone());
        }
        let toolchain = Arc::new(Self::ask(language, program)?);
        found.insert(key, toolchain.clone());
        Ok(toolchain)
    }

    fn ask(language: Language, command: &Path) -> Result<Self> {
        let line =
            |lines: &[String], at: usize| lines.get(at).cloned().context("it says too little");
        let (program, version, mut readable): (PathBuf, _, _) = match language {
            Language::Python => {
                let lines = output(command, &["-I", "-c", ASK_PYTHON])?;
                let (about, imports) = lines.split_at(lines.len().min(5));
                let homes = about.iter().skip(2).take(2);
                let mut readable: Vec<_> = homes.flat_map(|home| parts_of(home.as_ref())).collect();
                readable.extend(imports.iter().map(PathBuf::from));
                (line(about, 0)?.into(), line(about, 1)?, readable)
            }
            Language::C | Language::Cpp => {
                let version = line(&output(command, &["--version"])?, 0)?;
                (behind_ccache(command), version, Vec::new())
            }
            Language::Java => {
                let asks = match command.ends_with("java") {
                    true => ["-XshowSettings:properties", "-version"],
                    false => ["-J-XshowSettings:properties", "-J-version"],
                };
                let lines = output(command, &asks)?;
                let property = |name: &str| {
                    let value = lines.iter().find_map(|line| line.trim().strip_prefix(name));
                    value.context("it does not say where it is installed")
                };
                let home = Path::new(property("java.home = ")?);
                // Up to Java 8, that is the runtime inside the JDK.
                let home = home
                    .parent()
                    .filter(|_| home.ends_with("jre"))
                    .unwrap_or(home);
                let version = format!("Java {}", property("java.version = ")?);
                (home.join("bin/javac"), version, parts_of(home))
            }
            Language::JavaScript => {
                let lines = output(command, &["-p", ASK_NODE])?;
                (line(&lines, 0)?.into(), line(&lines, 1)?, Vec::new())
            }
            Language::Rust => {
                let home = PathBuf::from(line(&output(command, &["--print", "sysroot"])?, 0)?);
                let program = home.join("bin/rustc");
                let version = line(&output(&program, &["--version"])?, 0)?;
                (program, version, Vec::new())
            }
        };
        readable.extend(installation_of(&program));
        Ok(Self {
            program,
            version,
            readable,
        })
    }
}

/// The parts of an installation, but not its root: that may be a project's or a home folder.
fn parts_of(home: &Path) -> Vec<PathBuf> {
    let parts = [
        "bin",
        "lib",
        "lib64",
        "libexec",
        "include",
        "conf",
        "pyvenv.cfg",
        "release",
    ];
    let mut parts = Vec::from(parts.map(|part| home.join(part)));
    // A compiler from conda keeps its system headers in a folder named after the target.
    let entries = home.read_dir().into_iter().flatten().flatten();
    parts.extend(
        entries
            .map(|entry| entry.path())
            .filter(|path| path.join("sysroot").is_dir()),
    );
    parts
}

/// What a program needs of the place where it is installed.
pub(super) fn installation_of(program: &Path) -> Vec<PathBuf> {
    let mut readable = Vec::new();
    for program in [program.to_owned()]
        .into_iter()
        .chain(program.canonicalize())
    {
        let bin = program.parent().filter(|folder| folder.ends_with("bin"));
        readable.extend(bin.and_then(Path::parent).map(parts_of).unwrap_or_default());
        readable.push(program);
    }
    readable
}

/// ccache could not write its cache from the sandbox.
fn behind_ccache(command: &Path) -> PathBuf {
    let is_ccache = |path: &Path| {
        path.canonicalize()
            .is_ok_and(|real| real.ends_with("ccache"))
    };
    let name = command.file_name().filter(|_| is_ccache(command));
    let real = name.and_then(|name| on_path(name).find(|path| !is_ccache(path)));
    real.unwrap_or_else(|| command.to_owned())
}

/// The absolute path of a command, as a shell would find it.
pub(super) fn which(command: &OsStr) -> Option<PathBuf> {
    let found = if Path::new(command).components().count() > 1 {
        Some(PathBuf::from(command)).filter(|path| path.is_file())
    } else {
        on_path(command).next()
    };
    std::path::absolute(found?).ok()
}

fn on_path(name: &OsStr) -> impl Iterator<Item = PathBuf> {
    let folders: Vec<_> =
        std::env::split_paths(&std::env::var_os("PATH").unwrap_or_default()).collect();
    folders
        .into_iter()
        .map(move |folder| folder.join(name))
        .filter(|path| path.is_file())
}

/// The lines of standard output, then those of standard error if there were none.
fn output(program: &Path, arguments: &[&str]) -> Result<Vec<String>> {
    let output = Command::new(program)
        .args(arguments)
        .stdin(Stdio::null())
        .output()?;
    let errors = String::from_utf8_lossy(&output.stderr);
    ensure!(
        output.status.success(),
        "{}",
        errors.trim().lines().last().unwrap_or("it failed")
    );
    let text = String::from_utf8_lossy(&output.stdout);
    let text = if text.is_empty() { errors } else { text };
    Ok(text.lines().map(str::to_owned).collect())
}
