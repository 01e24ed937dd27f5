use super::*;
use crate::luck::Luck;
use crate::playthrough::{Playthrough, Stage};
use crate::testing::transcript;

fn play(lines: &[&str], cards: &str) -> String {
    transcript::<Cards>(lines, &Vec::from_iter(cards.split_whitespace()), &[]).0
}

/// The lines that hold `mark`, on one line.
fn lines_with(text: &str, mark: &str) -> String {
    Vec::from_iter(text.lines().filter(|line| line.contains(mark))).join(" ")
}

#[test]
fn the_handouts_examples_come_out() {
    for (choice, cards, last_order, rankings) in [
        (
            "4",
            "5 11 6 2  9 10 8 4  12 5 7 3  12 3 11 7",
            "임담희,윤정원,김용현,박신빈",
            "1등 - *김용현* : 9점 2등 - 박신빈 : 9점 3등 - 임담희 : 9점 4등 - 윤정원 : 6점 \
             1등 - *김용현* : 1번 2등 - 박신빈 : 1번 3등 - 윤정원 : 1번 4등 - 임담희 : 1번",
        ),
        (
            "3",
            "3 10 8 3  11 7 2 4  1 11 10 7  8 2 9 7",
            "윤정원,박신빈,김용현,임담희",
            "1등 - 김용현 : 16점 2등 - *임담희* : 10점 3등 - 박신빈 : 7점 4등 - 윤정원 : 0점 \
             1등 - 김용현 : 2번 2등 - 박신빈 : 1번 3등 - *임담희* : 1번 4등 - 윤정원 : 0번",
        ),
        (
            "4",
            "13 7 8 8  13 10 4 2  2 9 5 6  1 6 5 11",
            "윤정원,김용현,임담희,박신빈",
            "1등 - 박신빈 : 21점 2등 - 임담희 : 7점 3등 - *김용현* : 6점 4등 - 윤정원 : 0점 \
             1등 - 박신빈 : 2번 2등 - *김용현* : 1번 3등 - 임담희 : 1번 4등 - 윤정원 : 0번",
        ),
    ] {
        let text = play(&[choice], cards);
        assert!(lines_with(&text, "게임은").ends_with(&format!("{last_order} 순으로 진행됩니다.")));
        assert_eq!(lines_with(&text, "등 - "), rankings);
    }
}

#[test]
fn tied_top_cards_all_score_and_equal_cards_score_nothing() {
    let text = play(&["1"], "9 2 9 4  5 5 5 5");
    let awards = lines_with(&text, "얻었습니다").replace(" 점을 얻었습니다 \\^_^/ <<<< >>>>", ",");
    assert!(awards.starts_with(
        ">>>> 김용현님이 7, 윤정원님이 7, 박신빈님이 0, 임담희님이 0, 김용현님이 0, 윤정원님이 0,"
    ));
}

#[test]
fn a_wrong_choice_brings_the_list_and_a_name_will_do() {
    let text = play(&["5", "", " 윤정원 "], "");
    assert_eq!(text.matches("1. 박신빈  2. 윤정원").count(), 2);
    assert_eq!(text.matches("*윤정원*").count(), 2);
}

#[test]
fn one_deck_of_thirty_is_shuffled_each_round_and_drawn_from_the_back() {
    let (mut play, mut stage) = (
        Playthrough::<Cards>::new(Luck::new(7, vec![])),
        Stage::default(),
    );
    play.advance(&mut stage).unwrap();
    play.answer("1", &mut stage);
    assert_eq!(play.advance(&mut stage).unwrap(), None);
    let before_each_draw = play.drawn().iter().map(|event| match event {
        Event::Drew { card, deck, .. } => [&deck[..], &[*card]].concat(),
        other => panic!("{other:?}"),
    });
    let decks: Vec<_> = before_each_draw.collect();
    assert_eq!((decks.len(), decks[0].len()), (16, DECK_SIZE));
    for (draw, pair) in (1..).zip(decks.windows(2)) {
        let (mut left, mut next) = (pair[0][..pair[0].len() - 1].to_vec(), pair[1].clone());
        assert_eq!(left == next, draw % 4 != 0);
        left.sort_unstable();
        next.sort_unstable();
        assert_eq!(left, next);
    }
    let cards = Vec::from_iter(decks.iter().map(|deck| deck[deck.len() - 1]));
    // A seed gives the same game for ever.
    assert_eq!(
        cards,
        [10, 12, 2, 10, 4, 8, 1, 7, 1, 5, 8, 10, 10, 9, 6, 13]
    );
}

#[test]
fn a_seed_file_lists_only_cards_that_exist() {
    for outcome in ["0", "14", "1 2", "K"] {
        assert!(Cards::default().listed(&Character::Kim, outcome).is_err());
    }
}
