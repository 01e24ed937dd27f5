//! Private temporary folders that outlive a killed judge only until its next run.

use std::fs::{self, File, Permissions};
use std::io;
use std::os::unix::fs::{MetadataExt, PermissionsExt};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use anyhow::{Context, Result};

const PREFIX: &str = "judge-scratch-";

/// Holds all scratch folders of one runner. Its lock says that the runner is alive.
#[derive(Clone)]
pub struct Root(Arc<Locked>);

struct Locked {
    path: PathBuf,
    made: AtomicU64,
    _lock: File,
}

/// A temporary folder. Removed when dropped.
pub struct Scratch {
    path: PathBuf,
    _root: Root,
}

impl Root {
    pub fn new() -> Result<Self> {
        let temp = std::env::temp_dir();
        let locked = Locked::new(&temp).with_context(|| {
            let temp = temp.display();
            format!("{temp}: cannot make a scratch folder there (TMPDIR names another place)")
        })?;
        Ok(Self(Arc::new(locked)))
    }

    pub fn path(&self) -> &Path {
        &self.0.path
    }

    pub fn folder(&self) -> Result<Scratch> {
        // Names of one length keep a program's memory laid out alike in every run.
        let number = self.0.made.fetch_add(1, Ordering::Relaxed);
        let path = self.path().join(format!("{number:07}"));
        fs::create_dir(&path).with_context(|| format!("{}: cannot make it", path.display()))?;
        let _root = self.clone();
        Ok(Scratch { path, _root })
    }
}

impl Locked {
    fn new(temp: &Path) -> io::Result<Self> {
        let temp = temp.canonicalize()?;
        remove_abandoned(&temp);
        loop {
            let mut builder = tempfile::Builder::new();
            builder
                .prefix(PREFIX)
                .permissions(Permissions::from_mode(0o700));
            let path = builder.tempdir_in(&temp)?.keep();
            // Until it is locked, another judge may take it for abandoned.
            let lock = match File::open(&path) {
                Err(error) if error.kind() == io::ErrorKind::NotFound => continue,
                opened => opened?,
            };
            lock.lock()?;
            if path.exists() {
                let made = AtomicU64::new(0);
                return Ok(Self {
                    path,
                    made,
                    _lock: lock,
                });
            }
        }
    }
}

fn remove_abandoned(temp: &Path) {
    let me = rustix::process::geteuid().as_raw();
    for entry in fs::read_dir(temp).into_iter().flatten().flatten() {
        if entry
            .file_name()
            .as_encoded_bytes()
            .starts_with(PREFIX.as_bytes())
            && entry
                .metadata()
                .is_ok_and(|it| it.is_dir() && it.uid() == me)
            && let Ok(folder) = File::open(entry.path())
            && folder.try_lock().is_ok()
        {
            remove(&entry.path());
        }
    }
}

impl Scratch {
    /// For work that comes before there is a runner.
    pub fn new() -> Result<Self> {
        Root::new()?.folder()
    }

    pub fn path(&self) -> &Path {
        &self.path
    }
}

impl Drop for Scratch {
    fn drop(&mut self) {
        remove(&self.path);
    }
}

impl Drop for Locked {
    fn drop(&mut self) {
        remove(&self.path);
    }
}

/// What cannot be removed now is left to the next run.
fn remove(folder: &Path) {
    let _ = empty(folder).and_then(|()| fs::remove_dir(folder));
}

/// Removes all that is in `folder`. Inner folders are moved up rather than entered, so neither
/// their depth nor their permissions matter.
pub fn empty(folder: &Path) -> io::Result<()> {
    let unlock = |path: &Path| fs::set_permissions(path, Permissions::from_mode(0o700));
    let mut folders = remove_files(folder)?;
    let mut names = (0u64..).map(|number| folder.join(format!(".{number}")));
    while let Some(outer) = folders.pop() {
        unlock(&outer)?;
        for inner in remove_files(&outer)? {
            let moved = names.find(|name| !name.exists()).unwrap_or_default();
            unlock(&inner)?;
            fs::rename(&inner, &moved)?;
            folders.push(moved);
        }
        fs::remove_dir(&outer)?;
    }
    Ok(())
}

/// Returns the folders that remain.
fn remove_files(folder: &Path) -> io::Result<Vec<PathBuf>> {
    let mut folders = Vec::new();
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        if entry.file_type()?.is_dir() {
            folders.push(entry.path());
        } else {
            fs::remove_file(entry.path())?;
        }
    }
    Ok(folders)
}
