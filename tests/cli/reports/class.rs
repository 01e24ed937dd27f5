//! A small suite and class, with the kinds of text that reports get wrong.

use std::fs;
use std::path::PathBuf;

use tempfile::TempDir;

use crate::support::{judge, write};

pub const MARKUP: &str = "</script></pre><img src=x onerror=document.title='ran'>";
pub const MARKUP_NAME: &str = "<img src=x> 100% #1?";
pub const BOARD: &str = "│ 가위 바위 │ ▨▨ │\n│ scissors  │ ◑  │\n├───────────┼────┤\n";

/// A program that prints the board, and then `answer`, a Python expression of `n`.
pub fn program(answer: &str) -> String {
    format!("n = int(input())\nprint({BOARD:?}, end='')\nprint('Double:', {answer})\n")
}

pub struct Class(TempDir);

impl Class {
    /// The suite, and no students yet.
    pub fn empty() -> Self {
        let class = Self(TempDir::new().unwrap());
        write(
            class.path("suite/suite.yaml"),
            "title: Doubling <b>\nlanguage: python\ncompare: lines\nrubric:\n\
             - {id: small, points: 90, says: It doubles., says_ko: 두 배를 출력합니다.}\n",
        );
        for (name, spec, input) in [
            ("four", "group: small", 4),
            (
                "corner",
                "{hidden: true, points: 10, shows: A SECRET}",
                98761,
            ),
        ] {
            let case = class.path("suite").join(name);
            write(case.join("case.yaml"), spec);
            write(case.join("input.txt"), format!("{input}\n"));
            let expected = format!("{BOARD}Double: {}\n", 2 * input);
            write(case.join("expected/stdout.txt"), expected);
        }
        class
    }

    pub fn graded(flags: &[&str]) -> Self {
        let class = Self::empty();
        class.add("right", &program("2 * n"));
        class.add("학생", &program("2 * n if n < 9 else n"));
        class.add("=1+1", &program("n + 1"));
        class.add("crash", &program("8 // (n > 9)"));
        class.add("unfinished", "print(\n");
        let noise = format!("{MARKUP:?} + '\\x1b[2J\\x07\\x00\\uffff]]>'");
        class.add(MARKUP_NAME, &program(&noise));
        let mut grade = class.judge(&["grade", "suite"]);
        grade.arg(class.path("class")).args(["--out", "report"]);
        grade.args(flags).assert().success();
        class
    }

    pub fn add(&self, id: &str, source: &str) {
        write(self.path("class").join(id).join("main.py"), source);
    }

    pub fn judge(&self, args: &[&str]) -> assert_cmd::Command {
        let mut command = judge();
        command.current_dir(self.0.path()).args(args);
        command
    }

    pub fn path(&self, path: &str) -> PathBuf {
        self.0.path().join(path)
    }

    pub fn read(&self, path: &str) -> String {
        fs::read_to_string(self.path(path)).unwrap()
    }
}
