use unicode_normalization::UnicodeNormalization;

use super::*;
use crate::testing::transcript;

/// Plays throws given as "player's:computer's", pressing Enter wherever the game waits.
fn play(stairs: &str, throws: &str) -> String {
    let (mut lines, mut luck) = (vec![stairs], Vec::new());
    let (mut in_bout, mut at_stairs) = (false, true);
    for throw in throws.split_whitespace() {
        lines.extend(at_stairs.then_some(""));
        let (own, other) = throw.split_once(':').unwrap();
        lines.extend([own, ""]);
        luck.push(other);
        at_stairs = in_bout && own == other;
        in_bout = own != other;
    }
    transcript::<Mukjjippa>(&lines, &luck, &[]).0
}

fn drawn(stairs: i32, moved: [i32; 2]) -> String {
    let game = Mukjjippa {
        standing: Standing {
            stairs,
            moved: Sides(moved),
        },
        ..Mukjjippa::default()
    };
    game.render(&Event::Stairs).text().replace(' ', ".")
}

#[test]
fn each_hand_beats_one_other() {
    use Hand::*;
    for (strong, weak) in [(Scissors, Paper), (Rock, Scissors), (Paper, Rock)] {
        assert_eq!(hand::winner(Sides([strong, weak])), Some(Side::Player));
        assert_eq!(hand::winner(Sides([weak, strong])), Some(Side::Computer));
        assert_eq!(hand::winner(Sides([weak, weak])), None);
    }
}

#[test]
fn the_handouts_bouts_come_out() {
    let first = "가위:가위 보:바위 보:가위 보:가위 보:가위 보:바위 보:보";
    let second = "가위:바위 가위:보 가위:보 가위:바위 가위:가위";
    let text = play("12", &format!("{first} {second}"));
    for shown in [
        "[결과] 무승부입니다.",
        "승리 시 이동 칸 수: 2\n컴퓨터 공격, 플레이어 수비입니다.",
        "플레이어 승, 5 칸 이동합니다.",
        "컴퓨터 승, 4 칸 이동합니다.",
        "○ < 5>\nCOMPUTER: ● < 4>",
        "▨▨▨▨    ●▨▨▨▨\n▨▨▨▨▨○  ▨▨▨▨▨\n▨▨▨▨▨▨ ▨▨▨▨▨▨\n",
    ] {
        assert!(text.contains(shown), "{shown} in {text}");
    }
}

#[test]
fn odd_stairs_have_a_floor_and_a_shared_step_one_marker() {
    assert!(drawn(11, [0, 6]).ends_with("▨▨▨▨▨●.▨▨▨▨▨\n▨▨▨▨▨▨▨▨▨▨▨▨\n"));
    let shared = drawn(12, [3, 9]);
    assert!(shared.contains("\n▨▨▨◑......▨▨▨\n"));
    assert_eq!(shared.matches(['○', '●']).count(), 2, "only in the legend");
}

#[test]
fn the_winner_stops_at_the_far_end() {
    let text = play("10", &("가위:바위 ".repeat(12) + "보:보"));
    assert!(text.contains("컴퓨터 승, 12 칸") && text.contains("● <10>"));
    assert!(text.contains("컴퓨터 최종 승리!!!") && text.ends_with("게임을 종료합니다...\n"));
}

#[test]
fn bad_answers_are_asked_again_without_a_message() {
    let lines = ["9", "31", "열", "", "99999999999", " 30 ", "", "묵", ""];
    let (text, _) = transcript::<Mukjjippa>(&lines, &[], &[]);
    assert_eq!(text.matches("<10 ~ 30>").count(), 6);
    assert!(
        text.ends_with("선택: 묵\n가위, 바위, 보 중 하나 선택: \n가위, 바위, 보 중 하나 선택: ")
    );
}

#[test]
fn hands_may_be_typed_decomposed() {
    for hand in Hand::ALL {
        assert_eq!(
            Hand::named(&String::from_iter(hand.korean().nfd())),
            Some(hand)
        );
    }
}

#[test]
fn a_pictures_rows_are_equally_wide() {
    for hand in Hand::ALL {
        let shown = Mukjjippa::default().render(&Event::Meets(hand));
        let mut rows = shown
            .text()
            .lines()
            .filter(|row| row.starts_with(['┌', '│', '└']));
        assert!(rows.all(|row| row.chars().count() == 22));
    }
}
