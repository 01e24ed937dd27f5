//! One program, and a first report.

use super::*;

#[test]
fn the_exit_status_tells_right_from_wrong_from_a_bad_call() {
    let desk = Desk::new(&[("right", RIGHT), ("wraps", WRAPS)]);
    let right = desk.judge("run suite class/right --json", 0).submission();
    assert_eq!(right["score"], 100.0);
    let wraps = desk.judge("run suite class/wraps --json", 1).submission();
    assert_eq!(wraps["score"], 60.0);
    assert_eq!(each(&wraps["findings"], "rule"), ["large"]);
    assert_eq!(
        each(&wraps["cases"], "status"),
        ["passed", "failed", "passed"]
    );
    desk.judge("run suite class/nobody", 2)
        .warns("class/nobody");
    desk.judge("run suite class/right --jobs 0", 2)
        .warns("from 1");
    desk.judge("run suite class/right --case thousand", 2)
        .warns("the nearest is `thousands`");
}

#[test]
fn chosen_cases_leave_the_other_rules_out() {
    let desk = Desk::new(&[("wraps", WRAPS)]);
    let grade = desk
        .judge("run suite class/wraps --case one --case '*wo' --json", 0)
        .submission();
    assert_eq!(each(&grade["cases"], "case"), ["one", "two"]);
    assert_eq!([&grade["score"], &grade["max_score"]], [60.0; 2]);
}

#[test]
fn a_findings_command_reruns_just_its_case() {
    let desk = Desk::new(&[("it's $(me)", WRAPS)]);
    desk.grade("--seed 7");
    let finding = &desk.student("it's $(me)")["findings"][0];
    let command = finding["rerun"].as_str().unwrap();
    assert!(command.ends_with("--case thousands --seed 7"), "{command}");
    let mut shell = Command::new("sh");
    let script = format!("judge() {{ \"$0\" \"$@\"; }}; {command} --json");
    shell.args(["-c", &script, env!("CARGO_BIN_EXE_judge")]);
    let again = Said::by(shell.current_dir(desk.path("")), 1).submission();
    assert_eq!(each(&again["cases"], "case"), ["thousands"]);
    assert_eq!(again["findings"][0]["message"], finding["message"]);
}

#[test]
fn a_command_is_judged_in_place_of_a_submission() {
    let desk = Desk::new(&[]);
    let grade = desk.judge("run suite --json -- echo 3", 1).submission();
    assert_eq!(
        each(&grade["cases"], "status"),
        ["passed", "failed", "failed"]
    );
    assert_eq!(
        grade["findings"][0]["rerun"],
        "judge run suite --case thousands -- echo 3"
    );
}

#[test]
fn broken_submissions_get_a_row_and_the_report_is_the_same_at_any_jobs() {
    let missing_module = "import no_such_module\n";
    let desk = Desk::new(&[
        ("a", RIGHT),
        ("b", UNPARSABLE),
        ("c", WRAPS),
        ("d", missing_module),
    ]);
    desk.write("class/e/notes.txt", "I ran out of time.");
    let before = desk.files("class");
    desk.grade("--jobs 1 --junit report/junit.xml");
    assert_eq!(desk.standing("a"), (100.0, false));
    assert_eq!(desk.standing("c"), (60.0, false));
    for id in ["b", "d", "e"] {
        assert_eq!(desk.standing(id), (0.0, true), "{id}");
        assert_eq!(desk.student(id)["findings"][0]["kind"], "run", "{id}");
    }
    assert_eq!(desk.read("report/grades.csv").lines().count(), 6);
    assert_eq!(desk.read("report/sources/c/sum.py"), WRAPS);
    assert!(desk.read("report/junit.xml").contains("<failure"));
    desk.judge(
        "grade suite class --out other --jobs 8 --junit other/junit.xml",
        0,
    );
    assert!(desk.files("report") == desk.files("other"));
    assert!(desk.files("class") == before);
}

#[test]
fn a_program_that_always_hangs_is_given_up_on_after_three_cases() {
    let desk = Desk::new(&[("spins", "while True: pass\n")]);
    desk.edit("suite/suite.yaml", "cpu_seconds: 2", "cpu_seconds: 0.2");
    for number in 0..20 {
        desk.add_case(&format!("more-{number}"), "small", number, 1);
        fs::remove_file(desk.path(&format!("suite/more-{number}/case.yaml"))).unwrap();
    }
    desk.grade("--jobs 1").prints("Ran 3 cases");
    let student = desk.student("spins");
    let statuses = each(&student["cases"], "status");
    assert_eq!(statuses, [&["failed"; 3][..], &["skipped"; 20]].concat());
    assert!(
        each(&student["findings"], "message")
            .concat()
            .contains("the other 20 were skipped")
    );
    desk.grade("").prints("Ran nothing");
}

#[test]
fn hanging_under_one_rule_costs_that_rule_and_one_timeout() {
    let program = "a, b = map(int, input().split())\nwhile a < 100: pass\nprint(a + b)\n";
    let desk = Desk::new(&[("spins", program)]);
    desk.edit("suite/suite.yaml", "cpu_seconds: 2", "cpu_seconds: 0.5");
    desk.grade("--jobs 1").prints("Ran 2 cases");
    assert_eq!(desk.standing("spins"), (40.0, false));
    desk.grade("").prints("Ran nothing");
}

#[test]
fn a_missing_toolchain_is_the_judges_trouble_and_stops_nobody_else() {
    let desk = Desk::new(&[("python", RIGHT)]);
    desk.write("class/script/sum.js", "console.log(3)");
    let absent = "languages: {javascript: {command: no-such-node}}\n";
    desk.write("suite/suite.yaml", [SUITE, absent].concat());
    desk.judge("grade suite class --out report", 2)
        .warns("no-such-node")
        .warns("await review: script");
    assert_eq!(desk.standing("python"), (100.0, false));
    let script = desk.student("script");
    assert_eq!(each(&script["findings"], "kind"), ["review"]);
    assert_eq!(script["withheld"], 100.0);
}
