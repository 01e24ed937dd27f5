//! The card game's referee.

use std::fs;

use super::harness::*;
use crate::support::{judge, project, write};

const PLAIN: &str = "tests/class/cards/plain/game.py";

#[test]
fn the_reference_reproduces_its_suite() {
    assert_reference_reproduces_its_suite("cards");
}

#[test]
fn the_examples_are_correct() {
    assert_examples_are_correct("cards", 4);
}

#[test]
fn each_fault_costs_its_own_rule() {
    assert_each_fault_costs_its_own_rule("cards", 12);
}

#[test]
fn the_reference_is_right_as_a_command_whose_luck_is_its_own() {
    let own = env!("CARGO_BIN_EXE_judge");
    let run = ["run", "cases/cards", "--strict", "--", own, "play", "cards"];
    judge().args(run).assert().success();
}

#[test]
fn three_faults_give_three_findings() {
    let class = tempfile::tempdir().unwrap();
    let faults = [
        "fair-cards.zero",
        "standings.not-added",
        "stars.next-character",
    ];
    write_variant(
        "cards",
        &faults.map(|name| fault("cards", name)),
        &class.path().join("three"),
    );
    let grades = grade("cards", class.path(), &[]);
    assert_eq!(
        broken_rules(&grades[0]),
        ["fair-cards", "standings", "stars"].into()
    );
    assert_eq!(grades[0]["needs_review"], false);
}

#[test]
fn other_ways_to_choose_pause_and_remark_are_correct() {
    let (class, plain) = (
        tempfile::tempdir().unwrap(),
        fs::read_to_string(project(PLAIN)).unwrap(),
    );
    let by_name = r#"me = NAMES[NAMES.index(input("캐릭터? "))]"#;
    let by_letter =
        r#"me = NAMES[::-1]["abcd".index(input("a) 김용현 b) 임담희 c) 윤정원 d) 박신빈\n> "))]"#;
    let remark =
        "    print(f'최고 카드 {highest}, 꼴찌는 {min(cards, key=cards.get)}')\n    points =";
    for (name, old, new) in [
        ("by-name", "me = choose_character()", by_name),
        ("by-letter", "me = choose_character()", by_letter),
        (
            "pauses",
            "= deck.pop()",
            r#"= input("엔터") or input("엔터") or deck.pop()"#,
        ),
        ("unknown-words", "점을 얻었습니다", "점 겟"),
        ("remarks", "    points =", remark),
    ] {
        assert!(plain.contains(old));
        write(
            class.path().join(format!("{name}.py")),
            plain.replace(old, new),
        );
    }
    let grades = grade("cards", class.path(), &[]);
    assert_eq!(grades.len(), 5);
    grades.iter().for_each(assert_correct);
}

#[test]
fn draws_that_look_like_standings_under_unknown_headings_are_correct() {
    let class = tempfile::tempdir().unwrap();
    let mut source = fs::read_to_string(project(PLAIN)).unwrap();
    for (old, new) in [
        ("ROUND {number} - START", "{number}번째 승부"),
        ("ROUND {number} - END", "누적 점수"),
        ("게임은 ", "차례: "),
        (" 순으로 진행됩니다.", ""),
        ("플레이어가 뽑은 카드", ""),
        (
            "(현재 점수: {scores[name]})\"",
            "{scores[name]}점\", end=''",
        ),
        (">> 뽑은 카드: {cards[name]}", " [{cards[name]}] 짜잔"),
    ] {
        assert!(source.contains(old), "{old}");
        source = source.replace(old, new);
    }
    write(class.path().join("own-words.py"), source);
    assert_correct(&grade("cards", class.path(), &[])[0]);
}

#[test]
fn a_crash_on_the_judges_own_guess_is_not_charged() {
    let class = tempfile::tempdir().unwrap();
    let plain = fs::read_to_string(project(PLAIN)).unwrap();
    let asks_a_number = plain.replace("    points =", "    int(input('속도: '))\n    points =");
    write(class.path().join("asks.py"), asks_a_number);
    let grades = grade("cards", class.path(), &[]);
    assert!(broken_rules(&grades[0]).is_empty(), "{:#}", grades[0]);
    assert_eq!(grades[0]["needs_review"], true);
}

#[test]
fn silence_earns_nothing_and_an_unworkable_prompt_goes_to_review() {
    let class = tempfile::tempdir().unwrap();
    write(class.path().join("silent.py"), "pass\n");
    write(
        class.path().join("unworkable.py"),
        "while input('캐릭터: ') != 'P':\n    pass\n",
    );
    let grades = grade("cards", class.path(), &[]);
    assert!(grades.iter().all(|grade| grade["score"] == 0.0));
    assert!(broken_rules(&grades[1]).is_empty() && grades[1]["needs_review"] == true);
}
