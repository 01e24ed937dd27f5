shows: A pair inside a run leaves it a Small Straight.
exercises:
  - small-straight/pair-inside
  - large-straight/four-in-a-row
  - full-house/three-and-two
  - four-of-a-kind/four-alike-low
