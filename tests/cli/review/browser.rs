//! An evening at the desk, from the keyboard.

use super::*;
use crate::chromium::Chromium;
use crate::reports::class::MARKUP;
use crate::support::{project, submissions};

/// Types keys, the last of which leads to another page.
fn press(chromium: &mut Chromium, keys: &str) {
    chromium.leave(|it| it.type_keys(keys));
}

/// Returns the rows of the preview that was confirmed.
fn decide(chromium: &mut Chromium, keys: &str) -> String {
    press(chromium, keys);
    let preview = chromium.text("#preview tbody tr");
    assert!(!preview.is_empty(), "{}", chromium.text("main"));
    press(chromium, "\n");
    preview.replace('\t', " ")
}

#[test]
fn every_kind_of_review_is_settled_and_every_decision_outlasts_a_kill() {
    let Some(mut chromium) = Chromium::start() else {
        return;
    };
    let notebook = serde_json::json!({"cells": [{"cell_type": "code", "source": right()}]});
    let class = moodle_class(&[
        ("Bracket", &[("main.py", &format!("# {MARKUP}\nprint(\n"))]),
        ("Colon", &[("main.py", "def f()\n")]),
        (
            "Import",
            &[("main.py", &format!("import absent_module\n{}", right()))],
        ),
        ("Essay", &[("essay.pdf", "")]),
        ("Twice", &[("a.py", &right()), ("b.py", &program("n + n"))]),
        ("Notebook", &[("main.ipynb", &notebook.to_string())]),
        ("Right", &[("main.py", &right())]),
        ("Absent", &[]),
    ]);
    let desk = Running::on(&class);
    chromium.open(&desk.link);
    assert!(
        chromium
            .text("#grounds")
            .contains("At stake: 100 on top of 0 of 110")
    );
    assert!(chromium.text("#source").contains(MARKUP));
    assert_eq!(chromium.evaluate("document.images.length"), 0);

    // Points for a program that did not run take a look at that very program.
    assert_eq!(
        decide(&mut chromium, "aOne bracket\n"),
        "Bracket (1) 0 100 to mark"
    );
    press(&mut chromium, "u");
    assert_eq!(class.read("report/overrides.csv").lines().count(), 1);
    press(&mut chromium, "s200\tToo much\n");
    assert!(
        chromium
            .text("#problem")
            .contains("not a number from 0 to 110")
    );
    assert_eq!(chromium.evaluate("one('[name=reason]').value"), "Too much");
    chromium.open(&desk.link);
    assert_eq!(
        decide(&mut chromium, "r=No, it \"fails\"\n"),
        "Bracket (1) 0 0 to mark\nColon (2) 0 0 to mark"
    );

    assert!(chromium.text("h1").contains("absent_module"));
    let dialogue = chromium.text("#dialogue");
    assert!(dialogue.contains("Double: "), "{dialogue}");
    assert_eq!(
        decide(&mut chromium, "cAsk us first\n"),
        "Import (3) 0 0 awaits review"
    );
    assert_eq!(decide(&mut chromium, "a\n"), "Import (3) 0 100 to mark");
    assert_eq!(
        decide(&mut chromium, "s12,5\tFor the essay\n"),
        "Essay (4) 0 12.5 final"
    );
    assert_eq!(decide(&mut chromium, "a\n"), "Twice (5) 100 100 to mark");
    assert_eq!(decide(&mut chromium, "a\n"), "Notebook (6) 100 100 to mark");
    assert!(
        chromium
            .text("h1")
            .starts_with("The queue is empty. 6 students")
    );

    press(&mut chromium, "\n");
    for marks in [
        "1\t0\n",
        "2\t0\n",
        "3\t1\tNeat, really\n",
        "4\t2\n",
        "5\t3\n",
        "6\t4\n",
    ] {
        press(&mut chromium, marks);
    }
    let filled = [
        "1.00", "2.00", "104.00", "12.50", "106.00", "108.00", "110.00", "0.00",
    ];
    assert_eq!(grades(&class), filled);
    assert!(
        class
            .read("report/students/3.html")
            .contains("Neat, really")
    );

    drop(desk);
    class.judge(&["regrade", "report"]).assert().success();
    let desk = Running::on(&class);
    chromium.open(&desk.link);
    assert_eq!(
        chromium.text("h1"),
        "The queue is empty, and every grade is final"
    );
    assert_eq!(grades(&class), filled);
    chromium.go("all('td a')[1].click()");
    assert!(chromium.text("#decisions").contains("=No, it \"fails\""));
    chromium.go("one('#decisions button').click()");
    press(&mut chromium, "\n");
    assert_eq!(grades(&class)[..2], ["1.00", ""]);
}

#[test]
fn a_phrase_is_decided_once_for_the_class() {
    let Some(mut chromium) = Chromium::start() else {
        return;
    };
    let class = Class::empty();
    let right = std::fs::read_to_string(project("tests/class/yacht/plain/assn2.py")).unwrap();
    for id in ["one", "two"] {
        class.add(id, &right.replace("Select a menu", "Your pick"));
    }
    let mut grade = class.judge(&["grade", "yacht", "class", "--out", "report"]);
    grade.args(["--case", "exit"]).assert().success();
    let findings = || submissions(&class.path("report"))[1]["findings"].to_string();
    let desk = Running::on(&class);
    chromium.open(&format!("{}phrases", desk.link));
    assert_eq!(decide(&mut chromium, "a").lines().count(), 2);
    assert!(!findings().contains("Your pick"));
    assert_eq!(chromium.text("[aria-pressed=true]"), "Accept");
    decide(&mut chromium, "jr");
    assert!(findings().contains("Your pick"));
}

#[test]
fn a_page_takes_keys_as_soon_as_it_is_loaded() {
    let Some(mut chromium) = Chromium::start() else {
        return;
    };
    let class = moodle_class(&[("Right", &[("main.py", &right())])]);
    let desk = Running::on(&class);
    chromium.on_every_page(
        "addEventListener('DOMContentLoaded', () => window.ready = document.activeElement.innerText)",
    );
    // A slow load may leave the browser time to draw first.
    for _ in 0..5 {
        chromium.open(&desk.link);
        assert_eq!(chromium.evaluate("window.ready"), "1 student to mark");
    }
}
