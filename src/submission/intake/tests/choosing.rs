use proptest::prelude::*;

use super::*;

const C_MAIN: &str = "#include \"Dice.h\"\nint main(void) { return roll(); }\n";
const C_ROLL: &str = "int roll(void)\n{ if (1) { return 4; } }\n";

#[test]
#[rustfmt::skip]
fn the_program_is_picked_or_sent_to_review() {
    let other = LARGE.replace("12", "13");
    let cases: &[(&[(&str, &str)], &str)] = &[
        (&[("Assn2.PY", SMALL), ("other.py", LARGE)], "Assn2.PY"),
        (&[("first.py", SMALL), ("2026 과제.py", LARGE)], "2026 과제.py"),
        (&[("draft.py", &other), ("mine.py", LARGE)], "mine.py"),
        (&[("2026_assn2.v2.py", LARGE), ("dice.py", &other)], "2026_assn2.v2.py"),
        (&[("hw/hw/assn2.py", LARGE), ("hw/old/assn2.py", &other)], "assn2.py"),
        (&[("assn2.py", ""), ("mine.py", LARGE)], "mine.py"),
        (&[("assn2-1.py", LARGE), ("assn2-2.py", &other)], "assn2-2.py"),
        (&[("a.py", LARGE), ("b.py", LARGE)], "a.py"),
        (&[("a.py", LARGE), ("b.py", &other)], "a.py !several-programs"),
        (&[("assn2.py", LARGE), ("assn2 (1).py", &other)], "assn2.py !several-programs"),
        (&[("assn2_v0.py", SMALL), ("mine.py", LARGE)], "assn2_v0.py !several-programs"),
        (&[("v1/assn2.py", LARGE), ("v2/assn2.py", &other)], "assn2.py !several-programs"),
        (&[("run.py", "import game\n"), ("game.py", LARGE)], "game.py"),
        (&[("run.py", "from game import play\nplay()"), ("game.py", LARGE)], "run.py game.py"),
        (&[("run.py", "import assn2\nassn2.f()"), ("assn2.py", "def f(): pass")], "run.py assn2.py"),
        (&[("assn2.py", LARGE), ("check.py", "import assn2\nassn2.play()")], "assn2.py"),
        (&[("assn2.py", "def f(): pass"), ("other.py", LARGE)], "assn2.py"),
        (&[("assn2.py", "from lib import (\n dice)"), ("lib/__init__.py", ""), ("lib/dice.py", SMALL)],
            "assn2.py lib/__init__.py lib/dice.py"),
        (&[("src/a.c", C_MAIN), ("include/dice.h", ""), ("src/dice.c", C_ROLL), ("src/dice_old.c", C_ROLL)],
            "src/a.c include/dice.h src/dice.c"),
        (&[("p/Game.java", "class Game { void main() { new Card(); } }"), ("p/Card.java", "record Card() {}")],
            "Game.java Card.java"),
        (&[("main.rs", "mod dice;\nfn main() {}"), ("dice/mod.rs", "")], "main.rs dice/mod.rs"),
        (&[("main.js", "require('./Dice')"), ("Dice.js", "exports.a = [1, 2, 3, 4, 5, 6, 7, 8, 9, 10]")], "main.js Dice.js"),
        (&[("a.js", "require('./words')"), ("words.json", "[]"), ("save.json", "[]"), ("package.json", "{}")],
            "a.js package.json words.json"),
        (&[("assn2.py.txt", SMALL)], "assn2.py"),
        (&[("assn2", LARGE), ("notes.txt", "hello")], "assn2.py"),
        (&[("a.ipynb", r#"{"cells": [{"cell_type": "code", "source": ["%time\n", "print(1)"]}]}"#)], "a.py !notebook"),
        (&[("report.pdf", ""), ("._assn2.py", LARGE)], "!no-program"),
        (&[("work.7z", "")], "!unreadable-file"),
    ];
    let desk = Desk::new();
    for (number, (files, expected)) in cases.iter().enumerate() {
        let class = desk.one(&desk.folder(&number.to_string(), files));
        assert_eq!(summary(&class), [format!("{number}: {expected}")]);
    }
}

#[test]
fn a_choice_is_said_in_a_note() {
    let desk = Desk::new();
    let class = desk.one(&desk.folder("a", &[("draft.py", SMALL), ("mine.py", LARGE)]));
    assert_eq!(
        class.submissions[0].notes[0].en,
        "graded mine.py, not draft.py"
    );
}

#[test]
fn a_single_file_brings_only_what_it_uses() {
    let desk = Desk::new();
    let folder = desk.folder(
        "class",
        &[
            ("a.py", "import dice, random  # not b\nprint('import b')"),
            ("dice.py", "from parts.cup import shake"),
            ("parts/cup.py", SMALL),
            ("b.py", LARGE),
            ("other/random.py", SMALL),
            ("a.c", C_MAIN),
            ("b.c", &format!("{C_ROLL}int main() {{}}")),
            ("dice.c", C_ROLL),
            ("dice.h", ""),
        ],
    );
    assert_eq!(
        summary(&desk.one(&folder.join("a.py"))),
        ["a: a.py dice.py parts/cup.py"]
    );
    assert_eq!(
        summary(&desk.one(&folder.join("a.c"))),
        ["a: a.c dice.c dice.h"]
    );
}

proptest! {
    #![proptest_config(crate::table::tests::seeded())]
    #[test]
    fn any_text_has_an_outline(
        text in "([\"'#/*(){};\n\\\\]|import |#include |main|\\PC){0,30}",
        name in "a\\.(py|c|java|js|rs)",
    ) {
        let item = listing::on_disk(Path::new(""), Path::new(&name), false);
        let outline = outline::Outline::new(item, text.as_bytes());
        prop_assert!(outline.weight <= text.chars().count());
    }
}
