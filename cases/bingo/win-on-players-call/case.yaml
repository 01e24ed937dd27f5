shows: The player wins on the player's call.
exercises:
  - winner/win-on-players-call
  - game-end/players-board-players-call
  - result-verdict/win
chase_games: 40
