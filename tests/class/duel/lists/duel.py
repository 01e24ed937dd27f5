# This is an example written for the tests, not by a student.
from random import choices

FACES = [1, 2, 3, 4, 5, 6]


def ask_bet(limit):
    """올바른 금액이 들어올 때까지 묻는다."""
    while True:
        answer = int(input(f"Bet (1-{limit}, 0 to stop): "))
        if 0 <= answer <= limit:
            return answer
        print("Invalid bet.")


def settle(dice, bet):
    """코인의 변화량과 출력할 문장을 돌려준다."""
    mine, theirs = dice
    if mine == theirs:
        return 0, "Tie."
    if mine < theirs:
        return -bet, f"You lose {bet}."
    prize = bet * [1, 1, 1, 1, 1, 2][mine - 1]
    return prize, f"You win {prize}."


def main():
    player = input("Name: ").strip()
    print(f"Hello, {player}!")
    purse = [10]  # 라운드마다의 코인, 맨 뒤가 현재 값
    rows = [[player]]  # 파일에 쓸 줄들
    for number in range(1, 6):
        bet = ask_bet(purse[-1])
        if not bet:
            break
        dice = choices(FACES, k=2)
        change, message = settle(dice, bet)
        purse.append(purse[-1] + change)
        rows.append([number, *dice, purse[-1]])
        print("Round {}: you {}, computer {}".format(number, *dice))
        print(message)
        if not purse[-1]:
            break
    rows.append(["total", purse[-1]])
    print("Game over. Coins:", purse[-1])
    with open("duel.txt", "w", encoding="utf-8") as log:
        for row in rows:
            print(*row, file=log)


if __name__ == "__main__":
    main()
