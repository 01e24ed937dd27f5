//! Finding a board or a picture on a program's screen, however it is drawn.

use std::collections::BTreeSet;

use super::screen::Shown;
use crate::meaning::text::cells::{BARS, BY_SPACES, SPLITS, cells};

/// How a row is divided into cells, and how many of those come before the board.
pub type Grid = (usize, usize);

/// A row and a column.
pub type Square = (usize, usize);

pub fn all_grids() -> Vec<Grid> {
    // A row's number may have a word before it.
    let skips = |split| 0..=1 + usize::from(split == BY_SPACES);
    (0..SPLITS)
        .flat_map(|split| skips(split).map(move |skip| (split, skip)))
        .collect()
}

/// Where a figure is most nearly shown.
pub struct Likeliest {
    /// The cells or rows that differ.
    pub faults: usize,
    /// The first and the last of its lines.
    pub lines: (usize, usize),
    /// Each cell that differs, with what the program has there.
    pub cells: Vec<(Square, String)>,
}

/// `marks` are all that the solution's cells may hold; anything else is an empty cell.
/// The program draws `own_marks` in its own way, so any sign will do for one.
pub fn board(
    rows: &[Vec<String>],
    marks: &BTreeSet<String>,
    own_marks: &BTreeSet<String>,
    shown: &Shown,
    first_line: usize,
    grids: &[Grid],
) -> Option<Likeliest> {
    let width = rows.first()?.len().max(1);
    let mut best: Option<Likeliest> = None;
    for own in grids.chunk_by(|a, b| a.0 == b.0) {
        let split = own[0].0;
        let lines = shown
            .lines
            .iter()
            .enumerate()
            .skip(first_line)
            .filter(|(_, it)| it.line.words.len() <= 1);
        let lines = lines.filter_map(|(at, it)| Some((at, cells(&it.line.text, split)?)));
        // A row may have a number at each end, and lose its last cell if that is blank.
        let lines: Vec<_> = lines
            .filter(|(_, row)| {
                (width - 1..=width + 2).contains(&row.len()) && !has_a_bar_inside(row)
            })
            .collect();
        for (block, skip) in lines
            .windows(rows.len())
            .flat_map(|it| own.iter().map(move |grid| (it, grid.1)))
        {
            if block.iter().any(|(_, row)| {
                row.len() + usize::from(skip == 0) < width + skip
                    || skip > 0 && row[skip].starts_with(BARS)
            }) {
                continue;
            }
            // A line of text beside the board is no empty row.
            let has_a_label = |(at, _): &(usize, _)| !shown.lines[*at].line.words.is_subset(marks);
            if block.iter().any(has_a_label) && !block.iter().all(has_a_label) {
                continue;
            }
            let mut cells = Vec::new();
            for (nth, (wanted, (_, row))) in rows.iter().zip(block).enumerate() {
                let own = row[skip..].iter().map(String::as_str).chain([""]);
                cells.extend(
                    wanted
                        .iter()
                        .zip(own)
                        .enumerate()
                        .map(|(column, (wanted, own))| Cell {
                            place: (nth, column),
                            wanted,
                            own,
                        }),
                );
            }
            let found = compared(
                &cells,
                marks,
                own_marks,
                (block[0].0, block[rows.len() - 1].0),
            );
            let rank = |it: &Likeliest| (it.faults, it.cells.len());
            if best.as_ref().is_none_or(|best| rank(&found) <= rank(best)) {
                best = Some(found);
            }
        }
    }
    best
}

struct Cell<'a> {
    place: Square,
    wanted: &'a str,
    own: &'a str,
}

fn compared(
    cells: &[Cell],
    marks: &BTreeSet<String>,
    own_marks: &BTreeSet<String>,
    lines: (usize, usize),
) -> Likeliest {
    let is_a_count = |cell: &str| cell.starts_with(char::is_numeric);
    let empty = Vec::from_iter(
        cells
            .iter()
            .filter(|it| it.wanted.is_empty())
            .map(|it| it.own),
    );
    let is_usual =
        |own: &&&str| 2 * empty.iter().filter(|it| it == own).count() > empty.len().max(2);
    // The program's sign for an empty cell is none for a mark.
    let filler = empty
        .iter()
        .find(is_usual)
        .filter(|it| !marks.contains(**it))
        .copied();
    // Where the solution uncovers what was hidden, a program may uncover the counts around it too.
    let is_uncovered = cells
        .iter()
        .any(|it| !it.wanted.is_empty() && !is_a_count(it.wanted))
        && marks.iter().any(|it| is_a_count(it))
        && empty.iter().all(|it| is_a_count(it));
    let is_wrong = |it: &&Cell| match it.wanted {
        "" => marks.contains(it.own) && !is_uncovered,
        wanted if own_marks.contains(wanted) => {
            it.own.is_empty() || filler == Some(it.own) || is_uncovered && is_a_count(it.own)
        }
        wanted => it.own != wanted,
    };
    let is_strange = |it: &&Cell| {
        it.wanted.is_empty()
            && !is_wrong(it)
            && filler.map_or(!it.own.is_empty(), |filler| filler != it.own)
    };
    let differing = cells
        .iter()
        .filter(is_wrong)
        .chain(cells.iter().filter(is_strange));
    Likeliest {
        faults: cells.iter().filter(is_wrong).count(),
        lines,
        cells: differing.map(|it| (it.place, it.own.to_owned())).collect(),
    }
}

/// The rows must have as many symbols each, be indented alike, and have gaps where the model's do.
pub fn picture(rows: &[Vec<String>], shown: &Shown) -> Option<Likeliest> {
    let wanted: Vec<_> = rows.iter().flatten().map(String::as_str).collect();
    let is_drawn = |at: &usize| shown.lines[*at].line.spelling().next().is_none();
    let drawn: Vec<_> = (0..shown.lines.len()).filter(is_drawn).collect();
    let blocks = drawn.chunk_by(|a, b| shown.lines[*a].number + 1 == shown.lines[*b].number);
    let blocks = blocks.chain([&drawn[..]]).filter(|block| !block.is_empty());
    let wanted = outline(&wanted);
    let found = blocks.map(|block| {
        let rows = outline(&Vec::from_iter(
            block.iter().map(|&at| shown.lines[at].line.text.as_str()),
        ));
        let same = wanted.iter().zip(&rows).filter(|(a, b)| a == b).count();
        Likeliest {
            faults: wanted.len().max(rows.len()) - same,
            lines: (block[0], block[block.len() - 1]),
            cells: Vec::new(),
        }
    });
    found.min_by_key(|it| it.faults)
}

/// For each row: the rank of its indentation, its symbols, and whether it has a wide gap.
fn outline(rows: &[&str]) -> Vec<(usize, usize, bool)> {
    let indent = |row: &str| row.len() - row.trim_start().len();
    let indents: BTreeSet<_> = rows.iter().map(|row| indent(row)).collect();
    let describe = |row: &&str| {
        let symbols = row.chars().filter(|c| !c.is_whitespace()).count();
        (
            indents.range(..indent(row)).count(),
            symbols,
            row.trim().contains("  "),
        )
    };
    rows.iter().map(describe).collect()
}

/// Bars between the cells are no empty cells, though a frame may stand where a row's number would.
fn has_a_bar_inside(row: &[String]) -> bool {
    let inner = row.get(2..row.len() - 1).unwrap_or_default();
    let is_a_bar = |cell: &String| cell.starts_with(BARS);
    inner.iter().any(is_a_bar) || row.iter().filter(|it| is_a_bar(it)).count() > 2
}
