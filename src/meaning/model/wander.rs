//! Asking for the ways in which a run may go on: the judge's side of `python/_judge_wander.py`.

use serde::{Deserialize, Serialize};

use super::Replay;

#[derive(Serialize)]
pub struct Wander {
    pub replay: Replay,
    /// The draws that may change, each by its turn and its place in that.
    pub loose: Vec<(usize, usize)>,
    /// The pieces of the last turn that must stay as they are, like all those before it.
    pub kept: usize,
    /// Sequels differ in the text of this many further pieces, or else in their messages alone.
    pub wanted: Option<usize>,
    /// Tries without a new sequel, after which the walk ends.
    pub patience: usize,
    /// If the loose draws have no more combinations than this, each is tried in place of a walk.
    pub combinations: usize,
    /// In steps.
    pub effort: u64,
}

#[derive(Deserialize)]
pub struct Sequels {
    pub sequels: Vec<Sequel>,
    pub steps: u64,
}

#[derive(Deserialize)]
pub struct Sequel {
    pub luck: Vec<Vec<String>>,
    /// What it shows after the pieces that are kept.
    pub text: String,
}
