//! The score sheet.

use super::{FRAMES, Game, Mark};

impl Game {
    /// Each frame's number, balls and running total, in a box.
    pub fn sheet(&self) -> String {
        let (mut numbers, mut balls, mut totals) = (Vec::new(), Vec::new(), Vec::new());
        let mut total = 0;
        for frame in 0..FRAMES {
            total += self.frame_score(frame);
            let marks = self.frame(frame).iter().map(|ball| match ball.mark {
                Mark::Strike => "S".to_owned(),
                Mark::Spare => "P".to_owned(),
                Mark::Pins(0) => "-".to_owned(),
                Mark::Pins(pins) => pins.to_string(),
            });
            numbers.push((frame + 1).to_string());
            balls.push(marks.collect::<Vec<_>>().join(" "));
            totals.push(total.to_string());
        }
        [
            border('┌', "┬", '┐'),
            row(&numbers),
            border('├', "┼", '┤'),
            row(&balls),
            row(&totals),
            border('└', "┴", '┘'),
        ]
        .concat()
    }
}

fn width(frame: usize) -> usize {
    if frame + 1 < FRAMES { 3 } else { 5 }
}

fn border(left: char, between: &str, right: char) -> String {
    let cells: Vec<_> = (0..FRAMES).map(|at| "─".repeat(width(at) + 2)).collect();
    format!("{left}{}{right}\n", cells.join(between))
}

fn row(cells: &[String]) -> String {
    let cell = |(at, text)| format!("│ {text:>0$} ", width(at));
    cells.iter().enumerate().map(cell).collect::<String>() + "│\n"
}
