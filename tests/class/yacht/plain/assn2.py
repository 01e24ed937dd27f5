# An example written for the tests, not by a student.
# Yacht dice: the player against the computer, with saving and loading.
import os
import random

CATEGORIES = ["1", "2", "3", "4", "5", "6", "C", "4K", "FH", "SS", "LS", "Y"]
PLAYER = 0
COMPUTER = 1
# score_list is a 12 x 2 list: score_list[category][who], None while empty.


def sub_total(score_list, who):
    """Return the sum of categories 1 to 6."""
    result = 0
    for row in score_list[:6]:
        if row[who] is not None:
            result += row[who]
    return result


def total(score_list, who):
    """Return the sum of all categories and the bonus."""
    result = 0
    for row in score_list:
        if row[who] is not None:
            result += row[who]
    if sub_total(score_list, who) >= 63:
        result += 35
    return result


def bonus_text(score_list, who):
    """Return what the bonus row shows: nothing until it is decided."""
    if sub_total(score_list, who) >= 63:
        return "+35"
    for row in score_list[:6]:
        if row[who] is None:
            return ""
    return "0"


def print_row(left, right):
    """Print one row of the score board."""
    print(f"│ {left:<19}│ {right:<19}│")


def print_categories(score_list, start, stop):
    """Print the rows of the categories from start up to stop."""
    for i in range(start, stop):
        label = "Yacht:" if CATEGORIES[i] == "Y" else CATEGORIES[i] + ":"
        cells = []
        for score in score_list[i]:
            if score is None:
                cells.append(label)
            else:
                cells.append(f"{label:<10}{score:>3}")
        print_row(cells[PLAYER], cells[COMPUTER])


def print_score_board(score_list):
    """Print both players' scores."""
    line = "├" + "─" * 21 + "┤"
    print("┌" + "─" * 10 + "┬" + "─" * 10 + "┐")
    print("│       Player       │      Computer      │")
    print("├" + "─" * 10 + "┴" + "─" * 10 + "┤")
    print_categories(score_list, 0, 6)
    print(line)
    print_row(f"Sub total: {sub_total(score_list, PLAYER)}/63",
              f"Sub total: {sub_total(score_list, COMPUTER)}/63")
    print_row("+35 bonus: " + bonus_text(score_list, PLAYER),
              "+35 bonus: " + bonus_text(score_list, COMPUTER))
    print(line)
    print_categories(score_list, 6, 7)
    print(line)
    print_categories(score_list, 7, 12)
    print(line)
    print_row(f"Total:    {total(score_list, PLAYER):>3}",
              f"Total:    {total(score_list, COMPUTER):>3}")
    print("└" + "─" * 21 + "┘")


def roll_dice(dice_set=[], reroll_indices=[]):
    """Roll five new dice, or reroll the given indices (0 to 4)."""
    if len(dice_set) == 0:
        return [random.randint(1, 6) for i in range(5)]
    new_dice = dice_set[:]
    for i in sorted(reroll_indices):
        new_dice[i] = random.randint(1, 6)
    return new_dice


def longest_run(dice_set):
    """Return the length of the longest run of consecutive faces."""
    best = 0
    run = 0
    for face in range(1, 7):
        run = run + 1 if face in dice_set else 0
        best = max(best, run)
    return best


def calc_score(dice_set, sel):
    """Return what the dice are worth in category sel."""
    if sel in CATEGORIES[:6]:
        return int(sel) * dice_set.count(int(sel))
    counts = sorted([dice_set.count(face) for face in set(dice_set)])
    if sel == "C":
        return sum(dice_set)
    if sel == "4K" and counts[-1] >= 4:
        return sum(dice_set)
    if sel == "FH" and (counts == [2, 3] or counts == [5]):
        return sum(dice_set)
    if sel == "SS" and longest_run(dice_set) >= 4:
        return 15
    if sel == "LS" and longest_run(dice_set) == 5:
        return 30
    if sel == "Y" and counts == [5]:
        return 50
    return 0


def computer_pattern(dice_set, score_list):
    """Return the computer's category and the indices it would reroll."""
    sel = "C"  # stays only if a C under 20 is all that is left
    best = -1
    for i in range(12):
        if score_list[i][COMPUTER] is not None:
            continue
        score = calc_score(dice_set, CATEGORIES[i])
        if CATEGORIES[i] == "C" and score < 20:
            continue
        if score > best:
            sel = CATEGORIES[i]
            best = score

    if sel in CATEGORIES[:6]:
        return sel, [i for i in range(5) if dice_set[i] != int(sel)]
    if sel == "C":
        return sel, [i for i in range(5) if dice_set[i] <= 3]
    if best > 0:  # the combination is complete
        return sel, []
    return sel, [0, 1, 2, 3, 4]


