use proptest::prelude::*;

use super::save::{self, Save};
use super::scoring::Category::{self, *};
use super::scoring::{Dice, Positions, Score, all_hands, sorted};
use super::sheet::Column;
use super::strategy::{accepted_rerolls, best_boxes};
use crate::remark::Level;
use crate::testing::{seeded, transcript};

/// Scores by matching text, where the reference counts faces.
fn oracle(category: Category, dice: Dice) -> Score {
    let [a, b, c, d, e] = sorted(dice);
    let sum = Score::from(a + b + c + d + e);
    let mut faces = vec![a, b, c, d, e];
    faces.dedup();
    let faces: String = faces.iter().map(u8::to_string).collect();
    let has = |runs: &[&str]| runs.iter().any(|run| faces.contains(run));
    match category.label() {
        "C" => sum,
        "4K" if a == d || b == e => sum,
        "FH" if a == b && d == e && (b == c || c == d) => sum,
        "SS" if has(&["1234", "2345", "3456"]) => 15,
        "LS" if has(&["12345", "23456"]) => 30,
        "Y" if a == e => 50,
        label => match label.parse::<Score>() {
            Ok(face) => face * format!("{dice:?}").matches(label).count() as Score,
            Err(_) => 0,
        },
    }
}

#[test]
fn all_7776_hands_agree_with_an_independent_oracle() {
    let hands: std::collections::BTreeSet<_> = all_hands().collect();
    assert_eq!(hands.len(), 7776);
    for dice in hands {
        for category in Category::ALL {
            assert_eq!(
                category.score(dice),
                oracle(category, dice),
                "{dice:?} in {category}"
            );
        }
    }
}

#[test]
fn the_handouts_scoring_table() {
    let examples = [
        (Aces, [1, 1, 1, 1, 4], 4),
        (Deuces, [2, 2, 2, 3, 6], 6),
        (Threes, [1, 3, 3, 3, 5], 9),
        (Fours, [1, 1, 1, 4, 4], 8),
        (Fives, [2, 3, 4, 5, 6], 5),
        (Sixes, [2, 3, 6, 6, 6], 18),
        (Choice, [1, 1, 2, 5, 5], 14),
        (FourOfAKind, [5, 5, 5, 5, 6], 26),
        (FourOfAKind, [1, 1, 2, 2, 2], 0),
        (FullHouse, [5, 5, 6, 6, 6], 28),
        (FullHouse, [6; 5], 30),
        (FullHouse, [1, 2, 3, 3, 3], 0),
        (SmallStraight, [1, 3, 4, 5, 6], 15),
        (SmallStraight, [2, 3, 3, 5, 6], 0),
        (LargeStraight, [1, 2, 3, 4, 5], 30),
        (LargeStraight, [1, 1, 2, 2, 2], 0),
        (Category::Yacht, [1; 5], 50),
        (Category::Yacht, [1, 1, 1, 1, 4], 0),
    ];
    for (category, dice, score) in examples {
        assert_eq!(category.score(dice), score, "{dice:?} in {category}");
    }
}

#[test]
fn possible_scores() {
    let possible = |category: Category| Vec::from_iter(category.possible_scores().iter().copied());
    assert_eq!(possible(Fives), [0, 5, 10, 15, 20, 25]);
    assert_eq!(possible(Choice), Vec::from_iter(5..=30));
    assert_eq!(
        possible(FourOfAKind),
        Vec::from_iter([0].into_iter().chain(5..=30))
    );
    assert_eq!(
        possible(FullHouse),
        Vec::from_iter([0, 5].into_iter().chain(7..=28).chain([30]))
    );
    assert_eq!(
        [SmallStraight, LargeStraight, Category::Yacht].map(possible),
        [[0, 15], [0, 30], [0, 50]]
    );
}

fn column_with_open(open: &[Category]) -> Column {
    let mut column = Column::default();
    for category in Category::ALL
        .into_iter()
        .filter(|category| !open.contains(category))
    {
        column[category] = Some(0);
    }
    column
}

