//! Free play that makes a missing situation likely, even where the dice cannot be steered.

use std::collections::HashMap;
use std::sync::LazyLock;

use judge_reference::yacht::scoring::{Category, Dice, Positions, Score, sorted, sorted_hands};
use judge_reference::yacht::sheet::{BONUS_THRESHOLD, Column, Side};
use judge_reference::yacht::{Prompt, Yacht};

use super::player::{absent_face, steer};
use super::rules;
use crate::evidence::Situation;
use crate::referee::Move;

/// What each box scores for each sorted hand, and which edge of the box the hand is on.
static HANDS: LazyLock<HashMap<Dice, [(Score, &str); 12]>> = LazyLock::new(|| {
    let outcomes = |dice| {
        Category::ALL.map(|category| (category.score(dice), rules::box_edge(category, dice)))
    };
    sorted_hands().map(|dice| (dice, outcomes(dice))).collect()
});

/// Worth more than any score.
const WANTED: f32 = 1000.0;

pub fn can_chase(situation: &Situation) -> bool {
    let by_play = [
        rules::COMPUTER,
        rules::WINNER,
        rules::BONUS,
        rules::TOTAL,
        rules::SUB_TOTAL,
        rules::SCORE_BOARD,
        rules::BOARD_ALIGNMENT,
        rules::SORTED_ROLL,
        rules::REROLLS,
        rules::REROLL_DUPLICATES,
        rules::REROLL_RANGE,
    ];
    by_play
        .into_iter()
        .chain(Category::ALL.map(rules::box_rule))
        .any(|rule| rule == situation.rule())
}

pub fn play(game: &Yacht, prompt: Prompt, wanted: &[Situation]) -> Move {
    let goal = Goal::new(game.sheet[Side::Player], wanted);
    let dice = game.dice.map(|die| die.clamp(1, 6));
    if prompt == Prompt::Category {
        return Move::steered(
            goal.best_box(dice)
                .map_or("1", |(category, _)| category.label()),
            Vec::new(),
        );
    }
    if let Some(line) = wanted.iter().find_map(reroll_answer) {
        return Move::steered(line, steer([absent_face(dice); 5]));
    }
    let mut outlook = Outlook {
        goal: &goal,
        known: HashMap::new(),
    };
    let kept = |thrown: Positions| {
        Vec::from_iter(
            (0..5)
                .filter(|&index| !thrown.contains(index))
                .map(|index| dice[index]),
        )
    };
    let choices =
        Positions::every_choice().map(|thrown| (thrown, outlook.mean_worth(kept(thrown))));
    let (thrown, _) = choices
        .reduce(|best, other| if other.1 > best.1 + 1e-3 { other } else { best })
        .unwrap_or_default();
    Move::steered(thrown.to_string(), steer(outlook.best_faces(kept(thrown))))
}

/// The answer that tries a wanted way of naming dice.
fn reroll_answer(situation: &Situation) -> Option<&'static str> {
    match situation.as_str() {
        "reroll-duplicates" => Some("3 3 1"),
        "reroll-range/too-high" => Some("3 6"),
        "reroll-range/zero" => Some("0 2"),
        "reroll-range/alone" => Some("7"),
        _ => (situation.rule() == rules::REROLLS).then_some("1 2 3 4 5"),
    }
}

struct Goal {
    column: Column,
    /// For each box, the edges that are wanted of it.
    edges: [Vec<String>; 12],
    plays_to_lose: bool,
    wants_zero: bool,
    /// The sub totals that are wanted, lowest and highest.
    sub_totals: Option<(Score, Score)>,
}

impl Goal {
    fn new(column: Column, wanted: &[Situation]) -> Self {
        let wants = |name: &str| {
            wanted
                .iter()
                .any(|situation| situation.as_str().ends_with(name))
        };
        let edges = Category::ALL.map(|category| {
            let prefix = format!("{}/", rules::box_rule(category));
            let edges = wanted
                .iter()
                .filter_map(|situation| situation.as_str().strip_prefix(&prefix));
            edges
                .filter(|edge| {
                    HANDS
                        .values()
                        .any(|hand| hand[category as usize].1 == *edge)
                })
                .map(str::to_owned)
                .collect()
        });
        let sub_totals = if wants("at-62") {
            Some((BONUS_THRESHOLD - 1, BONUS_THRESHOLD - 1))
        } else if wants("at-63") {
            Some((BONUS_THRESHOLD, BONUS_THRESHOLD))
        } else {
            ["above-63", "early", "-bonus"]
                .into_iter()
                .any(wants)
                .then_some((BONUS_THRESHOLD + 1, Score::MAX))
        };
        Self {
            column,
            edges,
            plays_to_lose: wants("winner/loss"),
            wants_zero: wants("score-board/zero"),
            sub_totals,
        }
    }

    fn best_box(&self, dice: Dice) -> Option<(Category, f32)> {
        let outcomes = HANDS.get(&sorted(dice))?;
        let worths = self
            .column
            .open()
            .map(|category| (category, self.worth(category, outcomes[category as usize])));
        worths.max_by(|a, b| a.1.total_cmp(&b.1))
    }

    fn worth(&self, category: Category, (score, edge): (Score, &str)) -> f32 {
        let edges = &self.edges[category as usize];
        if edges.iter().any(|wanted| wanted == edge) || self.wants_zero && score == 0 {
            return WANTED;
        }
        let plain = match (self.sub_totals, category.face()) {
            (Some((low, high)), Some(face)) => {
                let sub_total = self.column.sub_total() + score;
                let is_last = self
                    .column
                    .open()
                    .filter(|open| open.face().is_some())
                    .count()
                    == 1;
                match (low..=high).contains(&sub_total) {
                    true => return WANTED,
                    false if is_last || sub_total > high => -100,
                    // Three of each face make the threshold.
                    false => (score - 3 * Score::from(face)) * 4 + 2,
                }
            }
            (Some(_), None) => 0,
            _ if self.plays_to_lose => -score,
            _ => score,
        };
        // A box that is still wanted is given up last.
        plain as f32 - if edges.is_empty() { 0.0 } else { WANTED / 4.0 }
    }
}

/// What keeping some dice is worth, if the rest are thrown once more.
struct Outlook<'a> {
    goal: &'a Goal,
    known: HashMap<Vec<u8>, f32>,
}

impl Outlook<'_> {
    fn mean_worth(&mut self, mut kept: Vec<u8>) -> f32 {
        kept.sort_unstable();
        if let Some(&worth) = self.known.get(&kept) {
            return worth;
        }
        let worth = match Dice::try_from(&kept[..]) {
            Ok(dice) => self.goal.best_box(dice).map_or(0.0, |(_, worth)| worth),
            Err(_) => {
                (1..=6)
                    .map(|face| self.mean_worth([&kept[..], &[face]].concat()))
                    .sum::<f32>()
                    / 6.0
            }
        };
        self.known.insert(kept, worth);
        worth
    }

    /// The faces to steer the thrown dice to.
    fn best_faces(&mut self, mut dice: Vec<u8>) -> Vec<u8> {
        let kept = dice.len();
        while dice.len() < 5 {
            let faces = (1..=6).map(|face| (face, self.mean_worth([&dice[..], &[face]].concat())));
            dice.extend(
                faces
                    .max_by(|a, b| a.1.total_cmp(&b.1))
                    .map(|(face, _)| face),
            );
        }
        dice.split_off(kept)
    }
}
