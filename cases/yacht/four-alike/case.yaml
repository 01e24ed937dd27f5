shows: Four equal dice are 4 of a Kind, but no Full House and no Yacht.
exercises:
  - four-of-a-kind/four-alike-low
  - full-house/four-alike-low
  - yacht/four-alike-low
  - large-straight/low
  - small-straight/large
