//! What the command-line tests share.

use std::fs;
use std::path::{Path, PathBuf};

use assert_cmd::Command;
use serde_json::Value;

/// The `judge` binary, started in the project's root.
pub fn judge() -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_judge"));
    command.current_dir(project(""));
    command
}

pub fn project(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

/// Writes a file, and the folders above it.
pub fn write(path: impl AsRef<Path>, content: impl AsRef<[u8]>) {
    let path = path.as_ref();
    fs::create_dir_all(path.parent().unwrap()).unwrap();
    fs::write(path, content).unwrap();
}

/// The submissions in a report's results.json.
pub fn submissions(report: &Path) -> Vec<Value> {
    let results: Value =
        serde_json::from_slice(&fs::read(report.join("results.json")).unwrap()).unwrap();
    results["submissions"].as_array().unwrap().clone()
}

/// Whether an optional program is installed. A test without it skips visibly, but never in CI.
pub fn have(program: &str) -> bool {
    let path = std::env::var_os("PATH").unwrap_or_default();
    let found = std::env::split_paths(&path).any(|dir| dir.join(program).is_file());
    if !found {
        assert!(std::env::var_os("CI").is_none(), "CI needs {program}");
        // Written past the test harness, which hides what a passing test prints.
        let notice = format!("SKIPPED: {program} is not installed\n");
        std::io::Write::write_all(&mut std::io::stderr(), notice.as_bytes()).unwrap();
    }
    found
}
