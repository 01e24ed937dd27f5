//! Reading a game one character at a time, so that a line of any length takes no memory.

use super::{Ball, FRAMES, Game, MOST_BALLS, Mark, PINS};

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("column {column}: {reason}")]
pub struct Fault {
    /// In characters, from 1.
    pub column: usize,
    pub reason: Reason,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Reason {
    #[error("{0:?} is not a ball; use 1 to 9, - or 0, S or X, and P or /")]
    NotABall(char),
    #[error("frame {frame} has a spare with no ball before it")]
    SpareFirst { frame: usize },
    #[error("frame {frame} has a strike on a second ball; that is a spare, P")]
    StrikeSecond { frame: usize },
    #[error("frame {frame} knocks down {first} + {second} pins, more than ten")]
    TooManyPins { frame: usize, first: u8, second: u8 },
    #[error("frame {frame} knocks down all ten pins; write the second ball as a spare, P")]
    UnmarkedSpare { frame: usize },
    #[error("frame {frame} is cut off by | before its second ball")]
    SplitFrame { frame: usize },
    #[error("a ball after the end of the game")]
    AfterTheEnd,
    #[error("the game is unfinished: frame {frame} needs another ball")]
    Unfinished { frame: usize },
}

/// Takes one line's characters. The first fault stands.
pub struct Reader {
    game: Game,
    thrown: usize,
    /// From 0; `FRAMES` once the game is over.
    frame: usize,
    /// The first ball at the pins that now stand.
    first: Option<u8>,
    column: usize,
    last_visible: usize,
    fault: Option<Fault>,
}

impl Default for Reader {
    fn default() -> Self {
        let unthrown = Ball {
            mark: Mark::Pins(0),
            pins: 0,
        };
        Self {
            game: Game {
                balls: [unthrown; MOST_BALLS],
                starts: [0; FRAMES + 1],
            },
            thrown: 0,
            frame: 0,
            first: None,
            column: 0,
            last_visible: 0,
            fault: None,
        }
    }
}

impl Reader {
    pub fn push(&mut self, c: char) {
        self.column += 1;
        // A byte order mark turns up inside files that were joined with `cat`.
        if self.fault.is_some() || c.is_whitespace() || c == '\u{feff}' {
            return;
        }
        self.last_visible = self.column;
        let frame = self.frame + 1;
        let taken = match c {
            'S' | 's' | 'X' | 'x' => self.throw(Mark::Strike),
            'P' | 'p' | '/' => self.throw(Mark::Spare),
            '-' => self.throw(Mark::Pins(0)),
            '0'..='9' => self.throw(Mark::Pins(c as u8 - b'0')),
            // The tenth frame's balls are often boxed one by one.
            '|' if self.first.is_some() && frame < FRAMES => Err(Reason::SplitFrame { frame }),
            '|' => Ok(()),
            _ => Err(Reason::NotABall(c)),
        };
        let column = self.column;
        self.fault = taken.err().map(|reason| Fault { column, reason });
    }

    /// Whether the line has held nothing but spaces.
    pub fn is_blank(&self) -> bool {
        self.last_visible == 0
    }

    pub fn finish(self) -> Result<Game, Fault> {
        let frame = self.frame + 1;
        match self.fault {
            Some(fault) => Err(fault),
            None if self.frame == FRAMES => Ok(self.game),
            None => Err(Fault {
                column: self.last_visible + 1,
                reason: Reason::Unfinished { frame },
            }),
        }
    }

    fn throw(&mut self, mark: Mark) -> Result<(), Reason> {
        let pins = self.pins_of(mark)?;
        self.game.balls[self.thrown] = Ball { mark, pins };
        self.thrown += 1;
        self.first = (self.first.is_none() && pins < PINS).then_some(pins);
        let frame_is_over = match &self.game.balls[self.game.starts[self.frame]..self.thrown] {
            _ if self.frame + 1 < FRAMES => self.first.is_none(),
            [_] => false,
            [first, second] => first.pins + second.pins < PINS,
            _ => true,
        };
        if frame_is_over {
            self.frame += 1;
            self.game.starts[self.frame] = self.thrown;
        }
        Ok(())
    }

    fn pins_of(&self, mark: Mark) -> Result<u8, Reason> {
        let frame = self.frame + 1;
        match (self.first, mark) {
            _ if self.frame == FRAMES => Err(Reason::AfterTheEnd),
            (None, Mark::Strike) => Ok(PINS),
            (None, Mark::Spare) => Err(Reason::SpareFirst { frame }),
            (None, Mark::Pins(pins)) => Ok(pins),
            (Some(_), Mark::Strike) => Err(Reason::StrikeSecond { frame }),
            (Some(first), Mark::Spare) => Ok(PINS - first),
            (Some(first), Mark::Pins(second)) => match first + second {
                ..PINS => Ok(second),
                PINS => Err(Reason::UnmarkedSpare { frame }),
                _ => Err(Reason::TooManyPins {
                    frame,
                    first,
                    second,
                }),
            },
        }
    }
}
