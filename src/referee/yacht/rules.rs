//! The names of Yacht's rules, and of the situations in which each is put to the test.

use judge_reference::yacht::scoring::{Category, Dice, longest_run, shape, sorted, sorted_hands};
use judge_reference::yacht::strategy::CHOICE_THRESHOLD;

use crate::evidence::{RuleId, Situation};

pub const MENU: RuleId = RuleId::named("menu");

pub const EXIT: RuleId = RuleId::named("exit");
pub const NEW_GAME: RuleId = RuleId::named("new-game");
pub const BACK_TO_MENU: RuleId = RuleId::named("back-to-menu");
pub const TURN_ORDER: RuleId = RuleId::named("turn-order");
pub const FAIR_DICE: RuleId = RuleId::named("fair-dice");
pub const REROLLS: RuleId = RuleId::named("rerolls");
pub const THROW_LIMIT: RuleId = RuleId::named("throw-limit");
pub const EMPTY_REROLL: RuleId = RuleId::named("empty-reroll");
pub const REROLL_REFUSAL: RuleId = RuleId::named("reroll-refusal");
pub const REROLL_RANGE: RuleId = RuleId::named("reroll-range");
pub const REROLL_DUPLICATES: RuleId = RuleId::named("reroll-duplicates");
pub const SORTED_ROLL: RuleId = RuleId::named("sorted-roll");
pub const CATEGORY_REFUSAL: RuleId = RuleId::named("category-refusal");
pub const LOWER_CASE: RuleId = RuleId::named("lower-case");
pub const SCORE_BOARD: RuleId = RuleId::named("score-board");
pub const BOARD_ALIGNMENT: RuleId = RuleId::named("board-alignment");
pub const SUB_TOTAL: RuleId = RuleId::named("sub-total");
pub const BONUS: RuleId = RuleId::named("bonus");
pub const TOTAL: RuleId = RuleId::named("total");
pub const COMPUTER: RuleId = RuleId::named("computer-strategy");
pub const WINNER: RuleId = RuleId::named("winner");
pub const PAUSE: RuleId = RuleId::named("pause");
pub const SAVE_FILE: RuleId = RuleId::named("save-file");
pub const LOAD: RuleId = RuleId::named("load");
pub const LOAD_MISSING: RuleId = RuleId::named("load-missing");
pub const LOAD_LINE_COUNT: RuleId = RuleId::named("load-line-count");
pub const LOAD_IMPOSSIBLE: RuleId = RuleId::named("load-impossible-score");
pub const LOAD_LEGAL: RuleId = RuleId::named("load-legal-scores");
pub const LOAD_RETRY: RuleId = RuleId::named("load-retry");

pub fn box_rule(category: Category) -> RuleId {
    RuleId::named(match category {
        Category::Choice => "choice",
        Category::FourOfAKind => "four-of-a-kind",
        Category::FullHouse => "full-house",
        Category::SmallStraight => "small-straight",
        Category::LargeStraight => "large-straight",
        Category::Yacht => "yacht",
        _ => "upper-boxes",
    })
}

