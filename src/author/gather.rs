//! The files that a new suite takes: the solution's sources, its data and the course's code.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use crate::submission::intake;
use crate::suite::{FILES, Files, HEADERS, Language, PROVIDED, Suite, Tree, read_program};
use crate::text::{decode_saved, read_limited};

const LARGEST_FILE: u64 = 64 << 20;
const LIBRARIES: [&str; 2] = ["jar", "a"];

/// Files and folders that the teacher named.
#[derive(Default)]
pub struct CourseFiles {
    pub files: Vec<PathBuf>,
    pub provided: Vec<PathBuf>,
}

pub struct Gathered {
    /// What suite.yaml names as the solution.
    pub solution: String,
    /// By path from the suite's folder.
    pub files: Files,
}

impl Gathered {
    pub fn around(solution: &Path, course: &CourseFiles) -> Result<Self> {
        let mut gathered = Self {
            solution: "solution".to_owned(),
            files: Files::new(),
        };
        let folder = solution.parent().filter(|it| !it.as_os_str().is_empty());
        let folder = if solution.is_dir() {
            solution
        } else {
            folder.unwrap_or(Path::new("."))
        };
        gathered.add_course_folders_of(folder)?;
        for (place, paths) in [(FILES, &course.files), (PROVIDED, &course.provided)] {
            paths
                .iter()
                .try_for_each(|path| gathered.add(place, path))?;
        }
        let own = match solution.is_dir() {
            true => gathered.sort_out(Tree::Disk(solution.into()).read_all("")?),
            false => gathered.used_by(solution)?,
        };
        gathered.add_data_named_in(&own, folder)?;
        let is_alone = own.len() == 1 && !solution.is_dir();
        for (name, bytes) in own {
            if is_alone {
                gathered.solution.clone_from(&name);
            }
            let place = if is_alone {
                name
            } else {
                format!("solution/{name}")
            };
            gathered.files.insert(place, bytes);
        }
        Ok(gathered)
    }

    /// Takes the `files/` and `provided/` that lie in this folder.
    pub fn add_course_folders_of(&mut self, folder: &Path) -> Result<()> {
        let mut present = [FILES, PROVIDED]
            .into_iter()
            .filter(|it| folder.join(it).is_dir());
        present.try_for_each(|place| self.add(place, &folder.join(place)))
    }

    /// A file, or what a folder holds.
    fn add(&mut self, place: &str, path: &Path) -> Result<()> {
        let files = match path.file_name().filter(|_| !path.is_dir()) {
            Some(name) => [(
                name.display().to_string(),
                read_limited(path, LARGEST_FILE)?,
            )]
            .into(),
            None => Tree::Disk(path.into()).read_all("")?,
        };
        let placed = files
            .into_iter()
            .map(|(name, bytes)| (format!("{place}/{name}"), bytes));
        self.files.extend(placed);
        Ok(())
    }

    /// What is the solution's own in its folder. Its libraries serve the students too.
    fn sort_out(&mut self, mut files: Files) -> Files {
        files.retain(|name, _| {
            ![FILES, PROVIDED]
                .iter()
                .any(|it| Path::new(name).starts_with(it))
        });
        let is_library =
            |name: &String| has_extension(name, &LIBRARIES) && !name.contains("gradle");
        for (name, bytes) in files.extract_if(.., |name, _| is_library(name)) {
            self.files.insert(format!("{PROVIDED}/{name}"), bytes);
        }
        files
    }

    /// The file, and those beside it that it uses and the course does not provide.
    fn used_by(&self, entry: &Path) -> Result<Files> {
        read_program(&Tree::Disk(PathBuf::new()), &entry.display().to_string())?;
        let class = intake::read_one(entry, &Suite::default())?;
        let sources = class.submissions.first().and_then(|it| it.sources.as_ref());
        let sources = sources.with_context(|| format!("{}: cannot read it", entry.display()))?;
        let is_provided = |file: &PathBuf| {
            let mut provided = self
                .files
                .keys()
                .filter(|it| Path::new(it).starts_with(PROVIDED));
            provided.any(|it| Path::new(it).file_name() == file.file_name())
        };
        let own = sources
            .files
            .iter()
            .filter(|it| **it == sources.entry || !is_provided(it));
        let read = |file: &PathBuf| {
            let bytes = read_limited(&sources.root.join(file), LARGEST_FILE)?;
            Ok((file.display().to_string(), bytes))
        };
        own.map(read).collect()
    }

    /// Takes the data files whose names the solution has in quotes.
    fn add_data_named_in(&mut self, own: &Files, folder: &Path) -> Result<()> {
        let is_code =
            |name: &str| Language::of(name.as_ref()).is_some() || has_extension(name, &HEADERS);
        let texts = own.iter().filter(|(name, _)| is_code(name));
        for text in texts.map(|(_, bytes)| decode_saved(bytes)) {
            for name in text
                .split(['"', '\''])
                .map(|it| it.trim_start_matches("./"))
            {
                let is_inside = name
                    .split('/')
                    .all(|part| !part.is_empty() && !part.starts_with('.'));
                let place = format!("{FILES}/{name}");
                if is_inside
                    && !is_code(name)
                    && !self.files.contains_key(&place)
                    && folder.join(name).is_file()
                {
                    self.files
                        .insert(place, read_limited(&folder.join(name), LARGEST_FILE)?);
                }
            }
        }
        Ok(())
    }
}

fn has_extension(name: &str, extensions: &[&str]) -> bool {
    name.rsplit_once('.')
        .is_some_and(|(_, end)| extensions.contains(&end))
}
