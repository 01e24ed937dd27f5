"""Yacht dice of docs/yacht.md, as a teacher's solution."""

import os
import random

BONUS_FROM = 63
BOXES = ["1", "2", "3", "4", "5", "6", "C", "4K", "FH", "SS", "LS", "Y"]
UPPER = BOXES[:6]
POSSIBLE = {
    "C": [*range(5, 31)],
    "4K": [0, *range(5, 31)],
    "FH": [0, 5, *range(7, 29), 30],
    "SS": [0, 15],
    "LS": [0, 30],
    "Y": [0, 50],
}
Sheet = dict[str, int]


def score(dice: list[int], box: str) -> int:
    counts = sorted(dice.count(face) for face in set(dice))
    runs = [n for n in (4, 5) for low in (1, 2, 3) if set(range(low, low + n)) <= set(dice)]
    if box in UPPER:
        return int(box) * dice.count(int(box))
    made = {
        "C": sum(dice),
        "4K": sum(dice) if counts[-1] >= 4 else 0,
        "FH": sum(dice) if counts in ([2, 3], [5]) else 0,
        "SS": 15 if 4 in runs else 0,
        "LS": 30 if 5 in runs else 0,
        "Y": 50 if counts == [5] else 0,
    }
    return made[box]


def fill(sheet: Sheet, dice: list[int], box: str) -> None:
    sheet[box], points = 0, score(dice, box)
    if box in UPPER:
        sheet[box] = points  # rule: upper-boxes
    elif box == "C":
        sheet[box] = points  # rule: choice
    elif box == "4K":
        sheet[box] = points  # rule: four-of-a-kind
    elif box == "FH":
        sheet[box] = points  # rule: full-house
    elif box == "SS":
        sheet[box] = points  # rule: small-straight
    elif box == "LS":
        sheet[box] = points  # rule: large-straight
    else:
        sheet[box] = points  # rule: yacht


def upper(sheet: Sheet) -> int:
    return sum(sheet.get(box, 0) for box in UPPER)


def bonus(sheet: Sheet) -> int | None:
    if upper(sheet) >= BONUS_FROM:
        return 35  # rule: bonus
    return 0 if all(box in sheet for box in UPPER) else None


def total(sheet: Sheet) -> int:
    return sum(sheet.values()) + (bonus(sheet) or 0)


def row(label: str, left: object, right: object) -> None:
    print("".join(f"│ {label} {'' if it is None else it}".ljust(21) for it in (left, right)) + "│")


def show(player: Sheet, computer: Sheet) -> None:
    print("│       Player       │      Computer      │")
    for box in UPPER:
        row(f"{box}:", player.get(box), computer.get(box))
    row("Sub total:", f"{upper(player)}/{BONUS_FROM}", f"{upper(computer)}/{BONUS_FROM}")  # rule: sub-total
    row("+35 bonus:", bonus(player), bonus(computer))
    for box in BOXES[6:]:
        row("Yacht:" if box == "Y" else f"{box}:", player.get(box), computer.get(box))
    row("Total:", total(player), total(computer))


def throw(dice: list[int], positions: list[int]) -> None:
    for at in positions:
        dice[at] = random.randint(1, 6)  # rule: dice
    print("Roll:", dice)


def players_turn(sheet: Sheet) -> bool:
    dice, throws = [0] * 5, 1
    throw(dice, [0, 1, 2, 3, 4])
    while throws < 3:
        answer = input("Which dice to reroll (1~5)? ")
        if answer == "Q":
            return False  # rule: pause
        if answer == "":
            # The handout leaves it free whether this ends the throws or uses one.
            last = throws == 2 or random.choice([True, False])
            throws = 3 if last else 2  # rule: empty-reroll
        elif all(word.isdecimal() for word in answer.split()):
            throws += 1  # rule: rerolls
            throw(dice, [at for at in range(5) if str(at + 1) in answer.split()])
        else:
            print("Wrong input!")  # rule: reroll-refusal
    print("Sorted Roll:", sorted(dice))  # rule: sorted-roll
    while True:
        box = input("Choose a category: ")
        if box == "Q":
            return False  # rule: pause
        if box.islower() and box.upper() in BOXES:
            box = box.upper()  # rule: lower-case
        if box in BOXES and box not in sheet:
            fill(sheet, dice, box)
            return True
        print("Wrong Input!")  # rule: category-refusal


def aim(sheet: Sheet, dice: list[int]) -> str:
    boxes = [box for box in BOXES if box not in sheet and (box != "C" or sum(dice) >= 20)] or ["C"]
    top = max(score(dice, box) for box in boxes)
    best = [box for box in boxes if score(dice, box) == top]
    # The handout leaves ties free.
    return best[0] if len(best) == 1 else random.choice(best)


def computers_turn(sheet: Sheet) -> None:
    dice = [0] * 5
    throw(dice, [0, 1, 2, 3, 4])
    for _ in range(2):
        box = aim(sheet, dice)
        if box in UPPER:
            positions = [at for at in range(5) if dice[at] != int(box)]
        elif box == "C":
            positions = [at for at in range(5) if dice[at] <= 3]
        else:
            positions = [] if score(dice, box) else [0, 1, 2, 3, 4]
        print("Which dice to reroll (1~5)?", *[at + 1 for at in positions])
        if not positions:
            break
        throw(dice, positions)
    box = aim(sheet, dice)
    print("Sorted Roll:", sorted(dice))
    print("Choose a category:", box)  # rule: computer-strategy
    sheet[box] = score(dice, box)


def play(player: Sheet, computer: Sheet) -> None:
    print("Starting a game...")
    for number in range(len(player) + 1, 13):
        show(player, computer)
        print(f"[Player's Turn ({number}/12)]")  # rule: turn-order
        if not players_turn(player):
            print("Game paused. Enter the filename to save:")
            with open(input(), "w") as file:
                for box in BOXES:
                    print(f"{box}:", player.get(box, "x"), computer.get(box, "x"), file=file)  # rule: save-file
            print("File saved.")
            return
        show(player, computer)
        print(f"[Computer's Turn ({number}/12)]")
        computers_turn(computer)
    print("<Final Score Board>")
    show(player, computer)
    if total(player) == total(computer):
        print("Draw")  # rule: winner
    else:
        print("You win!" if total(player) > total(computer) else "You lose!")  # rule: winner
    input("Press Enter to continue... ")


def is_possible(box: str, cell: str) -> bool:
    scores = [int(box) * count for count in range(6)] if box in UPPER else POSSIBLE[box]
    return cell == "x" or (cell.isdecimal() and int(cell) in scores)


def load() -> list[Sheet]:
    while True:
        name = input("Enter filename to load: ")
        if not os.path.isfile(name):
            print("File does not exist.")  # rule: load-missing
            continue
        with open(name) as file:
            rows = [line.split()[1:] for line in file]
        if len(rows) != 12:
            print("Invalid file content.")  # rule: load-line-count
        elif not all(is_possible(box, cell) for box, cells in zip(BOXES, rows) for cell in cells):
            print("Invalid file content.")  # rule: load-impossible-score
        else:
            # rule: load
            return [{b: int(it[at]) for b, it in zip(BOXES, rows) if it[at] != "x"} for at in (0, 1)]


while True:
    print("[Yacht Dice]")
    print("1. New Game  2. Load Game  3. Exit")
    while (choice := input("Select a menu: ")) not in ("1", "2", "3"):
        print("Wrong Input!")  # rule: menu
    if choice == "1":
        play({}, {})
    elif choice == "2":
        play(*load())
    else:
        print("Program ended. Bye!")  # rule: exit
        break
