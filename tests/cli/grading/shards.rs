//! `--shard` and `judge merge`.

use super::*;
use crate::support::have;

const CLASS: [(&str, &str); 4] = [
    ("a", RIGHT),
    ("b", WRAPS),
    ("c", UNPARSABLE),
    ("d", "print(3)"),
];

#[test]
fn shards_run_by_gnu_parallel_merge_into_the_report_of_a_single_run() {
    if !have("parallel") {
        return;
    }
    let desk = Desk::new(&CLASS);
    desk.write(
        "times.csv",
        "id,time\na,2026-03-03 09:00\nb,2026-03-01 09:00\n",
    );
    let sheet = "Identifier,Full name,Grade,Maximum Grade,Feedback comments\na,a,,10,\nb,b,,10,\n";
    desk.write("sheet.csv", sheet);
    for report in ["report", "merged"] {
        desk.write(
            &format!("{report}/overrides.csv"),
            "id,rule,points,reason\nb,large,10,appeal\n",
        );
    }
    let late = "--due 2026-03-02T23:59 --times times.csv --lang ko";
    desk.grade(&format!("{late} --worksheet sheet.csv"));
    // More shards than students, so one is empty.
    let line = format!("grade suite class {late} --shard {{}}/5 --out s{{}} ::: 1 2 3 4 5");
    let mut parallel = Command::new("parallel");
    parallel
        .args(["-q", env!("CARGO_BIN_EXE_judge")])
        .args(line.split(' '));
    parallel
        .current_dir(desk.path(""))
        .env("PARALLEL_HOME", desk.path(""));
    parallel.assert().success();
    desk.judge("merge s5 s2 s1 s4 s3 --out merged --worksheet sheet.csv", 0);

    assert_eq!(
        [desk.standing("a"), desk.standing("b")],
        [(80.0, false), (70.0, false)]
    );
    assert!(desk.files("merged") == desk.files("report"));
    assert_eq!(
        desk.judge("show merged b", 0).out,
        desk.judge("show report b", 0).out
    );
    desk.judge("grade suite class --out merged", 0)
        .prints("Ran nothing");
}

#[test]
fn merge_refuses_missing_repeated_and_mismatched_shards() {
    let desk = Desk::new(&CLASS[..2]);
    let shard = |flags: &str| desk.judge(&format!("grade suite class {flags}"), 0);
    let refuses = |cause| _ = desk.judge("merge one two --out merged", 2).warns(cause);
    shard("--shard 1/2 --out one");
    desk.judge("merge one --out merged", 2)
        .warns("missing shards: 2/2");
    desk.judge("merge one one --out merged", 2)
        .warns("shard 1/2 is repeated");
    refuses("two: not the report of a finished `judge grade --shard`");
    shard("--shard 2/3 --out two");
    refuses("one is 1/2, but two is 2/3");
    shard("--shard 2/2 --out two --strict");
    refuses("differ in --strict");
    shard("--shard 2/2 --out two --seed 3");
    refuses("--seed");
    desk.edit("suite/suite.yaml", "points: 60", "points: 50");
    shard("--shard 2/2 --out two");
    refuses("differ in the rubric");
    desk.hand_in("a", WRAPS);
    shard("--shard 1/2 --out one");
    refuses("differ in the class");
    desk.write("one/overrides.csv", "id,reason\na,seen\n");
    refuses("one: a merge would lose the decisions");
    assert!(!desk.path("merged").exists());
    for shard in ["0/2", "3/2", "2", "1/0"] {
        desk.judge(&format!("grade suite class --out x --shard {shard}"), 2)
            .warns("I from 1 to N");
    }
}
