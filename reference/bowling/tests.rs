use std::collections::BTreeSet;

use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;

use super::*;

const DIGITS: &str = "-123456789";

fn score(line: &str) -> Result<u32, Fault> {
    line.parse().map(|game: Game| game.score())
}

fn open_frames() -> Vec<String> {
    let after = |(pins, a)| DIGITS[..10 - pins].chars().map(move |b| format!("{a}{b}"));
    DIGITS.char_indices().flat_map(after).collect()
}

fn spares() -> Vec<String> {
    DIGITS.chars().map(|d| format!("{d}P")).collect()
}

fn tenth_frames() -> BTreeSet<String> {
    let mut all = BTreeSet::from_iter(open_frames());
    for last in DIGITS.chars().chain(['S']) {
        all.insert(format!("SS{last}"));
        all.extend(spares().iter().map(|spare| format!("{spare}{last}")));
    }
    all.extend(
        [spares(), open_frames()]
            .concat()
            .iter()
            .map(|two| format!("S{two}")),
    );
    all
}

/// Built the other way round: it never looks ahead, but weighs each ball by the bonuses owed.
fn second_scorer(frames: &[String]) -> u32 {
    let (mut total, mut owed, mut previous) = (0, [0, 0], 0);
    for (number, frame) in frames.iter().enumerate() {
        for ball in frame.chars() {
            let (pins, earns) = match ball {
                'S' => (10, [1, 1]),
                'P' => (10 - previous, [1, 0]),
                _ => (ball.to_digit(10).unwrap_or(0), [0, 0]),
            };
            let earns = if number < 9 { earns } else { [0, 0] };
            total += pins * (1 + owed[0]);
            (owed, previous) = ([owed[1] + earns[0], earns[1]], pins);
        }
    }
    total
}

#[test]
fn the_worked_examples() {
    for (line, expected) in [
        ("9-8P72S9P-9S-P9-SS8", 150),
        ("SSSSSSSSSSSS", 300),
        ("SSSSSSSSSS4P", 284),
        ("9-449P44-5S9P8P9P7PS", 138),
        ("SS-5--------------", 40),
        ("x 7/ 90 X 08 8/ 06 x X X81", 167),
        ("|X|7/|9-|X|-8|8/|-6|X|X|X||81|", 167),
    ] {
        assert_eq!(score(line), Ok(expected), "{line}");
    }
}

#[test]
fn exactly_the_241_tenth_frames_are_taken_and_scored() {
    let legal = tenth_frames();
    assert_eq!(legal.len(), 241);
    let ball = || {
        DIGITS
            .chars()
            .chain(['S', 'P'])
            .map(String::from)
            .chain([String::new()])
    };
    let longer = |start: String| ball().map(move |next| format!("{start}{next}"));
    let written: BTreeSet<_> = ball()
        .flat_map(longer)
        .flat_map(longer)
        .flat_map(longer)
        .collect();
    for before in ["S", "3P", "45"] {
        for tenth in &written {
            let mut frames = vec![before.to_owned(); 9];
            frames.push(tenth.clone());
            let expected = legal.contains(tenth).then(|| second_scorer(&frames));
            assert_eq!(score(&frames.concat()).ok(), expected, "{frames:?}");
        }
    }
}

#[test]
fn a_fault_has_its_column_and_reason() {
    let too_many = Reason::TooManyPins {
        frame: 2,
        first: 7,
        second: 4,
    };
    for (line, column, reason) in [
        ("S 74", 4, too_many),
        ("55", 2, Reason::UnmarkedSpare { frame: 1 }),
        ("SP", 2, Reason::SpareFirst { frame: 2 }),
        ("-S", 2, Reason::StrikeSecond { frame: 1 }),
        ("5|4", 2, Reason::SplitFrame { frame: 1 }),
        ("S\u{a0}공", 3, Reason::NotABall('공')),
        ("SSSSSSSSSSSSS", 13, Reason::AfterTheEnd),
        ("SSSSSSSSSSS  ", 12, Reason::Unfinished { frame: 10 }),
    ] {
        assert_eq!(score(line), Err(Fault { column, reason }), "{line}");
    }
}

fn games() -> impl Strategy<Value = Vec<String>> {
    let frame = prop_oneof![
        Just("S".to_owned()),
        select(spares()),
        select(open_frames())
    ];
    let tenth = select(Vec::from_iter(tenth_frames()));
    (vec![frame; 9], tenth).prop_map(|(nine, tenth)| [nine, vec![tenth]].concat())
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 2000,
        rng_seed: RngSeed::Fixed(17215),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn both_scorers_agree_in_any_notation(frames in games(), between in "[ |]{0,2}") {
        let (line, expected) = (frames.join(&between), Ok(second_scorer(&frames)));
        prop_assert_eq!(score(&line), expected);
        let usual = line.replace('S', "x").replace('P', "/").replace('-', "0");
        prop_assert_eq!(score(&usual), expected);
    }

    #[test]
    fn any_text_gets_a_possible_score_or_a_fault_within_it(line in "[-0-4SP |]{0,30}|.{0,30}") {
        match score(&line) {
            Ok(score) => prop_assert!(score <= 300),
            Err(fault) => prop_assert!(fault.column <= line.chars().count() + 1),
        }
    }
}
