# This is an example written for the tests, not by a student.
# 피로그래밍 운영진 카드 게임
import random

NAMES = ["박신빈", "윤정원", "임담희", "김용현"]


def banner(title):
    # 제목을 줄 사이에 출력
    print("\n" + "=" * 32)
    print("    " + title)
    print("=" * 32)


def choose_character():
    # 내 캐릭터 고르기
    print("운영진 카드 게임에 오신 걸 환영합니다!")
    for i in range(4):
        print(f"({i + 1}) {NAMES[i]}", end="  ")
    print()
    number = ""
    while number not in ("1", "2", "3", "4"):
        number = input("당신의 캐릭터 번호를 선택해 주세요(1, 2, 3, 4): ").strip()
    print("좋아요, 행운을 빌어요~")
    return NAMES[int(number) - 1]


def play_round(order, deck, score, wins):
    # 덱을 섞고 맨 뒤에서 한 장씩 뽑는다
    print("게임은", ", ".join(order), "순서로 진행됩니다!\n")
    random.shuffle(deck)
    print("======== 플레이어가 뽑은 카드 ========")
    cards = []
    for name in order:
        cards.append(deck.pop())
        print(f">> {name} (현재점수 : {score[name]})")
        print(f">> 뽑은카드 : {cards[-1]}\n")
    # 가장 큰 카드를 뽑은 사람은 모두 점수를 얻는다
    gain = max(cards) - min(cards)
    for name, card in zip(order, cards):
        if card == max(cards):
            score[name] += gain
            wins[name] += 1
            print(f">>> {name} 님이 {gain}점을 얻었습니다! (^o^)/ <<<")


def print_ranking(title, table, unit, me):
    # 큰 값부터, 같으면 이름 순
    banner("게임순위 - " + title)
    for place, name in enumerate(sorted(NAMES, key=lambda n: (-table[n], n)), 1):
        shown = "*" + name + "*" if name == me else name
        print(f"{place}등 - {shown}: {table[name]}{unit}")


def main():
    me = choose_character()
    deck = [random.randint(1, 13) for i in range(30)]
    score = dict.fromkeys(NAMES, 0)
    wins = dict.fromkeys(NAMES, 0)
    order = sorted(NAMES)  # 첫 라운드는 이름 순
    for number in range(1, 5):
        order.sort(key=lambda n: score[n])  # 그 뒤로는 점수가 낮은 순
        banner(f"Round {number} - Start!")
        play_round(order, deck, score, wins)
        banner(f"Round {number} - End")
        for i in range(4):
            print(f"{i + 1}. {order[i]}: {score[order[i]]}점")
    print_ranking("점수", score, "점", me)
    print_ranking("승리횟수", wins, "번", me)
    print("\n플레이해 주셔서 감사합니다 :)")


if __name__ == "__main__":
    main()
