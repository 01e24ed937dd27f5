# This is an example written for the tests, not by a student.
import random


class Knight:
    def __init__(self, name):
        self.name = name
        self.score = 0
        self.wins = 0

    def title(self):
        return self.name


class Hero(Knight):
    def title(self):
        return "*" + self.name + "*"


class Dungeon:
    NAMES = ["박신빈", "윤정원", "임담희", "김용현"]

    def enter(self):
        print("=*" * 20)
        print("옛날 옛적, 네 명의 용사가 코딩 지옥에 떨어졌다.")
        print("마왕이 말했다. \"1부터 13까지의 카드 30장으로 4개의 관문을 지나라.\"")
        print("\"가장 높은 패를 쥔 자가 가장 낮은 패와의 차만큼 점수를 얻으리라.\"")
        print("=*" * 20)
        while True:
            for i in range(4):
                print(f"  {i + 1}번 용사 {self.NAMES[i]}")
            s = input("그대는 누구인가? (번호 또는 이름) ").strip()
            if s in ["1", "2", "3", "4"]:
                s = self.NAMES[int(s) - 1]
            if s in self.NAMES:
                break
            print("그런 용사는 없다.")
        self.party = [Hero(n) if n == s else Knight(n) for n in sorted(self.NAMES)]
        self.deck = random.sample(list(range(1, 14)) * 30, 30)

    def gate(self, n):
        print(f"\n〓〓〓 제 {n} 관문 〓〓〓")
        random.shuffle(self.deck)
        self.party.sort(key=lambda k: k.score)
        print("용사들은 " + ", ".join(k.title() for k in self.party) + " 차례로 나섰다.")
        hands = []
        for k in self.party:
            hands.append(self.deck.pop())
            print(f"{k.title()}[{k.score}점]은(는) 떨리는 손으로 「{hands[-1]}」을(를) 뒤집었다.")
        prize = max(hands) - min(hands)
        for k, h in zip(self.party, hands):
            if h == max(hands):
                k.score += prize
                k.wins += 1
                print(f"관문의 승자 {k.title()}에게 {prize}점이 내려졌다.")
        print("석판에 점수가 새겨진다.")
        for k in self.party:
            print(f"  ◇ {k.title()} ― {k.score}점")

    def ending(self):
        print("\n〓〓〓 명예의 전당: 승리 〓〓〓")
        by_wins = sorted(self.party, key=lambda k: (-k.wins, k.name))
        for i, k in enumerate(by_wins, 1):
            print(f"  {i}위 ― {k.title()} ― 승리 {k.wins}차례")
        print("\n〓〓〓 명예의 전당: 점수 〓〓〓")
        by_score = sorted(self.party, key=lambda k: (-k.score, k.name))
        for i, k in enumerate(by_score, 1):
            print(f"  {i}위 ― {k.title()} ― 총 {k.score}점")
        print(f"\n그리하여 {by_score[0].name}이(가) 맨 먼저 지옥을 빠져나갔다. -끝-")


d = Dungeon()
d.enter()
for n in range(1, 5):
    d.gate(n)
d.ending()
