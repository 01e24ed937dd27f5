//! Settling one turn, line by line.
//!
//! At the first line that the screen lacks, the *gap*, other outcomes are tried for the draws that
//! may have a part in it. A candidate is weighed only as far as the gap, since all that follows a
//! wrong draw is noise. A gap that no luck closes is passed over: the program is wrong there, or
//! leaves the line out.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::rc::Rc;

use anyhow::{Context, Result};

use super::candidate::{Attempt, Candidate, Luck};
use super::experience::{Breadth, Sweep};
use super::gap::Gap;
use super::suspects::{DrawAt, Move};
use super::{Fit, Fitter};
use crate::meaning::account::Seen;
use crate::meaning::model::ModelRun;
use crate::meaning::play::Played;
use crate::meaning::reading::Step;
use crate::meaning::text::Shape;
use crate::suite::Case;

/// Replays that a turn gets however slow the solution is.
const FEWEST_REPLAYS: u64 = 60;
/// Among no more outcomes than this, the first that fits is taken.
pub const FEW_OUTCOMES: usize = 12;
/// Replays that are left for a turn once a line of it is wrong under any luck.
const AFTER_A_FAULT: usize = 30;
const LINES_LEFT_OUT: usize = 2;
/// No luck is sought for a turn with more lines than this.
const FLOOD: usize = 3000;

pub struct Search<'a> {
    pub fitter: &'a Fitter<'a>,
    pub case: &'a Case,
    pub played: &'a Played,
    pub seen: &'a Seen,
    pub turn: usize,
    pub before: &'a Fit,
}

/// How a search came out.
pub struct Settled {
    pub run: ModelRun,
    pub cost: usize,
    /// No luck fits better.
    pub is_thorough: bool,
    pub is_read_off: bool,
    /// The first wrong line is one that shows draws.
    pub lacks_its_draws: bool,
}

pub struct Progress {
    pub tried: HashMap<Attempt, Rc<Candidate>>,
    /// The turns whose logged draws have been tried.
    pub logs_tried: HashSet<usize>,
    pub replays_left: usize,
    pub is_thorough: bool,
    /// Other hidden luck would change the line at the present gap.
    pub has_other_sequels: bool,
    /// A candidate that fits, although the screen does not have it line by line.
    passable: Option<Rc<Candidate>>,
}

