shows: The computer wins on the computer's call.
exercises:
  - winner/loss-on-computers-call
  - game-end/computers-board-computers-call
  - rows-and-columns/computers-board-and-call
  - diagonals/computers-board-and-call
chase_games: 200
