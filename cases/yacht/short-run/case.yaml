shows: Three in a row are no Small Straight.
exercises:
  - small-straight/three-in-a-row
  - yacht/three-alike
