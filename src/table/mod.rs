//! Reading CSV files as people and spreadsheets save them.

mod formula;
mod number;

use std::fmt::Display;
use std::path::Path;

use anyhow::{Context, Result, anyhow, bail, ensure};
use unicode_normalization::UnicodeNormalization;

pub use formula::no_formula;
pub use number::parse as parse_number;

use crate::text::{self, Encoding, letters, shorten};

pub const MAX_BYTES: u64 = 32 << 20;
const MAX_COLUMNS: usize = 2_000;
/// A cell in memory takes many times its size in the file.
const MAX_CELLS: usize = 3_000_000;
const MAX_ROWS: usize = 1_000_000;
/// Titles and notes may stand above the header, in this many rows.
const MAX_TITLE_ROWS: usize = 20;
const SEPARATORS: [u8; 4] = *b",;\t|";

#[derive(Clone, Debug)]
pub struct Table {
    file: String,
    separator: u8,
    pub header: Row,
    /// The rows below the header that are not blank.
    pub rows: Vec<Row>,
}

#[derive(Clone, Debug)]
pub struct Row {
    /// Counted from 1.
    pub line: usize,
    /// As they were saved. A row may be shorter than the header.
    pub cells: Vec<String>,
}

impl Row {
    /// The cell, composed and without the spaces around it.
    pub fn text(&self, column: usize) -> String {
        let cell = self.cells.get(column).map_or("", String::as_str);
        let unseen = |c: char| c.is_whitespace() || matches!(c, '\u{200b}' | '\u{feff}');
        cell.trim_matches(unseen).nfc().collect()
    }

    fn filled(&self) -> usize {
        let is_filled = |cell: &&String| !cell.trim().is_empty();
        self.cells.iter().filter(is_filled).count()
    }

    fn position(&self, name: &str) -> Option<usize> {
        let name = letters(name);
        self.cells.iter().position(|cell| letters(cell) == name)
    }
}

impl Table {
    /// The header is the first row that has one of `known` headings, or else the first full row.
    pub fn read(path: &Path, known: &[&str]) -> Result<Self> {
        let bytes = text::read_limited(path, MAX_BYTES)?;
        Self::parse(path.display().to_string(), &bytes, known)
    }

    pub fn parse(file: String, bytes: &[u8], known: &[&str]) -> Result<Self> {
        ensure!(
            !bytes.starts_with(b"PK\x03\x04") && !bytes.starts_with(b"\xd0\xcf\x11\xe0"),
            "{file}: this is a workbook or a zip; save the sheet as CSV"
        );
        let (text, encoding) = text::decode(bytes);
        let text = text::with_lf(text);
        if encoding == Encoding::Damaged {
            let line = text.lines().position(|line| line.contains('\u{fffd}'));
            let line = line.unwrap_or(0) + 1;
            bail!("{file}:{line}: the text is not UTF-8, UTF-16 or CP949; save it as CSV UTF-8");
        }
        let text = text.trim_end_matches(['\x1a', '\0']);
        check_size(&file, text)?;
        let guesses = SEPARATORS.iter().rev().filter_map(|&separator| {
            let top: Vec<_> = rows(text, separator).take(MAX_TITLE_ROWS + 1).collect();
            Some((find_header(&top, known)?, separator))
        });
        let (header, separator) = guesses
            .max_by_key(|(header, _)| (header.is_known, header.width))
            .with_context(|| format!("{file}: the file is empty"))?;
        if let Some(line) = unclosed_quote(text, separator) {
            bail!("{file}:{line}: a quotation mark is opened and never closed");
        }
        let mut rows = rows(text, separator).skip(header.index);
        let header = rows.next().context("the header went missing")?;
        ensure!(
            header.cells.len() <= MAX_COLUMNS,
            "{file}:{}: more than the limit of {MAX_COLUMNS} columns",
            header.line
        );
        // Two files joined end to end repeat the header.
        let rows = rows.filter(|row| row.cells != header.cells).collect();
        let table = Self {
            file,
            separator,
            header,
            rows,
        };
        table.check_widths()?;
        Ok(table)
    }

    fn check_widths(&self) -> Result<()> {
        let width = self.header.cells.len();
        for row in &self.rows {
            let mut beyond = row.cells.iter().skip(width);
            ensure!(
                beyond.all(|cell| cell.trim().is_empty()),
                "{}:{}: {} cells, but the header has {width}; put quotes around a value that holds {:?}",
                self.file,
                row.line,
                row.cells.len(),
                char::from(self.separator)
            );
        }
        Ok(())
    }

    pub fn file(&self) -> &str {
        &self.file
    }

    pub fn separator(&self) -> u8 {
        self.separator
    }

    /// The column under the first of `names` that the header has, whatever its case and spacing.
    pub fn column(&self, names: &[&str]) -> Option<usize> {
        names.iter().find_map(|name| self.header.position(name))
    }

