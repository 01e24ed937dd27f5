//! board.txt: the size, the player's rows, a blank line, and the computer's rows.

use super::board::{Board, Flaw, SIZES, last_letter};
use super::screen::spaced;
use crate::remark::{Level, Remark, quoted};
use crate::side::{Side, Sides};

pub const NAME: &str = "board.txt";

pub fn write(boards: &Sides<Board>) -> String {
    let rows = |side| String::from_iter(boards[side].rows().map(|row| spaced(row) + "\n"));
    let [player, computer] = Side::BOTH.map(rows);
    format!("{}\n{player}\n{computer}", boards[Side::Player].size)
}

#[derive(Debug, Default)]
pub struct BoardFile {
    /// `None` if there is a fault among the remarks.
    pub boards: Option<Sides<Board>>,
    pub remarks: Vec<Remark>,
}

/// A line of letters, and its number.
type Row = (usize, Vec<char>);

impl BoardFile {
    /// `text` has LF line ends.
    pub fn read(text: &str) -> Self {
        let mut file = Self::default();
        let (mut stated, mut rows, mut blanks) = (None, Vec::new(), Vec::new());
        for (number, line) in (1..).zip(text.lines()) {
            let content = line.trim();
            if content.is_empty() {
                blanks.push((number, rows.len()));
            } else if stated.is_none() && rows.is_empty() && content.parse::<i64>().is_ok() {
                stated = Some((number, content));
                file.expect_spelling(number, line, content);
            } else {
                rows.extend(file.read_row(number, line));
            }
        }
        if let Some(size) = file.size(stated, &rows) {
            let boards = file.read_boards(size, &rows);
            if rows.len() == 2 * size {
                file.check_blanks(&blanks, size, rows[size].0);
            }
            file.boards = file.first_fault().is_none().then_some(boards);
        }
        file
    }

    pub fn first_fault(&self) -> Option<&Remark> {
        (self.remarks.iter()).find(|remark| remark.level == Level::Fault)
    }

    fn fault(&mut self, number: usize, message: String) {
        self.remarks.push(Level::Fault.at(number, message));
    }

    fn expect_spelling(&mut self, number: usize, line: &str, tidy: &str) {
        if line.trim_end_matches(' ') != tidy {
            let message = format!("{} should be written {}", quoted(line), quoted(tidy));
            self.remarks.push(Level::Untidy.at(number, message));
        }
    }

    fn read_row(&mut self, number: usize, line: &str) -> Option<Row> {
        let words: Vec<_> = line.split_whitespace().collect();
        let is_packed = matches!(words[..], [word] if SIZES.contains(&word.len()) && word.bytes().all(|byte| byte.is_ascii_uppercase()));
        if !is_packed && words.iter().any(|word| word.chars().count() > 1) {
            let line = quoted(line.trim());
            let message = format!("{line} is not a row of letters such as \"A G D\"");
            self.fault(number, message);
            return None;
        }
        let letters = Vec::from_iter(words.concat().to_ascii_uppercase().chars());
        let tidy = Vec::from_iter(letters.iter().map(char::to_string)).join(" ");
        self.expect_spelling(number, line, &tidy);
        Some((number, letters))
    }

    /// Without a good size line, the first row's length lets the other faults be found.
    fn size(&mut self, stated: Option<(usize, &str)>, rows: &[Row]) -> Option<usize> {
        match stated.map(|(number, text)| (number, text, text.parse())) {
            Some((_, _, Ok(size))) if SIZES.contains(&size) => return Some(size),
            Some((number, text, _)) => {
                self.fault(number, format!("the size is {text}; it must be 3, 4 or 5"));
            }
            None => (self.remarks)
                .push(Level::Fault.overall("the first line must be the size: 3, 4 or 5")),
        }
        Some(rows.first()?.1.len()).filter(|size| SIZES.contains(size))
    }

    fn read_boards(&mut self, size: usize, rows: &[Row]) -> Sides<Board> {
        for (number, letters) in rows.iter().filter(|(_, letters)| letters.len() != size) {
            let count = letters.len();
            self.fault(*number, format!("a row needs {size} letters, not {count}"));
        }
        if rows.len() != 2 * size {
            let (count, due) = (rows.len(), 2 * size);
            let message = format!("two boards of size {size} need {due} rows, not {count}");
            self.remarks.push(Level::Fault.overall(message));
            return Sides::default();
        }
        Sides(Side::BOTH.map(|side| {
            let rows = &rows[side as usize * size..][..size];
            let mut board = Board::new(size, []);
            for (cells, (_, letters)) in board.cells.chunks_mut(size).zip(rows) {
                for (cell, &letter) in cells.iter_mut().zip(letters) {
                    cell.letter = Some(letter);
                }
            }
            let (who, last) = (side.name(), last_letter(size));
            for (place, flaw) in board.flaws() {
                let message = match flaw {
                    Flaw::Foreign(letter) => {
                        format!("{who}'s board has \"{letter}\"; its letters are A to {last}")
                    }
                    Flaw::Repeated(letter) => format!("{who}'s board has {letter} twice"),
                };
                self.fault(rows[place / size].0, message);
            }
            board
        }))
    }

    /// Each of the `blanks` comes with the number of rows before it.
    fn check_blanks(&mut self, blanks: &[(usize, usize)], size: usize, second_board: usize) {
        let between = blanks.iter().find(|&&(_, rows)| rows == size);
        if between.is_none() {
            let message = "no blank line before the computer's board; a game may expect one";
            self.remarks.push(Level::Warning.at(second_board, message));
        }
        if let Some(&(number, _)) = blanks.iter().find(|&blank| Some(blank) != between) {
            let message = "blank line: a game may expect one only between the two boards";
            self.remarks.push(Level::Warning.at(number, message));
        }
    }
}
