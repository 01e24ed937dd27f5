//! The folder that zips are unpacked into, and the count of what went into it.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use super::limits;
use super::listing::Item;
use crate::run;

/// Removed when dropped. Nothing is created until a file needs it.
#[derive(Default)]
pub struct Scratch {
    dir: Option<run::Scratch>,
    places: usize,
    bytes: u64,
    submission_bytes: u64,
}

impl Scratch {
    pub fn start_submission(&mut self) {
        self.submission_bytes = 0;
    }

    /// A path that nothing else uses.
    pub fn new_place(&mut self) -> Result<PathBuf> {
        let dir = match &mut self.dir {
            Some(dir) => dir,
            empty => empty.insert(run::Scratch::new()?),
        };
        self.places += 1;
        Ok(dir.path().join(self.places.to_string()))
    }

    /// The outer error is the judge's trouble, such as a full disk. The inner one is the file's.
    pub fn unpack(&mut self, item: &Item, to: &Path) -> Result<io::Result<()>> {
        if item.size > limits::SUBMISSION_BYTES - self.submission_bytes {
            return Ok(Err(limits::too_large(limits::SUBMISSION_BYTES)));
        }
        self.submission_bytes += item.size;
        self.bytes += item.size;
        ensure!(
            self.bytes <= limits::DOWNLOAD_BYTES,
            "the downloads unpack to more than the limit of {} GiB",
            limits::DOWNLOAD_BYTES >> 30
        );
        let trouble = || format!("{}: cannot unpack to it", to.display());
        let folder = to.parent().map_or(Ok(()), fs::create_dir_all);
        let mut file = match folder.and_then(|()| File::create(to)) {
            Ok(file) => file,
            Err(error) if is_about_the_name(&error) => return Ok(Err(error)),
            Err(error) => return Err(error).with_context(trouble),
        };
        let copied = item.open(|content| {
            let mut buffer = vec![0; 1 << 16];
            let mut left = item.size;
            loop {
                match content.read(&mut buffer) {
                    Ok(0) => return Ok(Ok(())),
                    Ok(count) if count as u64 > left => {
                        return Ok(Err(io::Error::other("larger than its listed size")));
                    }
                    Ok(count) => {
                        left -= count as u64;
                        file.write_all(&buffer[..count]).with_context(trouble)?;
                    }
                    Err(error) => return Ok(Err(error)),
                }
            }
        });
        copied.unwrap_or_else(|error| Ok(Err(error)))
    }
}

fn is_about_the_name(error: &io::Error) -> bool {
    matches!(
        error.kind(),
        ErrorKind::InvalidFilename
            | ErrorKind::AlreadyExists
            | ErrorKind::NotADirectory
            | ErrorKind::IsADirectory
    )
}
