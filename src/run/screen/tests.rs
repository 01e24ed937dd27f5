use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use super::*;

fn read(chunks: &[&[u8]]) -> Vec<Output> {
    let mut screen = Screen::default();
    chunks.iter().for_each(|chunk| screen.feed(chunk));
    screen.take_turn()
}

#[test]
fn escape_codes_go_and_clears_stay() {
    let text = |text: &str| Output::Text(text.into());
    assert_eq!(
        read(&[b"\x1b[1;31ma\x1b(B\x1b]0;title\x07\x1b]0;title\x1b\\\x1b[?25l\r\n\x1b[H\x1b[2J\x1b[3Jb\x1bc"]),
        [text("a\n"), Output::Cleared, text("b"), Output::Cleared]
    );
    assert_eq!(plain_text(b"\x1b]unfinished\nnext"), "]unfinished\nnext");
}

#[test]
fn each_line_is_decoded_as_what_it_is() {
    let korean = EUC_KR.encode("가위 바위\n").0;
    assert_eq!(
        plain_text(&[&korean[..], b"a\xff\n"].concat()),
        "가위 바위\na\u{fffd}\n"
    );
    assert_eq!(
        plain_text(&["보\n가위".as_bytes(), b"\xeb"].concat()),
        "보\n가위\u{fffd}"
    );
}

#[test]
fn a_program_that_prints_cp949_is_answered_in_it() {
    let mut screen = Screen::default();
    assert_eq!(screen.encode("보".as_bytes()), "보".as_bytes());
    screen.feed(&EUC_KR.encode("가위 바위 보: ").0);
    screen.take_turn();
    assert_eq!(
        screen.encode("\u{1107}\u{1169}".as_bytes()),
        EUC_KR.encode("보").0
    );
}

/// Each of these would take minutes if the work grew with the square of the input.
#[test]
fn long_input_is_read_in_one_pass() {
    for piece in [
        &b"\x1b"[..],
        b"\x1b]",
        b"\x1b[1",
        b"\xff",
        b"\xb0\n",
        b"a\x1bc",
    ] {
        assert!(read(&[&piece.repeat(200_000)]).len() <= MOST_EVENTS + 2);
    }
}

proptest! {
    #![proptest_config(Config { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn any_bytes_read_the_same_however_they_are_cut(
        parts in prop::collection::vec(prop_oneof![
            prop::collection::vec(any::<u8>(), 0..4),
            "\x1b\\]judge;(sleep|among|rand|fraction|clock|clear)(;[0-9]{1,21}){0,3}\x07".prop_map(Vec::from),
            "[\x1b\\[\\]2J;m\r\n가]{1,6}".prop_map(Vec::from),
        ], 0..40),
        size in 1..9usize,
    ) {
        let bytes = parts.concat();
        let whole = read(&[&bytes]);
        prop_assert!(!text_of(&whole).contains('\x1b'));
        prop_assert_eq!(whole, read(&bytes.chunks(size).collect::<Vec<_>>()));
    }
}
