//! One machine's part of a class, and putting the parts together again.

use std::collections::BTreeMap;
use std::fmt;
use std::fs::File;
use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::str::FromStr;

use anyhow::{Context, Result, bail, ensure};
use serde::{Deserialize, Serialize};

use super::decisions::Sheets;
use super::entry::Entry;
use super::folder::is_inside;
use super::publish::{Heading, Publisher, sources_folder};
use super::report::Report;
use super::spool::Spool;
use crate::class::cache::Cache;
use crate::course::Course;
use crate::results::stored::{self, Format};
use crate::submission::intake::{Origin, Submission};

/// The header on the first line, then an [`Entry`] on each.
pub const SHARD: &str = ".judge/shard.jsonl";
const MOST_SHARDS: usize = 100_000;

/// `--shard I/N`: every Nth student in the order of their ids, starting with the Ith.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Shard {
    number: usize,
    count: usize,
}

impl Shard {
    pub const WHOLE: Self = Self {
        number: 1,
        count: 1,
    };

    /// This shard's places in a class of `size`.
    pub fn places(self, size: usize) -> impl Iterator<Item = usize> {
        (self.number - 1..size).step_by(self.count)
    }
}

impl FromStr for Shard {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let parts = text.split_once('/');
        let parts = parts.and_then(|(i, n)| Some((i.parse().ok()?, n.parse().ok()?)));
        match parts {
            Some((number, count @ ..=MOST_SHARDS)) if (1..=count).contains(&number) => {
                Ok(Self { number, count })
            }
            _ => Err(format!(
                "write I/N, such as 2/8, with I from 1 to N and N at most {MOST_SHARDS}"
            )),
        }
    }
}

impl TryFrom<String> for Shard {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        text.parse()
    }
}

impl From<Shard> for String {
    fn from(shard: Shard) -> Self {
        shard.to_string()
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.number, self.count)
    }
}

/// What a worksheet's rows are matched by.
#[derive(Serialize, Deserialize)]
pub struct Student {
    id: String,
    name: String,
    moodle_folder: Option<String>,
    #[serde(default)]
    origin: Origin,
}

impl From<&Submission> for Student {
    fn from(submission: &Submission) -> Self {
        Self {
            id: submission.id.clone(),
            name: submission.name.clone(),
            moodle_folder: submission.moodle_folder.clone(),
            origin: submission.origin.clone(),
        }
    }
}

#[derive(Serialize, Deserialize)]
pub struct Header {
    #[serde(default)]
    pub format: Format,
    pub shard: Shard,
    pub heading: Heading,
    /// Of the whole class, in order.
    pub class: Vec<Student>,
    /// What shards must agree on where both state it, under the words for it in a refusal.
    pub conditions: BTreeMap<String, String>,
}

pub fn write(report: &Report, header: &Header, entries: &Spool) -> Result<()> {
    report
        .folder
        .put(SHARD, None, |out| entries.write_under(header, out))
}

/// A full set of shards that belong together.
pub struct Shards {
    /// The first one's.
    pub header: Header,
    dirs: Vec<(Shard, PathBuf)>,
}

