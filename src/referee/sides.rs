//! Reads whom a line speaks of and who won, in a game against the computer.

use judge_reference::side::{Side, Verdict};

use super::screen::pattern;

/// A side that a line names, with the text from there to the next such name.
pub struct Mention<'a> {
    pub side: Side,
    pub rest: &'a str,
}

pub fn mentions(line: &str) -> Vec<Mention<'_>> {
    let names = pattern!(
        r"(?x) (컴퓨터|컴터|상대방?|computer|opponent|enemy|robot|cpu|(?-u:\b)(?:com|comp|ai|bot|pc)(?-u:\b)|(?:^|[^가-힣])컴(?-u:\ |[:\])(]|$))
        | 플레이어|사용자|유저|당신|player|user|human|(?-u:\b)you(?:rs?)?(?-u:\b)|^\W*me(?-u:\b)
        | (?:^|[^가-힣])(?:나의|나는|내가|나\ ?[:\])(]|[나내]\ |나\W*$)"
    );
    let found: Vec<_> = names.captures_iter(line).collect();
    let starts = found.iter().skip(1).map(|next| next.get_match().start());
    found
        .iter()
        .zip(starts.chain([line.len()]))
        .map(|(name, end)| Mention {
            side: Side::BOTH[usize::from(name.get(1).is_some())],
            rest: &line[name.get_match().end()..end],
        })
        .collect()
}

pub fn first_named(text: &str) -> Option<Side> {
    mentions(text).first().map(|mention| mention.side)
}

pub fn last_named(text: &str) -> Option<Side> {
    mentions(text).last().map(|mention| mention.side)
}

/// The side that comes first in a heading over both, which begins with one and ends with the other.
pub fn leftmost(heading: &str) -> Option<Side> {
    let named = mentions(heading);
    let (first, last) = (named.first()?.side, named.last()?.side);
    (first != last).then_some(first)
}

/// The value that all of `values` are.
pub fn agreed<T: PartialEq>(values: impl IntoIterator<Item = T>) -> Option<T> {
    let mut values = values.into_iter();
    let first = values.next()?;
    values.all(|value| value == first).then_some(first)
}

pub fn says_draw(line: &str) -> bool {
    pattern!(
        r"(?x) 무승부|비겼|비김|비긴|비기셨|공동\ ?(?:승|우승)|승자[가는]?\ ?없|(?:둘\ ?다|모두)\ ?(?:승|이겼)
        | (?-u:\b(?:draw|drew|tied?|(?:nobody|no\ ?one|neither|both)(?:\ \w+){0,2}\ w[io]n(?:s|ner)?|no\ winner)\b)"
    )
    .is_match(line)
}

pub fn verdict_in(line: &str) -> Option<Verdict> {
    if says_draw(line) {
        return Some(Verdict::Draw);
    }
    Some(match winner(line)? {
        Side::Player => Verdict::Win,
        Side::Computer => Verdict::Loss,
    })
}

/// `None` where a line names no winner, or could be read as naming either.
pub fn winner(line: &str) -> Option<Side> {
    let words = pattern!(
        r"(?x) (이겼|이겨서|이기셨|이김|이긴\ ?(?:사람|쪽|건)|승리자?|승자|우승자?
            | (?-u:\b(?:wins?|won|winner|victory|champion|beats?|defeats)\b)
            | defeated\ (?:the\ )?(?:you|com|cpu|player|user))
        | (승)(?:[^가-힣]|$|입)
        | (?:^|[^가-힣])(?:졌|지셨|짐|패(?:[^가-힣]|$))|패배|패자
        | (?-u:\b(?:los(?:es?|er|t|s)|beaten|defeat(?:ed)?)\b)"
    );
    let is_denied =
        pattern!(r"(?:못|안) ?(?:이|졌)|하지 (?:못|않)|(?:n.t|not|never) (?:win|won|los)");
    let found = Vec::from_iter(words.captures_iter(line).take(MOST_OUTCOME_WORDS));
    let span = |index: usize| found.get(index).map(|word| word.get_match().range());
    let winners = found.iter().enumerate().map(|(index, word)| {
        let start = index.checked_sub(1).and_then(span).map_or(0, |it| it.end);
        let end = span(index + 1).map_or(line.len(), |it| it.start);
        let whole = word.get_match();
        let (before, after) = (&line[start..whole.start()], &line[whole.end()..end]);
        let side = subject(before, whole.as_str(), after)?;
        let has_won = word.get(1).or(word.get(2)).is_some();
        Some(if has_won { side } else { side.other() })
    });
    agreed(winners.flatten()).filter(|_| !is_denied.is_match(line) && !says_draw(line))
}

