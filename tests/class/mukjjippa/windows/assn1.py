# This is an example written for the tests, not by a student.
# 과제 1: 묵찌빠 계단 오르기
import os
import random
import time

HANDS = ('보', '가위', '바위')  # 각 손은 바로 앞의 손을 이긴다


def clear_screen():
    os.system('cls')


# 엔터를 기다린 뒤 화면을 지운다
def wait_enter():
    input('\n계속하려면 엔터를 눌러주세요...')
    clear_screen()


# 손 그림에 테두리를 둘러 출력
def print_picture(rows):
    print('┌' + '─' * 18 + '┐')
    for row in rows:
        print('│  ' + row.ljust(16) + '│')
    print('└' + '─' * 18 + '┘')


def print_scissors():
    print_picture([' ■■      ■■',
                   '  ■■    ■■',
                   '   ■■  ■■',
                   '    ■■■■',
                   '  ■■■■■■■■■',
                   '  ■■■■■■■■■',
                   '   ■■■■■■■'])


def print_rock():
    print_picture(['',
                   '',
                   '   ■■■■■■■■',
                   '  ■■■■■■■■■■',
                   ' ■■■■■■■■■■■',
                   '  ■■■■■■■■■■',
                   '    ■■■■■■'])


def print_paper():
    print_picture(['      ■ ■',
                   '    ■ ■ ■ ■',
                   '    ■ ■ ■ ■',
                   '■■  ■ ■ ■ ■',
                   ' ■■ ■■■■■■■',
                   '  ■■■■■■■■■',
                   '    ■■■■■■'])


# 손 이름에 맞는 그림 출력
def print_hand(hand):
    if hand == '가위':
        print_scissors()
    elif hand == '바위':
        print_rock()
    else:
        print_paper()


# 계단과 두 말을 그린다. 왼쪽 끝이 0번 칸, 오른쪽 끝이 total번 칸
def draw_stairs(total, player, computer):
    top = (total + 1) // 2
    for level in range(top + 1, 0, -1):
        for x in range(total + 1):
            height = top - min(x, total - x)
            on_step = level == height + 1  # 말은 계단 바로 위에 선다
            if level <= height:
                print('▨', end='')
            elif on_step and x == player and x == total - computer:
                print('◑', end='')
            elif on_step and x == player:
                print('○', end='')
            elif on_step and x == total - computer:
                print('●', end='')
            else:
                print(' ', end='')
        print()


# 현재 진행 상황 출력
def print_stairs(total, player, computer):
    print('총 계단 수:', total)
    print(f'PLAYER:   ○ <{player}>')
    print(f'COMPUTER: ● <{computer}>')
    print()
    draw_stairs(total, player, computer)


# 컴퓨터의 손을 무작위로 고른다
def computer_choice():
    return HANDS[random.randrange(3)]


# 손을 한 번씩 내고 이긴 쪽을 돌려준다. 같은 손이면 ''
def throw_hands():
    mine = ''
    while mine not in HANDS:
        mine = input('가위, 바위, 보 중 하나 선택: ').strip()
    other = computer_choice()
    time.sleep(0.5)
    print('\n[컴퓨터 선택]')
    print_hand(other)
    print('[플레이어 선택]')
    print_hand(mine)
    time.sleep(0.5)
    print()
    if mine == other:
        return ''
    if HANDS[HANDS.index(mine) - 1] == other:
        return '플레이어'
    return '컴퓨터'


# 공격과 수비를 알리는 문장
def role_text(attacker):
    if attacker == '플레이어':
        return '플레이어 공격, 컴퓨터 수비입니다.'
    return '컴퓨터 공격, 플레이어 수비입니다.'


# 승부가 날 때까지 가위바위보를 해서 공격권을 정한다
def decide_attacker():
    attacker = ''
    while attacker == '':
        print('[공격권 결정 가위바위보]')
        attacker = throw_hands()
        if attacker == '':
            print('[결과] 무승부입니다.')
        else:
            print('[결과]', role_text(attacker))
        wait_enter()
    return attacker


# 묵찌빠 한 판. 이긴 쪽과 이동할 칸 수를 돌려준다
def mukjjippa(attacker):
    steps = 1
    while True:
        print('[묵찌빠]')
        print('승리 시 이동 칸 수:', steps)
        print(role_text(attacker))
        result = throw_hands()
        if result == '':
            print('[결과] 묵찌빠 종료')
            print(f'{attacker} 승, {steps} 칸 이동합니다.')
            wait_enter()
            return attacker, steps
        attacker = result
        steps += 1
        print('[결과]', role_text(attacker))
        wait_enter()


def main():
    # 시작 화면
    print('=' * 22)
    print('[묵찌빠 계단 오르기]')
    print('=' * 22)
    draw_stairs(10, 0, 0)
    print('▨' * 11)
    print()
    total = 0
    while total < 10 or total > 30:
        total = int(input('게임을 위한 계단의 개수를 입력해주세요. <10 ~ 30> >> '))
    clear_screen()

    # 한 명이 반대편에 닿을 때까지 반복
    player = 0
    computer = 0
    while player < total and computer < total:
        print_stairs(total, player, computer)
        wait_enter()
        winner, steps = mukjjippa(decide_attacker())
        if winner == '플레이어':
            player = min(player + steps, total)
        else:
            computer = min(computer + steps, total)

    print_stairs(total, player, computer)
    print('\n' + '▨' * 13)
    print(winner, '최종 승리!!!')
    print('▨' * 13)
    print('\n게임을 종료합니다...')
    time.sleep(2)


main()
