//! The README's commands work, and its sample output is real.

use std::fs;
use std::path::Path;

use assert_cmd::Command;

use crate::support::{project, write};

/// The README's fenced blocks in one language.
fn blocks(language: &str) -> Vec<String> {
    let readme = fs::read_to_string(project("README.md")).unwrap();
    let fenced = readme.split("```").skip(1).step_by(2);
    fenced
        .filter_map(|block| Some(block.strip_prefix(language)?.strip_prefix('\n')?.to_owned()))
        .collect()
}

/// Runs a line in `folder`, with the judge under test as `judge`.
fn shell(folder: &Path, line: &str) -> Command {
    let binaries = Path::new(env!("CARGO_BIN_EXE_judge")).parent().unwrap();
    let mut command = Command::new("sh");
    command.args(["-c", line]).current_dir(folder);
    command.env(
        "PATH",
        format!("{}:{}", binaries.display(), std::env::var("PATH").unwrap()),
    );
    command
}

#[test]
fn its_commands_succeed() {
    let folder = tempfile::tempdir().unwrap();
    for name in ["cases", "tests"] {
        std::os::unix::fs::symlink(project(name), folder.path().join(name)).unwrap();
    }
    let script = blocks("sh")
        .concat()
        .replace("cargo run --release --", "judge");
    let lines: Vec<_> = script
        .lines()
        .filter(|line| !line.starts_with("cargo "))
        .collect();
    assert!(lines.len() > 5);
    for line in lines {
        shell(folder.path(), line)
            .write_stdin("")
            .assert()
            .success();
    }
    assert!(folder.path().join("report/index.html").is_file());
}

#[test]
fn its_sample_output_is_what_the_judge_prints() {
    let folder = tempfile::tempdir().unwrap();
    let example = fs::read(project("tests/class/yacht/plain/assn2.py")).unwrap();
    let patch = fs::read(project(
        "tests/faults/yacht/small-straight.pair-inside.patch",
    ))
    .unwrap();
    write(
        folder.path().join("assn2.py"),
        diffy::apply_bytes(&example, &diffy::Patch::from_bytes(&patch).unwrap()).unwrap(),
    );
    let sample = blocks("text").remove(0);
    let (line, output) = sample.strip_prefix("$ ").unwrap().split_once('\n').unwrap();
    shell(folder.path(), line)
        .assert()
        .code(1)
        .stdout(output.to_owned());
}
