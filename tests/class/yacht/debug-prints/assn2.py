# This is an example written for the tests, not by a student.
# 과제 2: 요트 다이스
import random
import os

jokbo = ['1', '2', '3', '4', '5', '6', 'C', '4K', 'FH', 'SS', 'LS', 'Y']

# 소계, 보너스, 총점
def get_sums(score_list, p):
    sub = 0
    total = 0
    filled = 0
    for i in range(12):
        if score_list[p][i] != -1:
            total += score_list[p][i]
            if i < 6:
                sub += score_list[p][i]
                filled += 1
    bonus = ''
    if sub >= 63:
        bonus = '+35'
        total += 35
    elif filled == 6:
        bonus = '0'
    return sub, bonus, total

def show(v):
    if v == -1:
        return ''
    return str(v)

def load_file2list(filename):
    me = []
    com = []
    with open(filename, encoding='utf-8') as f:
        for line in f:
            if line.strip() != '':
                name, a, b = line.split()
                me.append(int(a) if a != 'x' else -1)
                com.append(int(b) if b != 'x' else -1)
    return [me, com]

def check_error(score_list):
    if len(score_list[0]) != 12:
        return True
    hands = []  # 가능한 조합을 전부 만들어 본다
    for a in range(1, 7):
        for b in range(a, 7):
            for c in range(b, 7):
                for d in range(c, 7):
                    for e in range(d, 7):
                        hands.append([a, b, c, d, e])
    for i in range(12):
        possible = [calc_score(h, jokbo[i]) for h in hands] + [-1]
        if score_list[0][i] not in possible or score_list[1][i] not in possible:
            return True
    return False

def save_file(filename, score_list):
    with open(filename, 'w', encoding='utf-8') as f:
        for i in range(12):
            print(jokbo[i] + ':', end=' ', file=f)
            for row in score_list:
                print('x' if row[i] == -1 else row[i], end=' ', file=f)
            print(file=f)

def roll_dice(dice_set=[], reroll_indices=[]):
    eyes = [1, 2, 3, 4, 5, 6]
    if not dice_set:
        dice_set = [0] * 5
        reroll_indices = range(5)
    return [random.choice(eyes) if i in reroll_indices else dice_set[i] for i in range(5)]

def print_score_board(score_list):
    cols = []
    for p in range(2):
        sub, bonus, total = get_sums(score_list, p)
        box = [f'{jokbo[i]}: {show(score_list[p][i])}' for i in range(12)]
        cols.append(['-', ['Player', 'Computer'][p], '-'] + box[:6]
                    + ['-', f'Subtotal: {sub}/63', f'+35 bonus: {bonus}', '-', box[6], '-']
                    + box[7:] + ['-', f'Total: {total}', '-'])
    for a, b in zip(cols[0], cols[1]):
        if a == '-':
            print('+--------------------+--------------------+')
        else:
            print(f'| {a:<19}| {b:<19}|')

def calc_score(dice_set, sel):
    """모든 칸의 점수를 딕셔너리에 넣고 sel 칸만 돌려준다"""
    table = {}
    for k in jokbo:
        table[k] = 0
    for d in dice_set:
        table[str(d)] += d
    eyes = set(dice_set)
    shape = sorted([dice_set.count(e) for e in eyes])
    table['C'] = sum(dice_set)
    if shape[-1] >= 4:
        table['4K'] = sum(dice_set)
    if shape == [2, 3] or shape == [5]:
        table['FH'] = sum(dice_set)
    if {1, 2, 3, 4} <= eyes or {2, 3, 4, 5} <= eyes or {3, 4, 5, 6} <= eyes:
        table['SS'] = 15
    if len(eyes) == 5 and max(eyes) - min(eyes) == 4:
        table['LS'] = 30
    if shape == [5]:
        table['Y'] = 50
    return table[sel]

