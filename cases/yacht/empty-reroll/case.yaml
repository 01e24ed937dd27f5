shows: Enter keeps the dice, after the first throw and after the second.
exercises:
  - empty-reroll/first-throw
  - empty-reroll/second-throw
