# This is an example written for the tests, not by a student.
from random import choice

FACES = [1, 2, 3, 4, 5, 6]
START_COINS = 10
MAX_ROUNDS = 5


def roll_die():
    """Return one face of a fair die."""
    return choice(FACES)


def ask_bet(coins):
    """Ask until the bet is allowed. 0 means stop."""
    while True:
        bet = int(input(f"Bet (1-{coins}, 0 to stop): "))
        if 0 <= bet <= coins:
            return bet
        print("Invalid bet.")


def winnings(player, computer, bet):
    """Return the coins won, which is negative for a loss."""
    if player == computer:
        return 0
    if player < computer:
        return -bet
    return 2 * bet if player == 6 else bet


def describe(change):
    """Return the message for the result of a round."""
    if change > 0:
        return f"You win {change}."
    if change < 0:
        return f"You lose {-change}."
    return "Tie."


def save(name, history, coins):
    """Write the whole game to duel.txt."""
    with open("duel.txt", "w") as file:
        print(name, file=file)
        for row in history:
            print(*row, file=file)
        print("total", coins, file=file)


def main():
    name = input("Name: ").strip()
    print(f"Hello, {name}!")
    coins = START_COINS
    history = []

    for number in range(1, MAX_ROUNDS + 1):
        bet = ask_bet(coins)
        if bet == 0:
            break
        computer = roll_die()
        player = roll_die()
        print(f"Round {number}: you {player}, computer {computer}")
        change = winnings(player, computer, bet)
        print(describe(change))
        coins += change
        history.append((number, player, computer, coins))
        if coins == 0:
            break

    print(f"Game over. Coins: {coins}")
    save(name, history, coins)


if __name__ == "__main__":
    main()
