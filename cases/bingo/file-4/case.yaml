shows: 4 by 4 boards from board.txt. The last letter is taken, and those beyond it are asked again.
exercises:
  - board-file/4
  - letter-range/last-4
  - letter-range/beyond-4
  - hidden-board/file
  - result-turns/file
