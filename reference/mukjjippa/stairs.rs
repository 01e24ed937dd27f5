//! The V of stairs, and where the two sides stand on it.

use std::ops::RangeInclusive;

use crate::side::{Side, Sides};

pub const STAIR_COUNTS: RangeInclusive<i32> = 10..=30;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Standing {
    pub stairs: i32,
    /// Each from its own end.
    pub moved: Sides<i32>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Marker {
    Of(Side),
    Shared,
}

/// Row 0 is at the top, and column 0 is the player's start.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Place {
    pub row: i32,
    pub column: i32,
}

pub const BLOCK: char = '▨';

impl Marker {
    pub fn symbol(self) -> char {
        match self {
            Self::Of(Side::Player) => '○',
            Self::Of(Side::Computer) => '●',
            Self::Shared => '◑',
        }
    }
}

impl Standing {
    /// Nobody moves past the far end.
    pub fn after(mut self, side: Side, steps: i32) -> Self {
        self.moved[side] = (self.moved[side] + steps).min(self.stairs);
        self
    }

    pub fn leader(self) -> Side {
        Side::BOTH[usize::from(self.moved[Side::Computer] > self.moved[Side::Player])]
    }

    pub fn is_over(self) -> bool {
        self.moved[self.leader()] >= self.stairs
    }

    pub fn is_shared(self) -> bool {
        self.place(Side::Player) == self.place(Side::Computer)
    }

    pub fn place(self, side: Side) -> Place {
        let column = match side {
            Side::Player => self.moved[side],
            Side::Computer => self.stairs - self.moved[side],
        };
        let row = self.floor(column);
        Place { row, column }
    }

    pub fn markers(self) -> Vec<(Marker, Place)> {
        if self.is_shared() {
            return vec![(Marker::Shared, self.place(Side::Player))];
        }
        Vec::from(Side::BOTH.map(|side| (Marker::Of(side), self.place(side))))
    }

    pub fn last_row(self) -> i32 {
        (self.stairs + 1) / 2
    }

    pub fn is_block(self, place: Place) -> bool {
        place.row > self.floor(place.column)
    }

    /// The row in which one stands in this column.
    fn floor(self, column: i32) -> i32 {
        column.min(self.stairs - column)
    }
}
