# This is an example written for the tests, not by a student.
import random, sys

hands = ['가위', '바위', '보']
# table[내 손][컴퓨터 손] : 0 같음, 1 나, 2 컴
table = [[0, 2, 1],
         [1, 0, 2],
         [2, 1, 0]]
nick = ['', '나', '컴퓨터']

def clear_screen():
    sys.stdout.write('\x1bc')
    sys.stdout.flush()

def print_scissors():
    for l in ['    @@   @@', '     @@ @@', '    @@@@@@@', '    @@@@@@@']: print('\x1b[32m' + l + '\x1b[0m')
def print_rock():
    for l in ['     @@@@@', '    @@@@@@@', '    @@@@@@@', '     @@@@@']: print('\x1b[32m' + l + '\x1b[0m')
def print_paper():
    for l in ['    @ @ @ @', '    @ @ @ @', '  @ @@@@@@@', '   @@@@@@@@']: print('\x1b[32m' + l + '\x1b[0m')

def show(i):
    if i == 0: print_scissors()
    if i == 1: print_rock()
    if i == 2: print_paper()

def computer_choice():
    # 2비트를 뽑고 3이면 다시
    k = random.getrandbits(2)
    while k > 2:
        k = random.getrandbits(2)
    return hands[k]

def hill(N, x1, x2):
    # x1, x2는 왼쪽에서부터 센 위치. 세로줄을 먼저 만든다
    H = (N+1)//2 + 1
    cols = []
    for x in range(N+1):
        air = min(x, N-x)
        who = '  '
        if x == x1: who = '○'
        if x == x2: who = '●'
        if x == x1 == x2: who = '◑'
        cols.append(['  ']*air + [who] + ['▨']*(H-air-1))
    for y in range(H):
        print('    ', end='')
        for col in cols:
            print(col[y], end='')
        print()

def print_stairs(N, x1, x2):
    print('계단 %d개 | 나(○) %d칸 | 컴퓨터(●) %d칸' % (N, x1, N-x2))
    print('~'*45)
    hill(N, x1, x2)
    print('~'*45)

def nxt():
    print('press enter', end='')
    input()
    clear_screen()

def turn():
    u = None
    while u not in hands:
        print('가위 바위 보 중에 입력ㄱㄱ', end=' ')
        u = input().strip()
    u = hands.index(u)
    c = hands.index(computer_choice())
    print('두구두구...\n')
    print('컴퓨터:')
    show(c)
    print('        VS')
    print('나:')
    show(u)
    print()
    return table[u][c]

print('\x1b[36m묵찌빠 계단 게임 v1.0\x1b[0m')
hill(10, 0, 10)
print('tip) 오래 버틸수록 많이 갑니다')
while 1:
    print('계단 수 입력(10-30)')
    N = int(input())
    if N > 9 and N < 31: break
clear_screen()
x1 = 0; x2 = N
rnd = 0
while 1:
    print_stairs(N, x1, x2)
    if x1 == N:
        print('\x1b[1mGAME OVER - 최종 승자: 나 (축하!!)\x1b[0m')
        sys.exit()
    if x2 == 0:
        print('\x1b[1mGAME OVER - 최종 승자: 컴퓨터 (ㅠㅠ)\x1b[0m')
        sys.exit()
    nxt()
    rnd += 1
    atk = 0
    log = []   # 이번 판 묵찌빠 기록, 길이가 곧 턴 수
    while atk == 0:
        print('~~~~~ ROUND %d : 누가 먼저? ~~~~~' % rnd)
        atk = turn()
        if atk == 0: print('무승부ㅋㅋ 다시')
        else: print('공격: %s / 수비: %s' % (nick[atk], nick[3-atk]))
        nxt()
    while 0 not in log:
        print('~~~~~ ROUND %d : 묵찌빠 ~~~~~' % rnd)
        print('공격: %s / 수비: %s / 걸린 칸: %d' % (nick[atk], nick[3-atk], len(log)+1))
        log.append(turn())
        if log[-1] != 0:
            atk = log[-1]
            print('공격: %s / 수비: %s' % (nick[atk], nick[3-atk]))
        else:
            print('\x1b[35m이번 판 승자: %s (+%d칸)\x1b[0m' % (nick[atk], len(log)))
        nxt()
    if atk == 1: x1 = min(N, x1 + len(log))
    else: x2 = max(0, x2 - len(log))
