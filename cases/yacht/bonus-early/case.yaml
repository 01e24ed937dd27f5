shows: The bonus is blank at 62 with a box open, and shows as soon as it is earned.
exercises:
  - bonus/pending-at-62
  - bonus/early
  - bonus/above-63
chase_games: 3
