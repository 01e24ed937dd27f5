//! The names of the card game's rules, and of the situations in which each is put to the test.

use judge_reference::cards::scoring::Measure;

use crate::evidence::{RuleId, Situation};

pub const CHOICE: RuleId = RuleId::named("choice");
pub const ROUNDS: RuleId = RuleId::named("rounds");
pub const TURN_ORDER: RuleId = RuleId::named("turn-order");
pub const DRAWS: RuleId = RuleId::named("draws");
pub const FAIR_CARDS: RuleId = RuleId::named("fair-cards");
pub const WINNER: RuleId = RuleId::named("round-winner");
pub const POINTS: RuleId = RuleId::named("round-points");
pub const TIED_WINNERS: RuleId = RuleId::named("tied-winners");
pub const STANDINGS: RuleId = RuleId::named("standings");
pub const RESULTS: RuleId = RuleId::named("results");
pub const SCORE_RANKING: RuleId = RuleId::named("score-ranking");
pub const WINS_RANKING: RuleId = RuleId::named("wins-ranking");
pub const RANKING_ORDER: RuleId = RuleId::named("ranking-order");
pub const RANKING_TIES: RuleId = RuleId::named("ranking-ties");
pub const PLACES: RuleId = RuleId::named("places");
pub const STARS: RuleId = RuleId::named("stars");

pub fn ranking(measure: Measure) -> RuleId {
    match measure {
        Measure::Score => SCORE_RANKING,
        Measure::Wins => WINS_RANKING,
    }
}

/// Not worth a single further game where the deck cannot be steered.
pub fn is_beyond_chance(situation: &Situation) -> bool {
    [TIED_WINNERS.at("three"), TIED_WINNERS.at("all-equal")].contains(situation)
}

/// Too rare to insist on where the deck cannot be steered.
pub fn needs_steering(situation: &Situation) -> bool {
    is_beyond_chance(situation) || situation.as_str().contains("-against-")
}

pub fn situations() -> Vec<Situation> {
    let named = [
        (CHOICE, "1 2 3 4"),
        (ROUNDS, ""),
        (TURN_ORDER, "first-round by-score"),
        (DRAWS, ""),
        (FAIR_CARDS, ""),
        (WINNER, ""),
        (POINTS, ""),
        (TIED_WINNERS, "two three all-equal"),
        (STANDINGS, "second-win"),
        (RESULTS, ""),
        (SCORE_RANKING, ""),
        (WINS_RANKING, "shared-win"),
        (RANKING_ORDER, "score-against-wins wins-against-score"),
        (
            RANKING_TIES,
            "score-against-list score-against-turns score-against-wins \
             wins-against-list wins-against-turns wins-against-score",
        ),
        (PLACES, ""),
        (STARS, "1 2 3 4"),
    ];
    let each = |(rule, edges): (RuleId, &str)| rule.with_situations(edges);
    named.into_iter().flat_map(each).collect()
}
