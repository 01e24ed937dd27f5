shows: The player wins on the computer's call.
exercises:
  - winner/win-on-computers-call
  - game-end/players-board-computers-call
  - rows-and-columns/computers-call
  - diagonals/computers-call
chase_games: 200
