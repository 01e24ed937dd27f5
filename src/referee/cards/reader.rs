//! Reads a card game's screen into rows of names and numbers, whatever its wording.

use std::ops::Range;

use judge_reference::cards::WhichCharacter;
use judge_reference::cards::scoring::{Character, Order};

use super::CardsReferee;
use super::numbers::{self, Number, Tag};
use crate::referee::screen::{Seen, pattern};
use crate::referee::{Asked, Page, Readout};

#[derive(Debug)]
pub enum Sight {
    Round { number: usize, ends: bool },
    Order(Order),
    Row(Row),
}

/// What is said of one character, of several together, or of none.
#[derive(Clone, Debug, Default)]
pub struct Row {
    pub who: Vec<Character>,
    /// Its place in a table, or its key in a list.
    pub label: Option<String>,
    pub numbers: Vec<Number>,
    pub starred: bool,
    /// It speaks of winning.
    pub victory: bool,
    /// It speaks to the user.
    pub yours: bool,
    /// Its letters. The rows of a table have the same.
    pub shape: String,
    pub title: Title,
}

/// What the lines without names or numbers above a row say.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Title {
    /// Counts the titles of the screen.
    pub section: usize,
    pub topics: Vec<Tag>,
    pub ranks: bool,
    pub is_final: bool,
    victory: bool,
    order: bool,
}

impl Sight {
    pub fn row(&self) -> Option<&Row> {
        match self {
            Self::Row(row) => Some(row),
            _ => None,
        }
    }
}

impl Row {
    pub fn one(&self) -> Option<Character> {
        self.who.first().copied().filter(|_| self.who.len() == 1)
    }

    pub fn values<'a>(&'a self, tags: &'a [Tag]) -> impl Iterator<Item = i32> + 'a {
        let tagged = self.numbers.iter().filter(|n| tags.contains(&n.tag));
        tagged.map(|number| number.value)
    }

    pub fn has(&self, tags: &[Tag]) -> bool {
        self.values(tags).next().is_some()
    }

    pub fn announces(&self) -> bool {
        self.victory || self.has(&[Tag::Gain])
    }

    /// The score that stands before a card.
    pub fn score_before_card(&self) -> Option<i32> {
        let card = self.numbers.iter().position(|n| n.tag == Tag::Card)?;
        let mut before = self.numbers[..card].iter();
        let score = before.find(|n| matches!(n.tag, Tag::Total | Tag::Points))?;
        Some(score.value)
    }

    /// Whether the numbers of a line without a name go on from this row.
    fn is_continued_by(&self, next: &Row) -> bool {
        let is_new = |number: &Number| !self.has(&[number.tag]);
        let is_open = !self.has(&[Tag::Card, Tag::Bare]) && !self.announces();
        let is_card = next.has(&[Tag::Card]) || self.numbers.is_empty() || self.has(&[Tag::Total]);
        self.one().is_some()
            && is_open
            && next.numbers.iter().all(is_new)
            && !next.announces()
            && (is_card || next.has(&[Tag::Wins]))
    }
}

#[derive(Default)]
struct Reader {
    sights: Vec<Seen<Sight>>,
    title: Title,
    /// Rows under the title so far.
    rows: usize,
}

pub fn read(page: &Page) -> Readout<CardsReferee> {
    let mut reader = Reader::default();
    for line in page.text.lines() {
        reader.line(line);
    }
    let rows = || reader.sights.iter().filter_map(|seen| seen.sight.row());
    let is_playing = rows().any(|row| row.one().is_some() && row.has(&[Tag::Card]));
    Readout {
        asked: asked(page.prompt_line().0, is_playing),
        unread: rows().filter(|row| row.who.is_empty()).count(),
        sights: reader.sights,
    }
}

impl Reader {
    fn line(&mut self, text: &str) {
        if !text.chars().any(char::is_alphanumeric) {
            return;
        }
        let mut line = String::new();
        for c in text.chars() {
            match c {
                '①'..='④' => line += &format!("{})", c as u32 - '①' as u32 + 1),
                '\u{fe0f}' | '\u{20e3}' => {}
                _ => line.push(c),
            }
        }
        if let Some((span, round)) = round(&line) {
            line.replace_range(span, " ");
            self.see(round, text);
            self.title = Title {
                section: self.title.section + 1,
                ..Title::default()
            };
            self.rows = 0;
        }
        let rows = rows(&line);
        let names = Vec::from_iter(rows.iter().flat_map(|row| row.who.iter().copied()));
        let speaks_of_order = pattern!(r"순서|순으로|차례[로대]|order").is_match(&line);
        if let Some(order) = order(&names).filter(|_| {
            (speaks_of_order || self.title.order && self.rows == 0)
                && !rows
                    .iter()
                    .any(|row| row.announces() || row.has(&[Tag::Card]) || row.starred)
                && !self.title.ranks
        }) {
            return self.see(Sight::Order(order), text);
        }
        match &rows[..] {
            [row] if row.who.is_empty() && !row.numbers.is_empty() => self.nameless(row, text),
            [row] if row.who.is_empty() => self.retitle(&line, row.victory, speaks_of_order),
            _ => rows.into_iter().for_each(|row| self.named(row, text)),
        }
    }

