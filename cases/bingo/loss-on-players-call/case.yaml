shows: The computer wins on the player's call.
exercises:
  - winner/loss-on-players-call
  - game-end/computers-board-players-call
  - result-verdict/loss
chase_games: 40
