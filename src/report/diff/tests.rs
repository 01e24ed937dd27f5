use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;
use crate::text::Message;

fn diff(expected: &Transcript, actual: &Transcript, kind: FindingKind) -> Diff {
    Diff::new(
        expected,
        actual,
        [&Finding::new(kind, None, Message::default())],
    )
}

/// `<` and `>` enclose typed lines.
fn transcript(text: &str) -> Transcript {
    let mut transcript = Transcript::default();
    for (at, part) in text.split(['<', '>']).enumerate() {
        match at % 2 {
            0 => transcript.show(part),
            _ => transcript.type_line(part),
        }
    }
    transcript
}

/// The changed lines that a reader with room for `room` sees, with marks in braces.
fn changes(expected: &str, actual: &str, room: usize) -> Vec<String> {
    let text = |spans: Option<Vec<Span>>| -> String {
        let mark = |span: Span| match span.marked {
            true => format!("{{{}}}", span.text),
            false => span.text,
        };
        spans.into_iter().flatten().map(mark).collect()
    };
    let rows = diff(
        &transcript(expected),
        &transcript(actual),
        FindingKind::Rule,
    )
    .excerpt(room, 0);
    let changed = rows.into_iter().filter_map(|row| match row {
        Row::Lines {
            expected,
            actual,
            changed: true,
        } => Some(format!("{} -> {}", text(expected), text(actual))),
        _ => None,
    });
    changed.collect()
}

#[test]
fn layout_is_not_marked_beside_a_real_difference() {
    let expected = "┌────┬────┐\n│ Fours │ 8 │\n│ SS │ 15 │\n└────┴────┘\n";
    let actual = "\n+--+--+\n|fours|8|\n|SS|0|\n+--+--+\n";
    assert_eq!(changes(expected, actual, 9), ["│ SS │ {15} │ -> |SS|{0}|"]);
}

#[test]
fn layout_is_marked_when_there_is_nothing_else() {
    assert_eq!(changes("a b\n", "a b \r\n", 9), ["a b -> a b{·␍}"]);
    assert_eq!(changes("a b\n", "a\u{a0}b\n", 9), ["a{·}b -> a{\\u{a0}}b"]);
    assert_eq!(changes("a\n", "a\n \n", 9), [" -> {·␊}"]);
    assert_eq!(changes("Win\n", "win\n", 9), ["{Win} -> {win}"]);
    assert_eq!(changes("300\n", "300", 9), ["300{␊} -> 300{∅}"]);
}

#[test]
fn layout_is_not_marked_beside_a_crash() {
    let diff = diff(
        &transcript("│ 5 │\n\n"),
        &transcript("|5|\n"),
        FindingKind::Run,
    );
    assert_eq!(diff.changes().count(), 0);
}

#[test]
fn signs_cells_and_gaps_between_digits_are_not_layout() {
    assert_eq!(changes("A\n-5\n", "a\n5\n", 9), ["{-}5 -> 5"]);
    assert_eq!(changes("A\n1 2\n", "a\n12\n", 9), ["{1} {2} -> {12}"]);
    assert_eq!(changes("A\n| 5 | |\n", "a\n| | 5 |\n", 9).len(), 1);
}

#[test]
fn prompts_and_wordings_give_way_to_a_wrong_number() {
    let expected = "Which dice? <1>Roll: 3\nWhich dice? <>Total 15\n";
    let actual = "Reroll: <1>Dice: 3\nReroll: <>Total 0\n";
    assert_eq!(changes(expected, actual, 1), ["Total {15} -> Total {0}"]);
}

#[test]
fn a_prompt_may_end_its_line() {
    let changed = changes("Box? <SS>15\n", "Box?\n<SS>0\n", 9);
    assert_eq!(changed, ["{15} -> {0}"]);
}

#[test]
fn a_changed_line_is_set_beside_the_one_most_like_it() {
    assert_eq!(
        changes("Total: 15\n", "debug\nTotal: 0\n", 9),
        [" -> debug", "Total: {15} -> Total: {0}"]
    );
}

#[test]
fn a_difference_far_along_a_line_or_an_output_is_in_view() {
    let start = format!("{}{}", "same\n".repeat(5_000), "7 ".repeat(5_000));
    let changed = changes(&format!("{start}1\n"), &format!("{start}2\n"), 9);
    assert!(changed[0].starts_with('…') && changed[0].ends_with("7 {2}"));
    assert!(changed[0].len() < 500);
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn every_line_is_shown_once_and_any_difference_is_found(
        expected in "[ab1 2<>\n\n|─가İ\t\r\u{1b}\u{301}-]{0,40}",
        actual in "[ab1 2<>\n\n|─가İ\t\r\u{1b}\u{301}-]{0,40}",
    ) {
        let (expected, actual) = (transcript(&expected), transcript(&actual));
        let diff = diff(&expected, &actual, FindingKind::Rule);
        let lefts = diff.pairs.iter().filter_map(|((left, _), _)| *left);
        let rights = diff.pairs.iter().filter_map(|((_, right), _)| *right);
        prop_assert!(lefts.eq(0..diff.expected.len()) && rights.eq(0..diff.actual.len()));
        prop_assert!(diff.changes().next().is_some() || expected.text() == actual.text());
        for row in diff.whole(99).into_iter().chain(diff.excerpt(2, 1)) {
            if let Row::Lines { actual: Some(spans), .. } = row {
                prop_assert!(spans.iter().all(|span| !span.text.contains(char::is_control)));
            }
        }
    }
}
