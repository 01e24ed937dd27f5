shows: Three and two make a Full House, but not 4 of a Kind.
exercises:
  - full-house/pair-low
  - four-of-a-kind/three-and-two
  - yacht/three-and-two
  - small-straight/gap-above
  - large-straight/five-faces-with-a-gap
  - choice/low
