//! The Yacht referee.

use super::harness::*;
use crate::support::{judge, project, write};

#[test]
fn the_reference_reproduces_its_suite() {
    assert_reference_reproduces_its_suite("yacht");
}

#[test]
fn the_examples_are_correct() {
    assert_examples_are_correct("yacht", 4);
}

#[test]
fn each_fault_costs_its_own_rule() {
    assert_each_fault_costs_its_own_rule("yacht", 30);
}

#[test]
fn three_faults_give_three_findings() {
    let class = tempfile::tempdir().unwrap();
    let faults = [
        "small-straight.pair-inside",
        "bonus.needs-64",
        "computer-strategy.keeps-threes",
    ];
    write_variant(
        "yacht",
        &faults.map(|name| fault("yacht", name)),
        &class.path().join("three"),
    );
    let grade = &grade("yacht", class.path(), &[])[0];
    assert_eq!(
        Vec::from_iter(broken_rules(grade)),
        ["bonus", "computer-strategy", "small-straight"]
    );
    assert_eq!(
        (&grade["score"], &grade["needs_review"]),
        (&86.0.into(), &false.into())
    );
    let found = findings(grade, &["rule"]);
    assert_eq!(found.len(), 3);
    let message = "[1, 2, 2, 3, 4] in SS: expected 15, the board shows 0";
    assert!(
        found
            .iter()
            .any(|finding| finding["message"].as_str().unwrap().starts_with(message))
    );
}

#[test]
fn silence_and_a_replayed_transcript_score_close_to_nothing() {
    let class = tempfile::tempdir().unwrap();
    let stored =
        std::fs::read_to_string(project("cases/yacht/handout-round/expected/stdout.txt")).unwrap();
    let typed = std::fs::read_to_string(project("cases/yacht/handout-round/input.txt")).unwrap();
    write(class.path().join("silent.py"), "");
    write(
        class.path().join("at-once.py"),
        format!("print('''{stored}''')"),
    );
    // This one even stops at each prompt, where the transcript has a typed line.
    let mut rest = stored.as_str();
    let mut program = String::new();
    for line in typed.lines() {
        let (shown, after) = rest.split_once(&format!(" {line}\n")).unwrap();
        program += &format!("input('''{shown} ''')\n");
        rest = after;
    }
    write(
        class.path().join("stepwise.py"),
        format!("{program}input('''{rest}''')"),
    );
    for grade in grade("yacht", class.path(), &[]) {
        assert!(
            grade["score"].as_f64().unwrap() <= 10.0,
            "{}: {}",
            grade["id"],
            grade["score"]
        );
    }
}

#[test]
fn an_accepted_wording_settles_a_review() {
    let folder = tempfile::tempdir().unwrap();
    let (suite, program) = (folder.path().join("suite"), folder.path().join("assn2.py"));
    let source = std::fs::read_to_string(project("tests/class/yacht/plain/assn2.py")).unwrap();
    write(
        &program,
        source.replace("You lose!", "Better luck next time"),
    );
    judge()
        .arg("new")
        .arg(&suite)
        .args(["--from", "yacht"])
        .assert()
        .success();
    let run = || {
        judge()
            .arg("run")
            .args([&suite, &program])
            .args(["--case", "loss"])
            .assert()
    };
    run()
        .code(1)
        .stdout(predicates::str::contains("could not tell whom"));

    let config = std::fs::read_to_string(suite.join("suite.yaml")).unwrap();
    write(
        suite.join("suite.yaml"),
        config + "wordings:\n  You lose!: [Better luck next time]\n",
    );
    run().success();
}

#[test]
fn dice_seeded_from_the_real_clock_are_not_called_unfair() {
    let folder = tempfile::tempdir().unwrap();
    let program = folder.path().join("yacht");
    // No shim can be loaded into a static binary, so it sees the same second in quick runs.
    let mut compiler = std::process::Command::new("gcc");
    compiler
        .arg(project("tests/class/yacht/in-c/assn2.c"))
        .args(["-static", "-o"])
        .arg(&program);
    assert!(compiler.status().unwrap().success());
    let run = judge()
        .args(["run", "yacht", "--case", "fair-dice", "--"])
        .arg(program)
        .assert();
    run.success()
        .stdout(predicates::str::contains("cannot control"));
}
