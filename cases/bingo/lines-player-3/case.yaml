shows: Each row, column and diagonal of the player's 3 by 3 board ends a game, in one game after another.
exercises:
  - diagonals/player-3-from-top-right
  - diagonals/player-3-from-top-left
  - rows-and-columns/player-3-row-1
  - rows-and-columns/player-3-row-2
  - rows-and-columns/player-3-row-3
  - rows-and-columns/player-3-column-1
  - rows-and-columns/player-3-column-2
  - rows-and-columns/player-3-column-3
  - diagonals/size-3
  - rows-and-columns/size-3
chase_games: 100
