//! Writing a report again after a decision, without the suite, the download or any run.
//!
//! A report keeps each student's grade as it was before any decision. A [`Revision`] applies the
//! sheets to those, and hands them to the same publisher as a grading does.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::{self, BufRead, BufReader, Cursor};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, ensure};
use serde::{Deserialize, Serialize};

use super::decisions::{Decisions, Draft, Edit, Roll, Sheet, Sheets};
use super::entry::Entry;
use super::folder::{ReportFolder, is_inside};
use super::invocation::INVOCATION;
use super::publish::{Extras, Heading, Publisher, sources_folder};
use super::report::Report;
use super::shard::SHARD;
use super::snapshot::{Snapshot, last_written};
use super::spool::Spool;
use crate::course::Worksheet;
use crate::report::similar;
use crate::results::stored::{self, Format};
use crate::results::{Grade, RESULTS};

/// A [`Header`] on the first line, then an [`Entry`] on each.
const UNDECIDED: &str = ".judge/undecided.jsonl";
/// The files of a report that no decision changes.
const UNCHANGED: [&str; 4] = [UNDECIDED, INVOCATION, similar::SHEET, similar::PAGE];

#[derive(Serialize, Deserialize)]
struct Header {
    #[serde(default)]
    format: Format,
    heading: Heading,
    worksheet: Option<Worksheet>,
    students: usize,
}

pub(super) fn keep(
    folder: &ReportFolder,
    heading: &Heading,
    worksheet: Option<&Worksheet>,
    entries: &Spool,
) -> Result<()> {
    let header = Header {
        format: Format,
        heading: heading.clone(),
        worksheet: worksheet.cloned(),
        students: entries.count(),
    };
    folder.put(UNDECIDED, None, |out| entries.write_under(&header, out))
}

/// Holds the report's lock for as long as it lives.
pub struct Revision {
    report: Report,
    header: Header,
    entries: Vec<Entry>,
}

/// One student's grade as the sheets have it now, and as it would be.
pub struct Change {
    pub before: Grade,
    pub after: Grade,
}

impl Revision {
    pub fn open(dir: &Path) -> Result<Self> {
        let shown = dir.display();
        ensure!(
            dir.join(RESULTS).exists() || dir.join(UNDECIDED).exists(),
            "{shown}: not a report: it has no {RESULTS}"
        );
        ensure!(
            !dir.join(SHARD).exists(),
            "{shown}: this is one shard of a class; run `judge merge` first, and review its report"
        );
        let report = Report::open(dir)?;
        let (header, entries) = read(dir)?;
        Ok(Self {
            report,
            header,
            entries,
        })
    }

    /// What the `edits` would change, for the whole class. Nothing is written.
    pub fn try_out(&self, edits: &[Edit]) -> Result<Vec<Change>> {
        let dir = self.report.folder.dir();
        let before = self.decisions(&Sheets::read(dir)?)?;
        let after = self.decisions(&Sheets::with(dir, &Draft::of(dir, edits)?)?)?;
        let decided = |decisions: &Decisions, entry: &Entry| {
            let mut grade = entry.grade.clone();
            decisions.apply(&mut grade, entry.late_percent);
            grade
        };
        let changes = self.entries.iter().map(|entry| Change {
            before: decided(&before, entry),
            after: decided(&after, entry),
        });
        Ok(changes.filter(|it| it.before != it.after).collect())
    }

    /// Puts the `edits` in the sheets, unless a grading would refuse the sheets then.
    pub fn enter(&self, edits: &[Edit]) -> Result<()> {
        let dir = self.report.folder.dir();
        let draft = Draft::of(dir, edits)?;
        self.decisions(&Sheets::with(dir, &draft)?)?;
        draft.save()
    }

    /// Makes the report's files agree with the sheets. `build` is the digest of this judge.
    pub fn publish(self, build: &str) -> Result<Snapshot> {
        let (folder, heading) = (&self.report.folder, &self.header.heading);
        let dir = folder.dir();
        // Taken first, so that a sheet which is saved meanwhile counts as changed.
        let sheets_digest = Sheets::digest(dir);
        UNCHANGED.iter().for_each(|name| folder.keep(name));
        let publisher = Publisher::new(&self.report, heading, build, &self.roll())?;
        let mut results = heading.results.clone();
        let (mut undecided, mut work) = (Vec::new(), BTreeMap::new());
        for (place, mut entry) in self.entries.into_iter().enumerate() {
            let under = PathBuf::from(sources_folder(&entry.grade.id));
            (entry.files).retain(|file| is_file_within(dir, &under.join(file)));
            let grade = publisher.decide(place, entry.clone(), &dir.join(under))?;
            work.insert(grade.id.clone(), (entry.evidence, entry.files));
            results.submissions.push(grade);
            undecided.push(entry.grade);
        }
        let published = publisher.replace(&Extras {
            worksheet: self.header.worksheet.as_ref(),
            junit: None,
            invocation: None,
        })?;
        Ok(Snapshot {
            dir: dir.to_owned(),
            lang: heading.lang,
            overrides: Sheet::Overrides.open(dir)?.rows(),
            pairings: Sheets::read(dir)?.pairings,
            notices: published.notices,
            written: last_written(dir),
            results,
            undecided,
            work,
            sheets_digest,
        })
    }

    fn decisions(&self, sheets: &Sheets) -> Result<Decisions<'_>> {
        let rubric = &self.header.heading.results.rubric;
        Decisions::new(sheets, &self.report, rubric, &self.roll())
    }

    fn roll(&self) -> Roll<'_> {
        let grades = self.entries.iter().map(|entry| &entry.grade);
        grades.map(|it| (&*it.id, it.group.as_deref())).collect()
    }
}

/// A report can come from somebody else, so neither its names nor its links may lead out of it.
pub fn is_file_within(folder: &Path, file: &Path) -> bool {
    if !is_inside(file) {
        return false;
    }
    let (Ok(folder), Ok(found)) = (folder.canonicalize(), folder.join(file).canonicalize()) else {
        return false;
    };
    found.starts_with(folder) && found.is_file()
}

fn read(dir: &Path) -> Result<(Header, Vec<Entry>)> {
    let path = dir.join(UNDECIDED);
    let unreadable = || format!("{}: cannot read it", path.display());
    let file = match File::open(&path) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => Err(anyhow!(
            "{}: this report lacks {UNDECIDED}, as an older judge's does; run the same `judge grade` again, which adds it and keeps your decisions",
            dir.display()
        )),
        opened => opened.with_context(unreadable),
    };
    let mut lines = BufReader::new(file?).split(b'\n');
    let mut line = || -> Result<_> {
        let line = lines.next().transpose().with_context(unreadable)?;
        Ok(Cursor::new(line.unwrap_or_default()))
    };
    let header: Header = stored::with_remedy(stored::parse(&path, line()?), stored::GRADE_AGAIN)?;
    let mut entries = Vec::new();
    for _ in 0..header.students {
        let entry = stored::parse(&path, line()?);
        entries.push(stored::with_remedy(entry, stored::GRADE_AGAIN)?);
    }
    Ok((header, entries))
}
