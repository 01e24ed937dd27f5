//! The shell command that reruns one case of one program.

use std::path::{Path, PathBuf};

use super::model::Grade;
use crate::submission::intake::Submission;

/// The parts of `judge run` that stay the same for all findings.
pub struct Rerun {
    pub suite: String,
    /// Flags that change what a case finds.
    pub flags: Vec<String>,
}

/// What `judge run` is to judge.
pub enum Subject<'a> {
    Reference,
    Path(&'a Path),
    /// One student of these downloads.
    Student(&'a [PathBuf], &'a str),
    Command(Vec<String>),
}

impl<'a> Subject<'a> {
    /// A student's own file or folder where there is one. What was unpacked is gone after the
    /// run, so it is named by its download. Neither depends on where the report is.
    pub fn in_class(downloads: &'a [PathBuf], id: &'a str, own: Option<&'a Path>) -> Self {
        own.map_or(Self::Student(downloads, id), Self::Path)
    }
}

/// The file or folder within the downloads that holds this student's program and nobody else's.
pub fn own_path(downloads: &[PathBuf], submission: &Submission) -> Option<PathBuf> {
    let sources = submission.sources.as_ref()?;
    let path = match &sources.files[..] {
        [only] => sources.root.join(only),
        _ => sources.root.clone(),
    };
    let inside = |download: &PathBuf| {
        let relative = path.strip_prefix(download).ok()?;
        (relative.components().next().is_some() && download.is_dir()).then_some(())
    };
    downloads.iter().find_map(inside)?;
    path.to_str().is_some().then_some(path)
}

impl Rerun {
    /// Names the program, and gives each finding that running again would show its command.
    pub fn fill_in(&self, grade: &mut Grade, subject: &Subject) {
        if let Subject::Path(path) = subject {
            grade.program = Some(operand(path));
        }
        for finding in &mut grade.findings {
            finding.rerun = self.command(subject, finding.case.as_deref());
        }
    }

    fn command(&self, subject: &Subject, case: Option<&str>) -> Option<String> {
        let mut words = vec!["judge".into(), "run".into(), operand(self.suite.as_ref())];
        match subject {
            Subject::Path(path) => words.push(operand(path)),
            Subject::Student(downloads, id) => {
                words.extend(downloads.iter().map(|download| operand(download)));
                words.extend(option("--student", id));
            }
            Subject::Reference | Subject::Command(_) => {}
        }
        words.extend(case.into_iter().flat_map(|case| option("--case", case)));
        words.extend(self.flags.iter().cloned());
        if let Subject::Command(command) = subject {
            words.push("--".into());
            words.extend(command.iter().cloned());
        }
        shlex::try_join(words.iter().map(String::as_str)).ok()
    }
}

/// A path that cannot be taken for a flag.
fn operand(path: &Path) -> String {
    let text = path.to_string_lossy();
    let prefix = if text.starts_with('-') { "./" } else { "" };
    format!("{prefix}{text}")
}

fn option(flag: &str, value: &str) -> Vec<String> {
    if value.starts_with('-') {
        vec![format!("{flag}={value}")]
    } else {
        vec![flag.to_owned(), value.to_owned()]
    }
}
