shows: The computer wins more steps than are left, and stops at the far end.
exercises:
  - far-end/computer
chase_games: 150
