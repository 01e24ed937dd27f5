//! Suites made from a commented solution alone: fair to other words and luck, and strict on facts.

use std::collections::BTreeSet;
use std::fs;

use predicates::str::contains;
use serde_json::Value;

use super::{Desk, changed, findings};
use crate::support::{have, project, submissions};

/// A text of the solution, what takes its place, and the rules that this breaks.
pub type Fault = (&'static str, &'static str, &'static str);

fn solution(name: &str) -> String {
    fs::read_to_string(project(&format!("tests/solutions/{name}.py"))).unwrap()
}

/// The rules that are charged, and `review` if anything awaits one.
pub fn verdict(grade: &Value) -> String {
    let found = findings(grade, "kind")
        .into_iter()
        .zip(findings(grade, "rule"));
    let named = found.filter_map(|(kind, rule)| match kind {
        "wording" => None,
        "review" => Some(kind),
        _ => Some(rule),
    });
    Vec::from_iter(BTreeSet::from_iter(named)).join(" ")
}

impl Desk {
    /// With the suite `name`, made from one play.
    fn taught(name: &str, play: &str) -> Self {
        Self::taught_by(name, &solution(name), play)
    }

    pub fn taught_by(name: &str, solution: &str, play: &str) -> Self {
        let desk = Self::with(&[("solution.py", solution)]);
        desk.judge(&format!("new {name} --solution solution.py"))
            .success();
        let mut record = desk.command(&format!("record {name} --add first"));
        record.write_stdin(play).assert().success();
        desk.judge(&format!("explore {name}")).success();
        desk
    }

    fn assert_fair_to_its_class(&self, suite: &str) {
        for entry in fs::read_dir(project(&format!("tests/class/{suite}"))).unwrap() {
            let program = entry.unwrap().path();
            if program.ends_with("in-java") && !have("javac") {
                continue;
            }
            let output = self
                .command(&format!("run --json {suite}"))
                .arg(&program)
                .output()
                .unwrap();
            let results: Value = serde_json::from_slice(&output.stdout).unwrap();
            let grade = &results["submissions"][0];
            assert_eq!(verdict(grade), "", "{}: {grade:#}", program.display());
            assert!(grade["score"].as_f64().unwrap() >= 95.0, "{grade:#}");
        }
    }

    pub fn assert_each_costs_its_rule(&self, suite: &str, source: &str, faults: &[Fault]) {
        let class = tempfile::tempdir_in(&self.0).unwrap();
        let extension = if source.contains("#include") {
            "c"
        } else {
            "py"
        };
        for (at, (from, to, _)) in faults.iter().enumerate() {
            fs::write(
                class.path().join(format!("{at}.{extension}")),
                changed(source, from, to),
            )
            .unwrap();
        }
        let mut grade = self.command(&format!("grade {suite} --out faults --allow-drop"));
        grade.arg(class.path()).assert().success();
        let grades = submissions(&self.0.path().join("faults"));
        let found = Vec::from_iter(grades.iter().map(verdict));
        let said = Vec::from_iter(grades.iter().map(|it| findings(it, "message")));
        assert_eq!(
            found,
            Vec::from_iter(faults.iter().map(|it| it.2)),
            "{said:#?}"
        );
    }
}

fn example(path: &str) -> String {
    fs::read_to_string(project(&format!("tests/class/{path}"))).unwrap()
}

#[test]
fn a_secret_number_is_followed_in_each_language_and_its_luck_is_a_rule() {
    let desk = Desk::taught("guess", "50\n25\n75\n");
    desk.assert_fair_to_its_class("guess");
    desk.assert_each_costs_its_rule(
        "guess",
        &solution("guess"),
        &[
            ("randint(1, 100)", "randrange(1, 100)", "secret"),
            ("range(1, 8)", "range(1, 9)", "limit"),
            ("tries: {tries}", "tries: {tries - 1}", "count"),
            ("Too low!", "Too high!", "hints"),
        ],
    );
    desk.assert_each_costs_its_rule(
        "guess",
        &example("guess/in-c/guess.c"),
        &[
            ("srand(time(NULL));", "", "secret"),
            ("% 100 + 1", "% 99 + 1", "secret"),
            ("guess < secret ?", "guess > secret ?", "hints"),
        ],
    );
    desk.write(
        "late.py",
        changed(&solution("guess"), "was {secret}", "was {secret + 1}"),
    );
    let [own, other] = ["", " --seed 5"].map(|flag| {
        desk.judge(&format!("run guess solution.py{flag}"))
            .success();
        let run = desk.judge(&format!("run guess late.py{flag}")).code(1);
        String::from_utf8_lossy(&run.get_output().stdout)
            .lines()
            .next()
            .map(String::from)
    });
    assert_ne!(own, other);
}

#[test]
fn a_plain_exercise_is_judged_in_the_solutions_precision() {
    let desk = Desk::taught("bmi", "70\n1.75\n");
    desk.judge("lint bmi")
        .success()
        .stdout(contains("a reworded copy of the solution passes"));
    desk.assert_fair_to_its_class("bmi");
    desk.assert_each_costs_its_rule(
        "bmi",
        &solution("bmi"),
        &[
            ("{bmi:.1f}", "{bmi:.0f}", "formula"),
            ("bmi < 25", "bmi < 27", "category"),
            (
                "from {18.5 * height**2:.1f} to {25 *",
                "from {25 * height**2:.1f} to {18.5 *",
                "range",
            ),
        ],
    );

    let reworded = changed(&solution("bmi"), "Your BMI is", "Your index is");
    let settings = desk.read("bmi/suite.yaml");
    assert!(
        desk.grade("bmi", "own.py", &reworded)["score"]
            .as_f64()
            .unwrap()
            < 100.0
    );
    desk.write(
        "bmi/suite.yaml",
        changed(&settings, "wording, points: 5", "wording, points: 0"),
    );
    let grade = desk.grade("bmi", "own.py", &reworded);
    assert_eq!(grade["score"], grade["max_score"]);
    desk.write(
        "bmi/suite.yaml",
        changed(
            &settings,
            "compare: meaning",
            "compare: {by: meaning, words: exact}",
        ),
    );
    assert_eq!(verdict(&desk.grade("bmi", "own.py", &reworded)), "formula");
}

#[test]
fn exploring_is_repeatable_and_lint_names_a_rule_out_of_reach() {
    let [first, second] = ["70\n1.75\n"; 2].map(|play| Desk::taught("bmi", play));
    let inputs = |desk: &Desk| {
        let cases = fs::read_dir(desk.0.path().join("bmi"))
            .unwrap()
            .map(|it| it.unwrap().path());
        BTreeSet::from_iter(cases.filter_map(|case| fs::read(case.join("input.txt")).ok()))
    };
    assert!(inputs(&first).len() > 10);
    assert_eq!(inputs(&first), inputs(&second));

    let desk = Desk::with(&[(
        "solution.py",
        &solution("bmi").replace(
            "normal weight.\")  # rule: category",
            "normal weight.\")  # rule: normal",
        ),
    )]);
    desk.judge("new bmi --solution solution.py").success();
    desk.command("record bmi --add thin")
        .write_stdin("40\n1.8\n")
        .assert()
        .success();
    desk.judge("lint bmi")
        .code(1)
        .stdout(contains("rule normal: no case exercises it"));
}

#[test]
fn a_shuffled_deck_is_fitted_whatever_holds_it() {
    let desk = Desk::taught("blackjack", "h\ns\n");
    desk.assert_fair_to_its_class("blackjack");
    // Fitted luck may bend to excuse a fault, so that a neighbouring rule is named too.
    for (from, to, rule) in [
        ("random.shuffle(deck)", "", "deal"),
        ("value(dealer) < 17", "value(dealer) < 15", "dealer"),
        ("total -= 10", "pass", "aces"),
    ] {
        let found = verdict(&desk.grade(
            "blackjack",
            "faulty.py",
            &changed(&solution("blackjack"), from, to),
        ));
        let found = Vec::from_iter(found.split(' '));
        assert!(
            found.contains(&rule) && found.len() <= 2,
            "{from}: {found:?}"
        );
    }
}

#[test]
fn a_board_is_read_however_it_is_drawn_and_a_retried_move_fits() {
    let desk = Desk::taught("noughts", "5\n1\n9\n3\n");
    desk.assert_fair_to_its_class("noughts");
    desk.assert_each_costs_its_rule(
        "noughts",
        &solution("noughts"),
        &[
            ("[\"048\", \"246\"]", "[\"048\"]", "diagonals"),
            (" or board[square] != \".\"", "", "illegal"),
            // Asking again in silence is only wording.
            ("print(\"Illegal move.\")", "pass", ""),
        ],
    );
}

#[test]
fn a_wrong_value_costs_the_rule_that_set_it_and_not_those_that_build_on_it() {
    let source = solution("bill");
    let desk = Desk::taught("bill", "100\n350\n");
    desk.assert_each_costs_its_rule(
        "bill",
        &source,
        &[
            ("(units - 100) * 0.18", "units * 0.18", "tier2"),
            ("fixed = 9.50", "fixed = 9.05", "fixed"),
            ("(energy + fixed) * 0.08", "energy * 0.08", "tax"),
            ("energy + fixed + tax", "energy + tax", "total"),
        ],
    );
}

#[test]
fn a_game_of_one_long_turn_is_charged_where_it_first_parts() {
    let desk = Desk::taught("ladders", "\n\n\n");
    desk.assert_fair_to_its_class("ladders");
    desk.assert_each_costs_its_rule(
        "ladders",
        &solution("ladders"),
        &[
            ("14: 4, ", "", "snake"),
            ("6: 17", "6: 16", "ladder"),
            ("randint(1, 6)", "randint(1, 5)", "die"),
        ],
    );
}

#[test]
fn hidden_ships_are_sunk_by_exploring_and_found_by_fitting() {
    let desk = Desk::taught("ships", "1\n1\n3\n2\n5\n4\n2\n5\n");
    desk.judge("lint ships").success();
    desk.assert_fair_to_its_class("ships");
}

#[test]
fn a_hidden_card_is_fitted_when_it_is_turned_up() {
    let desk = Desk::taught("hole-card", "s\ny\ns\nn\n");
    desk.assert_fair_to_its_class("hole-card");
    // It busts where the solution asks again, and then refuses each line that was meant for that.
    let high = changed(
        &example("hole-card/in-c/blackjack.c"),
        "r >= 9 ? 10 : r + 1",
        "r + 1",
    );
    assert!(
        desk.grade("hole-card", "own.c", &high)["score"]
            .as_f64()
            .unwrap()
            <= 90.0
    );
}

#[test]
fn a_computer_that_skips_a_square_or_keeps_a_taken_one_is_caught() {
    let tagged = changed(
        &solution("noughts"),
        "\".\"])] = \"O\"",
        "\".\"])] = \"O\"  # rule: reply",
    );
    let desk = Desk::taught_by("noughts", &tagged, "5\n1\n9\n3\n");
    let pick = "random.choice([at for at in range(9) if board[at] == \".\"])";
    desk.assert_each_costs_its_rule(
        "noughts",
        &tagged,
        &[
            (pick, "random.randrange(9)", "reply"),
            (
                pick,
                "random.choice([at for at in range(8) if board[at] == \".\"] or [8])",
                "reply",
            ),
        ],
    );
}

#[test]
fn rare_hands_of_dice_are_played_and_a_die_that_stays_is_no_luck() {
    let desk = Desk::taught("poker-dice", "2 4 5\n");
    desk.assert_each_costs_its_rule(
        "poker-dice",
        &solution("poker-dice"),
        &[
            ("most >= 4", "most == 4", "alike"),
            ("(1, 2, 3)", "(1, 2)", "straight"),
            (".split())):", ".split()))[:2]:", "rethrow"),
            // Dice that are thrown in another order are other luck.
            (".split())):", ".split()))[::-1]:", ""),
        ],
    );
}

#[test]
fn the_draws_of_a_long_game_are_read_off_its_screen() {
    let desk = Desk::taught("cards", "1\n");
    let story = example("cards/story/game.py");
    assert_eq!(verdict(&desk.grade("cards", "own.py", &story)), "");
    let lowest = changed(
        &example("cards/plain/game.py"),
        "== highest",
        "== min(cards.values())",
    );
    assert_eq!(
        verdict(&desk.grade("cards", "own.py", &lowest)),
        "round-points"
    );
    // It names tied winners in one line, and lists the scores in an order of its own.
    let mixed = example("cards/mixed-languages/game.py");
    assert_eq!(verdict(&desk.grade("cards", "own.py", &mixed)), "review");
}

#[test]
fn questions_in_another_order_are_answered_by_their_words() {
    let desk = Desk::taught("bmi", "70\n1.75\n");
    let source = solution("bmi");
    let asking = Vec::from_iter(source.lines().filter(|it| it.contains("input(")));
    let turned = changed(
        &source,
        &asking.join("\n"),
        &[asking[1], asking[0]].join("\n"),
    );
    assert_eq!(verdict(&desk.grade("bmi", "own.py", &turned)), "");
    let faulty = changed(&turned, "bmi < 25", "bmi < 27");
    assert_eq!(verdict(&desk.grade("bmi", "own.py", &faulty)), "category");
}

const SAVINGS: &str = "deposit = int(input('Deposit: '))
savings = months = 0
while savings < 5000:
    savings *= 1.02  # rule: interest
    savings += deposit  # rule: deposit
    months += 1
print('Months:', months)  # rule: months
";

#[test]
fn a_step_that_is_left_out_costs_its_rule_though_only_one_number_is_shown() {
    let desk = Desk::taught_by("savings", SAVINGS, "40\n");
    let grade = desk.grade(
        "savings",
        "own.py",
        &changed(SAVINGS, "savings *= 1.02", "pass"),
    );
    assert_eq!(verdict(&grade), "interest");
    assert_eq!(grade["score"], 68.0);
}

const RETHROWS: &str = "import random
def wants_more():
    while True:
        answer = input('More? (y/n) ')
        if answer in ('y', 'n'):
            return answer == 'y'
        print('Say y or n.')  # rule: refuse
throw, count = 0, 4
while count > 1:
    throw += 1
    dice = [random.randint(1, 6) for _ in range(count)]  # rule: dice
    print(f'Throw {throw}:', *dice)  # rule: show
    print('Sum:', sum(dice))
    count -= 1
    if 6 in dice and count > 1:
        print('A six throws again.')  # rule: six
    elif not wants_more():
        break
";

#[test]
fn dice_may_be_sorted_and_a_throw_unannounced_and_a_bare_refusal_is_explored() {
    let desk = Desk::taught_by("rethrows", RETHROWS, "y\ny\nn\n");
    desk.assert_each_costs_its_rule(
        "rethrows",
        RETHROWS,
        &[
            ("*dice)", "sorted(dice))", ""),
            ("print('A six throws again.')", "pass", ""),
            ("(y/n)", "(y = oui, n = non)", ""),
            ("6 in dice", "5 in dice", "six"),
            ("print('Say y or n.')", "return False", "refuse"),
        ],
    );
}
