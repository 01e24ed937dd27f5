//! Opens what one student handed in: their zips, their program and their papers.

use std::fmt::Display;
use std::fs::{self, File};
use std::path::{Path, PathBuf};

use anyhow::Result;

use super::choice::{Choice, choose};
use super::layout::Parcel;
use super::listing::{self, Content, Item};
use super::names::{self, Kind};
use super::outline::Outline;
use super::scratch::Scratch;
use super::{Submission, limits, rescue, review};
use crate::submission::Sources;
use crate::suite::SuiteConfig;
use crate::text::say;

pub struct Opener<'a> {
    suite: &'a SuiteConfig,
    scratch: &'a mut Scratch,
    submission: Submission,
}

impl<'a> Opener<'a> {
    pub fn new(parcel: &Parcel, suite: &'a SuiteConfig, scratch: &'a mut Scratch) -> Self {
        scratch.start_submission();
        let submission = Submission {
            id: parcel.id.clone(),
            name: parcel.name.clone(),
            moodle_folder: parcel.moodle_folder.clone(),
            notes: parcel.notes.clone(),
            ..Submission::default()
        };
        Self {
            suite,
            scratch,
            submission,
        }
    }

    pub fn open(mut self, items: Vec<Item>) -> Result<Submission> {
        let items = self.unzip(items)?;
        let is_source = |item: &&Item| matches!(item.kind(), Kind::Source(_) | Kind::Header);
        let mut outlines = self.outlines(items.iter().filter(is_source));
        let mut choice = choose(&outlines, self.suite);
        if choice.is_none() {
            let rescued = items.iter().take(limits::SOURCE_FILES);
            let rescued: Vec<_> = rescued.filter_map(rescue::as_source).take(10).collect();
            outlines.extend(self.outlines(&rescued));
            choice = choose(&outlines, self.suite);
        }
        match choice {
            Some(choice) => {
                self.explain(&choice, &outlines, &items);
                let code = choice.files.iter().map(|&index| &outlines[index].item);
                let home = outlines[choice.files[0]].item.folder();
                let data = items.iter().filter(|item| is_data(item, home));
                self.take_program(&code.collect::<Vec<_>>(), &data.collect::<Vec<_>>())?;
            }
            None => self.explain_absence(&items),
        }
        for document in items.iter().filter(|item| item.kind() == Kind::Document) {
            self.take_document(document)?;
        }
        Ok(self.submission)
    }

    /// `entry` is the program. Of its `siblings` it takes only those that it uses.
    pub fn open_file(mut self, entry: Item, siblings: &[Item]) -> Result<Submission> {
        let mut outlines = self.outlines([&entry]);
        if !outlines.is_empty() {
            let readable = |item: &Item| {
                let bytes = item.read(limits::SOURCE_BYTES).ok()?;
                Some(Outline::new(item.clone(), &bytes))
            };
            outlines.extend(siblings.iter().filter_map(readable));
            let files = super::outline::program(&outlines, 0);
            let code: Vec<_> = files.iter().map(|&index| &outlines[index].item).collect();
            self.take_program(&code, &[])?;
        }
        Ok(self.submission)
    }

    /// Puts the files of each zip in its place, as a folder.
    fn unzip(&mut self, items: Vec<Item>) -> Result<Vec<Item>> {
        let mut waiting: Vec<_> = items.into_iter().rev().map(|item| (item, 0)).collect();
        let mut files = Vec::new();
        let mut zips = 0;
        while let Some((item, depth)) = waiting.pop() {
            let path = item.path();
            match &item.content {
                Content::Folder => {}
                Content::Link => self.submission.notes.push(say!(
                    "{path} is a link, and was left out",
                    "{path} 파일은 링크이므로 제외했습니다"
                )),
                Content::Unreadable(reason) => self.unreadable(&item, reason),
                _ if item.kind() != Kind::Zip => files.push(item),
                _ if depth == limits::ZIP_DEPTH => {
                    self.unreadable(&item, format!("zips are opened only {depth} deep"));
                }
                _ if zips == limits::ZIPS => {
                    self.unreadable(&item, format!("more than the limit of {zips} zips"));
                }
                _ => {
                    zips += 1;
                    let room = limits::SUBMISSION_FILES.saturating_sub(files.len() + waiting.len());
                    let inner = self.list_zip(&item, room)?.into_iter().rev();
                    waiting.extend(inner.map(|i| (listing::inside(&item.parts, i), depth + 1)));
                }
            }
        }
        Ok(files)
    }

