//! What grading may and may not do to the report folder.

use super::*;

#[test]
fn files_that_the_judge_did_not_write_are_left_alone() {
    let desk = Desk::new(&[("kim", RIGHT), ("lee", WRAPS)]);
    let mine = [
        "notes.txt",
        "students/mine.html",
        "sources/lee/remarks.txt",
        "grades.csv",
    ];
    for name in mine {
        desk.write(&format!("report/{name}"), "mine");
    }
    desk.judge("grade suite class --out report", 2)
        .warns("report/grades.csv: a file that the judge did not write");
    assert_eq!(desk.files("report").len(), mine.len());

    fs::remove_file(desk.path("report/grades.csv")).unwrap();
    desk.grade("");
    fs::remove_dir_all(desk.path("class/lee")).unwrap();
    desk.grade("--allow-drop");
    for name in &mine[..3] {
        assert_eq!(desk.read(&format!("report/{name}")), "mine");
    }
    assert!(!desk.path("report/sources/lee/sum.py").exists());
}

#[test]
fn an_edit_to_a_file_of_the_report_is_not_lost() {
    let desk = Desk::new(&[("lee", WRAPS)]);
    desk.grade("");
    let original = desk.read("report/grades.csv");
    desk.edit("report/grades.csv", "lee,60", "lee,75");
    desk.grade("").warns("grades.edited.csv");
    assert_eq!(desk.read("report/grades.csv"), original);
    assert!(desk.read("report/grades.edited.csv").contains("lee,75"));
}

#[test]
fn a_write_that_fails_leaves_the_previous_report_whole() {
    let desk = Desk::new(&[("kim", RIGHT), ("lee", WRAPS)]);
    desk.grade("");
    let long = format!("id,reason\nlee,{}\n", "x".repeat(900_000));
    desk.write("report/overrides.csv", long);
    let files = desk.files("report");
    desk.edit("suite/suite.yaml", "points: 60", "points: 50");
    // Under a limit on file size, a write fails as it does on a full disk.
    let script = "trap '' XFSZ; ulimit -f 800; exec \"$0\" grade suite class --out report";
    let mut shell = Command::new("sh");
    shell.args(["-c", script, env!("CARGO_BIN_EXE_judge")]);
    Said::by(shell.current_dir(desk.path("")), 2)
        .warns("cannot write it, so any earlier report stays");
    assert!(desk.files("report") == files);
    desk.grade("").prints("lee: 60 -> 50");
}

#[test]
fn the_report_cannot_lie_within_the_class() {
    let desk = Desk::new(&[("kim", RIGHT)]);
    desk.judge("grade suite class --out class/report", 2)
        .warns("choose a folder outside it");
    assert!(!desk.path("class/report").exists());
}

#[test]
fn a_newer_judges_report_is_refused() {
    let desk = Desk::new(&[("kim", RIGHT)]);
    desk.grade("");
    desk.edit("report/results.json", "\"format\":1", "\"format\":2");
    for line in ["grade suite class --out report", "show report kim"] {
        desk.judge(line, 2).warns("use a newer judge");
    }
}
