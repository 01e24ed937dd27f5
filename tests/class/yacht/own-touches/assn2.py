# This is an example written for the tests, not by a student.
# Yacht dice. score_list[row] = [player, computer], None means empty.
import os
import random

NAMES = ["1", "2", "3", "4", "5", "6", "C", "4K", "FH", "SS", "LS", "Y"]


def add_up(score_list, who):
    # returns sub total, bonus (None until it is decided) and total
    column = [row[who] for row in score_list]
    sub = sum(s for s in column[:6] if s is not None)
    total = sum(s for s in column if s is not None)
    if sub >= 63:
        return sub, 35, total + 35
    if None in column[:6]:
        return sub, None, total
    return sub, 0, total


def print_row(label, left, right):
    # one line of the table, always the same width
    line = "│"
    for value in (left, right):
        if value is None:
            value = ""
        line += " %-11s%6s  │" % (label + ":", value)
    print(line)


def print_score_board(score_list):
    # draws the whole table
    bar = "├" + "─" * 20 + "┼" + "─" * 20 + "┤"
    me = add_up(score_list, 0)
    com = add_up(score_list, 1)
    print("┌" + "─" * 20 + "┬" + "─" * 20 + "┐")
    print("│" + "Player".center(20) + "│" + "Computer".center(20) + "│")
    print(bar)
    for i in range(12):
        print_row("Yacht" if i == 11 else NAMES[i], score_list[i][0], score_list[i][1])
        if i == 5:
            print(bar)
            print_row("Sub Total", "%d/63" % me[0], "%d/63" % com[0])
            print_row("+35 Bonus", "+35" if me[1] else me[1], "+35" if com[1] else com[1])
        if i in (5, 6, 11):
            print(bar)
    print_row("Total", me[2], com[2])
    print("└" + "─" * 20 + "┴" + "─" * 20 + "┘")


def load_file2list(filename):
    # one row for each line of the file
    score_list = []
    with open(filename) as f:
        for line in f:
            if line.strip() != "":
                score_list.append([None if w == "x" else int(w) for w in line.split()[1:]])
    return score_list


def possible_scores(sel):
    # every score that dice can make in this category
    if sel in NAMES[:6]:
        return [int(sel) * n for n in range(6)]
    if sel == "C":
        return list(range(5, 31))
    if sel in ("4K", "FH"):
        many = 4 if sel == "4K" else 3
        return [0] + [a * many + b * (5 - many) for a in range(1, 7) for b in range(1, 7)]
    return [0, {"SS": 15, "LS": 30, "Y": 50}[sel]]


def check_error(score_list):
    # True if the loaded scores are not valid
    if len(score_list) != 12:
        return True
    for i in range(12):
        if len(score_list[i]) != 2:
            return True
        for s in score_list[i]:
            if s is not None and s not in possible_scores(NAMES[i]):
                return True
    return False


def roll_dice(dice_set=[], reroll_indices=[]):
    # rolls five new dice, or only the chosen ones (indices from 0)
    if len(dice_set) == 0:
        return [random.randint(1, 6) for i in range(5)]
    return [random.randint(1, 6) if i in reroll_indices else dice_set[i] for i in range(5)]


def calc_score(dice_set, sel):
    # score of the dice in category sel
    if sel in NAMES[:6]:
        return dice_set.count(int(sel)) * int(sel)
    counts = sorted(dice_set.count(d) for d in set(dice_set))
    run = longest = 0
    for face in range(1, 7):
        run = run + 1 if face in dice_set else 0
        longest = max(longest, run)
    if sel == "C" or (sel == "4K" and counts[-1] >= 4) or (sel == "FH" and counts in ([2, 3], [5])):
        return sum(dice_set)
    if sel == "SS" and longest >= 4:
        return 15
    if sel == "LS" and longest == 5:
        return 30
    if sel == "Y" and counts == [5]:
        return 50
    return 0


