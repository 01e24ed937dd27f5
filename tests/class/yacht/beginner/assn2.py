# This is an example written for the tests, not by a student.
# 과제 2: 요트 다이스
import random
import os

# 점수판 항목 이름 (순서대로 0번 ~ 11번)
names = ["1", "2", "3", "4", "5", "6", "C", "4K", "FH", "SS", "LS", "Y"]


# 1~6 항목의 합 (who: 0은 플레이어, 1은 컴퓨터 / 빈칸은 "x")
def get_sub(score_list, who):
    hap = 0
    for i in range(6):
        if score_list[i][who] != "x":
            hap = hap + score_list[i][who]
    return hap


# 보너스 칸에 쓸 글자
def get_bonus(score_list, who):
    if get_sub(score_list, who) >= 63:
        return "+35"
    for i in range(6):
        if score_list[i][who] == "x":
            return ""
    return "0"


# 보너스까지 더한 총점
def get_total(score_list, who):
    hap = 0
    for i in range(12):
        if score_list[i][who] != "x":
            hap = hap + score_list[i][who]
    if get_sub(score_list, who) >= 63:
        hap = hap + 35
    return hap


# 점수판 한 줄 출력
def print_line(name, a, b):
    if a == "x":
        a = ""
    if b == "x":
        b = ""
    print("| %-11s %6s | %-11s %6s |" % (name, a, name, b))


# 점수판 전체 출력
def print_score_board(score_list):
    print("+====================+====================+")
    print("|       Player       |      Computer      |")
    print("+====================+====================+")
    print_line("1:", score_list[0][0], score_list[0][1])
    print_line("2:", score_list[1][0], score_list[1][1])
    print_line("3:", score_list[2][0], score_list[2][1])
    print_line("4:", score_list[3][0], score_list[3][1])
    print_line("5:", score_list[4][0], score_list[4][1])
    print_line("6:", score_list[5][0], score_list[5][1])
    print("+--------------------+--------------------+")
    print_line("Sub total:", str(get_sub(score_list, 0)) + "/63", str(get_sub(score_list, 1)) + "/63")
    print_line("+35 bonus:", get_bonus(score_list, 0), get_bonus(score_list, 1))
    print("+--------------------+--------------------+")
    print_line("C:", score_list[6][0], score_list[6][1])
    print("+--------------------+--------------------+")
    print_line("4K:", score_list[7][0], score_list[7][1])
    print_line("FH:", score_list[8][0], score_list[8][1])
    print_line("SS:", score_list[9][0], score_list[9][1])
    print_line("LS:", score_list[10][0], score_list[10][1])
    print_line("Yacht:", score_list[11][0], score_list[11][1])
    print("+====================+====================+")
    print_line("Total:", get_total(score_list, 0), get_total(score_list, 1))
    print("+====================+====================+")


# 주사위 던지기 (주사위가 아직 없으면 5개를 새로 던짐)
def roll_dice(dice_set=[], reroll_indices=[]):
    new = []
    for i in range(5):
        if len(dice_set) == 0 or i in reroll_indices:
            new.append(random.randint(1, 6))
        else:
            new.append(dice_set[i])
    return new


# sel 항목의 점수 계산
def calc_score(dice_set, sel):
    d = sorted(dice_set)
    if sel == "1":
        return d.count(1) * 1
    elif sel == "2":
        return d.count(2) * 2
    elif sel == "3":
        return d.count(3) * 3
    elif sel == "4":
        return d.count(4) * 4
    elif sel == "5":
        return d.count(5) * 5
    elif sel == "6":
        return d.count(6) * 6
    elif sel == "C":
        return sum(d)
    elif sel == "4K":
        if d[0] == d[3] or d[1] == d[4]:
            return sum(d)
    elif sel == "FH":
        if d[0] == d[1] and d[2] == d[4]:
            return sum(d)
        if d[0] == d[2] and d[3] == d[4]:
            return sum(d)
    elif sel == "SS":
        if 1 in d and 2 in d and 3 in d and 4 in d:
            return 15
        if 2 in d and 3 in d and 4 in d and 5 in d:
            return 15
        if 3 in d and 4 in d and 5 in d and 6 in d:
            return 15
    elif sel == "LS":
        if d == [1, 2, 3, 4, 5] or d == [2, 3, 4, 5, 6]:
            return 30
    elif sel == "Y":
        if d[0] == d[4]:
            return 50
    return 0


# 컴퓨터가 고를 칸과 다시 던질 주사위 정하기
def computer_pattern(dice_set, score_list):
    best = -1
    sel = "C"  # C만 남았으면 20점이 안 돼도 C를 골라야 함
    for i in range(12):
        if score_list[i][1] == "x":
            jumsu = calc_score(dice_set, names[i])
            if names[i] == "C" and jumsu < 20:
                continue
            if jumsu > best:
                best = jumsu
                sel = names[i]
    again = []
    for i in range(5):
        if sel in ["1", "2", "3", "4", "5", "6"]:
            if dice_set[i] != int(sel):
                again.append(i)
        elif sel == "C":
            if dice_set[i] <= 3:
                again.append(i)
        elif best == 0:
            again.append(i)
    return sel, again


# 파일을 읽어서 2차원 리스트로 만들기
def load_file2list(filename):
    f = open(filename, "r")
    lines = f.readlines()
    f.close()
    score_list = []
    for line in lines:
        words = line.split()
        if len(words) == 0:
            continue
        row = []
        for w in words[1:]:
            if w == "x":
                row.append("x")
            else:
                row.append(int(w))
        score_list.append(row)
    return score_list


