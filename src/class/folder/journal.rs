//! The list of the judge's files in a report, and the step from one report to the next.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};

use super::{PRIVATE, cannot_write, is_inside, write_atomically};
use crate::grade::digest::{self, Digest};
use crate::results::RESULTS;
use crate::results::stored::{self, Format};

const MANIFEST: &str = "files.json";
const STAGING: &str = "staging";
const JOURNAL: &str = "journal.json";

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Written {
    pub stamp: Option<String>,
    /// Tells whether somebody has edited the file since.
    pub content: String,
}

#[derive(Default, PartialEq, Serialize, Deserialize)]
pub struct Manifest {
    #[serde(default)]
    format: Format,
    pub files: BTreeMap<String, Written>,
}

impl Manifest {
    pub fn read(dir: &Path) -> Result<Option<Self>> {
        stored::read(&dir.join(PRIVATE).join(MANIFEST))
    }

    pub fn has_files_under(&self, folder: &str) -> bool {
        let prefix = format!("{folder}/");
        let mut following = self.files.range(prefix.clone()..);
        following
            .next()
            .is_some_and(|(name, _)| name.starts_with(&prefix))
    }
}

/// What turns the last report into the next. Each step can be taken twice without harm.
#[derive(Default, Serialize, Deserialize)]
pub struct Journal {
    pub manifest: Manifest,
    /// The files that are staged.
    pub arriving: BTreeSet<String>,
    leaving: Vec<String>,
    /// Our files that somebody has edited, and the names under which the edits survive.
    set_aside: Vec<(String, String)>,
}

impl Journal {
    pub fn keep(&mut self, name: &str, file: Written) {
        self.manifest.files.insert(name.to_owned(), file);
    }

    pub fn commit(mut self, dir: &Path, previous: &Manifest) -> Result<Vec<String>> {
        if self.arriving.is_empty() && self.manifest == *previous {
            return Ok(Vec::new());
        }
        let mut notices = Vec::new();
        for (name, file) in previous.files.iter().filter(|(name, _)| is_inside(name)) {
            let leaves = !self.manifest.files.contains_key(name);
            if !leaves && !self.arriving.contains(name) {
                continue;
            }
            let path = dir.join(name);
            let differs = || digest::of_file(&path).is_ok_and(|content| content != file.content);
            if !name.starts_with(PRIVATE) && differs() {
                let aside = free_name(dir, name);
                let path = path.display();
                notices.push(format!("{path} had been edited; that copy is now {aside}"));
                self.set_aside.push((name.clone(), aside));
            } else if leaves {
                self.leaving.push(name.clone());
            }
        }
        let staging = staging(dir);
        let write = |name, bytes: Vec<u8>| {
            write_atomically(&staging.join(name), |out| Ok(out.write_all(&bytes)?))
                .with_context(|| cannot_write(dir))
        };
        write(MANIFEST, serde_json::to_vec(&self.manifest)?)?;
        write(JOURNAL, serde_json::to_vec(&self)?)?;
        self.apply(dir)?;
        Ok(notices)
    }

    fn apply(&self, dir: &Path) -> Result<()> {
        let unfinished = |name: &str| {
            let path = dir.join(name);
            let path = path.display();
            format!("{path}: cannot put it in place; the next run will finish this report")
        };
        for (name, aside) in &self.set_aside {
            if is_inside(name) && is_inside(aside) && !dir.join(aside).exists() {
                unless_done(fs::rename(dir.join(name), dir.join(aside)))
                    .with_context(|| unfinished(name))?;
            }
        }
        for name in self.leaving.iter().filter(|name| is_inside(name)) {
            if dir.join(name).is_file() {
                fs::remove_file(dir.join(name)).with_context(|| unfinished(name))?;
            }
            for above in Path::new(name).ancestors().skip(1) {
                // Only an empty folder goes.
                let _ = fs::remove_dir(dir.join(above));
            }
        }
        // results.json comes last, so whoever waits for it finds the rest.
        let mut arriving: Vec<_> = self.arriving.iter().filter(|n| is_inside(n)).collect();
        arriving.sort_by_key(|name| *name == RESULTS);
        for name in arriving {
            let target = dir.join(name);
            fs::create_dir_all(target.parent().unwrap_or(dir))
                .and_then(|()| unless_done(fs::rename(staged(dir, name), &target)))
                .with_context(|| unfinished(name))?;
        }
        let manifest = dir.join(PRIVATE).join(MANIFEST);
        unless_done(fs::rename(staging(dir).join(MANIFEST), manifest))
            .and_then(|()| fs::remove_file(staging(dir).join(JOURNAL)))
            .with_context(|| unfinished(PRIVATE))
    }
}

