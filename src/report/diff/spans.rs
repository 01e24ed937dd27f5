//! A line as it is shown: marked where it differs, with nothing in it left invisible.

use std::ops::Range;

use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

use super::line::Line;
use crate::text::{printable, shorten};

/// A longer line is cut down to the part around its first mark.
const LONGEST_LINE: usize = 200;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Span {
    pub text: String,
    pub marked: bool,
    pub typed: bool,
}

/// `marks` are sorted byte ranges. One past the text stands for a missing line end.
pub fn spans(line: &Line, marks: &[Range<usize>]) -> Vec<Span> {
    let first_mark = marks.first().map_or(0, |mark| mark.start);
    let skip = if line.text.chars().nth(LONGEST_LINE).is_some() {
        let before = line.text[..first_mark].chars().count();
        before.saturating_sub(LONGEST_LINE / 5)
    } else {
        0
    };
    let mut spans = Spans::default();
    if skip > 0 {
        spans.push('…', false, false);
    }
    let mut marks = marks.iter().peekable();
    let mut chars = line.text.char_indices().skip(skip);
    for (at, c) in chars.by_ref().take(LONGEST_LINE) {
        while marks.next_if(|mark| mark.end <= at).is_some() {}
        let marked = marks.peek().is_some_and(|mark| mark.contains(&at));
        let typed = line.typed_from.is_some_and(|from| at >= from);
        spans.push(c, marked, typed);
    }
    if chars.next().is_some() {
        spans.push('…', false, false);
    } else if line.typed_from.is_some() {
        spans.push('⏎', false, true);
    } else if marks.any(|mark| mark.end > line.text.len()) {
        spans.push(if line.ended { '␊' } else { '∅' }, true, false);
    }
    spans.done
}

/// A line that is compared with nothing, such as a line of source.
pub fn plain_line(text: &str) -> String {
    let mut spans = Spans::default();
    for c in shorten(text, 10 * LONGEST_LINE).chars() {
        spans.push(c, false, false);
    }
    spans.done.pop().map(|span| span.text).unwrap_or_default()
}

#[derive(Default)]
struct Spans {
    done: Vec<Span>,
    width: usize,
}

impl Spans {
    fn push(&mut self, c: char, marked: bool, typed: bool) {
        let mut buffer = [0; 4];
        let stand_in = stand_in(c, marked, self.width);
        let text = stand_in
            .as_deref()
            .unwrap_or_else(|| c.encode_utf8(&mut buffer));
        self.width += text.width();
        match self.done.last_mut() {
            Some(last) if (last.marked, last.typed) == (marked, typed) => last.text.push_str(text),
            _ => self.done.push(Span {
                text: text.to_owned(),
                marked,
                typed,
            }),
        }
    }
}

/// What is shown for a character that could not be seen, or would be obeyed.
fn stand_in(c: char, marked: bool, column: usize) -> Option<String> {
    Some(match c {
        ' ' if marked => "·".to_owned(),
        ' '..='~' => return None,
        '\t' => format!("{:1$}", if marked { "→" } else { "" }, 8 - column % 8),
        '\n' => "␊".to_owned(),
        '\u{200b}'..='\u{200f}' | '\u{2028}' | '\u{2029}' | '\u{2060}' | '\u{feff}' => {
            c.escape_unicode().to_string()
        }
        _ if marked && !c.is_control() && (c.is_whitespace() || c.width() == Some(0)) => {
            c.escape_unicode().to_string()
        }
        _ => printable(&c.to_string()),
    })
}
