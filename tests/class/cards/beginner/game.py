# This is an example written for the tests, not by a student.
# 운영진 카드 게임
import random

# [이름, 점수, 이긴 횟수]
people = [["박신빈", 0, 0], ["윤정원", 0, 0], ["임담희", 0, 0], ["김용현", 0, 0]]

# 캐릭터 고르기
print("운영진 카드 게임에 오신 것을 환영합니다!")
print("[1] 박신빈  [2] 윤정원  [3] 임담희  [4] 김용현")
num = input("누구로 할까요? 번호를 적어주세요 (1~4): ").strip()
while num != "1" and num != "2" and num != "3" and num != "4":
    print("그런 번호는 없어요.")
    num = input("누구로 할까요? 번호를 적어주세요 (1~4): ").strip()
my_name = people[int(num) - 1][0]
print("내 캐릭터는 " + my_name + " 입니다.")

# 카드 30장 만들기
deck = []
for i in range(30):
    deck.append(random.randint(1, 13))

for r in range(1, 5):
    # 처음에는 이름 순, 그다음부터는 점수가 낮은 순
    if r == 1:
        people.sort(key=lambda p: p[0])
    else:
        people.sort(key=lambda p: p[1])
    random.shuffle(deck)

    print()
    print("########## ROUND " + str(r) + " - START ##########")
    print("뽑는 순서: " + people[0][0] + " -> " + people[1][0] + " -> " + people[2][0] + " -> " + people[3][0])
    print("덱을 섞었습니다. (남은 카드 " + str(len(deck)) + "장)")
    print()

    # 맨 뒤에서 한 장씩 뽑기
    card1 = deck.pop()
    print("- " + people[0][0] + " (지금 점수: " + str(people[0][1]) + ")")
    print("  뽑은 카드: [" + str(card1) + "]")
    card2 = deck.pop()
    print("- " + people[1][0] + " (지금 점수: " + str(people[1][1]) + ")")
    print("  뽑은 카드: [" + str(card2) + "]")
    card3 = deck.pop()
    print("- " + people[2][0] + " (지금 점수: " + str(people[2][1]) + ")")
    print("  뽑은 카드: [" + str(card3) + "]")
    card4 = deck.pop()
    print("- " + people[3][0] + " (지금 점수: " + str(people[3][1]) + ")")
    print("  뽑은 카드: [" + str(card4) + "]")
    print()

    # 제일 큰 카드를 뽑은 사람은 모두 점수를 받음
    cards = [card1, card2, card3, card4]
    big = max(cards)
    small = min(cards)
    print("제일 큰 수는 " + str(big) + ", 제일 작은 수는 " + str(small) + "입니다.")
    for i in range(4):
        if cards[i] == big:
            people[i][1] = people[i][1] + big - small
            people[i][2] = people[i][2] + 1
            print("축하합니다! " + people[i][0] + "님 " + str(big - small) + "점 획득!")

    print("########## ROUND " + str(r) + " - END ##########")
    for i in range(4):
        print(str(i + 1) + ") " + people[i][0] + " : " + str(people[i][1]) + "점")

# 점수 순위 (같으면 이름 순)
print()
print("------ 최종 순위 (점수) ------")
people.sort(key=lambda p: (-p[1], p[0]))
for i in range(4):
    if people[i][0] == my_name:
        print(str(i + 1) + "등 *" + people[i][0] + "* : " + str(people[i][1]) + "점")
    else:
        print(str(i + 1) + "등 " + people[i][0] + " : " + str(people[i][1]) + "점")

# 이긴 횟수 순위 (같으면 이름 순)
print()
print("------ 최종 순위 (승리 횟수) ------")
people.sort(key=lambda p: (-p[2], p[0]))
for i in range(4):
    if people[i][0] == my_name:
        print(str(i + 1) + "등 *" + people[i][0] + "* : " + str(people[i][2]) + "번")
    else:
        print(str(i + 1) + "등 " + people[i][0] + " : " + str(people[i][2]) + "번")
print()
print("플레이해 주셔서 감사합니다!")