def computer_pattern(dice_set, score_list):
    # best empty category and the dice to throw again
    sel = "C"  # stays C if nothing else is left
    best = -1
    for i in range(12):
        score = calc_score(dice_set, NAMES[i])
        if score_list[i][1] is not None or (NAMES[i] == "C" and score < 20):
            continue
        if score > best:
            sel, best = NAMES[i], score
    if sel in NAMES[:6]:
        return sel, [i for i in range(5) if dice_set[i] != int(sel)]
    if sel == "C":
        return sel, [i for i in range(5) if dice_set[i] <= 3]
    return sel, [] if best > 0 else [0, 1, 2, 3, 4]


def ask_reroll():
    # indices to reroll, or None for Q
    while True:
        text = input("Which dice to reroll (1-5) ? ").strip()
        if text.upper() == "Q":
            return None
        try:
            return [int(w) - 1 for w in text.split() if 1 <= int(w) <= 5]
        except ValueError:
            print("Wrong input!!")


def player_turn(score_list):
    # False if the player stopped the game
    dice = roll_dice()
    print("Roll :", dice)
    for chance in range(2):
        again = ask_reroll()
        if again is None:
            return False
        if again == []:
            break
        dice = roll_dice(dice, again)
        print("Roll :", dice)
    print("\nSorted roll :", sorted(dice))
    while True:
        sel = input("Choose category : ").strip().upper()
        if sel == "Q":
            return False
        if sel in NAMES and score_list[NAMES.index(sel)][0] is None:
            break
        print("Wrong input!!")
    score = calc_score(dice, sel)
    score_list[NAMES.index(sel)][0] = score
    print("Ouch, no points..." if score == 0 else "Nice, you got %d points!" % score)
    return True


def computer_turn(score_list):
    # the computer rerolls at most twice
    dice = roll_dice()
    print("Roll :", dice)
    for chance in range(2):
        sel, again = computer_pattern(dice, score_list)
        print("Which dice to reroll (1-5) ?", " ".join(str(i + 1) for i in again))
        if again == []:
            break
        dice = roll_dice(dice, again)
        print("Roll :", dice)
    sel, again = computer_pattern(dice, score_list)
    print("\nSorted roll :", sorted(dice))
    print("Choose category :", sel)
    score_list[NAMES.index(sel)][1] = calc_score(dice, sel)


def save_game(score_list):
    # 12 lines, x for an empty box
    filename = input("\nGame paused. Enter file name to save : ")
    with open(filename, "w") as f:
        for i in range(12):
            words = ["x" if s is None else str(s) for s in score_list[i]]
            f.write(NAMES[i] + ": " + " ".join(words) + "\n")
    print("File saved! See you later :)")


def load_game():
    # asks until it gets a good file
    while True:
        filename = input("Enter file name to load : ")
        if not os.path.isfile(filename):
            print("File doesn't exist.")
            continue
        score_list = load_file2list(filename)
        if not check_error(score_list):
            return score_list
        print("Invalid file contents.")


def play(score_list):
    # plays the rounds that are left
    print("\nStarting the game... good luck!")
    done = len([row for row in score_list if row[0] is not None])
    for turn in range(done + 1, 13):
        print_score_board(score_list)
        print("\n[ Player's turn (%d/12) ]" % turn)
        if not player_turn(score_list):
            save_game(score_list)
            return
        print_score_board(score_list)
        print("\n[ Computer's turn (%d/12) ]" % turn)
        computer_turn(score_list)
    print("< Final Scoreboard >")
    print_score_board(score_list)
    gap = add_up(score_list, 0)[2] - add_up(score_list, 1)[2]
    if gap > 0:
        print("You Win!! :D")
    elif gap < 0:
        print("You Lose.. :(")
    else:
        print("Draw!")
    input("\nPress enter to continue..")


def main():
    # the menu
    while True:
        print("\n[ Yacht Dice ]")
        print("-" * 38)
        print(" 1. New game   2. Load game   3. Exit")
        print("-" * 38)
        menu = input("Select menu : ").strip()
        while menu not in ("1", "2", "3"):
            print("Wrong input!!")
            menu = input("Select menu : ").strip()
        if menu == "3":
            print("Program ended. Bye bye~")
            break
        play([[None, None] for i in range(12)] if menu == "1" else load_game())


if __name__ == "__main__":
    main()
