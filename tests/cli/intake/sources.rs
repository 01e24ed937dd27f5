//! Source rules, as a grade shows them.

use predicates::str::contains;

use super::*;

#[test]
fn source_rules_hold_in_any_encoding_and_only_in_the_assignments_language() {
    let desk = Desk::new();
    let with_dict = format!("{RIGHT}names = {{'가': 1}}\n").replace('\n', "\r\n");
    desk.write("class/a.py", cp949(&with_dict));
    desk.write(
        "class/b.py",
        cp949(&format!("{RIGHT}names = '{{1: 2}}'  # dict()\n")),
    );
    desk.write(
        "class/c.c",
        "#include <stdio.h>\nint main() { int n; scanf(\"%d\", &n); printf(\"%d\\n\", 2 * n); }",
    );
    desk.write(
        "class/d/assn.py",
        "from lib import double\nprint(double(int(input())))\n",
    );
    desk.write(
        "class/d/lib.py",
        "def double(n):\n    '''Twice n.'''\n    return 2 * n\n",
    );
    desk.write("class/d/draft.py", "print({})\n");
    desk.grade("class").success();
    assert_eq!(
        desk.summary(),
        ["a 99 source-dict", "b 100", "c 100", "d 100"]
    );
    let finding = &desk.grades()[0]["findings"][0];
    assert_eq!(finding["kind"], "source");
    assert_eq!(finding["message"], "a.py:6: a dict is not allowed");
    assert_eq!(finding["detail"], "names = {'가': 1}");
}

#[test]
fn a_rule_that_cannot_work_is_an_error_at_its_line() {
    let desk = Desk::new();
    desk.write("class/a.py", RIGHT);
    for (yaml, expected) in [
        (
            "language: python\nsource:\n  forbid: [goto]\n",
            "suite.yaml:3: source.forbid: `goto` is not checked in Python",
        ),
        ("language: c\nsource:\n  forbid: [gotos]\n", "suite.yaml:3:"),
        (
            "policy:\n  late: [{days: 1, percent: 20}]\n",
            "end with a step without days",
        ),
    ] {
        desk.write("suite/suite.yaml", yaml);
        desk.grade("class").code(2).stderr(contains(expected));
    }
}
