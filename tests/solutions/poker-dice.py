"""Poker dice: five dice, one more throw of any of them, and the name of the hand."""

import random

dice = [random.randint(1, 6) for _ in range(5)]  # rule: dice
print("You threw", *dice)
for place in sorted(set(input("Throw which again? ").split())):
    dice[int(place) - 1] = random.randint(1, 6)  # rule: rethrow
print("You hold", *dice)
most = max(dice.count(face) for face in dice)
points = 0
if most >= 4:
    points = 10 * most  # rule: alike
elif any(set(range(low, low + 4)) <= set(dice) for low in (1, 2, 3)):
    points = 15  # rule: straight
print("Points:", points)