/// Finishes a report that was complete when its run was killed, and forgets any other.
pub fn recover(dir: &Path) -> Result<()> {
    let remedy = "it is left from a run that was stopped: delete it and .judge/files.json, and grade again. No decision is affected";
    let journal = stored::read::<Journal>(&staging(dir).join(JOURNAL));
    if let Some(journal) = stored::with_remedy(journal, remedy)? {
        journal.apply(dir)?;
    }
    discard_uncommitted(dir);
    fs::create_dir_all(staging(dir)).with_context(|| cannot_write(dir))
}

pub fn discard_uncommitted(dir: &Path) {
    if !staging(dir).join(JOURNAL).exists() {
        // Whatever stays is overwritten or ignored.
        let _ = fs::remove_dir_all(staging(dir));
    }
}

pub fn staged(dir: &Path, name: &str) -> PathBuf {
    staging(dir).join(Digest::default().part(name).finish())
}

fn staging(dir: &Path) -> PathBuf {
    dir.join(PRIVATE).join(STAGING)
}

fn unless_done(renamed: io::Result<()>) -> io::Result<()> {
    match renamed {
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(()),
        other => other,
    }
}

/// `grades.edited.csv`, then `grades.edited-2.csv`.
fn free_name(dir: &Path, name: &str) -> String {
    let extension = Path::new(name).extension().map_or(0, |text| text.len() + 1);
    let (stem, extension) = name.split_at(name.len() - extension);
    let mut aside = format!("{stem}.edited{extension}");
    let mut number = 1;
    while dir.join(&aside).symlink_metadata().is_ok() {
        number += 1;
        aside = format!("{stem}.edited-{number}{extension}");
    }
    aside
}

#[cfg(test)]
mod tests {
    use super::super::ReportFolder;
    use super::*;

    fn publish(dir: &Path, text: &str) -> Result<Vec<String>> {
        let folder = ReportFolder::open(dir, || false)?;
        for name in ["a.txt", "deep/b.txt"] {
            folder.put(name, None, |out| Ok(out.write_all(text.as_bytes())?))?;
        }
        folder.commit()
    }

    #[test]
    fn an_interrupted_commit_is_finished_by_the_next_run() {
        let dir = tempfile::tempdir().unwrap();
        let dir = dir.path();
        publish(dir, "old").unwrap();
        let folder = ReportFolder::open(dir, || false).unwrap();
        for name in ["a.txt", "new/c.txt"] {
            folder
                .put(name, None, |out| Ok(out.write_all(b"new")?))
                .unwrap();
        }
        fs::write(dir.join("new"), "in the way").unwrap();
        let error = folder.commit().unwrap_err().to_string();
        assert!(error.contains("the next run will finish"), "{error}");
        drop(folder);

        fs::remove_file(dir.join("new")).unwrap();
        let folder = ReportFolder::open(dir, || false).unwrap();
        assert_eq!(fs::read(dir.join("a.txt")).unwrap(), b"new");
        assert_eq!(fs::read(dir.join("new/c.txt")).unwrap(), b"new");
        assert!(!dir.join("deep").exists());
        folder.claim("new/c.txt").unwrap();
    }

    #[test]
    fn a_failed_write_leaves_the_last_report_whole() {
        let dir = tempfile::tempdir().unwrap();
        let dir = dir.path();
        publish(dir, "old").unwrap();
        let folder = ReportFolder::open(dir, || false).unwrap();
        folder
            .put("a.txt", None, |out| Ok(out.write_all(b"new")?))
            .unwrap();
        let full = |_: &mut _| Err(io::Error::from(io::ErrorKind::StorageFull).into());
        let error = folder.put("deep/b.txt", None, full).unwrap_err();
        assert!(error.to_string().contains("b.txt: cannot write it"));
        drop(folder);
        assert_eq!(fs::read(dir.join("a.txt")).unwrap(), b"old");
        assert!(!staging(dir).exists());
    }
}
