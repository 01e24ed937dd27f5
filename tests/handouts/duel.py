"""The model solution to sixth.md."""

import random

ROUNDS = 5


def ask_bet(coins: int) -> int:
    while True:
        bet = int(input(f"Bet (1-{coins}, 0 to stop): "))
        if 0 <= bet <= coins:
            return bet
        print("Invalid bet.")


def main() -> None:
    name = input("Name: ")
    print(f"Hello, {name}!")
    coins = 10
    log = [name]
    for number in range(1, ROUNDS + 1):
        bet = ask_bet(coins)
        if bet == 0:
            break
        you, computer = random.randint(1, 6), random.randint(1, 6)
        print(f"Round {number}: you {you}, computer {computer}")
        if you > computer:
            prize = 2 * bet if you == 6 else bet
            coins += prize
            print(f"You win {prize}.")
        elif you < computer:
            coins -= bet
            print(f"You lose {bet}.")
        else:
            print("Tie.")
        log.append(f"{number} {you} {computer} {coins}")
        if coins == 0:
            break
    print(f"Game over. Coins: {coins}")
    log.append(f"total {coins}")
    with open("duel.txt", "w", encoding="utf-8") as file:
        file.write("\n".join(log) + "\n")


main()