    fn list_zip(&mut self, item: &Item, room: usize) -> Result<Vec<Item>> {
        let file = if let Content::OnDisk(path) = &item.content {
            File::open(path)
        } else {
            let place = self.scratch.new_place()?;
            let file = self
                .scratch
                .unpack(item, &place)?
                .and_then(|()| File::open(&place));
            // The open file outlives its name. Where it cannot, it goes with the scratch folder.
            let _ = fs::remove_file(&place);
            file
        };
        let listed = file.and_then(|file| listing::zip(file, limits::SUBMISSION_FILES));
        Ok(match listed {
            Ok(inner) if inner.len() <= room => inner,
            failed => {
                let too_many = || limits::too_many(limits::SUBMISSION_FILES);
                self.unreadable(item, failed.err().unwrap_or_else(too_many));
                Vec::new()
            }
        })
    }

    fn outlines<'i>(&mut self, items: impl IntoIterator<Item = &'i Item>) -> Vec<Outline> {
        let mut items: Vec<_> = items.into_iter().collect();
        items.sort_by_key(|item| item.parts.len());
        let mut outlines = Vec::new();
        let mut bytes_read = 0;
        for (count, item) in items.into_iter().enumerate() {
            if count == limits::SOURCE_FILES || bytes_read > limits::ALL_SOURCES_BYTES {
                let (files, mib) = (limits::SOURCE_FILES, limits::ALL_SOURCES_BYTES >> 20);
                let limit =
                    format!("past the limit of {files} source files or {mib} MiB of source");
                self.unreadable(item, limit);
                break;
            }
            match item.read(limits::SOURCE_BYTES) {
                Ok(bytes) => {
                    bytes_read += item.size;
                    outlines.push(Outline::new(item.clone(), &bytes));
                }
                Err(error) => self.unreadable(item, error),
            }
        }
        outlines
    }

    /// `code` begins with the entry.
    fn take_program(&mut self, code: &[&Item], data: &[&Item]) -> Result<()> {
        let Kind::Source(language) = code[0].kind() else {
            return Ok(());
        };
        let shared = |item: &&Item| {
            let pairs = item.folder().iter().zip(code[0].folder());
            pairs.take_while(|(a, b)| a == b).count()
        };
        let wrappers = code.iter().map(shared).min().unwrap_or(0);
        let relative = |item: &Item| item.parts[wrappers..].iter().collect::<PathBuf>();
        let all = || code.iter().chain(data.iter().take(limits::SOURCE_FILES));
        let in_place = root_on_disk(code[0], &relative(code[0])).filter(|root| {
            all().all(|item| root_on_disk(item, &relative(item)).as_ref() == Some(root))
        });
        let root = match &in_place {
            Some(root) => root.clone(),
            None => self.scratch.new_place()?,
        };
        let mut files = Vec::new();
        for item in all() {
            let file = relative(item);
            let ready = match in_place {
                _ if files.contains(&file) => continue,
                Some(_) => item.open(|_| ()),
                None => self.scratch.unpack(item, &root.join(&file))?,
            };
            match ready {
                Ok(()) => files.push(file),
                Err(error) => self.unreadable(item, error),
            }
        }
        files.sort();
        let entry = relative(code[0]);
        self.submission.sources = files.contains(&entry).then_some(Sources {
            root,
            entry,
            files,
            language,
        });
        Ok(())
    }

    fn take_document(&mut self, item: &Item) -> Result<()> {
        if self.submission.documents.len() == limits::DOCUMENTS {
            return Ok(());
        }
        if let Content::OnDisk(path) = &item.content {
            self.submission.documents.push(path.clone());
            return Ok(());
        }
        let place = self.scratch.new_place()?.join(item.name());
        match self.scratch.unpack(item, &place)? {
            Ok(()) => self.submission.documents.push(place),
            Err(error) => self.unreadable(item, error),
        }
        Ok(())
    }

    fn unreadable(&mut self, item: &Item, reason: impl Display) {
        const SHOWN: usize = 5;
        let path = item.path();
        let message = say!(
            "{path} cannot be read: {reason}",
            "{path} 파일을 읽을 수 없습니다: {reason}"
        );
        if self.submission.findings.len() < SHOWN {
            self.submission
                .findings
                .push(review("unreadable-file", message));
        }
    }

    fn explain(&mut self, choice: &Choice, outlines: &[Outline], items: &[Item]) {
        let Submission {
            id,
            findings,
            notes,
            ..
        } = &mut self.submission;
        let item = &outlines[choice.files[0]].item;
        let entry = item.path();
        let others = some_of(choice.rivals.iter().map(|&index| &outlines[index].item));
        if matches!(item.content, Content::Derived(_)) {
            let message = say!(
                "only a notebook was handed in; its code cells were graded, in order, as {entry}",
                "노트북만 제출되어 코드 셀을 순서대로 {entry} 파일로 모아 채점했습니다"
            );
            findings.push(review("notebook", message));
        } else if !items.iter().any(|given| given.parts == item.parts) {
            notes.push(say!(
                "the program had the wrong extension, and was graded as {entry}",
                "프로그램의 확장자가 잘못되어 {entry} 파일로 보고 채점했습니다"
            ));
        }
        let asked = self.suite.entry.first();
        let is_renamed_for_the_class = names::stem(item.name()) == id;
        if !choice.is_certain {
            let message = say!(
                "several files could be the program: graded {entry}, not {others}",
                "프로그램으로 보이는 파일이 여러 개입니다. {others} 대신 {entry} 파일을 채점했습니다"
            );
            findings.push(review("several-programs", message));
        } else if !choice.rivals.is_empty() {
            notes.push(say!(
                "graded {entry}, not {others}",
                "{others} 대신 {entry} 파일을 채점했습니다"
            ));
        } else if let Some(asked) = asked
            && !choice.has_entry_name
            && !is_renamed_for_the_class
        {
            notes.push(say!(
                "graded {entry}; the assignment asks for the name {asked}",
                "{entry} 파일을 채점했습니다. 과제에서 정한 이름은 {asked}입니다"
            ));
        }
    }

    fn explain_absence(&mut self, items: &[Item]) {
        for archive in items.iter().filter(|i| i.kind() == Kind::OtherArchive) {
            self.unreadable(archive, "only .zip archives are opened");
        }
        if !self.submission.findings.is_empty() {
            return;
        }
        let found = some_of(items.iter());
        let message = if items.is_empty() {
            say!("the submission is empty", "제출물이 비어 있습니다")
        } else {
            say!(
                "there is no program in the submission: no code in {found}",
                "제출물에 프로그램이 없습니다: {found}에 코드가 없습니다"
            )
        };
        self.submission.findings.push(review("no-program", message));
    }
}

/// A file that the program may read, such as a word list.
fn is_data(item: &Item, home: &[String]) -> bool {
    item.kind() == Kind::Data && item.size <= limits::DATA_BYTES && item.folder().starts_with(home)
}

/// The folder in which the item already lies under this name.
fn root_on_disk(item: &Item, relative: &Path) -> Option<PathBuf> {
    let Content::OnDisk(path) = &item.content else {
        return None;
    };
    let root = path.ancestors().nth(relative.iter().count())?;
    path.ends_with(relative).then(|| root.to_owned())
}

fn some_of<'i>(mut items: impl Iterator<Item = &'i Item>) -> String {
    let mut shown: Vec<_> = items.by_ref().take(5).map(Item::path).collect();
    shown.extend(items.next().map(|_| "…".to_owned()));
    shown.join(", ")
}
