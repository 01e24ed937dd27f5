//! The Bingo referee, and `judge check-save` on Bingo's files.

use std::collections::BTreeSet;
use std::fs;

use super::harness::*;
use crate::support::{judge, project, write};

#[test]
fn the_reference_reproduces_its_suite() {
    assert_reference_reproduces_its_suite("bingo");
}

#[test]
fn the_examples_are_correct() {
    assert_examples_are_correct("bingo", 4);
}

#[test]
fn each_fault_costs_its_own_rule() {
    assert_each_fault_costs_its_own_rule("bingo", 12);
}

#[test]
fn random_boards_show_the_other_faults_of_a_program_that_cannot_read_its_file() {
    let class = tempfile::tempdir().unwrap();
    let faults = [
        "board-file.other-name",
        "diagonals.only-one",
        "winner.no-draw",
    ];
    let patches = faults.map(|name| fault("bingo", name));
    write_variant("bingo", &patches, &class.path().join("three"));
    let grade = &grade("bingo", class.path(), &[])[0];
    let expected = BTreeSet::from(["board-file", "diagonals", "winner"]);
    assert_eq!(broken_rules(grade), expected);
    assert_eq!(grade["needs_review"], false);
}

/// The exit status and the lines printed for a file with this content.
fn check_save(content: impl AsRef<[u8]>, options: &[&str]) -> (i32, String) {
    let folder = tempfile::tempdir().unwrap();
    write(folder.path().join("f"), content);
    let mut command = judge();
    command.current_dir(&folder).args(["check-save", "f"]);
    let output = command.args(options).output().unwrap();
    let printed = String::from_utf8(output.stdout).unwrap();
    (output.status.code().unwrap(), printed)
}

fn stored(path: &str) -> String {
    fs::read_to_string(project("cases/bingo").join(path)).unwrap()
}

#[test]
fn files_as_people_save_them_are_valid_and_known_by_content() {
    for (path, kind) in [
        ("file-3/files/board.txt", "board.txt"),
        ("handout-record/expected/result.txt", "result.txt"),
    ] {
        let (clean, valid) = (stored(path), (0, format!("f: valid Bingo {kind}\n")));
        assert_eq!(
            check_save(clean.replace('\n', " \r\n"), &["--strict"]),
            valid
        );
        let utf16 = format!("\u{feff}{clean}");
        for untidy in [
            Vec::from_iter(utf16.encode_utf16().flat_map(u16::to_le_bytes)),
            clean.replace(' ', "\t").into(),
            clean.replace(' ', "\u{a0}").into(),
            clean.to_lowercase().into(),
        ] {
            assert_eq!(check_save(&untidy, &[]), valid);
            assert_eq!(check_save(&untidy, &["--strict"]).0, 1);
        }
        assert_eq!(check_save(&clean, &["--game", "yacht"]).0, 1);
    }
}

#[test]
fn each_fault_of_a_board_file_is_reported_with_its_line() {
    let text = stored("file-3/files/board.txt");
    let printed = "f:2: Player's board has \"Z\"; its letters are A to I
f:8: Computer's board has D twice
f: invalid Bingo board.txt
";
    let wrong = text.replace("A G D", "A Z D").replace("F D A", "F D D");
    assert_eq!(check_save(wrong, &[]), (1, printed.into()));
    let (status, printed) = check_save(text.replace("\n\n", "\n"), &[]);
    assert!(status == 0 && printed.starts_with("f:5: warning: no blank line"));
}

#[test]
fn a_record_is_replayed() {
    let text = stored("handout-record/expected/result.txt");
    for (from, to, fault) in [
        (
            "Computer Wins!",
            "Draw",
            "f:54: the result should be \"Computer Wins!\"",
        ),
        (
            "Computer Wins!",
            "",
            "f: the record should end with \"Computer Wins!\"",
        ),
        (
            "Computer's choice: N",
            "User's choice: N",
            "f:12: it is Computer's turn",
        ),
        ("choice: G", "choice: E", "f:18: E has been called already"),
        (
            "B # P D",
            "B E P D",
            "f:7: the row should be \"B # P D   O M C G\", not \"B E P D",
        ),
        (
            "B E P D",
            "My game\nB E P D",
            "f:1: \"My game\" is not a row, a call or a result",
        ),
    ] {
        let (status, printed) = check_save(text.replacen(from, to, 1), &[]);
        assert!(status == 1 && printed.starts_with(fault), "{printed}");
        assert!(printed.ends_with("f: invalid Bingo result.txt\n"));
    }
}
