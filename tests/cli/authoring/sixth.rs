//! Follows docs/writing-a-suite.md, then tries the suite on correct and on faulty programs.

use std::fs;
use std::path::Path;

use assert_cmd::Command;

use super::{Desk, changed, findings};
use crate::support::{project, submissions};

/// Each is one change to the solution, and a case's finding that it must bring.
const FAULTS: [(&str, &str, &str); 7] = [
    (
        "2 * bet if you == 6 else bet",
        "bet",
        r#"expected "You win 6.", got "You win 3.""#,
    ),
    (
        "elif you < computer",
        "elif you <= computer",
        r#"expected "Tie.""#,
    ),
    (
        "0 <= bet <= coins",
        "bet <= coins",
        r#"expected "Invalid bet.""#,
    ),
    ("ROUNDS = 5", "ROUNDS = 4", r#"got "Game over."#),
    ("if coins == 0:", "if coins < 0:", "asked for more input"),
    (
        "{you} {computer} {coins}",
        "{you} {computer} {bet}",
        "duel.txt line 2",
    ),
    (
        "random.randint(1, 6), random.randint(1, 6)",
        "random.randrange(6), random.randrange(6)",
        "you 5",
    ),
];

#[test]
fn the_page_builds_a_suite_that_is_fair_and_catches_faults() {
    let page = fs::read_to_string(project("docs/writing-a-suite.md")).unwrap();
    let blocks = page.split("```sh\n").skip(1);
    let script: String = blocks.filter_map(|rest| rest.split("```").next()).collect();
    let desk = Desk::with(&[]);
    std::os::unix::fs::symlink(project("tests"), desk.0.path().join("tests")).unwrap();
    let binaries = Path::new(env!("CARGO_BIN_EXE_judge")).parent().unwrap();
    let path = format!("{}:{}", binaries.display(), std::env::var("PATH").unwrap());
    let mut shell = Command::new("sh");
    shell
        .args(["-exc", &script])
        .current_dir(&desk.0)
        .env("PATH", path);
    shell.assert().success();

    let handout = fs::read_to_string(project("tests/handouts/sixth.md")).unwrap();
    let example = desk.read("duel/example/expected/stdout.txt");
    assert!(example.len() > 200 && handout.replace("\n    ", "\n").contains(&example));

    let class = submissions(&desk.0.path().join("report"));
    assert_eq!(
        class.len(),
        fs::read_dir(project("tests/class/duel")).unwrap().count()
    );
    for grade in &class {
        assert!(
            findings(grade, "kind").iter().all(|kind| *kind == "review"),
            "{grade:#}"
        );
        assert_eq!(
            grade["score"] == 100.0,
            grade["needs_review"] == false,
            "{grade:#}"
        );
    }
    let in_review = class
        .iter()
        .filter(|grade| grade["needs_review"] == true)
        .count();
    assert!(
        in_review * 2 < class.len(),
        "{in_review} of {} need review",
        class.len()
    );

    let solution = desk.read("duel/duel.py");
    for (from, to, said) in FAULTS {
        let grade = desk.grade("duel", "faulty.py", &changed(&solution, from, to));
        let mut found = findings(&grade, "kind")
            .into_iter()
            .zip(findings(&grade, "message"));
        assert!(
            found.any(|(kind, text)| kind != "review" && text.contains(said)),
            "{to}: {grade:#}"
        );
        assert!(grade["score"].as_f64().unwrap() < 100.0);
    }
}
