shows: 5 by 5 boards from board.txt. The last letter is taken, and those beyond it are asked again.
exercises:
  - board-file/5
  - letter-range/last-5
  - letter-range/beyond-5
  - hidden-board/file
  - result-turns/file
