//! The Mukjjippa referee.

use super::harness::*;
use crate::support::{judge, project, write};

#[test]
fn the_reference_reproduces_its_suite() {
    assert_reference_reproduces_its_suite("mukjjippa");
}

#[test]
fn the_examples_are_correct() {
    assert_examples_are_correct("mukjjippa", 3);
}

#[test]
fn each_fault_costs_its_own_rule() {
    assert_each_fault_costs_its_own_rule("mukjjippa", 12);
}

#[test]
fn three_faults_get_three_findings() {
    let class = tempfile::tempdir().unwrap();
    let names = [
        "stair-count.takes-31",
        "attacker.never-changes",
        "far-end.overshoots",
    ];
    let patches = names.map(|name| fault("mukjjippa", name));
    write_variant("mukjjippa", &patches, &class.path().join("three"));
    let grades = grade("mukjjippa", class.path(), &[]);
    assert_eq!(
        broken_rules(&grades[0]),
        ["attacker", "far-end", "stair-count"].into()
    );
    assert_eq!(grades[0]["needs_review"], false);
}

/// This fault cannot be steered, so only its own case is run: the others would take many games.
#[test]
fn a_computer_that_never_plays_paper_is_caught() {
    let folder = tempfile::tempdir().unwrap();
    let example = project("tests/class/mukjjippa/plain/assn1.py");
    let source = std::fs::read_to_string(example).unwrap();
    let program = folder.path().join("assn1.py");
    write(&program, source.replace("(HANDS)", "(HANDS[:2])"));
    let mut run = judge();
    run.args(["run", "mukjjippa", "--case", "fair-hands"]);
    let outcome = run.arg(program).assert().code(1);
    let shown = String::from_utf8_lossy(&outcome.get_output().stdout);
    assert!(shown.contains("The computer never played 보"), "{shown}");
}

#[test]
fn a_bare_prompt_or_a_rule_is_not_taken_for_a_picture() {
    let folder = tempfile::tempdir().unwrap();
    let source = std::fs::read_to_string(project("tests/class/mukjjippa/plain/assn1.py")).unwrap();
    for asking in ["print(text)", "print('-' * 30 + '\\n' + text)"] {
        let program = folder.path().join("assn1.py");
        let own_input = format!(
            "import builtins\ndef input(text):\n    {asking}\n    return builtins.input('> ')\n"
        );
        write(&program, own_input + &source);
        judge()
            .args(["run", "mukjjippa"])
            .arg(program)
            .assert()
            .success();
    }
}