# 잘못된 파일이면 True
def check_error(score_list):
    if len(score_list) != 12:
        return True
    # 풀하우스로 나올 수 있는 점수들
    full = [0]
    for a in range(1, 7):
        for b in range(1, 7):
            full.append(a * 3 + b * 2)
    for i in range(12):
        if len(score_list[i]) != 2:
            return True
        for s in score_list[i]:
            if s == "x":
                continue
            if i < 6 and (s < 0 or s > (i + 1) * 5 or s % (i + 1) != 0):
                return True
            if i == 6 and (s < 5 or s > 30):
                return True
            if i == 7 and s != 0 and (s < 5 or s > 30):
                return True
            if i == 8 and s not in full:
                return True
            if i == 9 and s != 0 and s != 15:
                return True
            if i == 10 and s != 0 and s != 30:
                return True
            if i == 11 and s != 0 and s != 50:
                return True
    return False


# 점수판을 파일에 저장
def save_game(score_list):
    print()
    filename = input("게임을 잠시 멈춥니다. 저장할 파일 이름을 적어주세요: ")
    f = open(filename, "w")
    for i in range(12):
        f.write(names[i] + ": " + str(score_list[i][0]) + " " + str(score_list[i][1]) + "\n")
    f.close()
    print(filename + " 에 저장했습니다!")


# 플레이어 차례 (Q를 누르면 False)
def player_turn(score_list):
    dice = roll_dice()
    print("Roll:", dice)
    count = 0
    while count < 2:
        print("(그대로 두려면 엔터, 저장하고 나가려면 Q)")
        text = input("다시 굴릴 주사위 번호 (1~5)? ")
        if text.strip().upper() == "Q":
            return False
        ok = True
        for ch in text:
            if ch not in "0123456789 ":
                ok = False
        if ok == False:
            print("Wrong input! 숫자와 띄어쓰기만 쓸 수 있어요.")
            continue
        again = []
        for w in text.split():
            if int(w) >= 1 and int(w) <= 5:  # 범위 밖은 무시
                again.append(int(w) - 1)
        if len(again) == 0:
            break
        dice = roll_dice(dice, again)
        print("Roll:", dice)
        count = count + 1
    print()
    print("Sorted Roll:", sorted(dice))
    left = []
    for i in range(12):
        if score_list[i][0] == "x":
            left.append(names[i])
    print("아직 비어 있는 칸 ->", " / ".join(left))
    while True:
        sel = input("Which category do you want? ").strip().upper()
        if sel == "Q":
            return False
        if sel in left:
            break
        print("Wrong Input! 비어 있는 칸 중에서 골라주세요.")
    score_list[names.index(sel)][0] = calc_score(dice, sel)
    print(calc_score(dice, sel), "점을 기록했습니다.")
    return True


# 컴퓨터 차례
def computer_turn(score_list):
    dice = roll_dice()
    print("Roll:", dice)
    for k in range(2):
        sel, again = computer_pattern(dice, score_list)
        text = ""
        for i in again:
            text = text + " " + str(i + 1)
        print("다시 굴릴 주사위 번호 (1~5)?" + text)
        if len(again) == 0:
            break
        dice = roll_dice(dice, again)
        print("Roll:", dice)
    sel, again = computer_pattern(dice, score_list)
    print()
    print("Sorted Roll:", sorted(dice))
    print("Computer picks category: " + sel)
    score_list[names.index(sel)][1] = calc_score(dice, sel)
    print(calc_score(dice, sel), "점을 기록했습니다.")


# 게임 한 판
def play(score_list):
    print()
    print("게임을 시작합니다~")
    print_score_board(score_list)
    done = 0
    for i in range(12):
        if score_list[i][0] != "x":
            done = done + 1
    for turn in range(done + 1, 13):
        print()
        print("[Player's Turn (" + str(turn) + "/12)]")
        if player_turn(score_list) == False:
            save_game(score_list)
            return
        print_score_board(score_list)
        print()
        print("[Computer's Turn (" + str(turn) + "/12)]")
        computer_turn(score_list)
        print_score_board(score_list)
    # 승패 결정
    me = get_total(score_list, 0)
    com = get_total(score_list, 1)
    print("최종 점수는", me, "대", com, "입니다.")
    if me > com:
        print("You win!")
    elif me < com:
        print("You lose!")
    else:
        print("Draw")
    input("엔터를 누르면 메뉴로 돌아갑니다...")


# 메인 메뉴
while True:
    print()
    print("[Yacht Dice]")
    print("**************************************")
    print(" 1. New Game   2. Load Game   3. Exit")
    print("**************************************")
    menu = input("메뉴를 골라주세요: ").strip()
    while menu != "1" and menu != "2" and menu != "3":
        print("Wrong Input! 메뉴에 있는 번호만 됩니다.")
        menu = input("메뉴를 골라주세요: ").strip()
    if menu == "1":
        scores = []
        for n in range(12):
            scores.append(["x", "x"])
        play(scores)
    elif menu == "2":
        while True:
            fname = input("불러올 파일 이름: ")
            if os.path.isfile(fname) == False:
                print("File does not exist.")
                continue
            scores = load_file2list(fname)
            if check_error(scores) == True:
                print("Invalid file content.")
                continue
            break
        play(scores)
    else:
        print("프로그램을 끝냅니다. Bye!")
        break
