//! `judge play` and `judge check-save`.

mod check_save;

use std::fs;

use predicates::str::{contains, ends_with};

use crate::support::{judge, project, write};

fn play(game: &str, seed: &str, script: impl Into<Vec<u8>>) -> String {
    let output = judge()
        .args(["play", game, "--seed", seed])
        .write_stdin(script)
        .assert()
        .success();
    String::from_utf8(output.get_output().stdout.clone()).unwrap()
}

#[test]
fn a_script_and_a_seed_file_give_the_expected_transcript() {
    let (case, folder) = (
        project("cases/yacht/pause-category"),
        tempfile::tempdir().unwrap(),
    );
    let read = |name: &str| fs::read_to_string(case.join(name)).unwrap();
    let mut command = judge();
    command
        .current_dir(&folder)
        .args(["play", "yacht", "--seed-file"])
        .arg(case.join("seed.yaml"));
    command
        .write_stdin(read("input.txt"))
        .assert()
        .success()
        .stdout(read("expected/stdout.txt"));
    assert_eq!(
        fs::read_to_string(folder.path().join("saved.txt")).unwrap(),
        read("expected/saved.txt")
    );
}

#[test]
fn a_seed_gives_the_same_game_for_ever() {
    let game = play("yacht", "2026", "1\n1 2 3 4 5\n");
    assert!(game.contains(
        "Roll: [2, 3, 1, 3, 2]\nWhich dice to reroll (1~5)? 1 2 3 4 5\nRoll: [6, 6, 1, 5, 4]\n"
    ));
    assert_ne!(game, play("yacht", "2027", "1\n1 2 3 4 5\n"));
}

#[test]
fn a_script_may_be_saved_in_any_usual_way() {
    let clean = play("yacht", "1", "1\n\nC\n");
    let utf16: Vec<u8> = "\u{feff}1\r\n\r\nC\r\n"
        .encode_utf16()
        .flat_map(u16::to_le_bytes)
        .collect();
    for script in [
        b"\xef\xbb\xbf1\r\n\r\nC\r\n".to_vec(),
        b"1\r\rC\r".to_vec(),
        b"1\n\nC".to_vec(),
        utf16,
    ] {
        assert_eq!(play("yacht", "1", script), clean);
    }
}

#[test]
fn the_end_of_input_ends_every_game_cleanly() {
    for game in ["yacht", "mukjjippa", "bingo", "cards"] {
        judge()
            .args(["play", game])
            .write_stdin("")
            .assert()
            .success()
            .stdout(ends_with("\n"))
            .stderr("");
    }
}

#[test]
fn a_failed_save_asks_again_and_loses_nothing() {
    let folder = tempfile::tempdir().unwrap();
    let script = "1\n\nC\nQ\nno-such-folder/a.txt\n\n.\nb.txt\n3\n";
    let mut command = judge();
    command
        .current_dir(&folder)
        .args(["play", "yacht", "--seed", "2026"])
        .write_stdin(script);
    command
        .assert()
        .success()
        .stdout(contains("Could not write no-such-folder/a.txt"));
    assert!(
        fs::read_to_string(folder.path().join("b.txt"))
            .unwrap()
            .contains("C: 11 ")
    );
}

#[test]
fn an_outcome_that_does_not_fit_names_its_file_and_place() {
    let folder = tempfile::tempdir().unwrap();
    let seed = folder.path().join("seed.yaml");
    write(&seed, "outcomes:\n  - [1, 2, 3, 4, 7]\n");
    let assert = judge()
        .args(["play", "yacht", "--seed-file"])
        .arg(seed)
        .write_stdin("1\n")
        .assert();
    assert
        .code(2)
        .stderr(contains("seed.yaml: outcome 1 is \"1 2 3 4 7\""));
}
