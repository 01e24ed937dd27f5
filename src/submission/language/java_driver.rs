//! Building the student's classes under a driver.
//!
//! A driver that does not compile against them is compiled against the solution. Java links a call
//! when it is first made, so a missing method then costs only the cases that make it.

use std::fs;

use anyhow::Result;
use walkdir::WalkDir;

use super::java::{CLASSES, compile_with_shims, main_class, needed_files, recipe};
use super::workshop::{BuildStep, Workshop};
use crate::run::{Mode, Recipe};
use crate::suite::Driver;

pub fn build(shop: &mut Workshop, driver: &Driver) -> BuildStep<Vec<(Mode, Recipe)>> {
    shop.start_at(driver)?;
    let files = needed_files(shop);
    let (courses, own): (Vec<_>, Vec<_>) = files
        .iter()
        .partition(|(file, _)| shop.provided.contains(*file));
    let types = courses
        .iter()
        .flat_map(|(_, it)| it.types.iter().map(|name| it.qualified(name)));
    let main = main_class(&files[0]);
    let course = Vec::from_iter([main.clone()].into_iter().chain(types));
    let controlled = match compile_with_shims(shop, &files)? {
        Ok(controlled) => controlled,
        Err(failure) if failure.timeout.is_some() || own.is_empty() => return Ok(Err(failure)),
        Err(failure) => match compile_with_shims(shop, &files[1..])? {
            Ok(controlled) if borrow_classes(shop, driver, &course)? => controlled,
            Ok(_) => return Ok(Err(failure)),
            Err(own_failure) => return Ok(Err(own_failure)),
        },
    };
    let heard = format!("-Djudge.course={}", course.join(","));
    Ok(Ok(vec![
        (Mode::Plain, recipe(shop, &[], &main, controlled)?),
        (
            Mode::Muted,
            recipe(shop, &[heard], "judge.Muted", controlled)?,
        ),
    ]))
}

/// Compiles the driver against the solution, and takes the `course`'s classes and the shims' from
/// there. Returns whether that worked.
fn borrow_classes(shop: &Workshop, driver: &Driver, course: &[String]) -> Result<bool> {
    let suite = shop.suite;
    let solution = suite.solution_sources().ok();
    let Some(solution) = solution.filter(|it| it.language == shop.language) else {
        return Ok(false);
    };
    let mut model = Workshop::new(shop.runner, shop.language, shop.toolchain, suite)?;
    if model.copy_sources(solution)?.is_err() {
        return Ok(false);
    }
    model.start_at(driver)?;
    if compile_with_shims(&model, &needed_files(&model))?.is_err() {
        return Ok(false);
    }
    let root = model.path(CLASSES);
    for entry in WalkDir::new(&root)
        .into_iter()
        .flatten()
        .filter(|it| it.file_type().is_file())
    {
        let file = entry.path().strip_prefix(&root)?;
        let name = file.with_extension("").to_string_lossy().replace('/', ".");
        let outer = name.split('$').next().unwrap_or_default();
        if outer.starts_with("judge.") || course.iter().any(|class| class == outer) {
            shop.write(shop.path(CLASSES).join(file), fs::read(entry.path())?)?;
        }
    }
    Ok(true)
}
