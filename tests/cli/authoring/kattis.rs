//! ICPC/Kattis packages.

use predicates::str::contains;

use super::{Desk, findings};

fn package(problem: &str) -> Desk {
    Desk::with(&[
        ("p/problem.yaml", problem),
        ("p/data/sample/1.in", "2\n"),
        ("p/data/sample/1.ans", "Half 1.0\n"),
        ("p/data/secret/odd/1.in", "3\n"),
        ("p/data/secret/odd/1.ans", "Half 1.5\n"),
        ("p/data/invalid_input/1.in", "x\n"),
        (
            "p/submissions/accepted/ok.py",
            "print('Half', int(input()) / 2)",
        ),
    ])
}

#[test]
fn flags_set_the_default_comparison() {
    let sloppy = "print('half ', int(input()) / 2 + 0.001)";
    for (problem, score) in [
        ("name: Halves", 0.0),
        ("validator_flags: float_tolerance 1e-2", 2.0),
        ("validator_flags: float_relative_tolerance 0.0008", 1.0),
        ("validator_flags: float_tolerance 1e-2 case_sensitive", 0.0),
        (
            "validator_flags: space_change_sensitive float_tolerance 1e-2",
            0.0,
        ),
    ] {
        assert_eq!(
            package(problem).grade("p", "a.py", sloppy)["score"],
            score,
            "{problem}"
        );
    }
    let desk = package("problem_format_version: 2025-09\nname: {en: Halves}\ntype: pass-fail");
    let args = "output_validator_args: [float_absolute_tolerance, 0.01]";
    desk.write("p/data/secret/test_group.yaml", args);
    let grade = desk.grade("p", "a.py", sloppy);
    assert_eq!(findings(&grade, "case"), ["sample-1"]);
    assert_eq!(grade["cases"][1]["case"], "secret-odd-1");
    assert_eq!(grade["cases"][1]["hidden"], true);
    desk.judge("lint p").success();
}

#[test]
fn its_limits_and_the_exit_status_count() {
    let desk = package("limits: {time_limit: 0.2}");
    for (source, said) in [("while True: pass", "0.2 s"), ("exit(1)", "exit status 1")] {
        let grade = desk.grade("p --case sample-1", "a.py", source);
        assert!(findings(&grade, "message")[0].contains(said), "{grade:#}");
    }
}

#[test]
fn a_custom_validator_gets_its_arguments_and_has_its_say() {
    let desk = package("validation: custom\nvalidator_flags: Half");
    desk.write("p/output_validators/v/codes.h", "enum { YES = 42, NO };");
    let validator = r#"#include <stdio.h>
#include <string.h>
#include "codes.h"
int main(int count, char **args) {
    char word[99] = "", path[999];
    scanf("%98s", word);
    if (count != 5 || !fopen(args[1], "r") || !fopen(args[2], "r")) return 1;
    sprintf(path, "%steammessage.txt", args[3]);
    fprintf(fopen(path, "w"), "start with %s", args[4]);
    return strcmp(word, args[4]) ? NO : YES;
}"#;
    desk.write("p/output_validators/v/validate.c", validator);
    assert_eq!(desk.grade("p", "a.py", "print('Half of it')")["score"], 2.0);
    let grade = desk.grade("p", "a.py", "print('All')");
    assert_eq!(findings(&grade, "detail"), ["start with Half"; 2]);
}

#[test]
fn what_is_not_supported_is_refused_by_name() {
    for (file, text, message) in [
        (
            "problem.yaml",
            "name: x\ntype: scoring",
            "problem.yaml:2: type: `scoring` is not supported",
        ),
        (
            "problem.yaml",
            "type: [pass-fail, multi-pass]",
            "`multi-pass` is not supported",
        ),
        (
            "problem.yaml",
            "validation: custom interactive",
            "`interactive` is not supported",
        ),
        (
            "problem.yaml",
            "validation: custom",
            "no program in output_validators/",
        ),
        (
            "problem.yaml",
            "constants: {n: 1}",
            "`constants` is not supported",
        ),
        (
            "problem.yaml",
            "validator_flags: any_order",
            "`any_order` is not supported",
        ),
        (
            "problem.yaml",
            "validator_flags: float_tolerance",
            "needs a number",
        ),
        (
            "data/secret/odd/1.yaml",
            "args: [x]",
            "1.yaml:1: args: `args` is not supported",
        ),
        (
            "include/python3/lib.py",
            "",
            "included code is not supported",
        ),
        ("output_validator/run", "", "run script is not supported"),
    ] {
        let desk = package("");
        desk.write(&format!("p/{file}"), text);
        desk.judge("lint p").code(2).stderr(contains(message));
    }
}
