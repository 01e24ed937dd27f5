# An example written for the tests, not by a student.
# Mukjjippa on the stairs: the first to reach the other side wins.
import os
import random

HANDS = ["가위", "바위", "보"]  # each hand beats the one before it
PLAYER = "플레이어"
COMPUTER = "컴퓨터"


def clear_screen():
    """Clear the console."""
    os.system('clear')


def wait_enter():
    """Wait for Enter, then clear the screen."""
    input("\n계속하려면 엔터를 눌러주세요...")
    clear_screen()


def print_scissors():
    """Draw the hand for scissors."""
    print("┌──────────────────┐")
    print("│                            ▩▩    │")
    print("│            ▩▩        ▩▩▩▩▩  │")
    print("│        ▩▩▩▩▩   ▩▩▩▩▩▩▩ │")
    print("│    ▩▩▩▩▩▩▩▩▩▩▩▩▩▩    │")
    print("│  ▩▩▩▩▩▩▩▩▩▩▩▩          │")
    print("│  ▩▩▩▩▩▩▩▩▩                │")
    print("│  ▩▩▩▩▩▩▩▩▩▩▩            │")
    print("│  ▩▩▩▩▩▩▩▩▩▩▩▩▩        │")
    print("│  ▩▩▩▩▩▩▩▩▩▩▩▩▩▩▩    │")
    print("│    ▩▩▩▩▩▩▩  ▩▩▩▩▩▩▩  │")
    print("│      ▩▩▩▩▩▩      ▩▩▩▩▩  │")
    print("│          ▩▩▩            ▩▩    │")
    print("└──────────────────┘")


def print_rock():
    """Draw the hand for rock."""
    print("┌──────────────────┐")
    print("│                                    │")
    print("│        ▩▩▩▩▩                  │")
    print("│      ▩▩▩▩▩▩▩▩▩            │")
    print("│    ▩▩▩▩▩▩▩▩▩▩▩          │")
    print("│  ▩▩▩▩▩▩▩▩▩▩▩▩          │")
    print("│  ▩▩▩▩▩▩▩▩▩▩▩▩▩        │")
    print("│  ▩▩▩▩▩▩▩▩▩▩▩▩▩        │")
    print("│  ▩▩▩▩▩▩▩▩▩▩▩▩▩        │")
    print("│  ▩▩▩▩▩▩▩▩▩▩▩▩          │")
    print("│    ▩▩▩▩▩▩▩▩▩▩            │")
    print("│      ▩▩▩▩▩▩▩                │")
    print("│                                    │")
    print("└──────────────────┘")


def print_paper():
    """Draw the hand for paper."""
    print("┌──────────────────┐")
    print("│                                    │")
    print("│        ▩▩▩▩▩                  │")
    print("│      ▩▩▩                        │")
    print("│    ▩▩▩▩▩▩▩▩▩▩▩▩▩▩    │")
    print("│  ▩▩▩▩▩▩▩▩▩▩              │")
    print("│  ▩▩▩▩▩▩▩▩▩▩▩▩▩▩▩▩  │")
    print("│  ▩▩▩▩▩▩▩▩▩▩              │")
    print("│  ▩▩▩▩▩▩▩▩▩▩▩▩▩▩▩    │")
    print("│  ▩▩▩▩▩▩▩▩▩▩              │")
    print("│    ▩▩▩▩▩▩▩▩▩▩▩▩        │")
    print("│      ▩▩▩▩▩                    │")
    print("│                                    │")
    print("└──────────────────┘")


def print_hand(hand):
    """Draw the given hand."""
    if hand == "가위":
        print_scissors()
    elif hand == "바위":
        print_rock()
    else:
        print_paper()


def print_title():
    """Print the opening screen."""
    print("======================")
    print("[묵찌빠 계단 오르기]")
    print("======================")
    print("○" + "  " * 9 + "●")
    for i in range(1, 6):
        print("▨" * i + "  " * (11 - 2 * i) + "▨" * i)
    print("▨" * 11)
    print()


def print_stairs(stairs, player, computer):
    """Print how far each side has moved, and draw the stairs."""
    print(f"총 계단 수: {stairs}")
    print(f"PLAYER:   ○ <{player:2}>")
    print(f"COMPUTER: ● <{computer:2}>")
    print()
    for row in range((stairs + 1) // 2 + 1):
        for col in range(stairs + 1):
            depth = min(col, stairs - col)  # the row to stand on in this column
            has_player = row == depth and col == player
            has_computer = row == depth and col == stairs - computer
            if has_player and has_computer:
                print("◑", end="")
            elif has_player:
                print("○", end="")
            elif has_computer:
                print("●", end="")
            elif row > depth:
                print("▨", end="")
            else:
                print("  ", end="")
        print()


def computer_choice():
    """Return a random hand."""
    return random.choice(HANDS)


def throw_hands():
    """Play one throw. Return its winner, or "" if the hands are the same."""
    mine = ""
    while mine not in HANDS:
        mine = input("가위, 바위, 보 중 하나 선택: ").strip()
    theirs = computer_choice()

    print("\n[컴퓨터 선택]")
    print_hand(theirs)
    print("[플레이어 선택]")
    print_hand(mine)
    print()

    if mine == theirs:
        return ""
    if HANDS[HANDS.index(mine) - 1] == theirs:
        return PLAYER
    return COMPUTER


def roles(attacker):
    """Return the sentence that says who attacks and who defends."""
    defender = COMPUTER if attacker == PLAYER else PLAYER
    return f"{attacker} 공격, {defender} 수비입니다."


def decide_attacker():
    """Throw until someone wins, and return who attacks first."""
    attacker = ""
    while attacker == "":
        print("[공격권 결정 가위바위보]")
        attacker = throw_hands()
        if attacker == "":
            print("[결과] 무승부입니다.")
        else:
            print("[결과]", roles(attacker))
        wait_enter()
    return attacker


def mukjjippa(attacker):
    """Throw until the hands match. Return the winner and the steps won."""
    steps = 1
    while True:
        print("[묵찌빠]")
        print(f"승리 시 이동 칸 수: {steps}")
        print(roles(attacker))
        winner = throw_hands()
        if winner == "":
            print("[결과] 묵찌빠 종료")
            print(f"{attacker} 승, {steps} 칸 이동합니다.")
            wait_enter()
            return attacker, steps
        attacker = winner
        steps += 1
        print("[결과]", roles(attacker))
        wait_enter()


def main():
    """Play one game."""
    print_title()
    stairs = 0
    while stairs < 10 or stairs > 30:
        stairs = int(input("게임을 위한 계단의 개수를 입력해주세요. <10 ~ 30> >> "))
    clear_screen()

    player = 0
    computer = 0
    while player < stairs and computer < stairs:
        print_stairs(stairs, player, computer)
        wait_enter()
        winner, steps = mukjjippa(decide_attacker())
        # Nobody moves past the last stair.
        if winner == PLAYER:
            player = min(player + steps, stairs)
        else:
            computer = min(computer + steps, stairs)

    print_stairs(stairs, player, computer)
    print()
    print("▨" * 13)
    print(f"{winner} 최종 승리!!!")
    print("▨" * 13)
    print("\n게임을 종료합니다...")


main()