impl Shards {
    pub fn gather(first: &Path, others: &[PathBuf]) -> Result<Self> {
        let (header, _) = open(first)?;
        let count = header.shard.count;
        let mut stated = BTreeMap::new();
        let mut dirs: BTreeMap<usize, (Shard, PathBuf)> = BTreeMap::new();
        for dir in [first]
            .into_iter()
            .chain(others.iter().map(PathBuf::as_path))
        {
            let (
                Header {
                    shard, conditions, ..
                },
                _,
            ) = open(dir)?;
            ensure!(
                shard.count == count,
                "mismatched shards: {} is {}, but {} is {shard}",
                first.display(),
                header.shard,
                dir.display()
            );
            ensure!(
                Sheets::read(dir)?.is_empty(),
                "{}: a merge would lose the decisions in its overrides.csv, manual.csv or pairings.csv; move them to the folder named by --out",
                dir.display()
            );
            for (what, value) in conditions {
                let (expected, by) = stated.entry(what.clone()).or_insert((value.clone(), dir));
                let (by, dir) = (by.display(), dir.display());
                ensure!(
                    *expected == value,
                    "mismatched shards: {by} and {dir} differ in {what}"
                );
            }
            if let Some((_, earlier)) = dirs.insert(shard.number, (shard, dir.to_owned())) {
                let (earlier, dir) = (earlier.display(), dir.display());
                bail!("shard {shard} is repeated: {earlier} and {dir}");
            }
        }
        let missing = (1..=count).filter(|number| !dirs.contains_key(number));
        let missing: Vec<_> = missing.map(|number| format!("{number}/{count}")).collect();
        ensure!(missing.is_empty(), "missing shards: {}", missing.join(", "));
        let dirs = dirs.into_values().collect();
        Ok(Self { header, dirs })
    }

    /// The students without their work, each filed as the shards have it.
    pub fn class(&self) -> Vec<Submission> {
        let named = |student: &Student| Submission {
            id: student.id.clone(),
            name: student.name.clone(),
            moodle_folder: student.moodle_folder.clone(),
            origin: Origin {
                filed_as: Some(student.id.clone()),
                ..student.origin.clone()
            },
            ..Submission::default()
        };
        self.header.class.iter().map(named).collect()
    }

    /// Hands every student to `publisher`, and their evidence to `cache`. `class` is [`Self::class`]
    /// as the `course` left it, perhaps with members for groups, and with those who are absent.
    pub fn pour(
        &self,
        class: &[Submission],
        course: &Course,
        publisher: &Publisher,
        cache: &Cache,
    ) -> Result<()> {
        let add = |place: usize, entry: Entry, root: &Path| {
            let student = &class[place];
            publisher.add(place, entry.of(student, course.assess(student)), root)
        };
        let mut owners = BTreeMap::<_, Vec<_>>::new();
        for (place, student) in class.iter().enumerate() {
            match &student.origin.filed_as {
                Some(id) => owners.entry(id).or_default().push(place),
                None => add(
                    place,
                    Entry::absent(&self.header.heading.results.rubric),
                    Path::new(""),
                )?,
            }
        }
        for (shard, dir) in &self.dirs {
            let (_, mut lines) = open(dir)?;
            let theirs = Cache::of(dir);
            for place in shard.places(self.header.class.len()) {
                let id = &self.header.class[place].id;
                let lacks = || {
                    format!(
                        "{}: the shard has no sound result for {id}; grade that shard again",
                        dir.display()
                    )
                };
                let line = lines.next().with_context(lacks)?.with_context(lacks)?;
                let entry: Entry = serde_json::from_str(&line).with_context(lacks)?;
                let stays_inside = entry.files.iter().all(is_inside);
                ensure!(entry.grade.id == *id && stays_inside, lacks());
                if let Some(evidence) = &entry.evidence {
                    cache.copy_from(&theirs, evidence)?;
                }
                for &place in owners.get(id).into_iter().flatten() {
                    add(place, entry.clone(), &dir.join(sources_folder(id)))?;
                }
            }
        }
        Ok(())
    }
}

fn open(dir: &Path) -> Result<(Header, std::io::Lines<BufReader<File>>)> {
    let path = dir.join(SHARD);
    let file = File::open(&path).with_context(|| {
        let dir = dir.display();
        format!("{dir}: not the report of a finished `judge grade --shard`")
    })?;
    let mut lines = BufReader::new(file).lines();
    let unreadable = || format!("{}: cannot read it", path.display());
    let first = lines.next().transpose().with_context(unreadable)?;
    let header = stored::parse(&path, std::io::Cursor::new(first.unwrap_or_default()));
    let header = stored::with_remedy(header, "grade that shard again")?;
    Ok((header, lines))
}
