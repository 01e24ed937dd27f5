//! What `judge run` and `judge grade` print.

use super::class::{Class, program};
use crate::support::write;

fn stdout(command: &mut assert_cmd::Command) -> String {
    String::from_utf8(command.output().unwrap().stdout).unwrap()
}

fn run(class: &Class) -> assert_cmd::Command {
    class.judge(&["run", "suite", "class/a b/main.py"])
}

#[test]
fn a_right_program_gets_one_line() {
    let class = Class::empty();
    class.add("a b", &program("2 * n"));
    let shown = stdout(&mut run(&class));
    assert_eq!(shown, "main: 100/100, 2 of 2 cases passed\n");
}

#[test]
fn a_finding_points_at_the_difference_and_can_be_rerun() {
    let class = Class::empty();
    class.add("a b", &program("n + 1"));
    let shown = stdout(&mut run(&class));
    let diff = "    - Double: 8\n    + Double: 5\n              ^\n";
    assert!(shown.contains(diff), "{shown}");
    let rerun = shown.lines().find_map(|l| l.strip_prefix("    rerun: "));
    let words = shlex::split(rerun.unwrap()).unwrap();
    let again = stdout(class.judge(&[]).args(&words[1..]));
    assert!(again.contains("0 of 1 case passed"), "{again}");
}

#[test]
fn colour_is_for_terminals_and_never_the_programs_own() {
    let class = Class::empty();
    class.add("a b", &program(r"'\x1b]0;title\x07 \u202e'"));
    assert!(!stdout(&mut run(&class)).contains(['\x1b', '\x07', '\u{202e}']));
    let coloured = stdout(
        run(&class)
            .env_remove("NO_COLOR")
            .env("CLICOLOR_FORCE", "1"),
    );
    assert!(coloured.contains("\x1b[31m") && !coloured.contains("\x1b]"));
}

#[test]
fn many_failed_cases_stay_readable() {
    let class = Class::empty();
    for n in 0..60 {
        write(class.path(&format!("many/{n}.in")), format!("{n}\n"));
        write(class.path(&format!("many/{n}.ans")), "right\n");
    }
    let shown = stdout(&mut class.judge(&["run", "many", "--", "cat"]));
    assert!(shown.contains("more findings") && shown.contains("60 failed"));
    assert!(shown.lines().count() < 100, "{shown}");
}

#[test]
fn a_class_is_summed_up() {
    let class = Class::empty();
    class.add("right", &program("2 * n"));
    class.add("학생", &program("8"));
    let shown = stdout(&mut class.judge(&["grade", "suite", "class", "--out", "report"]));
    for line in [
        "right    100/100\n학생      90/100  corner\n",
        "2 submissions: median 95, mean 95, from 90 to 100; nothing to review\n",
    ] {
        assert!(shown.contains(line), "{shown}");
    }
}
