//! A run's working folder, read without trusting what the program left there.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::Read;
use std::path::{Component, Path, PathBuf};

use anyhow::{Context, Result, ensure};
use rustix::fs::{Mode, OFlags, openat};
use walkdir::WalkDir;

use super::program::Lease;
use crate::run::verdict::Verdict;

/// A run's working folder. Emptied when dropped.
pub struct Folder {
    pub(super) lease: Lease,
    /// The limits, on top of what the case placed there.
    most_bytes: u64,
    most_entries: usize,
}

impl Folder {
    pub(super) fn new(lease: Lease, files: &BTreeMap<String, Vec<u8>>) -> Result<Self> {
        let mut folder = Self {
            most_bytes: u64::from(lease.limits.files_kb) * 1024,
            most_entries: lease.limits.files as usize,
            lease,
        };
        for (name, content) in files {
            ensure!(
                stays_inside(name),
                "{name}: a case's file must lie inside the working folder"
            );
            let path = folder.path().join(name);
            fs::create_dir_all(path.parent().unwrap_or(&path))
                .and_then(|()| fs::write(&path, content))
                .with_context(|| format!("{}: cannot write it", path.display()))?;
            folder.most_bytes += content.len() as u64;
            folder.most_entries += Path::new(name).components().count();
        }
        Ok(folder)
    }

    /// `None` unless `name` is a regular file within the size limit.
    pub fn read(&self, name: &str) -> Option<Vec<u8>> {
        let mut file = File::open(self.path())
            .ok()
            .filter(|_| stays_inside(name))?;
        for part in Path::new(name) {
            // No link is followed at any level, and opening a FIFO does not wait.
            let flags = OFlags::NOFOLLOW | OFlags::NONBLOCK | OFlags::NOCTTY | OFlags::CLOEXEC;
            file = openat(&file, part, flags, Mode::empty()).ok()?.into();
        }
        file.metadata()
            .ok()
            .filter(|it| it.is_file() && it.len() <= self.most_bytes)?;
        let mut content = Vec::new();
        file.take(self.most_bytes).read_to_end(&mut content).ok()?;
        Some(content)
    }

    /// The regular files in it, sorted, as paths from it.
    pub fn names(&self) -> Vec<String> {
        let mut names: Vec<_> = self
            .entries()
            .flatten()
            .filter(|entry| entry.file_type().is_file())
            .filter_map(|entry| {
                Some(
                    entry
                        .path()
                        .strip_prefix(self.path())
                        .ok()?
                        .to_str()?
                        .into(),
                )
            })
            .collect();
        names.sort();
        names
    }

    pub(super) fn broken_limit(&self) -> Option<Verdict> {
        let (mut count, mut bytes) = (0, 0u64);
        for entry in self.entries() {
            count += 1;
            match entry.and_then(|entry| entry.metadata()) {
                Ok(about) if about.is_file() => bytes = bytes.saturating_add(about.len()),
                // A folder that cannot be looked into could hide anything.
                Err(error) if error.io_error().is_some_and(is_refusal) => {
                    return Some(Verdict::FileCount);
                }
                _ => {}
            }
        }
        let too_many = (count > self.most_entries).then_some(Verdict::FileCount);
        too_many.or((bytes > self.most_bytes).then_some(Verdict::FileSize))
    }

    fn entries(&self) -> impl Iterator<Item = Result<walkdir::DirEntry, walkdir::Error>> {
        WalkDir::new(self.path())
            .min_depth(1)
            .into_iter()
            .take(self.most_entries + 1)
    }

    pub(super) fn path(&self) -> &PathBuf {
        &self.lease.folder
    }
}

fn is_refusal(error: &std::io::Error) -> bool {
    error.kind() == std::io::ErrorKind::PermissionDenied
}

fn stays_inside(name: &str) -> bool {
    Path::new(name)
        .components()
        .all(|part| matches!(part, Component::Normal(_) | Component::CurDir))
}
