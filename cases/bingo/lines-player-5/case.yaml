shows: Each row, column and diagonal of the player's 5 by 5 board ends a game, in one game after another.
exercises:
  - diagonals/player-5-from-top-right
  - diagonals/player-5-from-top-left
  - rows-and-columns/player-5-row-1
  - rows-and-columns/player-5-row-2
  - rows-and-columns/player-5-row-3
  - rows-and-columns/player-5-row-4
  - rows-and-columns/player-5-row-5
  - rows-and-columns/player-5-column-1
  - rows-and-columns/player-5-column-2
  - rows-and-columns/player-5-column-3
  - rows-and-columns/player-5-column-4
  - rows-and-columns/player-5-column-5
  - diagonals/size-5
  - rows-and-columns/size-5
chase_games: 60
