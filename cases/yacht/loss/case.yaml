shows: The player loses by one point. The computer ends with a box that it cannot make.
exercises:
  - winner/loss
  - computer-strategy/nothing-made
  - computer-strategy/picks-zero