    fn see(&mut self, sight: Sight, text: &str) {
        // A line of very many names is quoted by its start, to keep the reading linear.
        let text = text[..text.floor_char_boundary(400)].to_owned();
        self.sights.push(Seen { sight, text });
    }

    fn retitle(&mut self, line: &str, victory: bool, order: bool) {
        let above = std::mem::take(&mut self.title);
        let goes_on = self.rows == 0;
        let mut topics = numbers::topics(line);
        if pattern!("낮은|lowest").is_match(line) {
            topics.clear();
        } else if topics.is_empty() && victory {
            topics.push(Tag::Wins);
        }
        let ranks = pattern!(r"순위|랭킹|등수|rank|leaderboard").is_match(line);
        let is_final = pattern!(r"최종|게임 ?(?:순위|결과|종료)|final|game over").is_match(line);
        self.title = Title {
            section: above.section + 1,
            ranks: ranks || goes_on && above.ranks,
            is_final: is_final || goes_on && above.is_final,
            topics: if topics.is_empty() && goes_on {
                above.topics
            } else {
                topics
            },
            victory,
            order,
        };
        self.rows = 0;
    }

    fn named(&mut self, mut row: Row, text: &str) {
        if self.rows < Character::ALL.len() {
            row.title = self.title.clone();
        }
        row.title.section = self.title.section;
        row.victory |= row.title.victory && row.numbers.is_empty();
        // The title names the columns.
        let topics = &row.title.topics;
        if row.numbers.len() == topics.len() && topics != &[Tag::Wins] {
            for (number, &topic) in row.numbers.iter_mut().zip(topics) {
                if number.tag == Tag::Bare {
                    number.tag = topic;
                }
            }
        }
        self.rows += 1;
        self.see(Sight::Row(row), text);
    }

    fn nameless(&mut self, row: &Row, text: &str) {
        let last = self.sights.last_mut();
        let Some(Seen {
            sight: Sight::Row(last),
            text: last_text,
        }) = last
        else {
            return self.see(Sight::Row(row.clone()), text);
        };
        if last.who.len() > 2 && last.numbers.is_empty() && last.who.len() == row.numbers.len() {
            // The names head the columns.
            let (names, text) = (last.who.clone(), format!("{last_text}\n{text}"));
            self.sights.pop();
            self.rows = 0;
            for (who, number) in names.into_iter().zip(&row.numbers) {
                let tag = row.numbers[0].tag;
                let (who, numbers) = (vec![who], vec![Number { tag, ..*number }]);
                self.named(
                    Row {
                        who,
                        numbers,
                        ..Row::default()
                    },
                    &text,
                );
            }
        } else if last.is_continued_by(row) {
            last.numbers.extend(&row.numbers);
            *last_text += &format!("\n{text}");
        } else if pattern!(r"순위|랭킹|rank").is_match(text) {
            self.retitle(text, false, false);
        } else {
            self.see(Sight::Row(row.clone()), text);
        }
    }
}

fn order(names: &[Character]) -> Option<Order> {
    let order = Order(names.try_into().ok()?);
    let has_all = Character::ALL.iter().all(|who| names.contains(who));
    has_all.then_some(order)
}

