//! Grading by meaning: which rule a fault is charged to, and faults that no varying value shows.

use super::{Desk, changed};

const FARE: &str = "km = int(input('Distance: '))
age = int(input('Age: '))
hour = int(input('Hour: '))
if km <= 100:
    cents = 20 * km  # rule: fare
else:
    cents = 2000 + 10 * (km - 100)  # rule: fare
if hour in (7, 8):
    cents += 300  # rule: rush
if age < 16:
    cents //= 2  # rule: child
print(f'Fare: {cents / 100:.2f}')  # rule: fare
";

#[test]
fn a_fault_in_one_branch_is_charged_to_its_rule_alone() {
    let desk = Desk::taught_by("fare", FARE, "250\n30\n7\n");
    desk.assert_each_costs_its_rule(
        "fare",
        FARE,
        &[
            ("2000 + 10 * (km - 100)", "10 * km", "fare"),
            ("age < 16", "age <= 16", "child"),
            ("(7, 8)", "(7,)", "rush"),
        ],
    );
}

const RAFFLE: &str = "import random
drawn = random.randint(0, 2)
pick = int(input('Ticket (0, 1 or 2): '))
print('Drawn:', drawn)  # rule: show
if pick == drawn:
    print('Right ticket: you win $3,000')  # rule: prize
else:
    print('Nothing this time')  # rule: blank
";

#[test]
fn a_number_in_a_rules_message_may_be_left_out_but_not_changed() {
    let desk = Desk::taught_by("raffle", RAFFLE, "1\n");
    desk.assert_each_costs_its_rule(
        "raffle",
        RAFFLE,
        &[
            ("$3,000", "$5,000", "prize"),
            ("$3,000", "3.000 $", ""),
            ("Right ticket: you win $3,000", "A winner!", ""),
            ("Right ticket: you win $3,000", "Take 5k home", "review"),
            ("pick == drawn", "pick == drawn > 0", "prize"),
        ],
    );
}

#[test]
fn a_fixed_seed_is_only_asked_about_where_the_draw_has_no_rule() {
    let seeded = ("import random", "import random; random.seed(0)");
    let tagged = changed(RAFFLE, "(0, 2)", "(0, 2)  # rule: luck");
    for (solution, verdict) in [(RAFFLE, "review"), (&tagged, "luck")] {
        let desk = Desk::taught_by("raffle", solution, "1\n");
        desk.assert_each_costs_its_rule("raffle", solution, &[(seeded.0, seeded.1, verdict)]);
    }
}

const TABLE: &str = "low = float(input('From: '))
for row in range(4):  # rule: rows
    print(f'{low + row:7.2f} {(low + row) * 1.8 + 32:7.2f}')
if input('Scale? ') == 'k':
    print(f'That is {low + 273.15:.2f} K.')  # rule: kelvin
else:
    print(f'That is {low * 1.8 + 32:.2f} F.')  # rule: fahrenheit
";

#[test]
fn a_table_of_decimals_is_no_board_and_a_unit_is_wording() {
    let desk = Desk::taught_by("table", TABLE, "12.5\nf\n");
    desk.assert_each_costs_its_rule(
        "table",
        TABLE,
        &[
            (":7.2f} {", ":.2f} degrees make {", ""),
            (
                "That is {low + 273.15:.2f} K.",
                "Kelvin: {low + 273.15:.2f}",
                "",
            ),
            ("range(4)", "range(5)", "review"),
        ],
    );
}
