//! Cases kept as NAME.in beside NAME.ans or NAME.out.

use std::collections::BTreeSet;

use anyhow::{Result, bail, ensure};

use super::tree::Tree;
use super::{Case, Expected, Home};

/// The cases among `paths`. A name is the path after `prefix`, with `-` for `/`.
/// An input may lack its answer only where `judge record` can write one.
pub fn load(tree: &Tree, paths: &[String], prefix: &str, recordable: bool) -> Result<Vec<Case>> {
    let present: BTreeSet<&str> = paths.iter().map(String::as_str).collect();
    let mut cases = Vec::new();
    for path in paths {
        let Some((stem, extension)) = path.rsplit_once('.') else {
            continue;
        };
        match extension {
            "in" => {}
            // A compiler's default output is no answer.
            "ans" | "out" if !present.contains(&*format!("{stem}.in")) && !is_binary(path) => {
                bail!("{}: there is no {stem}.in for it", tree.show(path))
            }
            "IN" | "In" => bail!("{}: write the extension as `.in`", tree.show(path)),
            _ => continue,
        }
        let answers = ["ans", "out"].map(|extension| format!("{stem}.{extension}"));
        let answer = answers.iter().find(|path| present.contains(path.as_str()));
        ensure!(
            answer.is_some() || recordable,
            "{}: there is no {stem}.ans or {stem}.out for it",
            tree.show(path)
        );
        let stdout = answer.map(|path| tree.text(path)).transpose()?;
        cases.push(Case {
            name: stem.strip_prefix(prefix).unwrap_or(stem).replace('/', "-"),
            input: tree.text(path)?,
            expected: stdout.map(Expected::of_stdout),
            home: Home::Pair {
                answer: answer.unwrap_or(&answers[0]).clone(),
            },
            ..Case::default()
        });
    }
    Ok(cases)
}

fn is_binary(path: &str) -> bool {
    path.rsplit('/').next() == Some("a.out")
}
