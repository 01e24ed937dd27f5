//! The reference, as a submission whose luck the judge can neither steer nor repeat.

use super::harness::assert_correct;
use crate::support::judge;

#[test]
fn the_reference_is_right_under_luck_of_its_own() {
    for game in ["yacht", "mukjjippa", "bingo", "cards"] {
        let command = [env!("CARGO_BIN_EXE_judge"), "play", game];
        let output = judge().args(["run", game, "--json", "--"]).args(command).output().unwrap();
        let results: serde_json::Value = serde_json::from_slice(&output.stdout).unwrap();
        assert_correct(&results["submissions"][0]);
    }
}
