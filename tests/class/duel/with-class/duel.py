# An example written for the tests, not by a student.
"""Dice duel as objects: each die has its own generator and picks a face."""

from dataclasses import dataclass
from pathlib import Path
from random import Random


class Die:
    FACES = (1, 2, 3, 4, 5, 6)

    def __init__(self):
        self._generator = Random()

    def roll(self) -> int:
        return self._generator.choice(self.FACES)


@dataclass(frozen=True)
class Round:
    number: int
    player: int
    computer: int
    coins: int

    def __str__(self):
        return f"{self.number} {self.player} {self.computer} {self.coins}"


class Duel:
    START_COINS = 10
    MAX_ROUNDS = 5

    def __init__(self, name: str):
        self.name = name
        self.coins = self.START_COINS
        self.rounds = []
        self.player_die = Die()
        self.computer_die = Die()

    @property
    def over(self) -> bool:
        return self.coins == 0 or len(self.rounds) == self.MAX_ROUNDS

    def ask_bet(self) -> int:
        while True:
            bet = int(input(f"Bet (1-{self.coins}, 0 to stop): "))
            if 0 <= bet <= self.coins:
                return bet
            print("Invalid bet.")

    def play_round(self, bet: int):
        number = len(self.rounds) + 1
        player, computer = self.player_die.roll(), self.computer_die.roll()
        print(f"Round {number}: you {player}, computer {computer}")
        if player > computer:
            prize = 2 * bet if player == 6 else bet
            self.coins += prize
            print(f"You win {prize}.")
        elif player < computer:
            self.coins -= bet
            print(f"You lose {bet}.")
        else:
            print("Tie.")
        self.rounds.append(Round(number, player, computer, self.coins))

    def play(self):
        print(f"Hello, {self.name}!")
        while not self.over and (bet := self.ask_bet()):
            self.play_round(bet)
        print(f"Game over. Coins: {self.coins}")

    def save(self, path: Path):
        lines = [self.name, *map(str, self.rounds), f"total {self.coins}"]
        path.write_text("\n".join(lines) + "\n", encoding="utf-8")


if __name__ == "__main__":
    duel = Duel(input("Name: ").strip())
    duel.play()
    duel.save(Path("duel.txt"))
