//! What a line of words says, whatever its wording.

use judge_reference::mukjjippa::Prompt;
use judge_reference::mukjjippa::hand::Hand;
use judge_reference::side::Side;

use crate::referee::Asked;
use crate::referee::screen::pattern;
use crate::referee::sides::{Mention, agreed, mentions, says_draw, winner};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Claim {
    TossHeading,
    Stake(i32),
    Draw,
    Attacks(Side),
    /// A throw, a bout or the game: where it stands tells which.
    Wins(Side),
    WinsGame(Side),
    BoutOver,
    Moves(Option<Side>, i32),
}

pub fn hands_named(text: &str) -> impl Iterator<Item = Hand> {
    pattern!(r"[가-힣a-z]+").find_iter(text).filter_map(|word| {
        let name = pattern!(
            r"^(?:(가위|찌|scissors?)|(바위|주먹|묵|rock)|(보자기|보|빠|paper))(?:[를을는]|입니다|예요)?$"
        );
        let found = name.captures(word.as_str())?;
        Hand::ALL.into_iter().find(|&hand| found.get(hand as usize + 1).is_some())
    })
}

/// Words, as against a row of a picture. A picture may hold the name of its own hand.
pub fn is_text(line: &str) -> bool {
    if !line.contains(|c: char| c.is_ascii_alphabetic() || ('가'..='힣').contains(&c)) {
        return false;
    }
    let names = pattern!(r"가위|바위|보자기|주먹|[보묵찌빠]|scissors?|rock|paper");
    let mut named = names.find_iter(line).map(|name| name.as_str()).peekable();
    let only_one_hand = named.peek().is_none() || agreed(named).is_some();
    let rest = names.replace_all(line, " ");
    let is_word = |word: &str| {
        let mut letters = Vec::from_iter(word.to_ascii_lowercase().into_bytes());
        letters.sort_unstable();
        letters.dedup();
        letters.len() >= 3 || word.eq_ignore_ascii_case("vs")
    };
    !only_one_hand
        || rest.contains(|c| ('가'..='힣').contains(&c))
        || rest.split(|c: char| !c.is_ascii_alphabetic()).any(is_word)
}

/// Larger numbers are as wrong as this one, and sums of them do not overflow.
const LARGEST_NUMBER: i32 = 9999;

pub fn first_number(text: &str) -> Option<i32> {
    let digits = pattern!(r"(?:^|[^-])(-[0-9]+)|([0-9]+)").captures(text)?;
    let number = digits.get(1).or(digits.get(2))?.as_str().parse();
    Some(
        number
            .unwrap_or(LARGEST_NUMBER)
            .clamp(-LARGEST_NUMBER, LARGEST_NUMBER),
    )
}

pub fn claims(line: &str) -> Vec<Claim> {
    let sides = mentions(line);
    let mut claims = roles(line, &sides);
    let says_who_won = pattern!(r"승\s*[,!.]|이겼|승리[!했하][^면]|wins|won");
    if let Some(stake) = stake(line).filter(|_| sides.is_empty() || !says_who_won.is_match(line)) {
        claims.push(Claim::Stake(stake));
        return claims;
    }
    if pattern!(r"이기면|지면|비기면|하면 |\bif\b").is_match(line) {
        return Vec::new();
    }
    if says_draw(line) {
        claims.push(Claim::Draw);
    }
    if pattern!(r"묵찌빠.{0,3}(?:종료|끝)|(?:bout|round|mukjjippa) (?:is )?(?:over|end)")
        .is_match(line)
    {
        claims.push(Claim::BoutOver);
    }
    let of_game = pattern!(r"최종|우승|final|champion|the game").is_match(line);
    let wins = if of_game {
        Claim::WinsGame
    } else {
        Claim::Wins
    };
    // "공격 승리" names a role, and nobody.
    if !sides.is_empty() || !pattern!(r"공격|수비|attack|defen").is_match(line) {
        claims.extend(winner(line).map(wins));
    }
    let steps = pattern!(r"-?[0-9]+\s*(?:칸|계단|step|stair|space)").find(line);
    if pattern!(r"이동|전진|올라|오릅|갑니다|움직|move|advance|climb").is_match(line)
        && !pattern!(r"다음|증가|늘어|next").is_match(line)
        && let Some(steps) = first_number(steps.map_or(line, |steps| steps.as_str()))
    {
        let side = sides.last().map(|mention| mention.side);
        claims.push(Claim::Moves(side, steps));
    }
    let toss = pattern!(
        r"공격[권자].{0,2}(?:결정|정하)|선공|^\W*가위\s*바위\s*보\W*$|(?:who|decid).*attack"
    );
    if claims.is_empty() && toss.is_match(line) {
        claims.push(Claim::TossHeading);
    }
    claims
}

fn stake(line: &str) -> Option<i32> {
    let label = pattern!(
        r"승리\s*시|이기면|이길|승리하면|승리할|칸\s*수|이동할|이동 ?(?:칸|거리|계단 ?수)|이기는|걸[린려]|판돈|상금|보상|prize|reward|stake|\bbet\b|worth|if you win|winner (?:will|gets)|steps? (?:to|on|if|for)|steps\s*:"
    );
    let found = label.find(line)?;
    first_number(&line[found.end()..]).or_else(|| first_number(line))
}

/// Pairs the sides that a line names with its roles, in their order.
fn roles(line: &str, sides: &[Mention]) -> Vec<Claim> {
    if pattern!(r"실패|성공|막[았아]|잃|뺏|빼앗|넘[겨깁겼]|fail|block|loses? the|lost the")
        .is_match(line)
    {
        return Vec::new();
    }
    let words = pattern!(r"(공격권 ?결정)|(공격|선공|attack|offen[cs]e)|수비|방어|후공|defen");
    let attacks: Vec<_> = words
        .captures_iter(line)
        .filter(|word| word.get(1).is_none())
        .map(|word| word.get(2).is_some())
        .collect();
    let claim = |mention: &Mention, attacks: bool| {
        Claim::Attacks(if attacks {
            mention.side
        } else {
            mention.side.other()
        })
    };
    match (sides, &attacks[..]) {
        ([first, second], &[one, other]) if one != other => {
            vec![claim(first, one), claim(second, other)]
        }
        ([only], &[attacks]) => vec![claim(only, attacks)],
        _ => Vec::new(),
    }
}

pub fn asked(line: &str) -> Asked<Prompt> {
    let known = |prompt| Asked::Known(vec![prompt]);
    let lists_hands = hands_named(line).count() >= 3;
    if pattern!(r"10\D{1,12}30").is_match(line) {
        known(Prompt::StairCount)
    } else if Asked::<Prompt>::yes_or_no(line).is_some()
        && pattern!(r"다시|더|again").is_match(line)
    {
        Asked::Question("n".into())
    } else if let Some(question) = Asked::yes_or_no(line) {
        question
    } else if lists_hands && !pattern!(r"려면|press").is_match(line) {
        known(Prompt::Hand)
    } else if Asked::<Prompt>::sounds_like_pause(line) {
        Asked::Pause
    } else if !claims(line).is_empty() {
        Asked::Unknown
    } else if pattern!(r"(?:계단|stair)\D*$").is_match(line) {
        known(Prompt::StairCount)
    } else if pattern!(r"가위바위보|선택|내시|낼|choose|choice|hand").is_match(line) {
        known(Prompt::Hand)
    } else {
        Asked::Unknown
    }
}
