# -*- coding: cp949 -*-
# This is an example written for the tests, not by a student.
# 요트 다이스: 사용자와 컴퓨터가 12라운드 동안 점수판을 채운다.
from random import *

BOXES = ["1", "2", "3", "4", "5", "6", "C", "4K", "FH", "SS", "LS", "Y"]
PLAYER = 0
COMPUTER = 1
REROLL_PROMPT = "Which dice to reroll (1~5)?"


# 제목을 하늘색으로 출력한다.
def heading(text):
    print("\033[1;36m" + text + "\033[0m")


# 한 사람의 (소계, 보너스, 총점). 보너스가 아직 정해지지 않았으면 None이다.
def sum_up(score_list, who):
    column = [row[who] for row in score_list]
    sub = sum([s for s in column[:6] if s is not None])
    total = sum([s for s in column if s is not None])
    if sub >= 63:
        return sub, 35, total + 35
    if None in column[:6]:
        return sub, None, total
    return sub, 0, total


# 점수판의 한 줄을 출력한다. 빈 칸(None)은 공백으로 둔다.
def print_row(label, values):
    for value in values:
        if value is None:
            value = ""
        print("| %-11s%6s " % (label + ":", value), end="")
    print("|")


# 점수판 전체를 출력한다. score_list[항목][사람]
def print_score_board(score_list):
    line = "+" + "-" * 19 + "+" + "-" * 19 + "+"
    sums = [sum_up(score_list, PLAYER), sum_up(score_list, COMPUTER)]
    print(line)
    print("|" + "Player".center(19) + "|" + "Computer".center(19) + "|")
    print(line)
    for i in range(6):
        print_row(BOXES[i], score_list[i])
    print(line)
    print_row("Sub total", ["%d/63" % s[0] for s in sums])
    print_row("+35 bonus", ["+35" if s[1] == 35 else s[1] for s in sums])
    print(line)
    print_row("C", score_list[6])
    print(line)
    for i in range(7, 11):
        print_row(BOXES[i], score_list[i])
    print_row("Yacht", score_list[11])
    print(line)
    print_row("Total", [s[2] for s in sums])
    print(line)


# 주사위가 없으면 5개를 새로 던지고, 있으면 고른 것(0~4)만 다시 던진다.
def roll_dice(dice_set=[], reroll_indices=[]):
    result = []
    for i in range(5):
        if len(dice_set) == 0 or i in reroll_indices:
            result.append(int(random() * 6) + 1)
        else:
            result.append(dice_set[i])
    return result


# start부터 length개의 눈이 연속으로 있는지 확인한다.
def has_run(dice_set, start, length):
    return set(range(start, start + length)) <= set(dice_set)


# sel 칸에 적었을 때의 점수를 돌려준다.
def calc_score(dice_set, sel):
    if sel in BOXES[:6]:
        return int(sel) * dice_set.count(int(sel))
    counts = sorted([dice_set.count(eye) for eye in set(dice_set)])
    if sel == "C":
        return sum(dice_set)
    if sel == "4K" and counts[-1] >= 4:
        return sum(dice_set)
    if sel == "FH" and (counts == [2, 3] or counts == [5]):
        return sum(dice_set)
    if sel == "SS":
        for start in range(1, 4):
            if has_run(dice_set, start, 4):
                return 15
    if sel == "LS" and (has_run(dice_set, 1, 5) or has_run(dice_set, 2, 5)):
        return 30
    if sel == "Y" and counts == [5]:
        return 50
    return 0


# 컴퓨터가 노리는 칸과 다시 던질 주사위의 인덱스를 돌려준다.
def computer_pattern(dice_set, score_list):
    sel = "C"  # 남은 칸이 C뿐이면 20점 미만이어도 C를 고른다.
    best = -1
    for i in range(12):
        score = calc_score(dice_set, BOXES[i])
        if score_list[i][COMPUTER] is not None or (BOXES[i] == "C" and score < 20):
            continue
        if score >= best:  # 동점이면 뒤에 있는 칸
            best = score
            sel = BOXES[i]
    if sel in BOXES[:6]:
        return sel, [i for i in range(5) if dice_set[i] != int(sel)]
    if sel == "C":
        return sel, [i for i in range(5) if dice_set[i] <= 3]
    if best > 0:
        return sel, []
    return sel, [0, 1, 2, 3, 4]


# 다시 던질 위치를 숫자 리스트로 입력 받는다. Q를 입력하면 None.
def ask_positions():
    while True:
        answer = input(REROLL_PROMPT).strip()
        if answer.upper() == "Q":
            return None
        if set(answer) <= set("0123456789 "):
            return [int(word) for word in answer.split()]
        print("Wrong input!")


