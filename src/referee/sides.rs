//! Reads whom a line speaks of and who won, in a game against the computer.

use judge_reference::side::{Side, Verdict};

use super::screen::pattern;

/// The sides that a line names, in order, each with its place.
pub fn sides_named(line: &str) -> impl Iterator<Item = (usize, Side)> {
    let names = pattern!(r"(computer|\bcom\b|cpu|컴퓨터)|player|user|\byou|플레이어|사용자|당신")
        .captures_iter(line);
    names.map(|found| {
        (
            found.get_match().start(),
            if found.get(1).is_some() {
                Side::Computer
            } else {
                Side::Player
            },
        )
    })
}

pub fn verdict_in(line: &str) -> Option<Verdict> {
    let outcome = pattern!(
        r"(\b(?:draw|drew|tied?)\b|무승부|비겼)|(\b(?:wins?|won|winner|victory)\b|승리|이겼|우승)|\b(?:loses?|lost|loss|defeat(?:ed)?)\b|패배|졌"
    );
    let found = outcome.captures(line)?;
    let before = sides_named(line)
        .take_while(|&(at, _)| at < found.get_match().start())
        .last();
    let subject = before
        .or_else(|| sides_named(line).next())
        .map_or(Side::Player, |(_, side)| side);
    let verdict = match (
        found.get(1),
        found.get(2).is_some() == (subject == Side::Player),
    ) {
        (Some(_), _) => Verdict::Draw,
        (None, true) => Verdict::Win,
        (None, false) => Verdict::Loss,
    };
    Some(verdict)
}
