//! Neither load nor the way of seeing a wait changes a grade.

use std::sync::atomic::{AtomicBool, Ordering};

use super::*;
use crate::support::{judge, project};

fn grades(jobs: &str, without: &str) -> Vec<serde_json::Value> {
    let folder = TempDir::new().unwrap();
    for file in ["plain/assn2.py", "in-c/assn2.c"] {
        let source = fs::read(project("tests/class/yacht").join(file)).unwrap();
        write(folder.path().join("class").join(file), source);
    }
    let mut judge = judge();
    judge
        .current_dir(folder.path())
        .env("JUDGE_WITHOUT", without);
    judge.args(["grade", "yacht", "class", "--out", "report", "--jobs", jobs]);
    for case in ["handout-round", "rerolls", "save-and-load", "straights"] {
        judge.args(["--case", case]);
    }
    judge.assert().success();
    let grade = |it: &serde_json::Value| serde_json::json!([it["id"], it["score"], it["findings"]]);
    submissions(&folder.path().join("report"))
        .iter()
        .map(grade)
        .collect()
}

#[test]
fn grades_are_the_same_beside_busy_loops_and_without_proc() {
    let quiet = grades("1", "");
    assert!(
        quiet.iter().all(|grade| grade[1].as_f64() > Some(0.0)),
        "{quiet:?}"
    );
    assert_eq!(grades("2", "proc"), quiet);

    let done = AtomicBool::new(false);
    let busy = std::thread::scope(|scope| {
        for _ in 0..2 {
            scope.spawn(|| {
                while !done.load(Ordering::Relaxed) {
                    std::hint::spin_loop();
                }
            });
        }
        let busy = scope.spawn(|| grades("8", "")).join();
        done.store(true, Ordering::Relaxed);
        busy
    });
    assert_eq!(busy.unwrap(), quiet);
}
