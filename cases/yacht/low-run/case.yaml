shows: 1, 2, 3, 4 with a pair at the other end is one too.
exercises:
  - small-straight/pair-last
