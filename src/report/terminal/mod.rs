//! Grades for a terminal. The text holds colours, so write it to [`anstream::stdout`], which
//! drops them in a pipe.

mod class;
mod diff;
mod grade;

use anstyle::{AnsiColor, Style};

pub use class::write_class;
pub(super) use grade::write_evidence;
pub use grade::{write_grade, write_recordings};

const BOLD: Style = Style::new().bold();
const DIM: Style = Style::new().dimmed();
const GOOD: Style = AnsiColor::Green.on_default();
const BAD: Style = AnsiColor::Red.on_default();
const UNSURE: Style = AnsiColor::Yellow.on_default();
const TYPED: Style = AnsiColor::Cyan.on_default();
