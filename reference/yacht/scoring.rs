//! Dice, the twelve boxes, and what a hand scores in each.

use std::collections::BTreeSet;
use std::fmt;
use std::sync::LazyLock;

pub type Dice = [u8; 5];
pub type Score = i32;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Category {
    Aces,
    Deuces,
    Threes,
    Fours,
    Fives,
    Sixes,
    Choice,
    FourOfAKind,
    FullHouse,
    SmallStraight,
    LargeStraight,
    Yacht,
}

use Category::*;

impl Category {
    pub const ALL: [Self; 12] = [
        Aces,
        Deuces,
        Threes,
        Fours,
        Fives,
        Sixes,
        Choice,
        FourOfAKind,
        FullHouse,
        SmallStraight,
        LargeStraight,
        Yacht,
    ];

    /// As it is typed and saved.
    pub fn label(self) -> &'static str {
        [
            "1", "2", "3", "4", "5", "6", "C", "4K", "FH", "SS", "LS", "Y",
        ][self as usize]
    }

    pub fn name(self) -> &'static str {
        [
            "Aces",
            "Deuces",
            "Threes",
            "Fours",
            "Fives",
            "Sixes",
            "Choice",
            "4 of a Kind",
            "Full House",
            "Small Straight",
            "Large Straight",
            "Yacht",
        ][self as usize]
    }

    /// In either letter case.
    pub fn labelled(label: &str) -> Option<Self> {
        Self::ALL
            .into_iter()
            .find(|category| category.label().eq_ignore_ascii_case(label))
    }

    /// The face that an upper box counts.
    pub fn face(self) -> Option<u8> {
        (self <= Sixes).then_some(self as u8 + 1)
    }

    pub fn score(self, dice: Dice) -> Score {
        let sum = dice.iter().map(|&die| Score::from(die)).sum();
        let shape = shape(dice);
        let (made, points) = match self {
            Choice => (true, sum),
            FourOfAKind => (shape.0 >= 4, sum),
            FullHouse => (shape == (3, 2) || shape.0 == 5, sum),
            SmallStraight => (longest_run(dice) >= 4, 15),
            LargeStraight => (longest_run(dice) == 5, 30),
            Yacht => (shape.0 == 5, 50),
            upper => {
                let counted = dice.iter().filter(|&&die| Some(die) == upper.face());
                (true, counted.map(|&die| Score::from(die)).sum())
            }
        };
        if made { points } else { 0 }
    }

    /// The scores that dice can make in this box.
    pub fn possible_scores(self) -> &'static BTreeSet<Score> {
        static TABLE: LazyLock<[BTreeSet<Score>; 12]> = LazyLock::new(|| {
            Category::ALL.map(|category| sorted_hands().map(|dice| category.score(dice)).collect())
        });
        &TABLE[self as usize]
    }
}

impl fmt::Display for Category {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.label())
    }
}

/// How often the commonest face occurs, and how often the next does.
pub fn shape(dice: Dice) -> (usize, usize) {
    let count = |face| dice.iter().filter(|&&die| die == face).count();
    let most = dice.into_iter().max_by_key(|&face| count(face));
    let others = dice.into_iter().filter(|&face| Some(face) != most);
    (most.map_or(0, count), others.map(count).max().unwrap_or(0))
}

pub fn longest_run(dice: Dice) -> usize {
    let run_from = |start: u8| {
        (start..=u8::MAX)
            .take_while(|face| dice.contains(face))
            .count()
    };
    dice.into_iter().map(run_from).max().unwrap_or(0)
}

pub fn sorted(mut dice: Dice) -> Dice {
    dice.sort_unstable();
    dice
}

/// All 7,776 throws.
pub fn all_hands() -> impl Iterator<Item = Dice> {
    (0..6u32.pow(5)).map(|n| [4, 3, 2, 1, 0].map(|place| (n / 6u32.pow(place) % 6) as u8 + 1))
}

/// The 252 throws that differ in more than order.
pub fn sorted_hands() -> impl Iterator<Item = Dice> {
    let from = |low: u8| low..=6;
    from(1).flat_map(move |a| {
        from(a).flat_map(move |b| {
            from(b)
                .flat_map(move |c| from(c).flat_map(move |d| from(d).map(move |e| [a, b, c, d, e])))
        })
    })
}

/// Some of the five dice.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Positions(u8);

impl Positions {
    pub const NONE: Self = Self(0);
    pub const ALL: Self = Self(0b11111);

    /// The dice whose index, from 0, passes the test.
    pub fn such_that(chosen: impl Fn(usize) -> bool) -> Self {
        Self(
            (0..5)
                .filter(|&index| chosen(index))
                .map(|index| 1 << index)
                .sum(),
        )
    }

    pub fn every_choice() -> impl Iterator<Item = Self> {
        (0..=Self::ALL.0).map(Self)
    }

    pub fn contains(self, index: usize) -> bool {
        self.0 >> index & 1 == 1
    }

    /// From 0.
    pub fn indices(self) -> impl Iterator<Item = usize> {
        (0..5).filter(move |&index| self.contains(index))
    }

    pub fn is_empty(self) -> bool {
        self == Self::NONE
    }
}

/// As a player types them: `2 4`.
impl fmt::Display for Positions {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let numbers: Vec<_> = self
            .indices()
            .map(|index| (index + 1).to_string())
            .collect();
        f.pad(&numbers.join(" "))
    }
}
