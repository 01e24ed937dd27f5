# This is an example written for the tests, not by a student.
# 과제 2: 요트 다이스
import os
import random

# 점수판 항목. score_list[항목 번호] = [사용자 점수, 컴퓨터 점수], 빈 칸은 'x'
NAMES = ['1', '2', '3', '4', '5', '6', 'C', '4K', 'FH', 'SS', 'LS', 'Y']
EYES = [1, 2, 3, 4, 5, 6]
USER = 0
COM = 1


def clear_screen():
    os.system('cls')


# 앞에서부터 n칸의 점수 합
def add_up(score_list, who, n):
    result = 0
    for row in score_list[:n]:
        if row[who] != 'x':
            result += row[who]
    return result


# 앞에서부터 n칸 중 채워진 칸의 수
def count_filled(score_list, who, n):
    count = 0
    for row in score_list[:n]:
        if row[who] != 'x':
            count += 1
    return count


# 보너스를 포함한 총점
def get_total(score_list, who):
    total = add_up(score_list, who, 12)
    if add_up(score_list, who, 6) >= 63:
        total += 35
    return total


# 보너스 칸에 쓸 글자 (아직 정해지지 않았으면 빈 칸)
def bonus_text(score_list, who):
    if add_up(score_list, who, 6) >= 63:
        return '+35'
    if count_filled(score_list, who, 6) == 6:
        return '+ 0'
    return ''


# 점수판의 한 줄 출력
def print_row(label, left, right):
    line = '│'
    for value in (left, right):
        if value == 'x':
            value = ''
        line += label.ljust(10) + str(value).rjust(7) + '│'
    print(line)


# 점수판 전체 출력
def print_score_board(score_list):
    bar = '─' * 17
    middle = '├' + bar + '┼' + bar + '┤'
    print('┌' + bar + '┬' + bar + '┐')
    print('│' + 'Player'.center(17) + '│' + 'Computer'.center(17) + '│')
    print(middle)
    for i in range(6):
        print_row(NAMES[i] + ':', score_list[i][USER], score_list[i][COM])
    print(middle)
    print_row('Sub total:', '%d/63' % add_up(score_list, USER, 6), '%d/63' % add_up(score_list, COM, 6))
    print_row('+35 bonus:', bonus_text(score_list, USER), bonus_text(score_list, COM))
    print(middle)
    print_row('C:', score_list[6][USER], score_list[6][COM])
    print(middle)
    for i in range(7, 11):
        print_row(NAMES[i] + ':', score_list[i][USER], score_list[i][COM])
    print_row('Yatch:', score_list[11][USER], score_list[11][COM])
    print(middle)
    print_row('Total:', get_total(score_list, USER), get_total(score_list, COM))
    print('└' + bar + '┴' + bar + '┘')


# 주사위가 없으면 5개를 새로 던지고, 있으면 고른 것만 다시 던진다
def roll_dice(dice_set=[], reroll_indices=[]):
    if len(dice_set) == 0:
        return [random.choice(EYES) for i in range(5)]
    new_dice = dice_set[:]
    for i in set(reroll_indices):  # set으로 중복 제거
        new_dice[i] = random.choice(EYES)
    return new_dice


# start부터 length개의 눈이 연속으로 있는지 확인
def has_run(dice_set, start, length):
    for eye in range(start, start + length):
        if eye not in dice_set:
            return False
    return True


# 주사위 조합을 sel 칸에 적었을 때의 점수
def calc_score(dice_set, sel):
    counts = [dice_set.count(eye) for eye in EYES]
    if sel in NAMES[:6]:
        return int(sel) * dice_set.count(int(sel))
    if sel == 'C':
        return sum(dice_set)
    if sel == '4K' and max(counts) >= 4:
        return sum(dice_set)
    if sel == 'FH' and (5 in counts or (3 in counts and 2 in counts)):
        return sum(dice_set)
    if sel == 'SS' and (has_run(dice_set, 1, 4) or has_run(dice_set, 2, 4) or has_run(dice_set, 3, 4)):
        return 15
    if sel == 'LS' and (has_run(dice_set, 1, 5) or has_run(dice_set, 2, 5)):
        return 30
    if sel == 'Y' and 5 in counts:
        return 50
    return 0


# 컴퓨터가 노릴 칸과 다시 던질 주사위의 인덱스를 정한다
def computer_pattern(dice_set, score_list):
    best = -1
    candidates = []
    for i in range(12):
        score = calc_score(dice_set, NAMES[i])
        if score_list[i][COM] != 'x' or (NAMES[i] == 'C' and score < 20):
            continue
        if score > best:
            best = score
            candidates = []
        if score == best:
            candidates.append(NAMES[i])
    if len(candidates) == 0:  # C만 남았으면 20점 미만이어도 C
        candidates = ['C']
    sel = random.choice(candidates)  # 동점이면 아무거나

    if sel in NAMES[:6]:
        again = [i for i in range(5) if dice_set[i] != int(sel)]
    elif sel == 'C':
        again = [i for i in range(5) if dice_set[i] <= 3]
    elif best > 0:
        again = []
    else:
        again = [0, 1, 2, 3, 4]
    return sel, again


