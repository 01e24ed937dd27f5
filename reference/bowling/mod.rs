//! Ten-pin bowling: reading a game, scoring it and drawing its sheet.

mod notation;
mod sheet;

pub use notation::{Fault, Reader, Reason};

const FRAMES: usize = 10;
const PINS: u8 = 10;
const MOST_BALLS: usize = 21;

/// A ball as it is written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Mark {
    Strike,
    Spare,
    Pins(u8),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Ball {
    mark: Mark,
    pins: u8,
}

/// A whole and possible game. Only a [`Reader`] makes one.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Game {
    balls: [Ball; MOST_BALLS],
    /// Where each frame starts in `balls`, and where the last one ends.
    starts: [usize; FRAMES + 1],
}

impl Game {
    pub fn score(&self) -> u32 {
        (0..FRAMES).map(|frame| self.frame_score(frame)).sum()
    }

    fn frame(&self, frame: usize) -> &[Ball] {
        &self.balls[self.starts[frame]..self.starts[frame + 1]]
    }

    /// A strike or a spare counts three balls from the frame's first, an open frame two.
    fn frame_score(&self, frame: usize) -> u32 {
        let balls = &self.balls[self.starts[frame]..];
        let two = balls[0].pins + balls[1].pins;
        u32::from(if two < PINS { two } else { two + balls[2].pins })
    }
}

impl std::str::FromStr for Game {
    type Err = Fault;

    fn from_str(line: &str) -> Result<Self, Fault> {
        let mut reader = Reader::default();
        line.chars().for_each(|c| reader.push(c));
        reader.finish()
    }
}

#[cfg(test)]
mod tests;
