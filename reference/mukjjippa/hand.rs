//! The three hands, and which beats which.

use unicode_normalization::UnicodeNormalization;

use crate::side::{Side, Sides};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Hand {
    #[default]
    Scissors,
    Rock,
    Paper,
}

impl Hand {
    /// Each beats the one before it.
    pub const ALL: [Self; 3] = [Self::Scissors, Self::Rock, Self::Paper];

    pub fn korean(self) -> &'static str {
        ["가위", "바위", "보"][self as usize]
    }

    pub fn name(self) -> &'static str {
        ["scissors", "rock", "paper"][self as usize]
    }

    /// By its Korean name, composed or decomposed.
    pub fn named(text: &str) -> Option<Self> {
        let is_named = |hand: &Self| text.trim().nfc().eq(hand.korean().chars());
        Self::ALL.into_iter().find(is_named)
    }

    /// 0 for the same hand, 1 if this one beats `other`, and 2 if it loses.
    pub fn steps_from(self, other: Self) -> usize {
        (self as usize + 3 - other as usize) % 3
    }
}

/// `None` for equal hands.
pub fn winner(hands: Sides<Hand>) -> Option<Side> {
    let steps = hands[Side::Player].steps_from(hands[Side::Computer]);
    [None, Some(Side::Player), Some(Side::Computer)][steps]
}
