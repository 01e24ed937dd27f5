# This is an example written for the tests, not by a student.
# 과제 1: 묵찌빠 계단 오르기
import random
from IPython.display import clear_output

HANDS = ['가위', '바위', '보']


# 화면 지우기 (jupyter notebook)
def clear_screen():
    clear_output()


# 엔터를 기다렸다가 화면을 지운다
def wait_enter():
    input('\n계속하려면 엔터를 눌러주세요...')
    clear_screen()


# 손 그림 출력: '#'은 ▩로, '.'은 빈칸으로 바꾼다
def print_picture(rows):
    print('┌' + '─' * 36 + '┐')
    for row in rows:
        print('│' + row.ljust(18, '.').replace('.', '  ').replace('#', '▩ ') + '│')
    print('└' + '─' * 36 + '┘')


# 가위 그림
def print_scissors():
    print_picture([
        '..............##..',
        '......##....#####.',
        '....#####.#######.',
        '..##############..',
        '.############.....',
        '.#########........',
        '.###########......',
        '.#############....',
        '.###############..',
        '..#######.#######.',
        '...######...#####.',
        '.....###......##..',
    ])


# 바위 그림
def print_rock():
    print_picture([
        '..................',
        '....#####.........',
        '...#########......',
        '..###########.....',
        '.############.....',
        '.#############....',
        '.#############....',
        '.#############....',
        '.############.....',
        '..##########......',
        '...#######........',
        '..................',
    ])


# 보 그림
def print_paper():
    print_picture([
        '..................',
        '....#####.........',
        '...###............',
        '..##############..',
        '.##########.......',
        '.################.',
        '.##########.......',
        '.###############..',
        '.##########.......',
        '..############....',
        '...#####..........',
        '..................',
    ])


# 낸 손에 맞는 그림을 출력한다
def print_hand(hand):
    if hand == '가위':
        print_scissors()
    elif hand == '바위':
        print_rock()
    else:
        print_paper()


# 계단과 두 말을 그린다. 컴퓨터는 오른쪽 끝에서부터 센다.
def draw_stairs(total, player, computer):
    for row in range((total + 1) // 2 + 1):
        line = ''
        for col in range(total + 1):
            depth = min(col, total - col)  # 이 칸에서 말이 서는 줄
            if row > depth:
                line += '▨'
            elif row == depth and col == player and col == total - computer:
                line += '◑'
            elif row == depth and col == player:
                line += '○'
            elif row == depth and col == total - computer:
                line += '●'
            else:
                line += '  '
        print(line)


# 현재 진행 상황을 출력한다
def print_stairs(total, player, computer):
    print('총 계단 수:', total)
    print('PLAYER:   ○ <', player, '>')
    print('COMPUTER: ● <', computer, '>')
    print()
    draw_stairs(total, player, computer)


# 컴퓨터의 손을 무작위로 고른다
def computer_choice():
    return HANDS[random.randint(0, 2)]


# 한 번 내기. 플레이어가 이기면 1, 지면 -1, 같은 손이면 0
def throw():
    com = computer_choice()
    me = ''
    while me not in HANDS:
        me = input('가위, 바위, 보 중 하나 선택: ')
    print()
    print('[컴퓨터 선택]')
    print_hand(com)
    print(['플레이어 선택'])
    print_hand(me)
    print()
    if me == com:
        return 0
    if (me, com) in [('가위', '보'), ('바위', '가위'), ('보', '바위')]:
        return 1
    return -1


# 가위바위보 결과를 알려 준다
def print_result(result):
    if result == 1:
        print('[결과] 이겼습니다 \(^o^)/')
    elif result == -1:
        print('[결과] 졌습니다')
    else:
        print('[결과] 무승부입니다.')


# 묵찌빠 한 판. 이긴 쪽(1: 플레이어, -1: 컴퓨터)과 이동 칸 수를 돌려준다.
def play_round():
    attacker = 0
    while attacker == 0:
        print('[공격권 결정 가위바위보]')
        attacker = throw()
        print_result(attacker)
        wait_enter()

    steps = 1
    while True:
        print('[묵찌빠]')
        print('승리 시 이동 칸 수:', steps)
        if attacker == 1:
            print('플레이어 공격, 컴퓨터 수비입니다.')
        else:
            print('컴퓨터 공격, 플레이어 수비입니다.')
        result = throw()
        if result == 0:
            break
        # 손이 다르면 이긴 쪽이 공격권을 가져간다
        attacker = result
        steps += 1
        print_result(result)
        wait_enter()

    print('[결과] 묵찌빠 종료')
    if attacker == 1:
        print('플레이어 승,', steps, '칸 이동합니다.')
    else:
        print('컴퓨터 승,', steps, '칸 이동합니다.')
    wait_enter()
    return attacker, steps


# 시작 화면
print('=' * 22)
print('[묵찌빠 계단 오르기]')
print('=' * 22)
draw_stairs(10, 0, 0)
print('▨' * 11)
print()
stairs = 0
while stairs < 10 or stairs > 30:
    stairs = int(input('게임을 위한 계단의 개수를 입력해주세요. <10 ~ 30> >> '))
clear_screen()

# 한쪽이 반대편 끝에 닿을 때까지 반복
my_pos = 0
com_pos = 0
while my_pos < stairs and com_pos < stairs:
    print_stairs(stairs, my_pos, com_pos)
    wait_enter()
    winner, move = play_round()
    if winner == 1:
        my_pos = min(my_pos + move, stairs)
    else:
        com_pos = min(com_pos + move, stairs)

# 최종 결과
print_stairs(stairs, my_pos, com_pos)
print()
print('▨' * 13)
if my_pos == stairs:
    print('플레이어 최종 승리!!!')
else:
    print('컴퓨터 최종 승리!!!')
print('▨' * 13)
print()
print('게임을 종료합니다...')
