shows: 3 by 3 boards from board.txt. The last letter is taken, and those beyond it are asked again.
exercises:
  - board-file/3
  - letter-range/last-3
  - letter-range/beyond-3
  - hidden-board/file
  - result-turns/file
