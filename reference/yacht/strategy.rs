//! The computer's strategy.

use super::scoring::{Category, Dice, Positions, Score};
use super::sheet::Column;

/// The computer considers Choice only from this score.
pub const CHOICE_THRESHOLD: Score = 20;

/// What a box is worth to the computer. `None` for a Choice that is too low to consider.
pub fn appeal(category: Category, dice: Dice) -> Option<Score> {
    let score = category.score(dice);
    (category != Category::Choice || score >= CHOICE_THRESHOLD).then_some(score)
}

/// The boxes that the computer may aim at or take. The reference takes the first.
pub fn best_boxes(dice: Dice, column: &Column) -> Vec<Category> {
    let best = column
        .open()
        .filter_map(|category| appeal(category, dice))
        .max();
    let mut boxes: Vec<_> = column
        .open()
        .filter(|&category| appeal(category, dice) == best)
        .collect();
    // The handout does not say whether a low Choice beats a zero.
    if best == Some(0) && column[Category::Choice].is_none() {
        boxes.push(Category::Choice);
    }
    boxes
}

/// The dice to throw again when aiming at `category`.
pub fn rerolls_for(category: Category, dice: Dice) -> Positions {
    match category.face() {
        Some(face) => Positions::such_that(|index| dice[index] != face),
        None if category == Category::Choice => Positions::such_that(|index| dice[index] <= 3),
        None if category.score(dice) > 0 => Positions::NONE,
        None => Positions::ALL,
    }
}

/// Every accepted choice of dice to throw again. The reference takes the first.
pub fn accepted_rerolls(dice: Dice, column: &Column) -> Vec<Positions> {
    let aims = best_boxes(dice, column).into_iter();
    let only_choice_is_open = column.open().eq([Category::Choice]);
    let any = Positions::every_choice().filter(|_| only_choice_is_open);
    let mut accepted = Vec::new();
    for positions in aims.map(|category| rerolls_for(category, dice)).chain(any) {
        if !accepted.contains(&positions) {
            accepted.push(positions);
        }
    }
    accepted
}
