//! Taking hidden squares, such as those of mines, from the board with which a program ends.

use std::collections::BTreeMap;

use super::candidate::{Attempt, Candidate};
use super::guesses::wish_named;
use super::search::Search;
use super::suspects::DrawAt;
use crate::meaning::model::{Part, TracedDraw};

impl Search<'_> {
    /// The group's draws, as each set of squares that the last screen marks alike.
    pub(super) fn as_uncovered(&self, node: &Candidate, group: &[DrawAt]) -> Vec<Attempt> {
        let mut facts = node.run.said.iter().flat_map(|it| &it.facts);
        let (Some(board), Some(last)) = (
            facts.find(|it| it.id.part == Part::Board),
            self.seen.turns.last(),
        ) else {
            return Vec::new();
        };
        let width = board.rows.first().map_or(0, Vec::len) as i64;
        // The one that was hit may have a sign of its own, so all signs are a set too.
        let mut sets = BTreeMap::<Option<String>, Vec<(i64, i64)>>::new();
        for ((row, column), mark) in self.fitter.reader.facts.other_cells(board, last) {
            for key in [None, Some(mark.clone())]
                .into_iter()
                .filter(|_| !mark.starts_with(char::is_numeric))
            {
                sets.entry(key)
                    .or_default()
                    .push((row as i64, column as i64));
            }
        }
        let ((turn, first), (_, end)) = (group[0], group[group.len() - 1]);
        let draws = &node.run.trace.turns[turn].draws[first..=end];
        let mut attempts = Vec::new();
        for (squares, from) in sets.values().flat_map(|it| [(it, 0), (it, 1)]) {
            let pairs = Vec::from_iter(
                squares
                    .iter()
                    .map(|(row, column)| vec![row + from, column + from]),
            );
            let numbers = Vec::from_iter(
                squares
                    .iter()
                    .map(|(row, column)| vec![row * width + column + from]),
            );
            for wishes in [wishes(draws, &pairs), wishes(draws, &numbers)]
                .into_iter()
                .flatten()
            {
                let mut luck = node.run.trace.luck();
                luck[turn].splice(first..=end, wishes);
                attempts.push(luck.into());
            }
        }
        attempts
    }
}

/// A square may be one draw, or one for its row and one for its column.
fn wishes(draws: &[TracedDraw], squares: &[Vec<i64>]) -> Option<Vec<String>> {
    let whole = squares
        .iter()
        .map(|it| wish_named(&draws[0], it))
        .collect::<Option<_>>();
    whole.or_else(|| {
        let parts = squares.iter().flat_map(|it| it.iter().zip(draws));
        parts
            .map(|(number, draw)| wish_named(draw, &[*number]))
            .collect()
    })
}
