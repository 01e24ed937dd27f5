//! What the games' tests share.

use std::collections::BTreeMap;

use proptest::test_runner::{Config, RngSeed};

use crate::game::{Game, Shown};
use crate::luck::Luck;
use crate::playthrough::{Playthrough, Stage};

/// The same cases on every run.
pub fn seeded(cases: u32) -> Config {
    Config {
        cases,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Config::default()
    }
}

/// What a terminal shows when `lines` are typed, and the files written.
pub fn transcript<G: Game>(
    lines: &[&str],
    outcomes: &[&str],
    files: &[(&str, &str)],
) -> (String, BTreeMap<String, String>) {
    let mut stage = Stage::default();
    stage
        .given
        .extend(files.iter().map(|&(name, text)| (name.into(), text.into())));
    let mut play =
        Playthrough::<G>::new(Luck::new(0, outcomes.iter().map(|&o| o.into()).collect()));
    play.advance(&mut stage).unwrap();
    for line in lines {
        stage.shown.push(Shown::Text(format!("{line}\n")));
        play.answer(line, &mut stage);
        play.advance(&mut stage).unwrap();
    }
    (stage.shown.iter().map(Shown::text).collect(), stage.written)
}
