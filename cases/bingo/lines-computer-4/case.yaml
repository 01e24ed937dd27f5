shows: Each row, column and diagonal of the computer's 4 by 4 board ends a game, in one game after another.
exercises:
  - diagonals/computer-4-from-top-right
  - diagonals/computer-4-from-top-left
  - rows-and-columns/computer-4-row-1
  - rows-and-columns/computer-4-row-2
  - rows-and-columns/computer-4-row-3
  - rows-and-columns/computer-4-row-4
  - rows-and-columns/computer-4-column-1
  - rows-and-columns/computer-4-column-2
  - rows-and-columns/computer-4-column-3
  - rows-and-columns/computer-4-column-4
chase_games: 60
