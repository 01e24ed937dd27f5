shows: Each row, column and diagonal of the computer's 3 by 3 board ends a game, in one game after another.
exercises:
  - diagonals/computer-3-from-top-right
  - diagonals/computer-3-from-top-left
  - rows-and-columns/computer-3-row-1
  - rows-and-columns/computer-3-row-2
  - rows-and-columns/computer-3-row-3
  - rows-and-columns/computer-3-column-1
  - rows-and-columns/computer-3-column-2
  - rows-and-columns/computer-3-column-3
  - diagonals/computers-board
  - rows-and-columns/computers-board
chase_games: 100
