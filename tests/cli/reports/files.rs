//! grades.csv and JUnit XML, read back as other programs read them.

use std::process::Command;

use super::class::{Class, MARKUP_NAME, program};
use crate::support::write;

#[test]
fn grades_csv_keeps_korean_and_runs_no_formula() {
    let table = Class::graded(&[]).read("report/grades.csv");
    let header = "\u{feff}id,name,score,max_score,needs_review,withheld,small,corner\r\n";
    assert!(table.starts_with(header), "{table}");
    assert!(table.contains("\r\n학생,학생,90,100,false,0,90,0\r\n"));
    assert!(table.contains("\r\n'=1+1,'=1+1,0,100,false,0,0,0\r\n"));
    assert!(table.contains("\r\nunfinished,unfinished,0,100,true,"));
}

#[test]
fn a_plain_grades_csv_starts_with_id_and_repeats_no_header() {
    let class = Class::empty();
    class.add("right", "print(1)");
    write(class.path("plain/score.in"), "");
    write(class.path("plain/score.ans"), "1");
    let mut grade = class.judge(&["grade", "plain", "class", "--out", "report"]);
    grade.assert().success();
    let table = class.read("report/grades.csv");
    let header = "id,name,score,max_score,needs_review,withheld,rule:score\r\n";
    assert!(table.starts_with(header), "{table}");
}

/// Each suite's name, counts and outcomes, as a strict XML parser finds them.
fn read_junit(class: &Class) -> String {
    let script = "import xml.etree.ElementTree as tree
for suite in tree.parse('junit.xml').getroot():
    outcomes = [case[0].tag if len(case) else 'passed' for case in suite]
    print(*map(suite.get, ['name', 'tests', 'failures', 'errors']), *outcomes)";
    let mut python = Command::new("python3");
    python.args(["-X", "utf8", "-c", script]);
    let output = python.current_dir(class.path("")).output().unwrap();
    assert!(output.status.success(), "{output:?}");
    String::from_utf8(output.stdout).unwrap()
}

#[test]
fn junit_survives_whatever_programs_print() {
    let suites = read_junit(&Class::graded(&["--junit", "junit.xml"]));
    for suite in [
        "right 2 0 0 passed passed\n",
        "학생 2 1 0 passed failure\n",
        &format!("{MARKUP_NAME} 2 2 0 failure failure\n"),
    ] {
        assert!(suites.contains(suite), "{suites}");
    }
    let unfinished = suites.lines().find(|line| line.starts_with("unfinished"));
    assert!(!unfinished.unwrap().contains("passed"), "{suites}");
}

#[test]
fn junit_comes_from_a_single_run_too() {
    let class = Class::empty();
    class.add("a", &program("8"));
    let mut run = class.judge(&["run", "suite", "class/a", "--junit", "junit.xml"]);
    run.assert().code(1);
    assert_eq!(read_junit(&class), "a 2 1 0 passed failure\n");
}
