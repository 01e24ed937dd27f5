//! Writing the report folder: all at once or not at all, and only over the judge's own files.
//!
//! New files are staged in the private subfolder. When the last is on disk, a journal is written
//! and they are renamed into place. Whoever next opens the folder finishes an interrupted journal.

mod journal;

use std::fs::{self, File, TryLockError};
use std::io::{self, BufWriter, Write};
use std::path::{Component, Path, PathBuf};
use std::sync::Mutex;

use anyhow::{Context, Result, bail};
use journal::{Journal, Manifest, Written};

use crate::grade::digest::{self, Digest};
use crate::grade::pool::lock;
use crate::results::stored::Damaged;

/// The subfolder for the cache and the judge's own bookkeeping.
pub const PRIVATE: &str = ".judge";

pub struct ReportFolder {
    dir: PathBuf,
    /// Released when the process ends, however it ends.
    _lock: File,
    previous: Manifest,
    /// A report whose private subfolder was deleted or not copied: its files are ours, unlisted.
    orphaned: bool,
    next: Mutex<Journal>,
    /// What was done about a damaged list of files.
    pub notice: Option<String>,
}

impl ReportFolder {
    /// `holds_report` says whether the results.json in a folder is the judge's.
    pub fn open(dir: &Path, holds_report: impl FnOnce() -> bool) -> Result<Self> {
        let private = dir.join(PRIVATE);
        let lock = fs::create_dir_all(&private)
            .and_then(|()| File::create(private.join("lock")))
            .with_context(|| format!("{}: cannot write a report there", dir.display()))?;
        // Some cluster file systems have no locks, and grading must still work on them.
        if let Err(TryLockError::WouldBlock) = lock.try_lock() {
            bail!(
                "{}: another judge is writing this report; wait for it, or choose another --out",
                dir.display()
            );
        }
        journal::recover(dir)?;
        let (previous, notice) = match Manifest::read(dir) {
            Err(error) if error.is::<Damaged>() => (
                None,
                Some(format!(
                    "{error}; it only lists the report's files, so it is made anew. No decision is affected, but edits to the judge's other files are overwritten this once"
                )),
            ),
            read => (read?, None),
        };
        Ok(Self {
            dir: dir.to_owned(),
            _lock: lock,
            orphaned: previous.is_none() && (notice.is_some() || holds_report()),
            notice,
            previous: previous.unwrap_or_default(),
            next: Mutex::default(),
        })
    }

    pub fn dir(&self) -> &Path {
        &self.dir
    }

    /// Refuses a name that somebody else's file has.
    pub fn claim(&self, name: &str) -> Result<()> {
        let path = self.dir.join(name);
        let in_the_way = match path.symlink_metadata() {
            Ok(found) if found.is_dir() => !self.previous.has_files_under(name),
            Ok(_) => !self.orphaned && !self.previous.files.contains_key(name),
            Err(error) if error.kind() == io::ErrorKind::NotADirectory => {
                let ours =
                    |above: &Path| self.previous.files.contains_key(&*above.to_string_lossy());
                !Path::new(name).ancestors().any(ours)
            }
            Err(_) => false,
        };
        if in_the_way {
            bail!(
                "{}: a file that the judge did not write is in the way; move it, or choose another --out",
                path.display()
            );
        }
        Ok(())
    }

