//! Text as people save it, and as it is safe to show.
//!
//! Saved bytes become text here, whatever their encoding and line ends. What a student may read
//! is a [`Message`], written with `say!` in each language that feedback comes in.

mod decode;
mod message;
mod particles;

use unicode_normalization::UnicodeNormalization;

pub use decode::{Encoding, decode, decode_saved, read_limited, read_saved, with_lf};
pub(crate) use message::say;
pub use message::{Lang, Message};
pub use particles::resolve_particles;

/// Replaces what a terminal would obey (escape codes, direction overrides) with visible marks.
/// Line ends and tabs stay.
pub fn printable(text: &str) -> String {
    let mut shown = String::with_capacity(text.len());
    for c in text.chars() {
        match c {
            '\n' | '\t' => shown.push(c),
            '\0'..='\x1f' => shown.extend(char::from_u32(0x2400 + u32::from(c))),
            '\x7f'..='\u{9f}' | '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}' => {
                shown.extend(c.escape_unicode());
            }
            _ => shown.push(c),
        }
    }
    shown
}

/// At most `limit` characters of `text`, with an ellipsis where it was cut.
pub fn shorten(text: &str, limit: usize) -> String {
    match text.char_indices().nth(limit) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.to_owned(),
    }
}

/// A word as it is typed in a shell.
pub fn quoted(word: &str) -> String {
    shlex::try_quote(word).map_or_else(|_| word.to_owned(), Into::into)
}

/// Letters and digits alone, in lower case: `Full name`, `full_name` and `FULL-NAME` are the same.
pub fn letters(text: &str) -> String {
    let letters = text.nfkc().filter(|c| c.is_alphanumeric());
    letters.flat_map(char::to_lowercase).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn escape_codes_become_visible() {
        assert_eq!(printable("a\x1b[2J\r\n\u{202e}"), "a␛[2J␍\n\\u{202e}");
    }

    #[test]
    fn shortening_counts_characters() {
        assert_eq!(shorten("가위바위보", 2), "가위…");
        assert_eq!(shorten("보", 2), "보");
    }
}
