shows: Half of the letters are called without a line, and the game goes on.
exercises:
  - no-early-end/long-game-3
  - no-early-end/long-game-4
  - no-early-end/long-game-5
chase_games: 100
