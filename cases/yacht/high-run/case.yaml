shows: 3, 4, 5, 6 with a pair at one end is a Small Straight.
exercises:
  - small-straight/pair-first
