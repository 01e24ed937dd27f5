//! The names of Mukjjippa's rules, and of the situations in which each is put to the test.

use judge_reference::mukjjippa::Mukjjippa;
use judge_reference::mukjjippa::hand::{self, Hand};
use judge_reference::side::{Side, Sides};

use crate::evidence::{RuleId, Situation};

pub const STAIR_COUNT: RuleId = RuleId::named("stair-count");
pub const STATUS: RuleId = RuleId::named("status");
pub const STAIRS: RuleId = RuleId::named("stairs");
pub const MARKERS: RuleId = RuleId::named("markers");
pub const SHARED_STEP: RuleId = RuleId::named("shared-step");
pub const HAND_REFUSAL: RuleId = RuleId::named("hand-refusal");
pub const FAIR_HANDS: RuleId = RuleId::named("fair-hands");
pub const PICTURES: RuleId = RuleId::named("pictures");
pub const TOSS: RuleId = RuleId::named("toss");
pub const ATTACKER: RuleId = RuleId::named("attacker");
pub const STAKE: RuleId = RuleId::named("stake");
pub const BOUT_END: RuleId = RuleId::named("bout-end");
pub const BOUT_WINNER: RuleId = RuleId::named("bout-winner");
pub const MOVES: RuleId = RuleId::named("moves");
pub const FAR_END: RuleId = RuleId::named("far-end");
pub const GAME_END: RuleId = RuleId::named("game-end");
pub const WINNER: RuleId = RuleId::named("winner");
pub const PAUSES: RuleId = RuleId::named("pauses");
pub const CLEARING: RuleId = RuleId::named("clearing");

pub fn side(side: Side) -> &'static str {
    ["player", "computer"][side as usize]
}

pub fn stage(game: &Mukjjippa) -> &'static str {
    game.attacker.map_or("toss", |_| "bout")
}

/// The player's hand comes first: `toss/rock-paper`.
pub fn pairing(in_bout: bool, hands: Sides<Hand>) -> Situation {
    let rule = match (in_bout, hand::winner(hands)) {
        (false, _) => TOSS,
        (true, Some(_)) => ATTACKER,
        (true, None) => BOUT_END,
    };
    rule.at(hands.0.map(Hand::name).join("-"))
}

pub fn situations() -> Vec<Situation> {
    let scenes = "after-stairs after-draw after-toss after-throw after-bout";
    let named = [
        (STAIR_COUNT, "lowest highest too-low too-high"),
        (STATUS, "two-digits"),
        (STAIRS, "odd even"),
        (MARKERS, "level crossed"),
        (SHARED_STEP, "odd even left right"),
        (HAND_REFUSAL, "toss bout"),
        (FAIR_HANDS, ""),
        (PICTURES, ""),
        (TOSS, "after-bout"),
        (ATTACKER, "kept-by-player kept-by-computer"),
        (ATTACKER, "taken-by-player taken-by-computer"),
        (STAKE, "first raised high after-bout"),
        (BOUT_END, ""),
        (BOUT_WINNER, "player computer"),
        (MOVES, "player computer one"),
        (FAR_END, "player computer"),
        (GAME_END, "player-exactly computer-exactly"),
        (GAME_END, "player-one-short computer-one-short"),
        (WINNER, "player computer"),
        (PAUSES, scenes),
        (CLEARING, scenes),
        (CLEARING, "after-title"),
    ];
    let mut all = std::collections::BTreeSet::new();
    for (rule, edges) in named {
        all.extend(rule.with_situations(edges));
    }
    for name in Side::BOTH.map(side) {
        let parts = ["down", "bottom-odd", "bottom-even", "up"];
        all.extend(parts.map(|part| MARKERS.at(format!("{name}-{part}"))));
    }
    for hands in Hand::ALL
        .map(|own| Hand::ALL.map(|other| Sides([own, other])))
        .concat()
    {
        all.extend([false, true].map(|in_bout| pairing(in_bout, hands)));
    }
    all.into_iter().collect()
}
