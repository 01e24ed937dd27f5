shows: The computer aims at Choice from 20, and throws again the dice up to 3.
exercises:
  - computer-strategy/aims-choice
  - computer-strategy/choice-at-20
  - computer-strategy/keeps-4-rerolls-3
  - computer-strategy/picks-choice-at-20
  - computer-strategy/second-reroll