/// Which edge of a box these dice are on. Each is a place where scoring code goes wrong.
pub fn box_edge(category: Category, dice: Dice) -> &'static str {
    let [a, b, c, d, e] = sorted(dice);
    let made = category.score(dice) > 0;
    match (category, shape(dice), longest_run(dice)) {
        (Category::Choice, ..) if category.score(dice) < CHOICE_THRESHOLD => "low",
        (Category::Choice, ..) => "high",
        (Category::SmallStraight, _, 5) => "large",
        (Category::SmallStraight, (1, _), 4) if a + 1 == b => "gap-above",
        (Category::SmallStraight, (1, _), 4) => "gap-below",
        (Category::SmallStraight, _, 4) if b == c || c == d => "pair-inside",
        (Category::SmallStraight, _, 4) if a == 2 => "middle-run",
        (Category::SmallStraight, _, 4) if a == b => "pair-first",
        (Category::SmallStraight, _, 4) => "pair-last",
        (Category::SmallStraight | Category::LargeStraight, (1, _), ..5) => "five-faces-with-a-gap",
        (Category::SmallStraight, (2, 1), 3) => "three-in-a-row",
        (Category::LargeStraight, _, 5) if a == 1 => "low",
        (Category::LargeStraight, _, 5) => "high",
        (Category::LargeStraight, _, 4) => "four-in-a-row",
        (Category::LargeStraight, ..) if e - a == 4 => "same-ends",
        (Category::SmallStraight | Category::LargeStraight, ..) => "miss",
        (Category::FourOfAKind | Category::FullHouse | Category::Yacht, shape, _) => match shape {
            (5, _) => "five-alike",
            (4, _) if a == b => "four-alike-low",
            (4, _) => "four-alike-high",
            (3, 2) if category == Category::FullHouse && b != c => "pair-low",
            (3, 2) => "three-and-two",
            (3, _) => "three-alike",
            (2, 2) => "two-pairs",
            _ => "miss",
        },
        (_, (5, _), _) if made => "five-alike",
        _ if made => ["aces", "deuces", "threes", "fours", "fives", "sixes"][category as usize],
        _ => "none",
    }
}

pub fn situations() -> Vec<Situation> {
    let dice = "die-1 die-2 die-3 die-4 die-5";
    let strategy = "aims-upper aims-choice choice-at-20 choice-at-19 keeps-4-rerolls-3 keeps-4K keeps-FH keeps-SS \
        keeps-LS keeps-Y nothing-made best-is-filled second-reroll picks-best picks-zero picks-choice-at-20 \
        picks-over-low-choice picks-last-choice";
    let named = [
        (MENU, "choice number text empty"),
        (EXIT, ""),
        (NEW_GAME, "first second"),
        (BACK_TO_MENU, "after-game after-save"),
        (TURN_ORDER, "last-round"),
        (FAIR_DICE, ""),
        (REROLLS, dice),
        (THROW_LIMIT, ""),
        (EMPTY_REROLL, "first-throw second-throw"),
        (REROLL_REFUSAL, "first-throw second-throw"),
        (REROLL_RANGE, "too-high zero alone"),
        (REROLL_DUPLICATES, ""),
        (SORTED_ROLL, "player computer"),
        (CATEGORY_REFUSAL, "filled filled-with-zero unknown"),
        (LOWER_CASE, "c 4k fh ss ls y"),
        (SCORE_BOARD, "zero"),
        (BOARD_ALIGNMENT, "with-bonus"),
        (SUB_TOTAL, ""),
        (
            BONUS,
            "pending pending-at-62 at-62 at-63 above-63 early computer",
        ),
        (TOTAL, "with-bonus"),
        (COMPUTER, strategy),
        (WINNER, "win loss draw by-bonus"),
        (PAUSE, "first-reroll second-reroll category"),
        (SAVE_FILE, "empty scores zero"),
        (LOAD, "board round own-save to-the-end"),
        (LOAD_MISSING, ""),
        (LOAD_LINE_COUNT, "too-many too-few"),
        (LOAD_IMPOSSIBLE, "1 2 3 4 5 6 C 4K FH SS LS Y"),
        (LOAD_LEGAL, "zero lowest highest"),
        (LOAD_RETRY, "after-missing after-invalid"),
    ];
    let mut all = std::collections::BTreeSet::new();
    for (rule, edges) in named {
        all.extend(rule.with_situations(edges));
    }
    for category in Category::ALL {
        let edges: std::collections::BTreeSet<_> = sorted_hands()
            .map(|dice| box_edge(category, dice))
            .collect();
        all.extend(edges.into_iter().map(|edge| box_rule(category).at(edge)));
        all.insert(box_rule(category).into());
    }
    all.into_iter().collect()
}
