shows: Hands that almost make a box score 0 there, and the board shows the 0.
exercises:
  - small-straight/miss
  - full-house/three-alike
  - four-of-a-kind/three-alike
  - large-straight/miss
  - upper-boxes/none
  - score-board/zero
