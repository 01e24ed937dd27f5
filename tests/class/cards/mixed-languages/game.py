# This is an example written for the tests, not by a student.
import random

names = ["박신빈", "윤정원", "임담희", "김용현"]
stat = {n: {"pt": 0, "w": 0} for n in names}


def hr():
    print("·" * 46)


def new_deck():
    for _ in range(30):
        yield random.randint(1, 13)


def mixed(old):
    new = []
    while old:
        new.append(old.pop(random.randrange(len(old))))
    return new


def report(title, key):
    hr()
    print(title)
    ranked = sorted(names, key=lambda n: (-stat[n][key], n))
    for i, n in enumerate(ranked, 1):
        tag = f"*{n}*" if n == my else n
        if key == "pt":
            print(f"  ({i}) {tag} => {stat[n]['pt']} P")
        else:
            print(f"  ({i}) {tag} => {stat[n]['w']} WIN")


hr()
print("PIRO 카드 배틀 / README")
print("Q. 몇 판 하나요?      A. 4 세트")
print("Q. 카드는요?          A. 1~13, 30장, 중복 OK")
print("Q. 점수는요?          A. MAX 카드 주인이 MAX - MIN 만큼 GET")
print("Q. 동점이면요?        A. 최종 랭킹은 이름 순")
hr()
while True:
    print("  ".join(f"<{i}> {n}" for i, n in enumerate(names, 1)))
    my = names[int(input("MY 캐릭터 No. : ")) - 1]
    if input(f"{my}(으)로 확정할까요? (y/n) ").strip().lower() != "n":
        break

deck = list(new_deck())
seq = sorted(names)
for s in range(1, 5):
    hr()
    print(f"SET {s} ▶ 덱 {len(deck)}장 셔플 완료")
    deck = mixed(deck)
    seq.sort(key=lambda n: stat[n]["pt"])
    print("턴: " + " | ".join(f"{i}번째 {n}" for i, n in enumerate(seq, 1)))
    opened = {}
    for n in seq:
        opened[n] = deck.pop()
        print(f"  {n} ▷ 카드 [{opened[n]:02d}] · 현재 {stat[n]['pt']} P")
    mx, mn = max(opened.values()), min(opened.values())
    best = [n for n in seq if opened[n] == mx]
    for n in best:
        stat[n]["pt"] += mx - mn
        stat[n]["w"] += 1
    print(f"WINNER ▶ {' & '.join(best)} ({mx - mn} P GET)")
    print(f"SET {s} 스코어보드")
    for n in sorted(names, key=lambda n: -stat[n]["pt"]):
        print(f"  {n} {stat[n]['pt']:>2} P {'▇' * stat[n]['pt']}")

report("SCORE 랭킹", "pt")
report("WIN 랭킹", "w")
hr()
input("종료하려면 아무 키나 누르세요")
