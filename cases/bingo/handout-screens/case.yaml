shows: The handout's game on random 5 by 5 boards, after sizes that are too small and too large.
exercises:
  - random-mode
  - size/too-low
  - size/too-high
  - size/5
  - random-letters/5
  - board-drawing/5
  - hidden-board/random
  - marking/player
  - marking/computer
  - turn-order
  - computer-call
  - computer-wait
  - exit