# 사용자의 차례. 게임을 중단하면 False를 돌려준다.
def player_turn(score_list):
    dice = roll_dice()
    print("Roll:", dice)
    for throw in range(2):
        positions = ask_positions()
        if positions is None:
            return False
        if positions == []:
            break
        # 범위 밖의 위치는 roll_dice에서 무시된다.
        dice = roll_dice(dice, [p - 1 for p in positions])
        print("Roll:", dice)
    print("\nSorted Roll:", sorted(dice))
    while True:
        sel = input("Choose a category:").strip().upper()
        if sel == "Q":
            return False
        if sel in BOXES and score_list[BOXES.index(sel)][PLAYER] is None:
            score_list[BOXES.index(sel)][PLAYER] = calc_score(dice, sel)
            return True
        print("Wrong Input!")


# 컴퓨터의 차례. 다시 던질 주사위가 없어도 과정을 2회 반복한다.
def computer_turn(score_list):
    dice = roll_dice()
    print("Roll:", dice)
    for throw in range(2):
        sel, indices = computer_pattern(dice, score_list)
        print(REROLL_PROMPT + " ".join([str(i + 1) for i in indices]))
        dice = roll_dice(dice, indices)
        print("Roll:", dice)
    sel, indices = computer_pattern(dice, score_list)
    print("\nSorted Roll:", sorted(dice))
    print("Choose a category:" + sel)
    score_list[BOXES.index(sel)][COMPUTER] = calc_score(dice, sel)


# 파일 이름을 입력 받아 점수판을 저장한다.
def save_game(score_list):
    filename = input("\nGame paused. Enter the filename to save:").strip()
    file = open(filename, "w")
    for i in range(12):
        words = ["x" if s is None else str(s) for s in score_list[i]]
        file.write(BOXES[i] + ": " + " ".join(words) + "\n")
    file.close()
    print("File saved.\n")


# 파일의 점수를 2차원 리스트로 읽어 온다.
def load_file2list(filename):
    score_list = []
    file = open(filename, "r")
    for line in file:
        words = line.split()
        if len(words) > 0:
            score_list.append([None if w == "x" else int(w) for w in words[1:]])
    file.close()
    return score_list


# sel 칸에서 나올 수 있는 점수를 모든 주사위 조합으로 구한다.
def possible_scores(sel):
    scores = set()
    for a in range(1, 7):
        for b in range(a, 7):
            for c in range(b, 7):
                for d in range(c, 7):
                    for e in range(d, 7):
                        scores.add(calc_score([a, b, c, d, e], sel))
    return scores


# 유효하지 않은 점수판이면 True를 돌려준다.
def check_error(score_list):
    if len(score_list) != 12:
        return True
    for i in range(12):
        if len(score_list[i]) != 2:
            return True
        for score in score_list[i]:
            if score is not None and score not in possible_scores(BOXES[i]):
                return True
    return False


# 유효한 파일이 나올 때까지 이름을 입력 받는다.
def load_game():
    while True:
        filename = input("\nEnter filename to load:").strip()
        try:
            score_list = load_file2list(filename)
        except OSError:
            print("File does not exist.")
            continue
        if not check_error(score_list):
            return score_list
        print("Invalid file content.")


# 남은 라운드를 진행하고 승패를 출력한다.
def play(score_list):
    print("\nStarting a game...")
    done = 12 - [row[PLAYER] for row in score_list].count(None)
    for turn in range(done + 1, 13):
        print_score_board(score_list)
        heading("\n[Player's Turn (%d/12)]" % turn)
        if not player_turn(score_list):
            save_game(score_list)
            return
        print_score_board(score_list)
        heading("\n[Computer's Turn (%d/12)]" % turn)
        computer_turn(score_list)
    heading("\n<Final Score Board>")
    print_score_board(score_list)
    gap = sum_up(score_list, PLAYER)[2] - sum_up(score_list, COMPUTER)[2]
    if gap > 0:
        print("You win!")
    elif gap < 0:
        print("You lose!")
    else:
        print("Draw")
    input("\nPress Enter to continue...")
    print()


# 초기 메뉴
def main():
    while True:
        heading("[Yacht Dice]")
        print("-" * 34)
        print("1. New Game  2. Load Game  3. Exit")
        print("-" * 34)
        menu = input("Select a menu:").strip()
        while menu not in ["1", "2", "3"]:
            print("Wrong Input!\n")
            menu = input("Select a menu:").strip()
        if menu == "1":
            play([[None, None] for box in BOXES])
        elif menu == "2":
            play(load_game())
        else:
            print("Program ended. Bye!")
            break


main()