fn round(line: &str) -> Option<(Range<usize>, Sight)> {
    let found = pattern!(
        r"(?x) ([0-9]{1,3})\s*(?:/\s*[0-9]\s*)?(?:번째|st|nd|rd|th)?\s*(?:라운드|회전|round(?-u:\b)|r(?-u:\b))
        | (?:round|라운드|(?-u:\b)r)[\s\#:\[(<]*([0-9]{1,3})(?:\s*(?:/|of)\s*[0-9]+)?"
    )
    .captures(line)?;
    let number = found.get(1).or(found.get(2))?;
    // "이번 라운드 9점" numbers no round.
    if pattern!(r"^\s*(?:점|승(?:[^리자]|$)|회[^전])").is_match(&line[number.end()..]) {
        return None;
    }
    let ends = pattern!(r"(?-u:\bend|over|result|after|finish|win)|종료|끝|결과|후|승|동안|까지")
        .is_match(line);
    let number = number.as_str().parse().ok()?;
    Some((found.get_match().range(), Sight::Round { number, ends }))
}

/// A name counts with one syllable wrong or left out, so that a typo loses no game.
fn names(line: &str) -> impl Iterator<Item = (Range<usize>, Character)> {
    let names = pattern!(
        "(박신[가-힣]|박[가-힣]빈|신빈)|(윤정[가-힣]|윤[가-힣]원|정원)|(임담[가-힣]|임[가-힣]희|담희)|(김용[가-힣]|김[가-힣]현|용현)"
    );
    names.captures_iter(line).filter_map(|found| {
        let mut groups = (1..).zip(Character::ALL);
        let (_, who) = groups.find(|&(group, _)| found.get(group).is_some())?;
        Some((found.get_match().range(), who))
    })
}

/// A row for each name, or for each run of names. A line without a name is one row.
fn rows(line: &str) -> Vec<Row> {
    let names = Vec::from_iter(names(line));
    let lead = &line[..names.first().map_or(line.len(), |(span, _)| span.start)];
    let mut row = Row::default();
    let mut before = lead;
    if !names.is_empty() {
        row.label = take_label(&mut before, false);
    }
    row.add(before);
    let is_labelled = row.label.is_some();
    let mut rows = Vec::new();
    for (index, (span, who)) in names.iter().enumerate() {
        let next = names.get(index + 1).map(|(next, _)| next.start);
        let mut after = &line[span.end..next.unwrap_or(line.len())];
        row.who.push(*who);
        row.starred |= line[..span.start].trim_end().ends_with('*')
            && after.trim_start_matches([' ', '님']).starts_with('*');
        let joins = pattern!(r"^(?:[\W님과와]|and|그리고)*$").is_match(after);
        if next.is_some() && joins {
            continue;
        }
        let label = (is_labelled && next.is_some()).then(|| take_label(&mut after, true));
        row.add(after);
        if next.is_some() {
            let (label, victory) = (label.flatten(), false);
            rows.push(std::mem::replace(
                &mut row,
                Row {
                    label,
                    victory,
                    ..Row::default()
                },
            ));
        }
    }
    rows.push(row);
    rows
}

/// Cuts a place or a key off the text before a name.
fn take_label(text: &mut &str, follows_a_row: bool) -> Option<String> {
    if let Some(found) = pattern!(r"(?:^|[\s\[(<,/|])([a-z])\s*[-.:)\]>=][\W]*$").captures(text) {
        *text = &text[..found.get_match().start()];
        return Some(found[1].to_owned());
    }
    let (span, number) = numbers::read(text).pop()?;
    let is_label = matches!(number.tag, Tag::Bare | Tag::Place | Tag::Wins)
        || pattern!(r"^[.)]\W*$").is_match(&text[span.end..]);
    is_label.then(|| {
        // Words between a first label and its name still belong to the row.
        *text = match follows_a_row
            || text[span.end..]
                .chars()
                .filter(|c| c.is_alphabetic())
                .count()
                < 2
        {
            true => &text[..span.start],
            false => &text[span.end..],
        };
        number.value.to_string()
    })
}

impl Row {
    /// Takes in the text on one side of a name.
    fn add(&mut self, text: &str) {
        for (_, number) in numbers::read(text) {
            match number.tag {
                Tag::Place => self.label = self.label.take().or(Some(number.value.to_string())),
                _ => self.numbers.push(number),
            }
        }
        self.shape
            .extend(text.chars().filter(|c| c.is_alphabetic()));
        self.yours |= pattern!(r"당신|나의|내 |내가|(?-u:\byour?\b)").is_match(text);
        self.victory |= pattern!(r"승리|승자|우승|이겼|이김|(?-u:\b(?:wins?|won|winners?)\b)")
            .is_match(text)
            && !pattern!(r"없|못|않|(?-u:\b(?:no|not|nobody)\b)").is_match(text);
        self.victory &= !self.has(&[Tag::Wins]) || self.has(&[Tag::Gain]);
    }
}

fn asked(line: &str, is_playing: bool) -> Asked<WhichCharacter> {
    let chooses = pattern!(
        r"캐릭터|선택|번호|이름|골라|고르|누구|character|choose|choice|select|pick|name|number"
    );
    match Asked::yes_or_no(line) {
        Some(_)
            if is_playing
                && pattern!(r"다시|한 ?[판번]|재시작|again|replay|restart|another")
                    .is_match(line) =>
        {
            Asked::Question("n".into())
        }
        Some(question) => question,
        None if Asked::<WhichCharacter>::sounds_like_pause(line) => Asked::Pause,
        None if !is_playing
            && chooses.is_match(line)
            && !pattern!("뽑|draw|했|chosen").is_match(line) =>
        {
            Asked::Known(vec![WhichCharacter])
        }
        None => Asked::Unknown,
    }
}
