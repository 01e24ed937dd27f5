# This is an example written for the tests, not by a student.
from random import *

이름 = ["박신빈", "윤정원", "임담희", "김용현"]
점수 = [0, 0, 0, 0]
승리 = [0, 0, 0, 0]

def 바꾸기(i, j):
    이름[i], 이름[j] = 이름[j], 이름[i]
    점수[i], 점수[j] = 점수[j], 점수[i]
    승리[i], 승리[j] = 승리[j], 승리[i]

def 정렬(기준, 부호):
    for a in range(4):
        for b in range(3):
            x = 기준[b] * 부호
            y = 기준[b+1] * 부호
            if x > y or (x == y and 이름[b] > 이름[b+1]):
                바꾸기(b, b+1)

def 순위(기준, 앞말, 뒷말):
    정렬(기준, -1)
    for i in range(4):
        n = 이름[i]
        if n == 나:
            n = "*" + n + "*"
        print(i+1, "등은", n, 앞말, 기준[i], 뒷말)

print("안녕하세요 카드게임입니다ㅎㅎ")
print("규칙: 1~13 카드중에 제일 큰거 뽑으면 이김")
print("박신빈은 1, 윤정원은 2, 임담희는 3, 김용현은 4")
나 = 이름[int(input("번호 ㄱㄱ")) - 1]
print("ㅇㅋ 당신은", 나)

덱 = []
for i in range(30):
    덱 = 덱 + [randint(0, 12) + 1]

for 판 in ["첫번째", "두번째", "세번째", "마지막"]:
    print("\n\n-_-_-_-_-_-_-_-_-_-_-_-_-")
    print(판, "라운드 갑니다")
    새덱 = []
    while 덱:
        새덱.append(덱.pop(randrange(len(덱))))
    덱 = 새덱
    정렬(점수, 1)
    print(이름[0], "먼저 뽑고 그다음", 이름[1], 이름[2], 이름[3])
    패 = []
    for i in range(4):
        패.append(덱.pop())
        print("")
        print("현재", 점수[i], "점인", 이름[i], "차례")
        print("과연...?")
        print("   ", 패[i], "나왔습니다")
        if 패[i] == 13:
            print("    대박ㅋㅋ")
    print("")
    차이 = max(패) - min(패)
    if 차이 == 0:
        print("다 똑같아서 전부 0점ㅋㅋ")
    for i in range(4):
        if 패[i] == max(패):
            점수[i] = 점수[i] + 차이
            승리[i] = 승리[i] + 1
            print(차이, "점은", 이름[i], "님꺼!! 이겼네요")
    print("........지금까지 점수........")
    for i in range(4):
        print(이름[i], "-->", 점수[i])

print("\n\n끝!!!! 결과발표")
print("먼저 점수순")
순위(점수, "총", "점")
print("+-+-+-+-+-+-+-+-+")
print("이번엔 이긴 횟수순")
순위(승리, "이긴건", "번")
print("수고하셨습니다~~")