const MOST_OUTCOME_WORDS: usize = 8;

/// Of whom a word for winning or losing is said. With nobody named, a game speaks to its player.
fn subject(before: &str, word: &str, after: &str) -> Option<Side> {
    let is_bare = |mention: &Mention| pattern!(r"^(?:님|입니다)?\W*$").is_match(mention.rest);
    let clause = before.rsplit(['.', '!', ',', '?']).next().unwrap_or("");
    let named = mentions(clause);
    let is_doer = |mention: &&Mention| pattern!(r"^님?[이가은는]").is_match(mention.rest);
    if let Some(mention) = named.iter().rfind(is_doer).or(named.last()) {
        let is_object = pattern!(r"^님?(?:에게|한테|보다|[를을와과])").is_match(mention.rest);
        return Some(if is_object {
            mention.side.other()
        } else {
            mention.side
        });
    }
    // "Winner: computer" and "우승은 컴퓨터" name it afterwards.
    let is_verb = pattern!(r"겼|졌|셨|beat|defeated|lost").is_match(word)
        || pattern!(r"^\s*(?:[했하]|to\b|against\b|over\b)").is_match(after);
    let is_label = pattern!(r"자$|사람|쪽|건|er$|champion").is_match(word)
        || pattern!(r"^\s*(?:[은는:=>→]|->|goes to|is\b|by\b|for\b)").is_match(after);
    match mentions(after).first() {
        Some(next) if !is_verb && (is_label || is_bare(next)) => return Some(next.side),
        None if is_label => return None,
        _ => {}
    }
    match mentions(before).last() {
        Some(earlier) if earlier.side == Side::Computer => is_bare(earlier).then_some(earlier.side),
        _ => Some(Side::Player),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_winner_is_read_from_the_grammar() {
        let wins = [
            "Congratulations, you are the winner!",
            "You defeated the computer",
            "Computer loses. You win!",
            "Won against the computer",
            "컴퓨터를 이겼습니다",
            "플레이어가 컴퓨터의 가위를 이겼습니다",
            "최종 승자: 나 (축하)",
            "승리! 컴퓨터가 패배했어요",
        ];
        let losses = [
            "Too bad, the computer beat you.",
            "Computer defeated you",
            "You were defeated",
            "Lost to the computer",
            "The winner is... COMPUTER",
            "★ 우승은 컴퓨터! ★",
            "컴퓨터, 승리!",
            "컴퓨터에게 졌습니다",
            "졌습니다. 컴퓨터 공격",
            "플레이어 패배 컴퓨터 승",
        ];
        let unclear = [
            "And the winner is...",
            "You did not win",
            "Nobody wins",
            "Same score, no one is the winner",
            "You win! Computer wins!",
            "컴퓨터가 보를 냈습니다. 이겼습니다",
            "공격권이 정해졌습니다",
        ];
        for (lines, side) in [
            (&wins[..], Some(Side::Player)),
            (&losses, Some(Side::Computer)),
            (&unclear, None),
        ] {
            for line in lines {
                assert_eq!(winner(line), side, "{line}");
            }
        }
    }
}
