# This is an example written for the tests, not by a student.
# 과제 1: 묵찌빠 계단 오르기
import os
import random


# 화면 지우기
def clear_screen():
    if os.name == "nt":
        os.system("cls")
    else:
        os.system("clear")


# 가위 그림
def print_scissors():
    print("+--------------+")
    print("|  ##      ##  |")
    print("|   ##    ##   |")
    print("|    ##  ##    |")
    print("|   ########   |")
    print("|   ########   |")
    print("|    ######    |")
    print("+--------------+")


# 바위 그림
def print_rock():
    print("+--------------+")
    print("|              |")
    print("|    ######    |")
    print("|  ##########  |")
    print("|  ##########  |")
    print("|   ########   |")
    print("|              |")
    print("+--------------+")


# 보 그림
def print_paper():
    print("+--------------+")
    print("|    # # # #   |")
    print("|    # # # #   |")
    print("| #  # # # #   |")
    print("|  #########   |")
    print("|   ########   |")
    print("|    ######    |")
    print("+--------------+")


# 컴퓨터는 랜덤으로 냄
def computer_choice():
    num = random.randint(1, 3)
    if num == 1:
        return "가위"
    elif num == 2:
        return "바위"
    else:
        return "보"


# 계단 그리기
def print_stairs(total, me, com):
    print("총 계단 수:", total)
    print("PLAYER:   ○ <%2d>" % me)
    print("COMPUTER: ● <%2d>" % com)
    print()
    for i in range((total + 1) // 2 + 1):
        for j in range(total + 1):
            # j번째 칸에서 사람이 서는 줄
            if j <= total - j:
                depth = j
            else:
                depth = total - j
            if i > depth:
                print("■", end="")
            elif i == depth and j == me and j == total - com:
                print("◑", end="")
            elif i == depth and j == me:
                print("○", end="")
            elif i == depth and j == total - com:
                print("●", end="")
            else:
                print(" ", end="")
        print()
    print()


# 엔터를 기다렸다가 화면 지우기
def wait():
    input("엔터를 치면 다음으로 넘어갑니다...")
    clear_screen()


# 한 번 내고 그림을 보여줌. 이긴 쪽을 돌려줌
def one_hand():
    a = ""
    while a != "가위" and a != "바위" and a != "보":
        a = input("무엇을 낼까요? (가위/바위/보): ")
    b = computer_choice()
    print()
    print("[컴퓨터 선택]")
    if b == "가위":
        print_scissors()
    elif b == "바위":
        print_rock()
    else:
        print_paper()
    print("[플레이어 선택]")
    if a == "가위":
        print_scissors()
    elif a == "바위":
        print_rock()
    else:
        print_paper()
    print()
    if a == b:
        return "같음"
    elif a == "가위" and b == "보":
        return "플레이어"
    elif a == "바위" and b == "가위":
        return "플레이어"
    elif a == "보" and b == "바위":
        return "플레이어"
    else:
        return "컴퓨터"


# 시작 화면
print("~~~~~~~~~~~~~~~~~~~~~~")
print(" [묵찌빠 계단 오르기]")
print("~~~~~~~~~~~~~~~~~~~~~~")
print("○         ●")
print("■         ■")
print("■■       ■■")
print("■■■     ■■■")
print("■■■■   ■■■■")
print("■■■■■ ■■■■■")
print("■■■■■■■■■■■")
print("건너편 꼭대기에 먼저 가면 됩니다!")
print()
total = 0
while total < 10 or total > 30:
    total = int(input("계단을 몇 개로 할까요? (10~30) >> "))
clear_screen()

me = 0
com = 0
while me < total and com < total:
    print_stairs(total, me, com)
    print("도착까지 나는", total - me, "개, 상대는", total - com, "개 남았어요.")
    wait()

    # 공격권 정하기 (비기면 다시)
    attack = "같음"
    while attack == "같음":
        print("[공격권 결정 가위바위보]")
        attack = one_hand()
        if attack == "같음":
            print("[결과] 무승부입니다.")
            print("한 번 더 해요!")
        elif attack == "플레이어":
            print("[결과] 플레이어 공격, 컴퓨터 수비입니다.")
        else:
            print("[결과] 컴퓨터 공격, 플레이어 수비입니다.")
        wait()

    # 묵찌빠 (같은 것을 낼 때까지)
    move = 1
    while True:
        print("[묵찌빠]")
        print("이번에 이기면 이동하는 칸 수:", move)
        if attack == "플레이어":
            print("플레이어 공격, 컴퓨터 수비입니다.")
        else:
            print("컴퓨터 공격, 플레이어 수비입니다.")
        result = one_hand()
        if result == "같음":
            break
        attack = result
        if attack == "플레이어":
            print("[결과] 플레이어 공격, 컴퓨터 수비입니다.")
        else:
            print("[결과] 컴퓨터 공격, 플레이어 수비입니다.")
        move = move + 1
        wait()

    # 이긴 쪽이 이동 (끝을 넘지 않게)
    print("[결과] 묵찌빠가 끝났습니다")
    if attack == "플레이어":
        print("플레이어 승,", move, "칸 이동합니다.")
        me = me + move
        if me > total:
            me = total
    else:
        print("컴퓨터 승,", move, "칸 이동합니다.")
        com = com + move
        if com > total:
            com = total
    wait()

# 마지막 화면
print_stairs(total, me, com)
print("*************************")
if me == total:
    print("  플레이어 최종 승리!!!")
else:
    print("  컴퓨터 최종 승리!!!")
print("*************************")
print("게임을 마칩니다. 수고하셨습니다!")
