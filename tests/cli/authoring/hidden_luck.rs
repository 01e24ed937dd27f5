//! Grading by meaning, where luck stays hidden for several turns or cards have other names.

use super::{Desk, changed};

const CHEST: &str = "import random
row, column = random.randint(1, 4), random.randint(1, 4)
for _ in range(3):
    down, across = map(int, input('Dig: ').split())
    print('Steps:', abs(row - down) + abs(column - across))  # rule: steps
    ways = ['left' if column < across else 'right', 'up' if row < down else 'down']
    way = random.choice(ways)
    print(f'Look {way}.')
print('It lay at', row, column)
";

#[test]
fn a_hidden_row_and_column_are_found_together() {
    let desk = Desk::taught_by("chest", CHEST, "1 4\n4 1\n2 3\n");
    let one_draw = "[it + 1 for it in divmod(random.randrange(1600) % 16, 4)]";
    desk.assert_each_costs_its_rule(
        "chest",
        &changed(
            CHEST,
            "random.randint(1, 4), random.randint(1, 4)",
            one_draw,
        ),
        &[
            ("random.choice(ways)", "ways[0]", ""),
            ("across))", "across) + (row == down))", "steps"),
        ],
    );
}

const COUNTS: &str = "import random
deck = [1, 2, 3, 4] * 4
random.shuffle(deck)
hand = [deck.pop() for _ in range(7)]
for _ in range(3):
    rank = int(input('Which rank? '))
    print('Cards handed over:', hand.count(rank))  # rule: count
    hand = [card for card in hand if card != rank]  # rule: give
";

#[test]
fn a_hand_that_is_never_shown_is_fitted_as_a_whole() {
    let desk = Desk::taught_by("counts", COUNTS, "1\n2\n3\n");
    desk.assert_each_costs_its_rule(
        "counts",
        COUNTS,
        &[("[deck.pop() for _ in range(7)]", "deck[1:15:2]", "")],
    );
}

const SPREAD: &str = "import random
RANKS = ['2', '3', '4', '5', '6', '7', '8', '9', '10', 'J', 'Q', 'K', 'A']
SUITS = ['C', 'D', 'H', 'S']
def draw(deck):
    card = random.choice(deck)
    deck.remove(card)
    print(f'Card: {card[0]}{card[1]}')
    return RANKS.index(card[0])
for _ in range(3):
    input('Say go: ')
    deck = [(rank, suit) for suit in SUITS for rank in RANKS]
    print('Gap:', abs(draw(deck) - draw(deck)))  # rule: gap
";

#[test]
fn ranks_may_be_spelt_out_and_the_deck_made_anew_each_round() {
    let desk = Desk::taught_by("spread", SPREAD, "go\ngo\ngo\n");
    let mut own = changed(
        SPREAD,
        "'2', '3', '4', '5', '6', '7', '8', '9', '10', 'J', 'Q', 'K', 'A'",
        "'Two', 'Three', 'Four', 'Five', 'Six', 'Seven', 'Eight', 'Nine', 'Ten', 'Jack', 'Queen', 'King', 'Ace'",
    );
    for (old, new) in [
        (
            "'C', 'D', 'H', 'S'",
            "'Clubs', 'Diamonds', 'Hearts', 'Spades'",
        ),
        ("{card[0]}{card[1]}", "{card[0]} of {card[1]}"),
        ("random.choice(deck)", "random.sample(deck, 5)[3]"),
    ] {
        own = changed(&own, old, new);
    }
    desk.assert_each_costs_its_rule(
        "spread",
        &own,
        &[
            ("'Gap:'", "'Ranks apart:'", ""),
            (
                "RANKS.index(card[0])",
                "min(RANKS.index(card[0]), 9)",
                "gap",
            ),
        ],
    );
}

const SHOWDOWN: &str = "import random
RANKS = ['2', '3', '4', '5', '6', '7', '8', '9', '10', 'J', 'Q', 'K', 'A']
def best(hand):
    return max(RANKS.index(card[:-1]) for card in hand)
for _ in range(3):
    deck = [rank + suit for rank in RANKS for suit in 'CDHS']
    random.shuffle(deck)
    own, other = [deck.pop(), deck.pop()], [deck.pop(), deck.pop()]
    print('Yours:', *own)
    if input('Call or fold? ') == 'call':
        print('Theirs:', *other)
        print('Lead:', best(own) - best(other))  # rule: lead
";

#[test]
fn one_turn_may_show_cards_of_the_last_deck_and_of_a_new_one() {
    let desk = Desk::taught_by("showdown", SHOWDOWN, "call\nfold\ncall\n");
    let dealt = "[deck.pop(), deck.pop()], [deck.pop(), deck.pop()]";
    desk.assert_each_costs_its_rule(
        "showdown",
        &changed(SHOWDOWN, dealt, "deck[5:9:2], deck[6:10:2]"),
        &[
            ("'Lead:'", "'Ahead by'", ""),
            ("return max", "return min", "lead"),
        ],
    );
}

const PIG: &str = "import random
total = 0
while input('Roll or stop? ') == 'roll':
    die = random.randint(1, 6)  # rule: die
    if die == 1:
        total = 0  # rule: one
        print('A 1 wipes you out.')
    else:
        total += die
        print('Rolled', die, 'for', total)  # rule: add
";

#[test]
fn an_outcome_with_a_message_of_its_own_has_come_up() {
    let desk = Desk::taught_by("pig", PIG, "roll\nroll\nroll\nroll\nroll\nroll\nstop\n");
    let die = "random.randint(1, 6)";
    desk.assert_each_costs_its_rule(
        "pig",
        PIG,
        &[
            (die, "random.sample(range(1, 7), 6)[4]", ""),
            (die, "random.sample(range(1, 6), 5)[4]", "die"),
        ],
    );
}
