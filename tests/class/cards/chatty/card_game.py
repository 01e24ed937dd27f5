# This is an example written for the tests, not by a student.
# 운영진 카드 게임
import random

NAMES = ["박신빈", "윤정원", "임담희", "김용현"]


# 캐릭터 목록을 보여 주고 하나를 고르게 한다
def choose_character():
    print("카드 게임에 오신 것을 환영합니다! 오늘의 캐릭터를 소개할게요.")
    for i in range(len(NAMES)):
        print(f"  {i + 1}) {NAMES[i]}")
    while True:
        answer = input("누구로 플레이할까요? 번호를 적어 주세요 >> ").strip()
        if answer in ["1", "2", "3", "4"]:
            return NAMES[int(answer) - 1]
        print("앗, 목록에 있는 번호만 고를 수 있어요!")


# 덱을 섞고 한 장씩 뽑은 뒤, 가장 큰 카드를 뽑은 사람 모두에게 점수를 준다
def play_round(order, deck, score, wins):
    print("이번에는 " + ", ".join(order) + " 순으로 뽑아 볼게요!")
    random.shuffle(deck)
    cards = {}
    for name in order:
        cards[name] = deck.pop()
        print(f"{name}님의 차례예요! (현재 점수는 {score[name]}점)")
        print(f"  두근두근... 뽑은 카드는 바로 {cards[name]} 입니다!")

    high = max(cards.values())
    gain = high - min(cards.values())
    print()
    for name in order:
        if cards[name] == high:
            score[name] += gain
            wins[name] += 1
            print(f"축하합니다! {name}님이 무려 {gain}점을 얻었어요!")


# 큰 값부터, 같으면 이름 순으로 출력한다. 내 캐릭터에는 *를 붙인다.
def print_ranking(title, table, unit, me):
    print(f"\n----- {title} -----")
    rank = 1
    for name in sorted(table, key=lambda n: (-table[n], n)):
        shown = "*" + name + "*" if name == me else name
        print(f"{rank}.{shown}:{table[name]}{unit}")
        rank += 1


def main():
    me = choose_character()
    print(f"좋아요, {me}님과 함께 출발합니다!")
    deck = [random.randrange(1, 14) for i in range(30)]
    score = {name: 0 for name in NAMES}
    wins = {name: 0 for name in NAMES}
    order = sorted(NAMES)  # 첫 라운드는 이름 순

    for number in range(1, 5):
        print(f"\n~~~~~ ROUND {number} 시작! ~~~~~")
        play_round(order, deck, score, wins)
        print(f"\n~~~~~ ROUND {number} 끝! 지금까지의 점수예요 ~~~~~")
        for name in order:
            print(f"{name}님은 지금 {score[name]}점이에요.")
        order.sort(key=lambda n: score[n])  # 다음 라운드는 점수가 낮은 순
        if number < 4:
            input("\n준비되면 Enter를 눌러 주세요...")

    print("\n게임이 모두 끝났어요. 결과를 발표합니다!")
    print_ranking("승리 횟수 순위", wins, "회", me)
    print_ranking("점수 순위", score, "", me)
    print("\n함께해 주셔서 고마워요!")


if __name__ == "__main__":
    main()
