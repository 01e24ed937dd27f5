# This is an example written for the tests, not by a student.
# 묵찌빠 계단 오르기
import os
import random

HANDS = ("가위", "바위", "보")
NAMES = ("플레이어", "컴퓨터")  # 0번은 플레이어, 1번은 컴퓨터


def clear_screen():
    # 화면 지우기
    os.system("cls" if os.name == "nt" else "clear")


def wait_enter():
    # 엔터를 기다린 뒤 화면을 지운다
    input("\n계속 하려면 엔터를 눌러 주세요..")
    clear_screen()


def print_picture(rows):
    # 각 줄은 빈칸 수와 ▩ 수를 번갈아 적은 튜플
    print("┌" + "─" * 18 + "┐")
    for row in rows:
        line = ""
        for i in range(len(row)):
            line += ("▩" if i % 2 else "  ") * row[i]
        print("│" + line + "  " * (18 - sum(row)) + "│")
    print("└" + "─" * 18 + "┘")


def print_scissors():
    # 가위 그림
    print_picture([(14, 2), (6, 2, 4, 5), (4, 5, 1, 7), (2, 14), (1, 12), (1, 9), (1, 11),
                   (1, 13), (1, 15), (2, 7, 1, 7), (3, 6, 3, 5), (5, 3, 6, 2)])


def print_rock():
    # 바위 그림
    print_picture([(), (4, 5), (3, 9), (2, 11), (1, 12), (1, 13), (1, 13), (1, 13),
                   (1, 12), (2, 10), (3, 7), ()])


def print_paper():
    # 보 그림
    print_picture([(), (4, 5), (3, 3), (2, 14), (1, 10), (1, 16), (1, 10), (1, 15),
                   (1, 10), (2, 12), (3, 5), ()])


def draw_hill(total, player, computer):
    # 중첩 for문으로 V자 계단과 말을 그린다
    for row in range((total + 1) // 2 + 1):
        for col in range(total + 1):
            depth = min(col, total - col)
            cell = "  "
            if row > depth:
                cell = "▨"
            elif row == depth:
                if col == player and col == total - computer:
                    cell = "◑"
                elif col == player:
                    cell = "○"
                elif col == total - computer:
                    cell = "●"
            print(cell, end="")
        print()


def print_stairs(total, player, computer):
    # 현재 진행 상황 출력
    print("총 계단수 :", total)
    print("PLAYER   : ○ <%2d>" % player)
    print("COMPUTER : ● <%2d>" % computer)
    print()
    draw_hill(total, player, computer)


def computer_choice():
    # 컴퓨터의 손을 무작위로 고른다
    return random.choice(HANDS)


def show_hand(who, hand):
    # 누가 무엇을 냈는지 그림으로 보여준다
    print("[" + NAMES[who] + " 선택]")
    if hand == "가위":
        print_scissors()
    elif hand == "바위":
        print_rock()
    else:
        print_paper()


def throw():
    # 가위바위보 한 번. 이긴 쪽 번호를, 같은 손이면 -1을 돌려준다
    mine = ""
    while mine not in HANDS:
        mine = input("가위, 바위, 보 중 하나 선택 : ").strip()
    other = computer_choice()
    print("\n두구두구...")
    show_hand(1, other)
    show_hand(0, mine)
    return (HANDS.index(mine) - HANDS.index(other)) % 3 - 1


def roles(attacker):
    # 공격과 수비를 알리는 문장
    return NAMES[attacker] + " 공격, " + NAMES[1 - attacker] + " 수비 입니다!"


def play_round():
    # 공격권을 정하고 묵찌빠를 한 뒤 (승자, 이동 칸 수)를 돌려준다
    attacker = -1
    while attacker == -1:
        print("[공격권 결정 가위 바위 보]")
        attacker = throw()
        print("[결과]", "무승부 입니다! 다시~" if attacker == -1 else roles(attacker))
        wait_enter()
    steps = 1
    while True:
        print("[묵찌빠]")
        print("승리시 이동 칸수 :", steps)
        print(roles(attacker))
        result = throw()
        if result == -1:
            print("[결과] 묵찌빠 종료!")
            print("%s 승, %d칸 이동합니다!" % (NAMES[attacker], steps))
            wait_enter()
            return attacker, steps
        attacker = result
        steps += 1
        print("[결과]", roles(attacker))
        wait_enter()


def main():
    # 시작 화면과 계단 수 입력
    print("=" * 24 + "\n [묵찌빠 계단오르기]\n" + "=" * 24)
    draw_hill(10, 0, 0)
    print("\n환영합니다 ^^")
    total = 0
    while total < 10 or total > 30:
        total = int(input("게임을 위한 계단의 개수를 입력해 주세요 <10~30> >> "))
    clear_screen()
    # 한쪽이 끝에 닿을 때까지 반복
    moved = [0, 0]
    print_stairs(total, 0, 0)
    while max(moved) < total:
        wait_enter()
        winner, steps = play_round()
        moved[winner] = min(total, moved[winner] + steps)
        print_stairs(total, moved[0], moved[1])
    print("\n" + "▨" * 14)
    print(" " + NAMES[winner] + " 최종승리!!")
    print("▨" * 14)
    print("\n게임을 종료합니다.. 수고하셨어요!")


if __name__ == "__main__":
    main()
