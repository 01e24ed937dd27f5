shows: Each row, column and diagonal of the player's 4 by 4 board ends a game, in one game after another.
exercises:
  - diagonals/player-4-from-top-right
  - diagonals/player-4-from-top-left
  - rows-and-columns/player-4-row-1
  - rows-and-columns/player-4-row-2
  - rows-and-columns/player-4-row-3
  - rows-and-columns/player-4-row-4
  - rows-and-columns/player-4-column-1
  - rows-and-columns/player-4-column-2
  - rows-and-columns/player-4-column-3
  - rows-and-columns/player-4-column-4
  - diagonals/size-4
  - rows-and-columns/size-4
chase_games: 60
