# This is an example written for the tests, not by a student.
from random import randint

name = input("Name: ").strip()
print(f"Hello, {name}!")
coins, rounds = 10, []
while coins > 0 and len(rounds) < 5:
    bet = int(input(f"Bet (1-{coins}, 0 to stop): "))
    if bet == 0:
        break
    if not 0 < bet <= coins:
        print("Invalid bet.")
        continue
    n, a, b = len(rounds) + 1, randint(1, 6), randint(1, 6)
    print(f"Round {n}: you {a}, computer {b}")
    change = 0 if a == b else -bet if a < b else 2 * bet if a == 6 else bet
    print(f"You {'win' if change > 0 else 'lose'} {abs(change)}." if change else "Tie.")
    coins += change
    rounds.append(f"{n} {a} {b} {coins}")
print(f"Game over. Coins: {coins}")
with open("duel.txt", "w") as f:
    print(name, *rounds, f"total {coins}", sep="\n", file=f)