def ask_reroll():
    """Return the indices the player wants to reroll, or None for Q."""
    while True:
        answer = input("Which dice to reroll (1~5)? ").strip()
        if answer.upper() == "Q":
            return None
        words = answer.split()
        if all([word.isdecimal() for word in words]):
            # Repeated positions and those outside 1 to 5 drop out here.
            positions = [int(word) for word in words]
            return [i for i in range(5) if i + 1 in positions]
        print("Wrong input!")


def player_turn(score_list):
    """Play the player's turn. Return False if the player stops with Q."""
    dice = roll_dice()
    print("Roll:", dice)
    for i in range(2):
        indices = ask_reroll()
        if indices is None:
            return False
        if len(indices) == 0:
            break
        dice = roll_dice(dice, indices)
        print("Roll:", dice)

    print("\nSorted Roll:", sorted(dice))
    while True:
        sel = input("Choose a category: ").strip().upper()
        if sel == "Q":
            return False
        if sel in CATEGORIES:
            row = score_list[CATEGORIES.index(sel)]
            if row[PLAYER] is None:
                row[PLAYER] = calc_score(dice, sel)
                return True
        print("Wrong Input!")


def computer_turn(score_list):
    """Play the computer's turn, showing its answers after the prompts."""
    dice = roll_dice()
    print("Roll:", dice)
    for i in range(2):
        sel, indices = computer_pattern(dice, score_list)
        print("Which dice to reroll (1~5)?", " ".join([str(n + 1) for n in indices]))
        if len(indices) == 0:
            break
        dice = roll_dice(dice, indices)
        print("Roll:", dice)

    sel, indices = computer_pattern(dice, score_list)
    print("\nSorted Roll:", sorted(dice))
    print("Choose a category:", sel)
    score_list[CATEGORIES.index(sel)][COMPUTER] = calc_score(dice, sel)


def save_game(score_list):
    """Ask for a file name and write the scores to it."""
    print("\nGame paused. Enter the filename to save:")
    filename = input().strip()
    with open(filename, "w") as file:
        for i in range(12):
            cells = ["x" if score is None else str(score) for score in score_list[i]]
            file.write(f"{CATEGORIES[i]}: {cells[PLAYER]} {cells[COMPUTER]}\n")
    print("File saved.")


def load_file2list(filename):
    """Read a saved game into a list with one row for each line."""
    score_list = []
    with open(filename) as file:
        for line in file:
            words = line.split()
            if len(words) > 0:
                score_list.append([None if w == "x" else int(w) for w in words[1:]])
    return score_list


def possible_scores(sel):
    """Return every score that some dice give in category sel."""
    if sel in CATEGORIES[:6]:
        return [int(sel) * count for count in range(6)]
    if sel == "C":
        return list(range(5, 31))
    if sel == "4K":
        return [0] + [4 * a + b for a in range(1, 7) for b in range(1, 7)]
    if sel == "FH":
        return [0] + [3 * a + 2 * b for a in range(1, 7) for b in range(1, 7)]
    if sel == "SS":
        return [0, 15]
    if sel == "LS":
        return [0, 30]
    return [0, 50]


def check_error(score_list):
    """Return True if the loaded scores are not valid."""
    if len(score_list) != 12:
        return True
    for i in range(12):
        if len(score_list[i]) != 2:
            return True
        for score in score_list[i]:
            if score is not None and score not in possible_scores(CATEGORIES[i]):
                return True
    return False


def load_game():
    """Ask for file names until one is valid, and return its scores."""
    while True:
        filename = input("\nEnter filename to load: ").strip()
        if not os.path.isfile(filename):
            print("File does not exist.")
            continue
        score_list = load_file2list(filename)
        if not check_error(score_list):
            return score_list
        print("Invalid file content.")


def play_game(score_list):
    """Play the remaining rounds and announce the winner."""
    print("\nStarting a game...")
    played = len([row for row in score_list if row[PLAYER] is not None])
    for turn in range(played + 1, 13):
        print_score_board(score_list)
        print(f"\n[Player's Turn ({turn}/12)]")
        if not player_turn(score_list):
            save_game(score_list)
            return
        print_score_board(score_list)
        print(f"\n[Computer's Turn ({turn}/12)]")
        computer_turn(score_list)

    print("\n<Final Score Board>")
    print_score_board(score_list)
    if total(score_list, PLAYER) > total(score_list, COMPUTER):
        print("You win!")
    elif total(score_list, PLAYER) < total(score_list, COMPUTER):
        print("You lose!")
    else:
        print("Draw")
    input("\nPress Enter to continue... ")


def main():
    """Show the menu until the player exits."""
    while True:
        print("[Yacht Dice]")
        print("-" * 34)
        print("1. New Game  2. Load Game  3. Exit")
        print("-" * 34)
        menu = input("Select a menu: ").strip()
        while menu not in ["1", "2", "3"]:
            print("Wrong Input!\n")
            menu = input("Select a menu: ").strip()

        if menu == "1":
            play_game([[None, None] for i in range(12)])
        elif menu == "2":
            play_game(load_game())
        else:
            print("\nProgram ended. Bye!")
            break
        print()


if __name__ == "__main__":
    main()
