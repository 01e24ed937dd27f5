//! Grading by meaning, where a program or the solution does an ordinary thing in its own way.

use super::meaning::verdict;
use super::{Desk, changed};

const LAPS: &str = "def ask(prompt, most):
    value = int(input(prompt))
    while not 1 <= value <= most:
        print(f'Give a number from 1 to {most}.')  # rule: range
        value = int(input(prompt))
    return value
limit = ask('Limit: ', 90)
a, b, c = [ask(f'Lap {nth}: ', limit) for nth in (1, 2, 3)]
slowest = max(a, b, c)  # rule: slowest
print('Dropped:', slowest)
print('Counted:', a + b + c - slowest)  # rule: sum
";

#[test]
fn a_refusal_need_not_restate_its_limits_or_its_question_and_ties_are_explored() {
    let desk = Desk::taught_by("laps", LAPS, "60\n0\n41\n55\n38\n");
    let refusal = "print(f'Give a number from 1 to {most}.')  # rule: range
        value = int(input(prompt))";
    desk.assert_each_costs_its_rule(
        "laps",
        LAPS,
        &[
            ("f'Give a number from 1 to {most}.'", "'No.'", ""),
            (refusal, "value = int(input('Once more: '))", ""),
            ("<= most", "<= 90", "range"),
            (
                "max(a, b, c)",
                "a if a > b and a > c else b if b > a and b > c else c",
                "slowest",
            ),
        ],
    );
}

const TRICKS: &str = "import random
RANKS = ['2', '3', '4', '5', '6', '7', '8', '9', '10', 'Jack', 'Queen', 'King', 'Ace']
SUITS = ['Clubs', 'Diamonds', 'Hearts', 'Spades']
def name(card):
    return f'{RANKS[card % 13]} of {SUITS[card // 13]}'
deck = list(range(52))
random.shuffle(deck)  # rule: deck
hidden, own = deck[:3], deck[3:6]
for _ in range(3):
    lead = random.choice(hidden)
    hidden.remove(lead)
    print('I lead', name(lead))
    input('Say go: ')
    card = own.pop()
    print('You turn up', name(card))
    if card % 13 > lead % 13:
        print('Yours.')  # rule: higher
    else:
        print('Mine.')
";

#[test]
fn cards_are_known_by_what_is_shown_of_them_in_any_language() {
    let desk = Desk::taught_by("tricks", TRICKS, "go\ngo\ngo\n");
    let other_deck = changed(TRICKS, "list(range(52))", "list(range(51, -1, -1))");
    desk.assert_each_costs_its_rule(
        "tricks",
        &changed(&other_deck, "random.choice(hidden)", "max(hidden)"),
        &[
            ("card // 13", "card // 13 - 1", ""),
            (
                "'Jack', 'Queen', 'King', 'Ace']\nSUITS = ['Clubs', 'Diamonds', 'Hearts', 'Spades'",
                "'Bube', 'Dame', 'Herrscher', 'Eins']\nSUITS = ['Kreuz', 'Raute', 'Rot', 'Pik'",
                "",
            ),
            ("card % 13 > lead % 13", "card > lead", "higher"),
        ],
    );
}

const MINES: &str = "import random
CELLS = [(row, column) for row in (1, 2, 3) for column in (1, 2, 3, 4)]
mines, opened = random.sample(CELLS, 3), {}  # rule: mines
def show(stars):
    print('  1 2 3 4')
    for row in (1, 2, 3):
        print(row, *['*' if (row, at) in stars else opened.get((row, at), '.') for at in (1, 2, 3, 4)])
while len(opened) < 9:
    show([])  # rule: board
    row, column = cell = tuple(map(int, input('Cell: ').split()))
    if cell in mines:
        print('Boom!')  # rule: lose
        break
    if cell in CELLS:
        opened[cell] = sum(abs(row - r) < 2 and abs(column - c) < 2 for r, c in mines)
else:
    print('Cleared!')  # rule: win
show(mines)
";

#[test]
fn mines_are_read_off_the_last_board_and_exploring_clears_the_field() {
    let desk = Desk::taught_by("mines", MINES, "1 1\n2 2\n3 3\n1 4\n2 3\n3 1\n");
    desk.judge("lint mines").success();
    let own_luck = changed(MINES, "sample(CELLS, 3)", "sample(CELLS[::-1], 12)[9:]");
    let bare = changed(&own_luck, "print('  1 2 3 4')", "print('*** Field ***')");
    let own_signs = changed(&changed(&bare, "'*' if", "'M' if"), "'.')", "'#')");
    assert_eq!(verdict(&desk.grade("mines", "own.py", &own_signs)), "");
}

const CLAIMS: &str = "import random
row = ['.'] * 6
for number in (1, 2, 3, 4):
    print('Round', number)  # rule: rounds
    input('Say go: ')
    dice = [random.randint(1, 6), random.randint(1, 6)]
    print('I roll', *dice)
    square = random.choice(dice) - 1
    row[square] = 'o' if row[square] == '.' else 'O'  # rule: lock
    print('Row:', *row)
