//! What a reader has to say about a saved file.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Level {
    /// The file is invalid.
    Fault,
    /// Valid, but a game may stumble over it.
    Warning,
    /// Read as if it were clean. Only a strict check minds.
    Untidy,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Remark {
    pub level: Level,
    /// From 1. `None` for the file as a whole.
    pub line: Option<usize>,
    pub message: String,
}

impl Level {
    pub fn at(self, line: usize, message: impl Into<String>) -> Remark {
        Remark {
            level: self,
            line: Some(line),
            message: message.into(),
        }
    }

    pub fn overall(self, message: impl Into<String>) -> Remark {
        Remark {
            level: self,
            line: None,
            message: message.into(),
        }
    }
}

/// A piece of a file, short enough to quote in a remark.
pub fn quoted(text: &str) -> String {
    match text.char_indices().nth(40) {
        Some((end, _)) => format!("\"{}…\"", &text[..end]),
        None => format!("\"{text}\""),
    }
}
