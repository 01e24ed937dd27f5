//! The names of Bingo's rules, and of the situations in which each is put to the test.

use std::collections::BTreeSet;

use judge_reference::bingo::board::{Line, SIZES};
use judge_reference::side::{Side, Verdict};

use super::chase;
use crate::evidence::{RuleId, Situation};

pub const RANDOM_MODE: RuleId = RuleId::named("random-mode");
pub const MODE_REFUSAL: RuleId = RuleId::named("mode-refusal");
pub const SIZE: RuleId = RuleId::named("size");
pub const RANDOM_LETTERS: RuleId = RuleId::named("random-letters");
pub const RANDOM_BOARDS: RuleId = RuleId::named("random-boards");
pub const BOARD_FILE: RuleId = RuleId::named("board-file");
pub const DRAWING: RuleId = RuleId::named("board-drawing");
pub const HIDDEN: RuleId = RuleId::named("hidden-board");
pub const MARKING: RuleId = RuleId::named("marking");
pub const TURN_ORDER: RuleId = RuleId::named("turn-order");
pub const LETTER_RANGE: RuleId = RuleId::named("letter-range");
pub const LETTER_REPEAT: RuleId = RuleId::named("letter-repeat");
pub const COMPUTER_CALL: RuleId = RuleId::named("computer-call");
pub const RANDOM_CALLS: RuleId = RuleId::named("random-calls");
pub const WAIT: RuleId = RuleId::named("computer-wait");
pub const STRAIGHT_LINES: RuleId = RuleId::named("rows-and-columns");
pub const DIAGONALS: RuleId = RuleId::named("diagonals");
pub const GAME_END: RuleId = RuleId::named("game-end");
pub const EARLY_END: RuleId = RuleId::named("no-early-end");
pub const WINNER: RuleId = RuleId::named("winner");
pub const EXIT: RuleId = RuleId::named("exit");
pub const RESULT_FILE: RuleId = RuleId::named("result-file");
pub const RESULT_TURNS: RuleId = RuleId::named("result-turns");
pub const RESULT_VERDICT: RuleId = RuleId::named("result-verdict");
pub const RESULT_FRESH: RuleId = RuleId::named("result-fresh");

pub fn side_name(side: Side) -> &'static str {
    ["player", "computer"][side as usize]
}

pub fn line_rule(line: Line) -> RuleId {
    match line {
        Line::Row(_) | Line::Column(_) => STRAIGHT_LINES,
        Line::Diagonal | Line::AntiDiagonal => DIAGONALS,
    }
}

/// A call that completes one line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Completion {
    pub size: usize,
    pub board: Side,
    pub line: Line,
    pub caller: Side,
}

impl Completion {
    /// All that matters to a program's check for lines, but the line itself.
    pub fn setting(self) -> String {
        match (self.board, self.caller) {
            (Side::Player, Side::Computer) => "computers-call".into(),
            (Side::Computer, Side::Computer) => "computers-board-and-call".into(),
            (Side::Computer, _) => "computers-board".into(),
            _ => format!("size-{}", self.size),
        }
    }

    /// What holds if the game ends on it, and no other line is complete.
    pub fn situations(self) -> [Situation; 3] {
        let (rule, board) = (line_rule(self.line), side_name(self.board));
        [
            rule.at(format!("{board}-{}-{}", self.size, self.line)),
            rule.at(self.setting()),
            GAME_END.at(format!("{board}s-board-{}s-call", side_name(self.caller))),
        ]
    }
}

pub fn declared(verdict: Verdict, caller: Side) -> Situation {
    let verdict = ["win", "loss", "draw"][verdict as usize];
    WINNER.at(format!("{verdict}-on-{}s-call", side_name(caller)))
}

/// So many calls without a line leave many lines one short.
pub fn long_game(size: usize) -> (usize, Situation) {
    (
        size * size / 2 + 1,
        EARLY_END.at(format!("long-game-{size}")),
    )
}

/// The computer calls the first letter, or the last of a board of this size.
pub fn called_edge(last_of: Option<usize>) -> Situation {
    match last_of {
        Some(size) => RANDOM_CALLS.at(format!("last-letter-{size}")),
        None => RANDOM_CALLS.at("first-letter"),
    }
}

pub fn situations() -> Vec<Situation> {
    let named = [
        (RANDOM_MODE, ""),
        (MODE_REFUSAL, "too-low too-high"),
        (SIZE, "too-low too-high N"),
        (RANDOM_LETTERS, "N"),
        (RANDOM_BOARDS, ""),
        (BOARD_FILE, "N"),
        (DRAWING, "N"),
        (HIDDEN, "random file"),
        (MARKING, "player computer"),
        (TURN_ORDER, ""),
        (LETTER_RANGE, "first last-N beyond-N"),
        (LETTER_REPEAT, "player computer"),
        (COMPUTER_CALL, ""),
        (WAIT, ""),
        (EXIT, ""),
        (RESULT_FILE, ""),
        (RESULT_TURNS, "random file"),
        (RESULT_VERDICT, "win loss draw"),
    ];
    let mut all = BTreeSet::from_iter(chase::situations());
    for (rule, edges) in named {
        for edge in edges.split_whitespace() {
            all.extend(SIZES.map(|size| rule.at(edge.replace('N', &size.to_string()))));
        }
        all.insert(rule.into());
    }
    let rules = Vec::from_iter(all.iter().map(|situation| situation.rule().into()));
    all.extend(rules);
    all.into_iter().collect()
}
