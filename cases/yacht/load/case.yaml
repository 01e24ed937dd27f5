shows: The handout's saved game goes on at round 6.
exercises:
  - load/board
  - load/round
