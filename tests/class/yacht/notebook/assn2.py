# This is an example written for the tests, not by a student.
# Assignment 2: Yacht Dice
import random
import time
from IPython.display import clear_output

# score_list has one row per category: [player, computer]. 'x' means empty.
NAMES = ['1', '2', '3', '4', '5', '6', 'C', '4K', 'FH', 'SS', 'LS', 'Y']


# Points that the dice give in category sel
def calc_score(dice_set, sel):
    d = sorted(dice_set)
    if sel in NAMES[:6]:
        return int(sel) * d.count(int(sel))
    if sel == 'C':
        return sum(d)
    if sel == '4K' and d.count(d[2]) >= 4:
        return sum(d)
    if sel == 'FH' and d[0] == d[1] and d[3] == d[4] and (d[2] == d[1] or d[2] == d[3]):
        return sum(d)
    if sel == 'SS':
        for n in [1, 2, 3]:
            if n in d and n + 1 in d and n + 2 in d and n + 3 in d:
                return 15
    if sel == 'LS' and (d == [1, 2, 3, 4, 5] or d == [2, 3, 4, 5, 6]):
        return 30
    if sel == 'Y' and d[0] == d[4]:
        return 50
    return 0


# Sub total, bonus and total of one side (0: player, 1: computer)
def add_up(score_list, who):
    sub = 0
    total = 0
    filled = 0
    for i in range(12):
        if score_list[i][who] != 'x':
            total += score_list[i][who]
            if i < 6:
                sub += score_list[i][who]
                filled += 1
    bonus = ''
    if sub >= 63:
        bonus = 35
        total += 35
    elif filled == 6:
        bonus = 0
    return sub, bonus, total


# One line of the board
def print_row(label, left, right):
    if left == 'x':
        left = ''
    if right == 'x':
        right = ''
    print('│  %-12s%10s     |  %-12s%10s     │' % (label, left, label, right))


# The whole board
def print_score_board(score_list):
    p_sub, p_bonus, p_total = add_up(score_list, 0)
    c_sub, c_bonus, c_total = add_up(score_list, 1)
    line = '├' + '─' * 59 + '┤'
    print('┌' + '─' * 29 + '┬' + '─' * 29 + '┐')
    print('│' + 'Player'.center(29) + '│' + 'Computer'.center(29) + '│')
    print('├' + '─' * 29 + '┴' + '─' * 29 + '┤')
    for i in range(6):
        print_row(NAMES[i] + ':', score_list[i][0], score_list[i][1])
    print(line)
    print_row('Sub total:', str(p_sub) + '/63', str(c_sub) + '/63')
    print_row('+35 bonus:', p_bonus, c_bonus)
    print(line)
    print_row('C:', score_list[6][0], score_list[6][1])
    print(line)
    for i in range(7, 11):
        print_row(NAMES[i] + ':', score_list[i][0], score_list[i][1])
    print_row('Yacht:', score_list[11][0], score_list[11][1])
    print(line)
    print_row('Total:', p_total, c_total)
    print('└' + '─' * 59 + '┘')


# Roll five new dice, or reroll the given indices (0~4)
def roll_dice(dice_set=[], reroll_indices=[]):
    if len(dice_set) == 0:
        return [random.randrange(1, 7) for i in range(5)]
    new_dice = dice_set[:]
    done = []
    for i in reroll_indices:
        eye = random.randrange(1, 7)
        # skip repeated and out-of-range positions
        if 0 <= i <= 4 and i not in done:
            new_dice[i] = eye
            done.append(i)
    return new_dice


# The computer's best category and the indices it wants to reroll
def computer_pattern(dice_set, score_list):
    sel = 'C'  # stays C when nothing else is left
    best = -1
    for i in range(12):
        if score_list[i][1] != 'x':
            continue
        point = calc_score(dice_set, NAMES[i])
        if NAMES[i] == 'C' and point < 20:
            continue
        if point > best:
            best = point
            sel = NAMES[i]

    if sel in NAMES[:6]:
        again = [i for i in range(5) if dice_set[i] != int(sel)]
    elif sel == 'C':
        again = [i for i in range(5) if dice_set[i] <= 3]
    elif best > 0:
        again = []
    else:
        again = [0, 1, 2, 3, 4]
    return sel, again


# Ask which dice to reroll. Returns the indices, or 'Q'.
def ask_reroll():
    while True:
        try:
            answer = input('Which dice to reroll (1~5)? ')
            if answer.strip().upper() == 'Q':
                return 'Q'
            return [int(word) - 1 for word in answer.split()]
        except:
            print('Wrong input!!')