impl Search<'_> {
    /// Without `is_hopeful`, only what the screen suggests is tried.
    pub fn settle(&self, luck: Luck, is_hopeful: bool) -> Result<Settled> {
        if self.fitter.keeps_to_the_log {
            let node = self.sorted_if_shown_so(self.start(luck)?)?;
            let logged = if node.cost > 0 {
                self.by_the_log(&node)?
            } else {
                None
            };
            return Ok(self.settled(&logged.unwrap_or(node), false));
        }
        let mut best = self.mend(luck, is_hopeful)?;
        let draws = best
            .run
            .trace
            .turns
            .get(self.turn)
            .map(|it| it.draws.clone())
            .unwrap_or_default();
        for (at, draw) in draws
            .iter()
            .enumerate()
            .filter(|it| it.1.opens_a_turn_freely())
        {
            for other in draw.outcomes.iter().filter(|it| *it != draw.label) {
                if best.cost > 0
                    && (best.is_read_off || is_hopeful && self.fitter.reader.is_trained)
                {
                    let mut luck = best.run.trace.luck();
                    if let Some(wish) = luck[self.turn].get_mut(at) {
                        other.clone_into(wish);
                    }
                    best = std::cmp::min_by_key(best, self.mend(luck, is_hopeful)?, |it| it.cost);
                }
            }
        }
        Ok(best)
    }

    fn start(&self, luck: Luck) -> Result<Rc<Candidate>> {
        let first = self
            .weigh(&self.before.run, self.turn, self.turn, vec![luck.into()])?
            .pop();
        first.context("the solution gave no trace")
    }

    fn mend(&self, luck: Luck, is_hopeful: bool) -> Result<Settled> {
        let mut node = self.start(luck)?;
        node = self.read_off(&node)?.unwrap_or(node);
        node = self.dealt_as_shown(&node)?.unwrap_or(node);
        if self.is_all_known(&node) {
            return Ok(self.settled(&node, true));
        }
        if node.cost > 0
            && self.deck(&node, usize::MAX).is_none()
            && let Some(logged) = self.by_the_log(&node)?
        {
            if logged.cost == 0 {
                return Ok(self.settled(&logged, true));
            }
            node = logged;
        }
        let each = node.run.trace.effort();
        let mut progress = Progress {
            tried: HashMap::from([(node.run.trace.luck().into(), node.clone())]),
            logs_tried: HashSet::new(),
            replays_left: (self.fitter.effort_per_turn / each)
                .max(FEWEST_REPLAYS + 6 * node.lineup.steps.len() as u64)
                as usize,
            is_thorough: is_hopeful,
            has_other_sequels: false,
            passable: (node.cost == 0).then(|| node.clone()),
        };
        if self.seen.turns[self.turn].lines.len() > FLOOD {
            progress.replays_left = 0;
        }
        let (mut passed, mut visited) = (0, HashSet::new());
        // Whether the search was thorough at the first gap that it could not close.
        let (mut verdict, mut open_gaps) = (None, 0);
        while let Some(gap) = node.gap(passed) {
            let better = self.better(&node, gap, is_hopeful, &mut progress)?;
            // Mending one gap may open an earlier one again.
            match better.filter(|it| visited.insert(Rc::as_ptr(it))) {
                Some(better) => node = better,
                None => {
                    progress.is_thorough &= !self.lacks_a_draw(&node, gap) || passed > 0;
                    open_gaps += 1;
                    // Before its words are known, the program may only have left the line out.
                    let is_only_misplaced = node
                        .lineup
                        .steps
                        .get(gap)
                        .is_some_and(Step::is_only_out_of_turn);
                    let is_a_fault = self.fitter.reader.is_trained && !is_only_misplaced
                        || open_gaps > LINES_LEFT_OUT;
                    if is_a_fault && verdict.is_none() && progress.passable.is_none() {
                        verdict = Some(progress.is_thorough);
                        progress.replays_left = progress.replays_left.min(AFTER_A_FAULT);
                    }
                    passed = gap + 1;
                }
            }
        }
        let best = progress.passable.filter(|_| node.cost > 0).unwrap_or(node);
        Ok(self.settled(&best, verdict.unwrap_or(progress.is_thorough)))
    }

    fn settled(&self, best: &Candidate, is_thorough: bool) -> Settled {
        self.note_places(best);
        let wrong = best
            .lineup
            .steps
            .iter()
            .find(|it| it.is_wrong())
            .filter(|_| best.cost > 0);
        let lacks_its_draws = wrong.is_some_and(|step| {
            let said = &best.run.said[self.turn];
            let mut own = said.facts.iter().filter(|it| it.lines.contains(&step.line));
            said.lines[step.line].rules.is_empty()
                && own.all(|it| self.fitter.model.displays.shows_draws(it.id))
        });
        Settled {
            lacks_its_draws,
            run: best.run.clone(),
            cost: best.cost,
            is_thorough: is_thorough || best.cost == 0,
            is_read_off: !self.draws_read_off(best).is_empty(),
        }
    }

    /// Learns where the program shows draws, from the lines before the first gap.
    fn note_places(&self, best: &Candidate) {
        let (shown, displays) = (&self.seen.turns[self.turn], &self.fitter.model.displays);
        for step in best.lineup.steps.iter().take_while(|it| it.faults == 0) {
            for &(fact, at) in &step.places {
                self.fitter
                    .experience
                    .note_place(shown.column(at), displays.shows_draws(fact));
            }
        }
    }

    /// The first change that narrows the gap.
    fn better(
        &self,
        node: &Rc<Candidate>,
        gap: usize,
        is_hopeful: bool,
        progress: &mut Progress,
    ) -> Result<Option<Rc<Candidate>>> {
        let goal = Gap::new(node, gap);
        let (mut fallback, mut swept) = (None::<Rc<Candidate>>, BTreeSet::new());
        let (experience, was_thorough) = (self.fitter.experience, progress.is_thorough);
        let mut hand = None;
        progress.has_other_sequels = false;
        for next in self.moves(node, gap) {
            let sweep = next.sweeps().map(|at| self.sweep(node, gap, at, &next));
            if matches!(&next, Move::Wander { loose, .. } if self.hides_a_hand(node, loose)) {
                hand = sweep;
            }
            if let Some(sweep) = sweep {
                if next.is_costly() && (!is_hopeful || progress.passable.is_some()) {
                    continue;
                }
                if !experience.allows_a_sweep(self.fitter.reader.is_trained) {
                    progress.is_thorough = false;
                    continue;
                }
                if experience.is_futile(sweep) {
                    progress.is_thorough &= experience.is_disproved(sweep);
                    continue;
                }
                swept.insert(sweep);
            }
            // What the screen has comes in its order, so the first that helps is the likeliest.
            let is_enough = |it: &Candidate| {
                if next.follows_the_screen() {
                    goal.is_narrowed_by(it)
                } else {
                    goal.is_closed_by(it)
                }
            };
            let mut found = self.try_move(node, gap, &next, &is_enough, progress)?;
            found.retain(|it| !it.does_harm);
            if matches!(next, Move::AsLogged(_)) {
                // A log that is read wrongly is no better than chance.
                let was_tried = !found.is_empty();
                found.retain(|it| goal.is_closed_by(it));
                experience.note_log(was_tried.then(|| found.iter().any(|it| it.cost == 0)));
            }
            if let Some(fitting) = found.iter().find(|it| it.cost == 0) {
                progress.passable.get_or_insert_with(|| fitting.clone());
            }
            let Some(best) = goal.best_of(found, next.is_costly()) else {
                continue;
            };
            if is_enough(&best) || best.is_flawless() {
                sweep.inspect(|it| experience.note_sweep(*it, true));
                return Ok(Some(best));
            }
            fallback = fallback
                .filter(|it| goal.merit(it) >= goal.merit(&best))
                .or(Some(best));
        }
        progress.is_thorough |= was_thorough
            && fallback.is_none()
            && !swept.is_empty()
            && self.is_beyond_luck(node, gap, progress);
        // Failing to find a hand proves nothing, unless the line has never depended on one.
        if let Some(sweep) = hand {
            progress.is_thorough &=
                !progress.has_other_sequels && !experience.has_mended(sweep.message);
        }
        for sweep in swept {
            experience.note_sweep(sweep, fallback.is_some());
            if !progress.is_thorough {
                experience.note_unsure(sweep);
            }
        }
        Ok(fallback)
    }

    /// Whether the solution has printed the gap's line alike under all the luck that was tried.
    fn is_beyond_luck(&self, node: &Candidate, gap: usize, progress: &Progress) -> bool {
        let Some(step) = node.lineup.steps.get(gap) else {
            return false;
        };
        let site = node.run.said[self.turn].lines[step.line].site;
        let printed = |it: &Candidate| {
            let pieces = it
                .run
                .trace
                .turns
                .get(self.turn)?
                .shown
                .iter()
                .filter(|it| it.site == site);
            Some(String::from_iter(pieces.map(|it| it.text.as_str()))).filter(|it| !it.is_empty())
        };
        let texts = Vec::from_iter(progress.tried.values().filter_map(|it| printed(it)));
        texts.len() > FEW_OUTCOMES && texts.iter().all(|it| *it == texts[0])
    }

    fn sweep(&self, node: &Candidate, gap: usize, at: DrawAt, next: &Move) -> Sweep {
        let lines = node.run.said.get(self.turn).map_or(&[][..], |it| &it.lines);
        let message = match node.lineup.steps.get(gap) {
            Some(step) => lines[step.line].message,
            None => Shape::of(BTreeSet::from_iter(lines.iter().map(|it| it.message))),
        };
        Sweep {
            site: node.draw(at).site,
            message,
            breadth: match next {
                Move::Any(_) => Breadth::Each,
                Move::Joint(_) => Breadth::Joint,
                &Move::Wander { is_patient, .. } => Breadth::Whole { is_patient },
                _ => Breadth::OnScreen,
            },
            is_trained: self.fitter.reader.is_trained,
        }
    }
}