    /// Makes `name` part of the new report. A `stamp` is a digest of all that the content is made
    /// from: when the last report's file has the same, `write` is not called.
    pub fn put(
        &self,
        name: &str,
        stamp: Option<&str>,
        write: impl FnOnce(&mut BufWriter<File>) -> Result<()>,
    ) -> Result<()> {
        let target = self.dir.join(name);
        let previous = self.previous.files.get(name);
        let current = previous.filter(|file| stamp.is_some() && file.stamp.as_deref() == stamp);
        if let Some(file) = current.filter(|_| target.is_file()) {
            lock(&self.next).keep(name, file.clone());
            return Ok(());
        }
        self.claim(name)?;
        let staged = journal::staged(&self.dir, name);
        let stage = || -> Result<(String, bool)> {
            let mut out = BufWriter::new(File::create(&staged)?);
            write(&mut out)?;
            out.flush()?;
            let content = digest::of_file(&staged)?;
            let changed = digest::of_file(&target).ok().as_ref() != Some(&content);
            if changed {
                // Some file systems only now admit that they are full.
                out.get_ref().sync_data()?;
            } else {
                fs::remove_file(&staged)?;
            }
            Ok((content, changed))
        };
        let (content, changed) = stage().with_context(|| cannot_write(&target))?;
        let stamp = stamp.map(String::from);
        let mut next = lock(&self.next);
        next.keep(name, Written { stamp, content });
        if changed {
            next.arriving.insert(name.to_owned());
        }
        Ok(())
    }

    /// Makes the last report's file part of the new one, if it had any.
    pub fn keep(&self, name: &str) {
        if let Some(file) = self.previous.files.get(name) {
            lock(&self.next).keep(name, file.clone());
        } else if let (true, Ok(content)) = (self.orphaned, digest::of_file(&self.dir.join(name))) {
            let stamp = None;
            lock(&self.next).keep(name, Written { stamp, content });
        }
    }

    /// The content of a file that was put.
    pub fn read(&self, name: &str) -> Result<Vec<u8>> {
        let path = match lock(&self.next).arriving.contains(name) {
            true => journal::staged(&self.dir, name),
            false => self.dir.join(name),
        };
        fs::read(&path).with_context(|| format!("{}: cannot read it", path.display()))
    }

    /// A stamp for what is made from these files, which were put.
    pub fn stamp_of<'a>(&self, names: impl Iterator<Item = &'a str>) -> Digest {
        let next = lock(&self.next);
        let files = names.filter_map(|name| next.manifest.files.get(name));
        files.fold(Digest::default(), |all, file| all.part(&file.content))
    }

    /// A nameless file on the report's own disk.
    pub fn scratch_file(&self) -> Result<File> {
        tempfile::tempfile_in(self.dir.join(PRIVATE)).with_context(|| cannot_write(&self.dir))
    }

    /// Replaces the last report. Returns a notice for each file of it that somebody had edited.
    pub fn commit(&self) -> Result<Vec<String>> {
        let next = std::mem::take(&mut *lock(&self.next));
        next.commit(&self.dir, &self.previous)
    }
}

impl Drop for ReportFolder {
    /// What was staged for a report that failed would only keep a full disk full.
    fn drop(&mut self) {
        journal::discard_uncommitted(&self.dir);
    }
}

/// A report can come from somebody else, so its lists may name nothing outside it.
pub fn is_inside(name: impl AsRef<Path>) -> bool {
    let mut parts = name.as_ref().components();
    parts.all(|part| matches!(part, Component::Normal(_)))
}

pub fn cannot_write(path: &Path) -> String {
    let path = path.display();
    format!("{path}: cannot write it, so any earlier report stays as it was")
}

/// Writes one file outside the report's bookkeeping, whole or not at all.
pub fn write_atomically(
    path: &Path,
    write: impl FnOnce(&mut BufWriter<&File>) -> Result<()>,
) -> Result<()> {
    let attempt = || -> Result<()> {
        // A device or a link, such as /dev/stdout, is written to and never replaced.
        if path.symlink_metadata().is_ok_and(|found| !found.is_file()) {
            let file = File::create(path)?;
            let mut out = BufWriter::new(&file);
            write(&mut out)?;
            return Ok(out.flush()?);
        }
        let beside = std::path::absolute(path)?;
        let beside = beside.parent().unwrap_or(&beside);
        fs::create_dir_all(beside)?;
        let file = tempfile::Builder::new().make_in(beside, |path| File::create_new(path))?;
        let mut out = BufWriter::new(file.as_file());
        write(&mut out)?;
        out.into_inner().map_err(|e| e.into_error())?.sync_data()?;
        file.persist(path).map_err(|e| e.error)?;
        Ok(())
    };
    attempt().with_context(|| format!("{}: cannot write it", path.display()))
}