";

#[test]
fn a_choice_between_dice_is_free_and_a_capital_is_another_mark() {
    let desk = Desk::taught_by("claims", CLAIMS, "go\ngo\ngo\ngo\n");
    desk.assert_each_costs_its_rule(
        "claims",
        &changed(CLAIMS, "random.choice(dice)", "max(dice)"),
        &[
            ("'Row:', *row", "'|', ' | '.join(row), '|'", ""),
            ("else 'O'", "else 'o'", "lock"),
        ],
    );
}

const PAIRS: &str = "import random
for _ in range(2):
    dice = [random.randint(1, 6) for _ in range(4)]
    print('Dice:', *dice)
    if input('Again? (y/n) ') == 'y':
        dice = [max(dice)] + [random.randint(1, 6) for _ in range(3)]  # rule: keep
        print('Now:', *dice)
    print('Sum:', sum(dice))  # rule: sum
";

#[test]
fn kept_dice_may_stand_anywhere_among_the_new_ones() {
    let desk = Desk::taught_by("pairs", PAIRS, "y\nn\n");
    desk.assert_each_costs_its_rule(
        "pairs",
        PAIRS,
        &[
            ("'Now:', *dice", "'Now:', *dice[1:], dice[0]", ""),
            ("max(dice)", "min(dice)", "keep"),
        ],
    );
}

const RACE: &str = "import random
def move(square, steps):
    square += steps
    if square % 5 == 0:
        print(f'A spring on {square}!')
        square += 2  # rule: spring
    return square
square = 0
for _ in range(5):
    word = input('Say go: ')
    die = random.randint(1, 6)
    print('You throw', die)
    square = move(square, die)  # rule: move
    if die == 6:
        print('A six counts one more!')  # rule: six
        square += 1
    print('You are on', square)
    if square % 2:
        print('Odd.')  # rule: parity
    else:
        print('Even.')
";

#[test]
fn a_line_that_only_narrates_may_be_left_out_but_a_verdict_may_not() {
    let desk = Desk::taught_by("race", RACE, "go\ngo\ngo\ngo\ngo\n");
    let quiet = changed(RACE, "print(f'A spring on {square}!')", "pass");
    desk.assert_each_costs_its_rule(
        "race",
        &changed(&quiet, "print('A six counts one more!')", "pass"),
        &[
            ("'You are on'", "'Square'", ""),
            ("square += 2", "square += 3", "spring"),
            ("square += 1", "pass", "six"),
            ("print('Odd.')", "print('Even.')", "parity"),
        ],
    );
}

const HANDS: &str = "import random
NAMES = ['rock', 'paper', 'scissors']
for _ in range(3):
    own = input('Your hand (rock, paper, scissors): ').lower()
    other = random.choice(NAMES)
    print(f'The computer has {other}.', end=' ')  # rule: show
    lead = (NAMES.index(own) - NAMES.index(other)) % 3
    if lead == 1:
        print('You have the round, so you won')  # rule: result
    elif lead == 2:
        print('You have the round, so you lost')  # rule: result
    else:
        print('Even')
";

#[test]
fn a_value_may_have_another_case_form_or_language() {
    let desk = Desk::taught_by("hands", HANDS, "ROCK\nPaper\nscissors\n");
    desk.assert_each_costs_its_rule(
        "hands",
        HANDS,
        &[
            ("{other}", "{other.upper()}", ""),
            ("{other}", "{other.rstrip(\"s\")}", ""),
            (
                "{other}",
                "{[\"sasso\", \"carta\", \"forbici\"][NAMES.index(other)]}",
                "",
            ),
            ("so you lost", "so the computer won", ""),
            ("so you lost", "so you won", "review"),
        ],
    );
}

const SEATS: &str = "def ask(prompt, low, high, complaint):
    while True:
        text = input(prompt)
        if text.isdigit() and low <= int(text) <= high:
            return int(text)
        print(complaint)  # rule: range
row = ask('Row: ', 1, 3, 'No such row.')
seat = ask('Seat: ', 1, 3, 'No such seat.')
for at in (1, 2, 3):
    print(' '.join('X' if (at, it) == (row, seat) else '.' for it in (1, 2, 3)))  # rule: plan
";

#[test]
fn a_board_may_have_any_frame_and_a_shared_question_one_refusal() {
    let desk = Desk::taught_by("seats", SEATS, "4\n2\n5\n3\n");

    desk.assert_each_costs_its_rule(
        "seats",
        SEATS,
        &[
            ("' '.join", "' : '.join", ""),
            (
                "print(' '.join",
                "print(at, '|', end=' '); (lambda it: print(it, '|'))(' '.join",
                "",
            ),
            ("print(complaint)", "print('Once more, please.')", ""),
            ("(row, seat)", "(seat, row)", "plan"),
        ],
    );
}
