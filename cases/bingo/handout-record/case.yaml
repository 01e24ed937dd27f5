shows: The handout's result.txt, from random 4 by 4 boards.
exercises:
  - size/4
  - random-letters/4
  - board-drawing/4
  - result-file
  - result-turns/random
