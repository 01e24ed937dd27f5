//! Finding, unpacking and building programs.

pub mod intake;
pub mod language;

use std::path::PathBuf;

use language::Language;

/// One student's program, before it is built.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Sources {
    /// The folder that `entry` and `files` are relative to. It is only ever read.
    pub root: PathBuf,
    pub entry: PathBuf,
    /// The regular files that belong to the submission, sorted, `entry` among them. Nothing
    /// else under `root` may be used: it can hold other students' work.
    pub files: Vec<PathBuf>,
    pub language: Language,
}
