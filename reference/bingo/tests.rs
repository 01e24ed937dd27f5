use proptest::prelude::*;

use super::*;
use crate::luck::Luck;
use crate::playthrough::{Playthrough, World};
use crate::remark::Level;
use crate::testing::{seeded, transcript};

const BOARDS: &str = "3\nA G D\nC H F\nE B I\n\nI G C\nB H E\nF D A\n";

#[test]
fn a_call_marks_both_boards_and_the_computers_stays_hidden() {
    let (shown, _) = transcript::<Bingo>(&["3", "2", "A"], &["G"], &[("board.txt", BOARDS)]);
    let expected = "Your choice: A

+-+-+-+     +-+-+-+
|#|G|D|     | | | |
+-+-+-+     +-+-+-+
|C|H|F|     | | | |
+-+-+-+     +-+-+-+
|E|B|I|     | | |#|
+-+-+-+     +-+-+-+

Computer's choice: G
";
    assert!(shown.contains(expected), "{shown}");
    assert_eq!(shown.matches("Random or read").count(), 2);
}

#[test]
fn the_handouts_random_game_is_won_on_a_diagonal() {
    // The handout shows only five letters of the computer's board.
    let boards = [
        "DCPYV WJRIH OLQKB TAFUN EXGSM",
        "BCVDE FGHJQ KLAMN OPRST UWXYI",
    ];
    let luck = [boards[0], boards[1], "E", "V"];
    let (shown, _) = transcript::<Bingo>(&["1", "1", "6", "5", "A", "Q", "I"], &luck, &[]);
    let rows = "|D|C|P|Y|#|     | | |#| |#|
|W|J|R|#|H|     | | | | |#|
|O|L|#|K|B|     | | |#| | |
|T|#|F|U|N|     | | | | | |
|#|X|G|S|M|     | | | | |#|";
    let last: Vec<_> = shown.lines().filter(|line| line.starts_with('|')).collect();
    assert_eq!(last[last.len() - 5..].join("\n"), rows);
    assert!(shown.ends_with("You Win!\n"), "{shown}");
}

#[test]
fn the_handouts_record_comes_out() {
    let luck = [
        "BEPD GINF KMHO ALCJ",
        "OMCG FJNI BHKL PDAE",
        "N",
        "C",
        "M",
        "O",
    ];
    let (_, files) = transcript::<Bingo>(&["1", "4", "E", "S", "N", "G", "A", "B"], &luck, &[]);
    let record = &files["result.txt"];
    let start = "B E P D      O M C G
G I N F      F J N I
K M H O      B H K L
A L C J      P D A E

User's choice: E
B # P D      O M C G
";
    let end = "Computer's choice: O
# # P D      # # # #
# I # F      F J # I
K # H #      # H K L
# L # J      P D # #

Computer Wins!
";
    assert!(
        record.starts_with(start) && record.ends_with(end),
        "{record}"
    );
    assert_eq!(record.matches("choice").count(), 8);
}

#[test]
fn a_missing_or_bad_file_is_explained_and_the_mode_asked_again() {
    let bad = BOARDS.replace("F D A", "F D D");
    for (files, cause) in [
        (&[][..], "There is no board.txt in this folder."),
        (
            &[("board.txt", &*bad)],
            "board.txt:8: Computer's board has D twice",
        ),
    ] {
        let (shown, written) = transcript::<Bingo>(&["2"], &[], files);
        assert!(
            shown.contains(cause) && shown.ends_with("2: Read): "),
            "{shown}"
        );
        assert!(written.is_empty());
    }
}

#[test]
fn a_record_that_cannot_be_written_is_mentioned_once_and_costs_no_game() {
    struct FullDisk(String);
    impl World for FullDisk {
        fn show(&mut self, shown: Shown) {
            self.0 += shown.text();
        }
        fn read(&mut self, _: &str) -> Result<Option<String>, String> {
            Ok(Some(BOARDS.into()))
        }
        fn write(&mut self, _: &str, _: &str) -> Result<(), String> {
            Err("The disk is full".into())
        }
    }
    let mut world = FullDisk(String::new());
    let mut play = Playthrough::<Bingo>::new(Luck::new(0, vec!["G".into()]));
    for line in ["2", "a", "D"] {
        play.advance(&mut world).unwrap();
        play.answer(line, &mut world);
    }
    assert!(play.advance(&mut world).unwrap().is_none());
    assert!(world.0.ends_with("You Win!\n"));
    assert_eq!(world.0.matches("The disk is full").count(), 1);
}

#[test]
fn exactly_eight_sets_of_three_cells_win() {
    let wins = |marks: &u32| {
        let mut board = Board::new(3, alphabet(3));
        let called = alphabet(3).zip(0..).filter(|(_, at)| marks >> at & 1 == 1);
        called.for_each(|(letter, _)| board.mark(letter));
        board.completed().next().is_some()
    };
    let triples = (0..512u32).filter(|marks| marks.count_ones() == 3);
    assert_eq!(
        Vec::from_iter(triples.filter(wins)),
        [0o007, 0o070, 0o111, 0o124, 0o222, 0o421, 0o444, 0o700]
    );
}

#[test]
fn every_fault_of_a_board_file_has_its_line() {
    let file = BoardFile::read("Boards\n3\nA G D\nC H\nE B A\n\nI G C\nB Z E\nF D A\n");
    let mut faults = Vec::from_iter(file.remarks.iter().map(|it| (it.line, it.level)));
    faults.sort_by_key(|&(line, _)| line);
    assert_eq!(faults, [1, 4, 5, 8].map(|line| (Some(line), Level::Fault)));
    assert!(file.boards.is_none());
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn any_text_gives_boards_or_a_fault(text in "([3-5]\n)?([A-J#é] ?|[ \n\t]|-9){0,60}") {
        let file = BoardFile::read(&text);
        prop_assert_eq!(file.boards.is_none(), file.first_fault().is_some());
    }

    #[test]
    fn written_boards_are_read_back(size in SIZES, seed: u64) {
        let (mut game, mut generator) = (Bingo::default(), Generator::new(seed));
        game.apply(&Event::Sized(size));
        for side in Side::BOTH {
            game.apply(&game.draw(&Draw::Board(side), &mut generator));
        }
        let file = BoardFile::read(&board_file::write(&game.boards));
        prop_assert_eq!((file.boards, file.remarks), (Some(game.boards), Vec::new()));
    }
}
