//! `judge check-save` on Yacht saves.

use assert_cmd::assert::Assert;
use predicates::str::contains;

use crate::support::{judge, project, write};

fn valid_save() -> String {
    std::fs::read_to_string(project("cases/yacht/load/files/game.txt")).unwrap()
}

fn check(content: impl AsRef<[u8]>, options: &[&str]) -> Assert {
    let folder = tempfile::tempdir().unwrap();
    write(folder.path().join("a.txt"), content);
    judge()
        .current_dir(&folder)
        .args(["check-save", "a.txt"])
        .args(options)
        .assert()
}

#[test]
fn the_handouts_three_files() {
    let save = valid_save();
    check(&save, &["--strict"])
        .success()
        .stdout("a.txt: valid Yacht save\n");
    check(save.clone() + "W: 12 12\n", &[])
        .code(1)
        .stdout(contains("a.txt: 13 lines"))
        .stdout(contains("a.txt:13: unknown label"));
    let fives = "a.txt:5: Computer has 11 in Fives; possible scores are 0, 5, 10, 15, 20, 25\n";
    check(save.replace("5: x 10", "5: x 11"), &[])
        .code(1)
        .stdout(contains(fives));
}

#[test]
fn untidy_files_read_as_clean_ones_unless_strict() {
    let save = valid_save();
    let utf16 = format!("\u{feff}{save}")
        .encode_utf16()
        .flat_map(u16::to_le_bytes)
        .collect();
    let untidy = [
        format!("\u{feff}{save}"),
        save.replace(' ', "\t"),
        save.replace(' ', "\u{a0} "),
        save.to_uppercase(),
        save.to_lowercase(),
        save.replace("Y:", "Yacht:"),
    ];
    for content in untidy.map(String::into_bytes).into_iter().chain([utf16]) {
        check(&content, &[])
            .success()
            .stdout("a.txt: valid Yacht save\n");
        check(&content, &["--strict"]).code(1);
    }
    for content in [
        save.replace('\n', " \r\n"),
        save.replace('\n', "\r"),
        save.trim_end().into(),
    ] {
        check(content, &["--strict"]).success();
    }
}

#[test]
fn oddities_are_warned_about() {
    let save = valid_save();
    for (content, warning) in [
        (
            save.replace("C:", "\nC:"),
            "a.txt:7: warning: blank line: the file has 13 lines",
        ),
        (
            save.replace("1: x x\n", "") + "1: x x\n",
            "a.txt:12: warning: 1 comes after Y",
        ),
        (
            save.replace("1: x x", "1: 2 x"),
            "a.txt: warning: Player has 6 boxes filled and Computer 5",
        ),
    ] {
        check(&content, &[]).success().stdout(contains(warning));
        check(&content, &["--strict"]).code(1);
    }
}

#[test]
fn json_gives_each_fault_its_line() {
    let output = check(
        format!("My game\n{}", valid_save().replace("C: x 21", "C: 0 ?")),
        &["--json"],
    )
    .code(1);
    let report: serde_json::Value = serde_json::from_slice(&output.get_output().stdout).unwrap();
    let lines: Vec<_> = report["files"][0]["errors"]
        .as_array()
        .unwrap()
        .iter()
        .map(|error| &error["line"])
        .collect();
    assert_eq!(lines, [1, 8, 8]);
}

#[test]
fn a_file_that_cannot_be_read_does_not_stop_the_others() {
    check(valid_save(), &["absent.txt"])
        .code(2)
        .stdout(contains("a.txt: valid"))
        .stderr(contains("absent.txt"));
    check(vec![b'1'; 2 << 20], &[])
        .code(2)
        .stderr(contains("a.txt: larger than the limit"));
}