def computer_pattern(dice_set, score_list):
    left = [jokbo[i] for i in range(12) if score_list[1][i] == -1]
    if 'C' in left and len(left) > 1 and sum(dice_set) < 20:
        left.remove('C')
    points = [calc_score(dice_set, k) for k in left]
    # 동점이면 아무거나
    sel = random.choice([left[i] for i in range(len(left)) if points[i] == max(points)])
    if sel in jokbo[:6]:
        return sel, [i for i in range(5) if dice_set[i] != int(sel)]
    if sel == 'C':
        return sel, [i for i in range(5) if dice_set[i] < 4]
    if max(points) > 0:
        return sel, []
    return sel, [0, 1, 2, 3, 4]

def ask_menu():
    ans = input('Select a menu: ')
    if ans in ('1', '2', '3'):
        return int(ans)
    print('Wrong Input!\n')
    return ask_menu()

def ask_reroll():
    """다시 던질 인덱스 리스트. 엔터는 None, 중단은 'Q'"""
    ans = input('Which dice to reroll (1~5)? ')
    if ans == 'Q':
        return 'Q'
    for ch in ans:
        if ch not in '0123456789 ':
            print('Wrong input!')
            return ask_reroll()
    if not ans.split():
        return None
    typed = list(map(int, ans.split()))
    return [i for i in range(5) if i + 1 in typed]

def ask_category(score_list):
    ans = input('Choose a category: ')
    sel = ans.strip().upper()
    if sel == 'Q':
        return sel
    if sel not in jokbo:
        print('Wrong Input!')
    elif score_list[0][jokbo.index(sel)] != -1:
        print('Wrong Input!')
    else:
        return sel
    return ask_category(score_list)

def ask_file():
    filename = input('\nEnter filename to load: ')
    if os.path.isfile(filename):
        score_list = load_file2list(filename)
        if not check_error(score_list):
            return score_list
        print('Invalid file content.')
    else:
        print('File does not exist.')
    return ask_file()

def turn(score_list, who, rnd):
    """한 차례 진행 (who 0: 사용자, 1: 컴퓨터)"""
    dice = roll_dice([], [])
    if who == 0:
        print(f'[Players Turn {rnd}/12]')
        print(f'Roll: {dice}')
        for t in range(2):
            again = ask_reroll()
            if again == 'Q':
                return 'Q'
            if again is None:
                break
            dice = roll_dice(dice, again)
            print(f'Roll: {dice}')
        print(f'\nSorted Roll: {sorted(dice)}')
        sel = ask_category(score_list)
        if sel == 'Q':
            return 'Q'
        point = calc_score(dice, sel)
        print('point =', point)
    else:
        print(f'[Computers Turn {rnd}/12]')
        print(f'Roll: {dice}')
        sel, again = computer_pattern(dice, score_list)
        t = 0
        while again and t < 2:
            pos = [str(i + 1) for i in again]
            print('debug', sel, again)
            print('Which dice to reroll (1~5)?', list(map(int, pos)))
            dice = roll_dice(dice, again)
            print(f'Roll: {dice}')
            sel, again = computer_pattern(dice, score_list)
            t += 1
        point = calc_score(dice, sel)
        print(f'\nSorted Roll: {sorted(dice)}')
        print(f'Choose a category: {sel}')
    score_list[who][jokbo.index(sel)] = point
    return 'ok'

def game(score_list):
    print('\nStarting a game...')
    used = sum(score_list[p][i] != -1 for p in range(2) for i in range(12))
    for step in range(used, 24):
        print_score_board(score_list)
        if turn(score_list, step % 2, step // 2 + 1) == 'Q':
            print('\nGame paused. Enter the filename to save:')
            filename = input()
            save_file(filename, score_list)
            print('File saved.\n')
            return
    print('<Final Score Board>')
    print_score_board(score_list)
    me, com = [get_sums(score_list, p)[2] for p in range(2)]
    if me > com:
        print('You win!')
    elif com > me:
        print('You lose!')
    else:
        print('Draw')
    input('\nPress Enter to continue...')

menu = 0
while menu != 3:
    print('[Yacht Dice]')
    print('-' * 34)
    print('1. New Game  2. Load Game  3. Exit')
    print('-' * 34)
    menu = ask_menu()
    if menu == 1:
        game([[-1] * 12, [-1] * 12])
    elif menu == 2:
        game(ask_file())
print('Program ended. Bye!')
