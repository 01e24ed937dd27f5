//! Looks for the report and its pledge.
//!
//! Each document is read by a copy of the judge under limits on time and memory, so that a
//! damaged or hostile one can stop only that copy.

mod hwp;
mod text;

use std::path::{Path, PathBuf};
use std::process::{self, Command, Stdio};
use std::time::{Duration, Instant};
use std::{env, thread};

use anyhow::{Context, Result};

use crate::evidence::{Cause, Finding};
use crate::text::{Message, letters, say};

const READER_FLAG: &str = "--internal-read-paper";
const CPU_SECONDS: u64 = 10;
const MEMORY_BYTES: u64 = 512 << 20;
/// Far above the CPU limit, so that a busy machine does not change the outcome.
const WALL_TIME: Duration = Duration::from_secs(600);

/// The reader's exit status.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Outcome {
    Pledged = 10,
    NoPledge,
    NoText,
    Locked,
    OtherFormat,
    Damaged,
}

impl Outcome {
    fn from_status(code: Option<i32>) -> Self {
        [
            Self::Pledged,
            Self::NoPledge,
            Self::NoText,
            Self::Locked,
            Self::OtherFormat,
        ]
        .into_iter()
        .find(|&outcome| code == Some(outcome as i32))
        .unwrap_or(Self::Damaged)
    }

    fn explain(self, name: &str) -> Message {
        match self {
            Self::Pledged | Self::NoPledge => say!(
                "it is not in the text of {name}, but may be in a picture",
                "{name}의 본문에 없습니다 (그림으로 들어 있을 수 있습니다)"
            ),
            Self::NoText => say!(
                "{name} has no text, and may be a scan",
                "{name}에 글자가 없습니다 (스캔본일 수 있습니다)"
            ),
            Self::Locked => say!("{name} is locked", "{name} 파일이 잠겨 있습니다"),
            Self::OtherFormat => say!(
                "{name} is not in a format that the judge reads",
                "{name} 파일은 읽을 수 없는 형식입니다"
            ),
            Self::Damaged => say!(
                "{name} is damaged, or too large to read",
                "{name} 파일이 손상되었거나 너무 큽니다"
            ),
        }
    }
}

/// A review finding, unless a document carries one of the pledges.
pub fn check(documents: &[PathBuf], pledges: &[String]) -> Result<Option<Finding>> {
    if documents.is_empty() {
        let message = say!(
            "there is no report (.docx, .hwp or .pdf) in the submission",
            "제출물에 보고서(.docx, .hwp, .pdf)가 없습니다"
        );
        return Ok(Some(Finding::review(Cause::NO_REPORT, message)));
    }
    if pledges.is_empty() {
        return Ok(None);
    }
    let (mut english, mut korean) = (Vec::new(), Vec::new());
    for document in documents {
        let outcome =
            read_apart(document, pledges).context("cannot start the reader of reports")?;
        if outcome == Outcome::Pledged {
            return Ok(None);
        }
        let reason = outcome.explain(&document.file_name().unwrap_or_default().to_string_lossy());
        english.push(reason.en);
        korean.push(reason.ko);
    }
    let (english, korean) = (english.join("; "), korean.join("; "));
    let message = say!(
        "the report's pledge was not found: {english}",
        "보고서에서 명예서약을 찾지 못했습니다: {korean}"
    );
    Ok(Some(Finding::review(Cause::NO_PLEDGE, message)))
}

fn read_apart(document: &Path, pledges: &[String]) -> std::io::Result<Outcome> {
    let mut reader = Command::new(env::current_exe()?)
        .arg(READER_FLAG)
        .arg(document)
        .args(pledges)
        .stdin(Stdio::null())
        .stdout(Stdio::null())
        .stderr(Stdio::null())
        .spawn()?;
    let started = Instant::now();
    loop {
        if let Some(status) = reader.try_wait()? {
            return Ok(Outcome::from_status(status.code()));
        }
        if started.elapsed() > WALL_TIME {
            reader.kill()?;
        }
        thread::sleep(
            (started.elapsed() / 8).clamp(Duration::from_millis(1), Duration::from_millis(50)),
        );
    }
}

/// Called first in `main`. Does not return when this process was started to read a document.
pub fn become_reader_if_asked() {
    let mut words = env::args_os().skip(1);
    if words.next().is_none_or(|word| word != READER_FLAG) {
        return;
    }
    limit_this_process();
    let path = PathBuf::from(words.next().unwrap_or_default());
    let pledges: Vec<_> = words
        .map(|pledge| letters(&pledge.to_string_lossy()))
        .collect();
    process::exit(search(&path, &pledges) as i32);
}

#[cfg(target_os = "linux")]
fn limit_this_process() {
    use rustix::process::{Resource, Rlimit, Signal, set_parent_process_death_signal, setrlimit};
    for (resource, most) in [
        (Resource::Cpu, CPU_SECONDS),
        (Resource::Data, MEMORY_BYTES),
        (Resource::Core, 0),
    ] {
        let limit = Rlimit {
            current: Some(most),
            maximum: Some(most),
        };
        // This fails only where the limit is lower already.
        let _ = setrlimit(resource, limit);
    }
    let _ = set_parent_process_death_signal(Some(Signal::KILL));
}

#[cfg(not(target_os = "linux"))]
fn limit_this_process() {}

/// Line breaks, spacing and punctuation differ between documents, and are not compared.
fn search(path: &Path, pledges: &[String]) -> Outcome {
    let mut outcome = Outcome::NoText;
    let mut seen = String::new();
    let read = text::read(path, &mut |part| {
        // A pledge may begin in one part and end in the next.
        let overlap = pledges.iter().map(String::len).max().unwrap_or(0);
        seen.drain(..seen.floor_char_boundary(seen.len().saturating_sub(overlap)));
        seen.push_str(&letters(part));
        if pledges.iter().any(|pledge| seen.contains(pledge)) {
            outcome = Outcome::Pledged;
        } else if !seen.is_empty() {
            outcome = Outcome::NoPledge;
        }
        outcome == Outcome::Pledged
    });
    read.err().unwrap_or(outcome)
}
