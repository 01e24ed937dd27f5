//! What is special about a bowling case.

use anyhow::{Result, anyhow};

use super::Doubt;
use super::attempt::{Attempt, Examiner};
use crate::suite::{Case, Expected};
use crate::text::say;

/// What the reference prints for a case.
pub fn scores(case: &Case) -> Result<Expected> {
    let score = |line: &str| match line.parse::<judge_reference::bowling::Game>() {
        Ok(game) => Ok(format!("{}\n", game.score())),
        Err(fault) => Err(anyhow!("{line} is no game: {fault}")),
    };
    let games = case.input.lines().filter(|line| !line.trim().is_empty());
    Ok(Expected::of_stdout(
        games.map(score).collect::<Result<_>>()?,
    ))
}

/// A prompt or a sentence around the right score is no fault of scoring. What it costs is the
/// grader's choice, since the handout states no output format.
pub fn doubt(examiner: &Examiner, attempt: &Attempt) -> Option<Doubt> {
    if !examiner.suite.is_scored_by_reference() || attempt.run.failure.is_some() {
        return None;
    }
    attempt.on_screen()?;
    let output = attempt.run.transcript.text();
    let mut numbers = output.split(|c: char| !c.is_ascii_digit());
    let mut scores = examiner.expected.stdout.split_whitespace();
    let has_scores = scores.all(|score| numbers.any(|number| number == score));
    has_scores.then(|| Doubt {
        cause: "more-than-the-score",
        message: say!(
            "the right score is in the output, but other text is too",
            "출력에 올바른 점수가 있지만 다른 내용도 함께 있습니다"
        ),
    })
}