#[test]
fn the_computer_follows_the_handout() {
    let rerolls = |dice, open: &[Category]| {
        Vec::from_iter(
            accepted_rerolls(dice, &column_with_open(open))
                .iter()
                .map(Positions::to_string),
        )
    };
    assert_eq!(rerolls([6, 6, 4, 4, 6], &[Fours, Sixes]), ["3 4"]);
    assert_eq!(rerolls([1, 2, 3, 4, 6], &Category::ALL), [""]);
    assert_eq!(rerolls([1, 3, 4, 6, 6], &Category::ALL), ["1 2"]);
    assert_eq!(rerolls([1, 2, 4, 6, 6], &Category::ALL), ["1 2 3"]);
    assert_eq!(
        rerolls([1, 2, 4, 6, 6], &[Category::Yacht, Choice]),
        ["1 2 3 4 5", "1 2"]
    );
    assert_eq!(rerolls([1, 2, 4, 6, 6], &[Choice]).len(), 32);
    assert_eq!(
        best_boxes([1, 1, 2, 2, 4], &column_with_open(&[Choice])),
        [Choice]
    );
    assert_eq!(
        best_boxes([1, 1, 2, 2, 4], &Column::default()),
        [Deuces, Fours]
    );
}

#[test]
fn the_handouts_first_round() {
    let luck = [
        "2 3 5 3 3",
        "3 2",
        "4",
        "5 3 5 1 5",
        "2 5",
        "5",
        "1 1 4 2 1",
    ];
    let (text, _) = transcript::<super::Yacht>(&["1", "1 o 4", "1 3", "3 6", "3"], &luck, &[]);
    let turns = [
        "[Player's Turn (1/12)]\nRoll: [2, 3, 5, 3, 3]\nWhich dice to reroll (1~5)? 1 o 4\nWrong input!\n",
        "? 1 3\nRoll: [3, 3, 2, 3, 3]\nWhich dice to reroll (1~5)? 3 6\nRoll: [3, 3, 4, 3, 3]\n",
        "Sorted Roll: [3, 3, 3, 3, 4]\nChoose a category: 3\n",
        "Roll: [5, 3, 5, 1, 5]\nWhich dice to reroll (1~5)? 2 4\nRoll: [5, 2, 5, 5, 5]\n",
        "? 2\nRoll: [5, 5, 5, 5, 5]\n\nSorted Roll: [5, 5, 5, 5, 5]\nChoose a category: Y\n",
    ];
    for passage in turns {
        assert!(text.contains(passage), "{passage}\nis not in\n{text}");
    }
}

const HANDOUT_SAVE: &str = "1: x x\n2: x x\n3: 6 x\n4: x 8\n5: x 10\n6: 18 24\nC: x 21\n4K: x 26\nFH: x x\nSS: 15 x\nLS: 30 x\nY: 50 x\n";

#[test]
fn a_loaded_game_goes_on_and_saves_the_same_sheet() {
    let lines = ["2", "a.txt", "Q", "b.txt"];
    let (text, files) = transcript::<super::Yacht>(&lines, &[], &[("a.txt", HANDOUT_SAVE)]);
    assert!(
        text.contains("│ Total:    119      │ Total:     89      │"),
        "{text}"
    );
    assert!(text.contains("[Player's Turn (6/12)]"));
    assert_eq!(files["b.txt"], HANDOUT_SAVE);
}

#[test]
fn a_save_with_unequal_columns_is_played_to_the_end() {
    let save = Category::ALL
        .map(|category| format!("{category}: {} x\n", category.score([1; 5])))
        .concat();
    let (text, _) = transcript::<super::Yacht>(&["2", "a.txt"], &[], &[("a.txt", &save)]);
    assert_eq!(text.matches("Computer's Turn").count(), 12);
    assert!(text.ends_with("Press Enter to continue..."));
}

#[test]
fn every_fault_of_a_save_is_reported_with_its_line() {
    let text = HANDOUT_SAVE
        .replace("5: x 10", "5: x 11")
        .replace("FH: x x", "FH: 29")
        .replace("Y:", "SS:");
    let save = Save::read(&text);
    let faults: Vec<_> = save
        .remarks
        .iter()
        .filter(|remark| remark.level == Level::Fault)
        .collect();
    assert_eq!(
        Vec::from_iter(faults.iter().map(|fault| fault.line.unwrap())),
        [5, 9, 9, 12]
    );
    assert_eq!(
        faults[0].message,
        "Computer has 11 in Fives; possible scores are 0, 5, 10, 15, 20, 25"
    );
    assert!(faults[2].message.ends_with("0, 5, 7 to 28, 30"));
}

proptest! {
    #![proptest_config(seeded(256))]

    #[test]
    fn a_damaged_save_is_refused_or_reads_back(at in 0..HANDOUT_SAVE.len(), noise in "[0-9xX: \n-]{0,12}|\\PC{0,3}") {
        let mut text = HANDOUT_SAVE.to_owned();
        text.insert_str(at, &noise);
        let read = Save::read(&text);
        prop_assert!(!read.is_valid() || Save::read(&save::write(&read.sheet)).sheet == read.sheet);
    }
}
