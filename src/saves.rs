//! Tells the games' files apart by content, and hands each to its game's reader.

use std::fmt;

use judge_reference::remark::{Level, Remark};
use judge_reference::yacht::save::Save;
use serde::Serialize;

use crate::text::{Encoding, decode, decode_saved};

/// A real one is at most a few KiB.
pub const MOST_BYTES: u64 = 1 << 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum SaveGame {
    Yacht,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Kind {
    YachtSave,
}

impl fmt::Display for Kind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::YachtSave => "Yacht save",
        })
    }
}

pub struct Inspection {
    pub kind: Kind,
    /// Those about the whole file first, then by line.
    pub remarks: Vec<Remark>,
}

pub fn inspect(bytes: &[u8], _game: Option<SaveGame>) -> Inspection {
    let text = decode_saved(bytes);
    let (kind, mut remarks) = (Kind::YachtSave, Save::read(&text).remarks);
    match decode(bytes).1 {
        Encoding::Utf8WithBom => remarks.push(Level::Untidy.at(1, "starts with a byte order mark")),
        Encoding::Utf16 => remarks.push(Level::Untidy.overall("saved as UTF-16")),
        Encoding::Utf8 | Encoding::Cp949 | Encoding::Damaged => {}
    }
    remarks.sort_by_key(|remark| remark.line);
    Inspection { kind, remarks }
}