# 다시 던질 주사위의 인덱스를 입력받는다. Q를 입력하면 None
def ask_reroll():
    while True:
        answer = input('Which dice to reroll (1~5)?\n').strip()
        if answer.upper() == 'Q':
            return None
        if answer == '' or answer.replace(' ', '').isdecimal():
            return [int(word) - 1 for word in answer.split() if 1 <= int(word) <= 5]
        print('Wrong input!')


# 사용자의 한 턴. 중간에 그만두면 False
def user_turn(score_list):
    dice = roll_dice()
    print("user's dice:", dice)
    for chance in range(2):
        again = ask_reroll()
        if again is None:
            return False
        dice = roll_dice(dice, again)
        print("user's dice:", dice)

    print('[Sorted Roll]', sorted(dice))
    while True:
        sel = input('Choose a category:\n').strip().upper()
        if sel == 'Q':
            return False
        if sel in NAMES and score_list[NAMES.index(sel)][USER] == 'x':
            score_list[NAMES.index(sel)][USER] = calc_score(dice, sel)
            return True
        print('Nope, pick one of the boxes that are still empty.')


# 컴퓨터의 한 턴
def computer_turn(score_list):
    dice = roll_dice()
    print("computer's dice:", dice)
    sel, again = computer_pattern(dice, score_list)
    for chance in range(2):
        print('Which dice to reroll (1~5)?', *again)
        if len(again) == 0:
            break
        dice = roll_dice(dice, again)
        print("computer's dice:", dice)
        sel, again = computer_pattern(dice, score_list)
    print('[Sorted Roll]', sorted(dice))
    print('Choose a category:', sel.lower())
    score_list[NAMES.index(sel)][COM] = calc_score(dice, sel)


# 파일 이름을 입력받아 점수판을 저장한다
def save_game(score_list):
    filename = input('\nGame paused. Enter the filename to save:\n')
    with open(filename, 'w') as f:
        for i in range(12):
            f.write('%s: %s %s\n' % (NAMES[i], score_list[i][USER], score_list[i][COM]))
    print('File saved.\n')


# 파일의 점수를 2차원 리스트로 읽는다
def load_file2list(filename):
    score_list = []
    with open(filename) as f:
        for line in f:
            if line.strip() == '':
                continue
            row = []
            for word in line.split()[1:]:
                try:
                    row.append(int(word))
                except:
                    row.append(word)  # 'x'는 그대로
            score_list.append(row)
    return score_list


# sel 칸에 나올 수 있는 모든 점수
def possible_scores(sel):
    if sel in NAMES[:6]:
        return [int(sel) * n for n in range(6)]
    if sel == 'C':
        return list(range(5, 31))
    if sel == '4K':
        return [0] + [4 * a + b for a in EYES for b in EYES]
    if sel == 'FH':
        return [0] + [3 * a + 2 * b for a in EYES for b in EYES]
    return [0, {'SS': 15, 'LS': 30, 'Y': 50}[sel]]


# 잘못된 점수판이면 True
def check_error(score_list):
    if len(score_list) != 12:
        return True
    for i in range(12):
        if len(score_list[i]) != 2:
            return True
        for score in score_list[i]:
            if score != 'x' and score not in possible_scores(NAMES[i]):
                return True
    return False


# 올바른 파일이 나올 때까지 이름을 입력받는다
def load_game():
    while True:
        filename = input('Enter filename to load:\n')
        try:
            score_list = load_file2list(filename)
        except:
            print('File does not exist.')
            continue
        if not check_error(score_list):
            return score_list
        print('Invalid file content.')


# 남은 라운드를 진행하고 승패를 출력한다
def play(score_list):
    clear_screen()
    print('Starting a game...')
    print_score_board(score_list)
    for turn in range(count_filled(score_list, USER, 12) + 1, 13):
        print("\n[Player's Turn (%d/12)]" % turn)
        if not user_turn(score_list):
            save_game(score_list)
            return
        print_score_board(score_list)
        print("\n[Computer's Turn (%d/12)]" % turn)
        computer_turn(score_list)
        if turn == 12:
            print('<Final Score Board>')
        print_score_board(score_list)

    gap = get_total(score_list, USER) - get_total(score_list, COM)
    if gap > 0:
        print('You win! \(^o^)/')
    elif gap < 0:
        print('computer win!')
    else:
        print('Draw')
    input('\nPress Enter to continue...\n')
    clear_screen()


# 초기 메뉴
def main():
    while True:
        print('[Yacht Dice]')
        print('-' * 34)
        print('1. New Game  2. Load Game  3. Exit')
        print('-' * 34)
        menu = input('Select a menu:\n').strip()
        while menu not in ('1', '2', '3'):
            print('Wrong Input!')
            menu = input('Select a menu:\n').strip()

        if menu == '1':
            play([['x', 'x'] for i in range(12)])
        elif menu == '2':
            play(load_game())
        else:
            print('Program ended. Bye!')
            input('Press Enter to close the window.\n')  # 창이 바로 닫히지 않게
            break


main()
