shows: The player wins more steps than are left, and stops at the far end.
exercises:
  - far-end/player
  - stake/high
chase_games: 150
