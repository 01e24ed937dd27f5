shows: The handout's examples for the six upper boxes.
exercises:
  - upper-boxes/aces
  - upper-boxes/deuces
  - upper-boxes/threes
  - upper-boxes/fours
  - upper-boxes/fives
  - upper-boxes/sixes
  - sub-total
