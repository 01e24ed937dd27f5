shows: 62 in all six boxes shows a bonus of 0.
exercises:
  - bonus/at-62
chase_games: 3
