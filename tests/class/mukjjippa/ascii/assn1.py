# This is an example written for the tests, not by a student.
# 묵찌빠 계단 오르기: 상대의 출발점에 먼저 도착하면 이긴다.
import random

HANDS = ("가위", "바위", "보")


# 화면을 지우고 커서를 맨 위로 옮긴다.
def clear_screen():
    print("\033[2J\033[H", end="")


# 엔터를 기다린 뒤 화면을 지운다.
def pause():
    input("\n계속하려면 엔터를 눌러 주세요...")
    clear_screen()


# 가위 그림
def print_scissors():
    print(r"   __      __")
    print(r"   \ \    / /")
    print(r"    \ \  / /")
    print(r"     \ \/ /_ _")
    print(r"    (___  |_|_)")
    print(r"     \       /")
    print(r"      |_____|")


# 바위 그림
def print_rock():
    print(r"     _ _ _ _")
    print(r"    (_|_|_|_)")
    print(r"   (____)   |")
    print(r"    \       /")
    print(r"     |_____|")


# 보 그림
def print_paper():
    print(r"      _ _ _")
    print(r"     | | | |_")
    print(r"     | | | | |")
    print(r"  __ | | | | |")
    print(r"  \ \|       |")
    print(r"   \         /")
    print(r"     |_____|")


# 손 모양에 맞는 그림을 출력한다.
def print_hand(hand):
    if hand == "가위":
        print_scissors()
    elif hand == "바위":
        print_rock()
    else:
        print_paper()


# 두 사람의 위치와 V자 계단을 출력한다.
def print_stairs(total, player, computer):
    print("총 계단 수:", total)
    print("PLAYER:   ○ <%2d>" % player)
    print("COMPUTER: ● <%2d>" % computer)
    print()
    for row in range((total + 1) // 2 + 1):
        line = ""
        for col in range(total + 1):
            floor = min(col, total - col)  # 이 열에서 사람이 서는 줄
            if row > floor:
                line += "▨"
            elif row < floor:
                line += "  "
            elif col == player and col == total - computer:
                line += "◑"
            elif col == player:
                line += "○"
            elif col == total - computer:
                line += "●"
            else:
                line += "  "
        print(line)


# 컴퓨터의 손을 무작위로 고른다.
def computer_choice():
    return HANDS[random.randint(1, 3) - 1]


# 한 번 손을 내고 이긴 쪽을 돌려준다. 같은 손이면 빈 문자열이다.
def throw():
    computer = computer_choice()  # 컴퓨터가 먼저 정해 둔다.
    player = ""
    while player not in HANDS:
        player = input("가위, 바위, 보 중 하나를 선택: ").strip()
    print("\n[컴퓨터 선택]")
    print_hand(computer)
    print("\n[플레이어 선택]")
    print_hand(player)
    print()
    gap = (HANDS.index(player) - HANDS.index(computer)) % 3
    return ("", "플레이어", "컴퓨터")[gap]


# 누가 공격이고 누가 수비인지 알리는 문장
def roles(attacker):
    if attacker == "플레이어":
        return "플레이어 공격, 컴퓨터 수비 입니다!"
    return "컴퓨터 공격, 플레이어 수비 입니다!"


# 승부가 날 때까지 가위바위보를 하여 공격할 쪽을 돌려준다.
def decide_attacker():
    attacker = ""
    while attacker == "":
        print("[공격권 결정 가위바위보]")
        attacker = throw()
        if attacker == "":
            print("[결과] 무승부예요.")
        else:
            print("[결과]", roles(attacker))
        pause()
    return attacker


# 묵찌빠 한 판을 하고 (이긴 쪽, 이동 칸 수)를 돌려준다.
def mukjjippa(attacker):
    steps = 1
    while True:
        print("[묵찌빠]")
        print("승리 시 이동 칸 수 :", steps)
        print(roles(attacker))
        winner = throw()
        if winner == "":  # 같은 손이면 공격한 쪽이 이긴다.
            print("[결과] 묵찌빠 종료!")
            print("%s 승, %d칸 이동합니다." % (attacker, steps))
            pause()
            return attacker, steps
        attacker = winner
        steps += 1
        print("[결과]", roles(attacker))
        pause()


# 첫 화면을 보여 주고 계단의 개수를 입력 받는다.
def start():
    print("=" * 22)
    print("[묵찌빠 계단 오르기]")
    print("=" * 22)
    print("○" + "  " * 9 + "●")
    for i in range(1, 6):
        print("▨" * i + "  " * (11 - 2 * i) + "▨" * i)
    print("▨" * 11 + "\n")
    total = 0
    while total < 10 or total > 30:
        total = int(input("게임에 쓸 계단의 개수를 입력해 주세요. <10 ~ 30> >> "))
    clear_screen()
    return total


# 한쪽이 끝에 닿을 때까지 게임을 반복한다.
def main():
    total = start()
    player = 0
    computer = 0
    while player < total and computer < total:
        print_stairs(total, player, computer)
        pause()
        winner, steps = mukjjippa(decide_attacker())
        if winner == "플레이어":
            player = min(total, player + steps)
        else:
            computer = min(total, computer + steps)
    print_stairs(total, player, computer)
    print("\n" + "▨" * 13)
    print(winner, "최종 승리!!")
    print("▨" * 13)
    print("\n게임을 마칩니다...")


main()
