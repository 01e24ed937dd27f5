# This is an example written for the tests, not by a student.
import random

rng = random.Random()
LINE = "+" + "=" * 34 + "+"

def clear_screen():
    print("\x1b[H\x1b[J", end="", flush=True)

def print_scissors():
    print("O     O")
    print(" O   O")
    print("  O O")
    print(" OOOOO")
    print(" OOOOO")
    print("  OOO")

def print_rock():
    print("  OOOO")
    print(" OOOOOO")
    print("OOOOOOOO")
    print("OOOOOOOO")
    print(" OOOOOO")

def print_paper():
    print("  O O O O")
    print("  O O O O")
    print("  O O O O")
    print("O OOOOOOO")
    print(" OOOOOOOO")
    print("   OOOOO")

def computer_choice():
    return rng.choice(("바위", "보", "가위"))

def print_stairs(total, human, robot):
    print(LINE)
    print(f" Total steps: {total}")
    print(f" Player ○ ({human})   Computer ● ({robot})")
    print(LINE)
    # build the columns first, then print them row by row
    rows = (total + 1) // 2 + 1
    columns = []
    for x in range(total + 1):
        air = min(x, total - x)
        piece = " "
        if x == human:
            piece = "○"
        if x == total - robot:
            piece = "●" if piece == " " else "◑"
        columns.append((" " * air + piece).ljust(rows, "▨"))
    for y in range(rows):
        for column in columns:
            print(column[y], end=" ")
        print()

def proceed():
    print(LINE)
    print("Press the Enter key when you are ready.")
    input()
    clear_screen()

def both_hands(robot_hand):
    while True:
        human_hand = input("Type 가위 (scissors), 바위 (rock) or 보 (paper): ")
        if human_hand in ("가위", "바위", "보"):
            break
    for label, hand in [("Computer's hand", robot_hand), ("Player's hand", human_hand)]:
        print(f"\n:: {label} ::")
        if hand == "가위":
            print_scissors()
        elif hand == "바위":
            print_rock()
        else:
            print_paper()
    print()
    return human_hand

def stronger(a, b):
    if a == "바위" and b == "가위" or a == "가위" and b == "보" or a == "보" and b == "바위":
        return "Player", "Computer"
    return "Computer", "Player"

def opening():
    while True:
        print("STAGE 1 - rock paper scissors for the offense")
        b = computer_choice()
        a = both_hands(b)
        if a != b:
            return stronger(a, b)
        print("Nobody wins, it is a draw.")
        proceed()

def battle(sides):
    worth = 1
    while True:
        print("Offense: %s / Defense: %s" % sides)
        proceed()
        print("STAGE 2 - mukjjippa")
        print(f"The winner will climb {worth} stair(s).")
        print("Offense: %s / Defense: %s" % sides)
        b = computer_choice()
        a = both_hands(b)
        if a == b:
            print(f"Gotcha! {sides[0]} takes the bout and climbs {worth} stair(s).")
            proceed()
            return sides[0], worth
        sides = stronger(a, b)
        worth += 1

def main():
    print(LINE + "\n   CLIMB THE STAIRS : 묵찌빠\n" + LINE)
    print("Tip: match the defender's hand while you are on offense.")
    while True:
        total = int(input("Choose the size of the staircase, from 10 to 30: "))
        if total in range(10, 31):
            break
        print("Sorry, that is out of range.")
    clear_screen()
    human = robot = 0
    while human < total and robot < total:
        print_stairs(total, human, robot)
        proceed()
        name, worth = battle(opening())
        if name == "Player":
            human = min(human + worth, total)
        else:
            robot = min(robot + worth, total)
    print_stairs(total, human, robot)
    print(f"\n{name} reached the other side and won the whole game!")
    input("Press Enter to quit.")

if __name__ == "__main__":
    main()
