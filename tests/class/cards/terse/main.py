# This is an example written for the tests, not by a student.
# 4라운드 카드 게임
import random

NAMES = ["박신빈", "윤정원", "임담희", "김용현"]


def pick_character():
    """번호로 내 캐릭터를 고른다."""
    for number, name in enumerate(NAMES, 1):
        print(f"{number}) {name}")
    answer = ""
    while answer not in ("1", "2", "3", "4"):
        answer = input("캐릭터 번호? ").strip()
    return NAMES[int(answer) - 1]


def play_round(deck, scores, wins):
    """덱을 섞고 한 장씩 뽑아 점수를 매긴다."""
    random.shuffle(deck)
    # 점수 낮은 순, 같으면 이름 순 (1라운드는 모두 0점이라 이름 순)
    order = sorted(NAMES, key=lambda name: (scores[name], name))
    cards = {}
    for name in order:
        cards[name] = deck.pop()
        print(f"{name} 카드 {cards[name]}")

    high = max(cards.values())
    gain = high - min(cards.values())
    if gain == 0:  # 네 장이 모두 같으면 아무도 이기지 않는다
        print("승자 없음, 모두 0점")
    else:
        for name in order:
            if cards[name] == high:
                scores[name] += gain
                wins[name] += 1
                print(f"{name} 승리 +{gain}점")

    print("현재 점수")
    for name in order:
        print(f"{name} {scores[name]}점")


def print_ranking(title, values, unit, me):
    """큰 값부터, 같으면 이름 순으로 출력한다. 내 캐릭터는 *로 감싼다."""
    print(f"\n{title}")
    for place, name in enumerate(sorted(NAMES, key=lambda name: (-values[name], name)), 1):
        shown = f"*{name}*" if name == me else name
        print(f"{place}위 {shown} {values[name]}{unit}")


def main():
    me = pick_character()
    deck = random.choices(range(1, 14), k=30)
    scores = {name: 0 for name in NAMES}
    wins = {name: 0 for name in NAMES}
    for number in range(1, 5):
        print(f"\n{number}라운드")
        play_round(deck, scores, wins)
    print_ranking("승수 순위", wins, "승", me)
    print_ranking("점수 순위", scores, "점", me)


if __name__ == "__main__":
    main()
