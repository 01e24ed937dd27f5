//! From downloads to one submission per student.

use std::path::{Path, PathBuf};

use anyhow::{Result, bail};

use super::Sources;
use crate::evidence::Finding;
use crate::suite::Suite;

pub struct Submission {
    /// Unique in the class.
    pub id: String,
    pub name: String,
    /// `None` when there is no program to run. `findings` then says why.
    pub sources: Option<Sources>,
    /// Reports and other papers.
    pub documents: Vec<PathBuf>,
    /// The folder name that Moodle gave the student, for the feedback zip.
    pub moodle_folder: Option<String>,
    /// What intake has to say: review findings, such as for an unreadable archive.
    pub findings: Vec<Finding>,
    /// Choices that cost nothing, such as which of two programs was taken.
    pub notes: Vec<crate::text::Message>,
}

/// Holds the unpacked files for as long as it lives.
pub struct Class {
    /// Sorted by id.
    pub submissions: Vec<Submission>,
}

/// Reads folders and zips. A student's newest submission counts.
pub fn read_class(_downloads: &[PathBuf], _suite: &Suite) -> Result<Class> {
    bail!("not built yet")
}

/// Reads one student's file, folder or zip, as a class of one.
pub fn read_one(_path: &Path, _suite: &Suite) -> Result<Class> {
    bail!("not built yet")
}