# The player's turn. Returns False if the player typed Q.
def player_turn(score_list):
    dice = roll_dice()
    print('Roll:', dice)
    for chance in range(2):
        again = ask_reroll()
        if again == 'Q':
            return False
        if again == []:
            break
        dice = roll_dice(dice, again)
        print('Roll:', dice)
    print()
    print('Sorted roll:', sorted(dice))
    while True:
        sel = input('Choose a category: ').strip().upper()
        if sel == 'Q':
            return False
        if sel in NAMES and score_list[NAMES.index(sel)][0] == 'x':
            score_list[NAMES.index(sel)][0] = calc_score(dice, sel)
            return True
        print('Wrong input!!')


# The computer's turn, slowed down so that it can be followed
def computer_turn(score_list):
    dice = roll_dice()
    print('Roll:', dice)
    for chance in range(2):
        time.sleep(1)
        sel, again = computer_pattern(dice, score_list)
        print('Which dice to reroll (1~5)?', ' '.join([str(i + 1) for i in again]))
        if again == []:
            break
        dice = roll_dice(dice, again)
        print('Roll:', dice)
    sel, again = computer_pattern(dice, score_list)
    print()
    print('Sorted roll:', sorted(dice))
    time.sleep(1)
    print('Choose a category:', sel)
    score_list[NAMES.index(sel)][1] = calc_score(dice, sel)


# Write the board to a file
def save_game(score_list):
    print()
    print('Game paused. Enter the filename to save:')
    f = open(input(), 'w')
    for i in range(12):
        f.write(NAMES[i] + ': ')
        for point in score_list[i]:
            f.write(str(point) + ' ')
        f.write('\n')
    f.close()
    print('File saved.')
    input('Press Enter to go back...')


# Read a saved board into a 2D list
def load_file2list(filename):
    score_list = []
    f = open(filename, 'r')
    for line in f:
        row = []
        for word in line.split()[1:]:
            if word == 'x':
                row.append('x')
            else:
                row.append(int(word))
        if line.strip() != '':
            score_list.append(row)
    f.close()
    return score_list


# Every score that five dice can give in category sel
def possible_scores(sel):
    found = set()
    for a in range(1, 7):
        for b in range(a, 7):
            for c in range(b, 7):
                for d in range(c, 7):
                    for e in range(d, 7):
                        found.add(calc_score([a, b, c, d, e], sel))
    return found


# True if the loaded board is NOT valid
def check_error(score_list):
    if len(score_list) != 12:
        return True
    for i in range(12):
        if len(score_list[i]) != 2:
            return True
        for point in score_list[i]:
            if point != 'x' and point not in possible_scores(NAMES[i]):
                return True
    return False


# Ask for a file until a good one is given. Returns [] if the user gives up.
def load_game():
    while True:
        filename = input('Enter filename to load: ')
        try:
            score_list = load_file2list(filename)
            if not check_error(score_list):
                return score_list
            print('Invalid file content.')
        except OSError:
            print('File does not exist.')
        except ValueError:
            print('Invalid file content.')
        answer = ''
        while answer != 'y' and answer != 'n':
            answer = input('Try again? (y/n): ').strip().lower()
        if answer == 'n':
            return []


# Play the rounds that are left
def play(score_list):
    print()
    print('Starting a game...')
    print_score_board(score_list)
    left = [row[0] for row in score_list].count('x')
    for turn in range(13 - left, 13):
        print("\n[Player's Turn (%d/12)]" % turn)
        if not player_turn(score_list):
            save_game(score_list)
            return
        print_score_board(score_list)
        print("\n[Computer's Turn (%d/12)]" % turn)
        computer_turn(score_list)
        if turn < 12:
            print_score_board(score_list)
            if input('Press Enter for the next round...').strip().upper() == 'Q':
                save_game(score_list)
                return

    print('\n<Final Score Board>')
    print_score_board(score_list)
    mine = add_up(score_list, 0)[2]
    other = add_up(score_list, 1)[2]
    if mine > other:
        print('You win!')
    elif mine < other:
        print('You lose!')
    else:
        print('draw!')
    input('\nPress Enter to continue...')


# Main menu
while True:
    print('[Yacht Dice]')
    print('-' * 34)
    print('1. New Game  2. Load Game  3. Exit')
    print('-' * 34)
    menu = input('Select a menu: ').strip()
    while menu not in ['1', '2', '3']:
        print('Wrong input!!')
        menu = input('\nSelect a menu: ').strip()

    if menu == '1':
        play([['x', 'x'] for i in range(12)])
    elif menu == '2':
        loaded = load_game()
        if loaded != []:
            play(loaded)
    else:
        print('Program ended. Bye!')
        break
    print()
