shows: Positions outside 1 to 5 are ignored.
exercises:
  - reroll-range/too-high
  - reroll-range/zero
  - reroll-range/alone
