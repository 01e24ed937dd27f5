shows: At 19 the computer leaves Choice alone, for its last pick too.
exercises:
  - computer-strategy/choice-at-19
  - computer-strategy/aims-upper
  - computer-strategy/picks-over-low-choice
