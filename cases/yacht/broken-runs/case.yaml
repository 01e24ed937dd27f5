shows: Runs that are too short, or have a gap.
exercises:
  - small-straight/five-faces-with-a-gap
  - large-straight/same-ends
  - full-house/two-pairs
  - four-of-a-kind/two-pairs
