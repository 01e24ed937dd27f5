shows: The same with the odd die lowest.
exercises:
  - four-of-a-kind/four-alike-high
  - full-house/four-alike-high
  - yacht/four-alike-high
  - large-straight/high
  - small-straight/gap-below
