shows: 2, 3, 4, 5 is a Small Straight.
exercises:
  - small-straight/middle-run
  - yacht/five-alike
