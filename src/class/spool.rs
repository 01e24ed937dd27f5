//! Lines of JSON that wait on disk, so that memory does not grow with a class's findings.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::{Read, Seek, SeekFrom, Write};
use std::sync::Mutex;

use anyhow::Result;
use serde::Serialize;

use crate::grade::pool::lock;

pub struct Spool(Mutex<Lines>);

struct Lines {
    file: File,
    /// Each line's start and length, by its place in the class.
    spans: BTreeMap<usize, (u64, usize)>,
}

impl Spool {
    pub fn new(file: File) -> Self {
        let spans = BTreeMap::new();
        Self(Mutex::new(Lines { file, spans }))
    }

    pub fn put(&self, place: usize, value: &impl Serialize) -> Result<()> {
        let line = serde_json::to_vec(value)?;
        let mut lines = lock(&self.0);
        let start = lines.file.seek(SeekFrom::End(0))?;
        lines.file.write_all(&line)?;
        lines.spans.insert(place, (start, line.len()));
        Ok(())
    }

    pub fn count(&self) -> usize {
        lock(&self.0).spans.len()
    }

    /// Writes `header` on the first line, and then these lines.
    pub fn write_under(&self, header: &impl Serialize, out: &mut impl Write) -> Result<()> {
        serde_json::to_writer(&mut *out, header)?;
        writeln!(out)?;
        self.for_each(|line| Ok(out.write_all(line).and_then(|()| writeln!(out))?))
    }

    /// In order of place, and without line ends.
    pub fn for_each(&self, mut take: impl FnMut(&[u8]) -> Result<()>) -> Result<()> {
        let Lines { file, spans } = &mut *lock(&self.0);
        let mut line = Vec::new();
        for &(start, length) in spans.values() {
            line.resize(length, 0);
            file.seek(SeekFrom::Start(start))?;
            file.read_exact(&mut line)?;
            take(&line)?;
        }
        Ok(())
    }
}
