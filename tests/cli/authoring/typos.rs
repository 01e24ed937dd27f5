//! A mistake in a suite's files is an error that says where it is.

use predicates::prelude::*;
use predicates::str::contains;

use super::Desk;

const RULE: &str = "rubric:\n  - id: basics\n    says: It works.\n";

fn refuses(files: &[(&str, &str)], message: &str) {
    let desk = Desk::with(&[("s/suite.yaml", RULE), ("s/a/input.txt", "")]);
    files
        .iter()
        .for_each(|(path, text)| desk.write(&format!("s/{path}"), text));
    desk.judge("lint s").code(2).stderr(contains(message));
}

#[test]
fn in_suite_yaml() {
    for (more, message) in [
        (
            "    point: 3",
            "s/suite.yaml:4: rubric[0]: unknown field `point`",
        ),
        (
            "    points: -1",
            "s/suite.yaml:4: rubric[0].points: -1 is not between",
        ),
        (
            "    needs:\n    - a\n    - basic",
            ":6: rubric[0].needs[1]: the rubric has no rule `basic`; did you mean `basics`?",
        ),
        (
            "  - {id: basics, says: x}",
            ":4: rubric[1].id: an earlier rule is also named",
        ),
        (
            "    needs: [b]\n  - {id: b, says: x, needs: [basics]}",
            ":4: rubric[0].needs[0]: a cycle",
        ),
        ("compare: token", ":4: compare: unknown variant `token`"),
        (
            "compare:\n  by: numbers\n  tolerence: 1",
            ":6: compare: unknown field `tolerence`",
        ),
        (
            "compare: {tolerance: 1}",
            ":4: compare: a tolerance needs `by: numbers`",
        ),
        (
            "solution: gone.py",
            ":4: solution: s/gone.py: there is no such file",
        ),
        (
            "wordings:\n  a: [b]\n  a: [c]",
            "duplicate entry with key \"a\"",
        ),
        (
            "format: 2\nnovelty: 1",
            ":4: format: format 2 needs a newer judge",
        ),
        ("limits:\n\tcpu_seconds: 1", "not tabs"),
        (
            "game: yacht",
            ":2: rubric[0].id: the game's referee does not check `basics`",
        ),
    ] {
        refuses(&[("suite.yaml", &format!("{RULE}{more}\n"))], message);
    }
    refuses(
        &[("suite.yaml", &"[".repeat(1 << 20))],
        ":1: brackets nest more than",
    );
}

#[test]
fn in_a_case() {
    for (file, text, message) in [
        (
            "a/case.yaml",
            "hidden: true\ngroup: basic",
            "s/a/case.yaml:2: group: the rubric has no rule",
        ),
        (
            "a/case.yaml",
            "group: basics\npoints: 2",
            ":2: points: the rubric sets the points",
        ),
        (
            "a/case.yaml",
            "exercises: [basics]",
            ":1: exercises: only a refereed game",
        ),
        (
            "a/seed.yaml",
            "outcomes:\n- 1 of 6\n- 7 of 6",
            "s/a/seed.yaml:3: outcomes[1]: `7 of 6`",
        ),
        ("a/seed.yml", "", "did you mean `seed.yaml`?"),
        ("b/imput.txt", "", "did you mean `input.txt`?"),
        (
            "b/typed.txt",
            "",
            "s/b: it looks like a case but has no input.txt",
        ),
        ("b/case.yaml", "", "s/b/input.txt: missing"),
        (
            "a/expected/stdot.txt",
            "",
            "has stdot.txt but no stdout.txt",
        ),
        ("case.csv", "", "did you mean `cases.csv`?"),
        ("x.ans", "", "s/x.ans: there is no x.in"),
        ("x.in", "", "s/x.in: there is no x.ans or x.out"),
        (
            "cases.csv",
            "name,input,expcted",
            "s/cases.csv:1: unknown column `expcted`",
        ),
        (
            "cases.csv",
            "name,input,expected\nb,1,2\n\nb,3,4",
            ":4: name: line 2 has the same name",
        ),
        (
            "cases.csv",
            "name,input,expected\nb,1,2,3",
            ":2: `3` is under no heading",
        ),
        (
            "cases.csv",
            "name,input,expected\na,1,2",
            "two cases are named `a`",
        ),
    ] {
        refuses(&[(file, text)], message);
    }
}

#[test]
fn in_a_refereed_case() {
    let suite = ("suite.yaml", "game: yacht\nrubric: [{id: bonus, says: x}]");
    for (text, message) in [
        (
            "exercises: [bonus, bonuss]",
            ":1: exercises[1]: the rubric has no rule `bonuss`",
        ),
        ("exercises: [bonus/at-sea]", "does not check `bonus/at-sea`"),
        (
            "shows: x\ncompare: exact",
            ":2: compare: has no effect here",
        ),
    ] {
        refuses(&[suite, ("a/case.yaml", text)], message);
    }
}

#[test]
fn in_a_suites_name() {
    let desk = Desk::with(&[("bowling/kim.py", "")]);
    desk.judge("lint bowlng")
        .code(2)
        .stderr(contains("did you mean `bowling`?"));
    desk.judge("lint ./bowling")
        .code(2)
        .stderr(contains("not a suite"));
    // A class's folder does not hide the shipped suite of its name.
    let built_in = contains("is built in").and(contains("--from bowling"));
    desk.judge("record bowling").code(2).stderr(built_in);
}