    /// Like [`Self::column`], with an error that lists the headings there are.
    pub fn require(&self, names: &[&str]) -> Result<usize> {
        let wanted = names.first().unwrap_or(&"");
        let place = format!("{}:{}", self.file, self.header.line);
        let column = self.column(names).with_context(|| {
            let found = shorten(&self.header.cells.join(", "), 300);
            format!("{place}: no column \"{wanted}\" in the header ({found})")
        })?;
        let name = letters(&self.header.cells[column]);
        let mut later = self.header.cells.iter().skip(column + 1);
        ensure!(
            later.all(|cell| letters(cell) != name),
            "{place}: two columns are called \"{}\"",
            self.header.text(column)
        );
        Ok(column)
    }

    /// `None` for an empty cell. A decimal comma is read as a point.
    pub fn number(&self, row: &Row, column: usize) -> Result<Option<f64>> {
        let cell = row.text(column);
        if cell.is_empty() {
            return Ok(None);
        }
        let number = number::parse(&cell).map_err(|cause| self.error(row, column, cause))?;
        Ok(Some(number))
    }

    /// `FILE:LINE: column "HEADING": "CELL" CAUSE`
    pub fn error(&self, row: &Row, column: usize, cause: impl Display) -> anyhow::Error {
        let (heading, cell) = (self.header.text(column), shorten(&row.text(column), 80));
        anyhow!(
            "{}:{}: column \"{heading}\": \"{cell}\" {cause}",
            self.file,
            row.line
        )
    }
}

/// Counts by whichever separator gives the most cells, since each is tried.
fn check_size(file: &str, text: &str) -> Result<()> {
    let (mut counts, mut is_quoted, mut before) = ([0; 256], false, b'\n');
    for byte in text.bytes() {
        // A mark inside an unquoted cell, as in 5", opens nothing.
        is_quoted ^= byte == b'"'
            && (is_quoted || b"\n\"".contains(&before) || SEPARATORS.contains(&before));
        before = byte;
        counts[usize::from(byte)] += usize::from(!is_quoted);
    }
    let count = |byte: u8| counts[usize::from(byte)];
    let cells = count(b'\n') + SEPARATORS.map(count).into_iter().max().unwrap_or(0);
    ensure!(
        count(b'\n') <= MAX_ROWS && cells <= MAX_CELLS,
        "{file}: more than the limit of {MAX_ROWS} rows or {MAX_CELLS} cells; remove the rows and columns that are not needed"
    );
    Ok(())
}

struct Header {
    index: usize,
    width: usize,
    is_known: bool,
}

fn find_header(top: &[Row], known: &[&str]) -> Option<Header> {
    let widest = top.iter().map(Row::filled).max()?;
    let is_known = |row: &Row| {
        row.filled() >= widest.min(2) && known.iter().any(|name| row.position(name).is_some())
    };
    // A title such as `Name:,Homework 2` has a known word too, but the header has more.
    let hits = |row: &Row| known.iter().filter_map(|name| row.position(name)).count();
    let by_name = (0..top.len()).rev().filter(|&index| is_known(&top[index]));
    let by_name = by_name.max_by_key(|&index| hits(&top[index]));
    let index = by_name.or_else(|| top.iter().position(|row| row.filled() == widest))?;
    Some(Header {
        index,
        width: top[index].filled(),
        is_known: by_name.is_some(),
    })
}

/// The rows that are not blank.
fn rows(text: &str, separator: u8) -> impl Iterator<Item = Row> {
    let reader = csv::ReaderBuilder::new()
        .has_headers(false)
        .flexible(true)
        .delimiter(separator)
        .from_reader(text.as_bytes());
    let records = reader.into_records().map_while(Result::ok);
    let rows = records.map(|record| {
        // The reader places a record before the empty lines that lead up to it.
        let (line, byte) = record
            .position()
            .map_or((1, 0), |at| (at.line(), at.byte()));
        let ahead = text.as_bytes().iter().skip(byte as usize);
        Row {
            line: line as usize + ahead.take_while(|&&byte| byte == b'\n').count(),
            cells: record.iter().map(str::to_owned).collect(),
        }
    });
    rows.filter(|row| row.filled() > 0)
}

/// The line of a quoted cell that would swallow the rest of the file.
fn unclosed_quote(text: &str, separator: u8) -> Option<usize> {
    let (mut line, mut opened, mut may_open) = (1, None, true);
    for byte in text.bytes() {
        if byte == b'"' && opened.is_some() {
            // The second mark of a doubled pair opens the cell again.
            (opened, may_open) = (None, true);
        } else if byte == b'"' && may_open {
            opened = Some(line);
        } else {
            may_open = byte == separator || byte == b'\n';
        }
        line += usize::from(byte == b'\n');
    }
    opened
}

#[cfg(test)]
pub mod tests;
