//! Knowing the solution's boards and pictures by how their rows behave.

use std::collections::{BTreeMap, BTreeSet};

use super::said::Part;
use crate::meaning::text::Line;
use crate::meaning::text::cells::{SPLITS, cells};

/// A longer cell makes the rows a table, whose numbers are facts one by one.
const CELL_CHARS: usize = 3;
/// The share of runs in which a cell starts with one value, for that value to mean "empty".
const USUAL_START: f64 = 0.6;

/// The lines of one message in one turn, and whether its run had shown none before.
pub struct Showing<'a> {
    pub lines: Vec<&'a Line>,
    pub is_first: bool,
    /// Other messages divide the lines into blocks of different heights, as in a score sheet.
    pub is_ragged: bool,
}

#[derive(Clone, Debug)]
pub enum Figure {
    Board(Board),
    Picture,
}

#[derive(Clone, Debug)]
pub struct Board {
    split: usize,
    /// `None` where boards come in several sizes.
    height: Option<usize>,
    /// Whether the first row, and the first column, only number the others.
    headings: (bool, bool),
    /// What an empty cell shows.
    fillers: BTreeSet<String>,
    /// What the other cells may show.
    pub marks: BTreeSet<String>,
}

impl Figure {
    pub fn of(showings: &[Showing]) -> Option<Self> {
        let mut lines = showings.iter().flat_map(|showing| &showing.lines);
        let has_rows = showings.iter().any(|showing| showing.lines.len() >= 2);
        if !has_rows
            || showings.iter().any(|it| it.is_ragged)
            || lines.any(|line| !line.words.is_empty() || has_decimals(line))
        {
            return None;
        }
        let lines = || showings.iter().flat_map(|showing| &showing.lines);
        let symbols: BTreeSet<_> = lines()
            .flat_map(|line| &line.tokens)
            .map(|it| &it.text)
            .collect();
        if symbols.len() == 1 && lines().all(|line| line.spelling().next().is_none()) {
            return Some(Self::Picture);
        }
        (0..SPLITS)
            .find_map(|split| Board::of(showings, split))
            .map(Self::Board)
    }

    pub fn part(&self) -> Part {
        match self {
            Self::Board(_) => Part::Board,
            Self::Picture => Part::Picture,
        }
    }

    /// The cells of the last board but one.
    pub fn rows_before(&self, lines: &[&Line]) -> Vec<Vec<String>> {
        match self {
            Self::Board(Board {
                height: Some(height),
                ..
            }) if lines.len() >= 2 * height => self.rows(&lines[..lines.len() - height]),
            _ => Vec::new(),
        }
    }

    /// A picture's lines, or the cells of the last board. An empty cell has no text.
    pub fn rows(&self, lines: &[&Line]) -> Vec<Vec<String>> {
        let Self::Board(board) = self else {
            return lines
                .iter()
                .map(|line| vec![line.text.trim_end().to_owned()])
                .collect();
        };
        let mut rows = board.last_of(lines);
        let fillers = rows
            .iter_mut()
            .flatten()
            .filter(|cell| board.fillers.contains(*cell));
        fillers.for_each(String::clear);
        rows
    }
}

impl Board {
    fn of(showings: &[Showing], split: usize) -> Option<Self> {
        for showing in showings {
            let rows = showing.lines.iter().map(|line| cells(&line.text, split));
            let rows: Vec<_> = rows.collect::<Option<_>>()?;
            // Each value must be a cell of its own, but for a row's number.
            let is_row = |(row, line): (&Vec<String>, &&Line)| {
                let filled = row.iter().filter(|cell| !cell.is_empty());
                row.len() == rows[0].len()
                    && row.iter().all(|cell| cell.chars().count() <= CELL_CHARS)
                    && line.spelling().count() <= filled.count() + 1
            };
            (rows.len() >= 2 && rows.iter().zip(&showing.lines).all(is_row)).then_some(())?;
        }
        let heights = || showings.iter().map(|showing| showing.lines.len());
        let lowest = heights().min()?;
        let mut board = Self {
            split,
            height: heights()
                .all(|height| height % lowest == 0)
                .then_some(lowest),
            headings: (false, false),
            fillers: BTreeSet::new(),
            marks: BTreeSet::new(),
        };
        let all = |board: &Self| Vec::from_iter(showings.iter().map(|it| board.last_of(&it.lines)));
        let boards = all(&board);
        let is_heading = |cells: &dyn Fn(&Vec<Vec<String>>) -> Vec<String>| {
            let first = cells(&boards[0]);
            let distinct = BTreeSet::from_iter(&first).len() == first.len();
            distinct
                && boards.len() > 2
                && boards
                    .iter()
                    .all(|it| cells(it).iter().zip(&first).all(|(a, b)| a == b))
        };
        let first_column =
            |rows: &Vec<Vec<String>>| rows.iter().map(|row| row[0].clone()).collect();
        board.headings = (
            is_heading(&|rows| rows[0].clone()),
            is_heading(&first_column),
        );
        let boards = all(&board);
        let starts = boards
            .iter()
            .zip(showings)
            .filter(|(_, showing)| showing.is_first);
        board.fillers = fillers(&starts.map(|(rows, _)| rows).collect::<Vec<_>>(), &boards);
        let marks = boards.iter().flatten().flatten();
        board.marks = marks
            .filter(|it| !board.fillers.contains(*it))
            .cloned()
            .collect();
        (!board.marks.is_empty()).then_some(board)
    }

    fn last_of(&self, lines: &[&Line]) -> Vec<Vec<String>> {
        let top = self
            .height
            .map_or(0, |height| lines.len().saturating_sub(height));
        let rows = lines[top..]
            .iter()
            .filter_map(|line| cells(&line.text, self.split));
        let rows = rows.skip(usize::from(self.headings.0));
        rows.map(|row| row[usize::from(self.headings.1)..].to_vec())
            .collect()
    }
}

/// A symbol that most boards start with, or a number that later gives way to a mark.
fn fillers(starts: &[&Vec<Vec<String>>], all: &[Vec<Vec<String>>]) -> BTreeSet<String> {
    let mut counts = BTreeMap::<_, usize>::new();
    for rows in starts {
        for (place, cell) in rows.iter().flatten().enumerate() {
            *counts.entry((place, cell)).or_default() += 1;
        }
    }
    let gives_way = |place: usize| {
        let mut cells = all
            .iter()
            .filter_map(|rows| rows.iter().flatten().nth(place));
        cells.any(|cell| !cell.contains(char::is_numeric))
    };
    let is_filler = |&(&(place, cell), &count): &(&(usize, &String), &usize)| {
        count as f64 >= USUAL_START * starts.len() as f64
            && !cell.contains(char::is_alphabetic)
            && (!cell.contains(char::is_numeric) || gives_way(place))
    };
    let found = counts
        .iter()
        .filter(is_filler)
        .map(|((_, cell), _)| (*cell).clone());
    found.chain([String::new()]).collect()
}

fn has_decimals(line: &Line) -> bool {
    let mut numbers = line.tokens.iter().filter_map(|it| it.number());
    // Dots for empty cells may stand between digits.
    line.text.trim().contains(' ') && numbers.any(|it| it.decimals > 0)
}
