//! Starting a suite's folder.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use super::gather::{CourseFiles, Gathered};
use super::save;
use super::templates::{by_meaning, template};
use super::undo::Undo;
use crate::assignment::Assignment;
use crate::engine::build_trusted;
use crate::meaning::rubric_of;
use crate::run::Output;
use crate::submission::language::{Language, has_main};
use crate::suite::{FILES, PROVIDED, SUITE_FILE, Suite, Tree, read_program};
use crate::text::{decode_saved, quoted, read_saved, shorten};

/// Returns the next step for the teacher.
pub fn copy_suite(dir: &Path, from: &Path) -> Result<String> {
    write_new(dir, &Assignment::load(from)?.suite.files()?)?;
    let dir = quoted(&dir.display().to_string());
    Ok(format!(
        "Edit {dir}/{SUITE_FILE}, then check it with: judge lint {dir}"
    ))
}

/// Returns the next step for the teacher.
pub fn start_suite(dir: &Path, solution: &Path, course: &CourseFiles) -> Result<String> {
    let shown = solution.display().to_string();
    let mut gathered = Gathered::around(solution, course)?;
    // A trial in another folder, so that a solution that fails leaves nothing behind.
    let draft = tempfile::tempdir()?;
    gathered.add_course_folders_of(dir)?;
    let (name, mut files) = (gathered.solution, gathered.files);
    write_new(draft.path(), &files)?;
    let language = read_program(&Tree::Disk(draft.path().into()), &name)?
        .0
        .language;
    save(&draft.path().join(SUITE_FILE), template(&name, language)?)?;
    let trial = Suite::load_draft(draft.path())?;
    let settings = match prompts_first(&trial, &name).context(shown.clone())? {
        true => by_meaning(&name, language, &rubric_of(&trial).context(shown)?)?,
        false => template(&name, language)?,
    };
    // Some may be in their place already.
    files.retain(|name, bytes| std::fs::read(dir.join(name)).ok().as_ref() != Some(bytes));
    let taken = files.keys().filter(|it| {
        [FILES, PROVIDED]
            .iter()
            .any(|folder| Path::new(it).starts_with(folder))
    });
    let taken = shorten(&taken.cloned().collect::<Vec<_>>().join(", "), 300);
    let taken = if taken.is_empty() {
        taken
    } else {
        format!("The course's files: {taken}\n")
    };
    files.insert(SUITE_FILE.to_owned(), settings.into());
    write_new(dir, &files)?;
    let dir = quoted(&dir.display().to_string());
    Ok(format!(
        "{taken}Add a case by playing the solution: judge record {dir} --add NAME"
    ))
}

/// Whether the solution says something before it first waits for input.
fn prompts_first(suite: &Suite, solution: &str) -> Result<bool> {
    let sources = &suite.programs[solution].sources;
    let text = |file: &PathBuf| read_saved(&sources.root.join(file), 64 << 20).unwrap_or_default();
    let is_compiled = matches!(
        sources.language,
        Language::C | Language::Cpp | Language::Java
    );
    let provided = suite.provided.files().values().map(|it| decode_saved(it));
    if is_compiled
        && !sources
            .files
            .iter()
            .map(text)
            .chain(provided)
            .any(|it| has_main(&it))
    {
        // Only functions: it is built once a case has a driver.
        return Ok(false);
    }
    let solution = build_trusted(sources, suite)?;
    let mut dialogue = solution.converse(&suite.launch(&suite.blank_case("")))?;
    let turn = dialogue.listen()?;
    let has_spoken = turn
        .output
        .iter()
        .any(|event| matches!(event, Output::Text(_)));
    Ok(has_spoken && turn.ending.is_none())
}

/// Writes all of the files or none.
pub fn write_new(dir: &Path, files: &BTreeMap<String, Vec<u8>>) -> Result<()> {
    for path in files.keys().map(|name| dir.join(name)) {
        ensure!(
            !path.exists(),
            "{}: it exists already; choose another folder",
            path.display()
        );
    }
    let undo = Undo::of(files.keys().map(|name| dir.join(name)));
    for (name, bytes) in files {
        save(&dir.join(name), bytes)?;
    }
    undo.keep();
    Ok(())
}
