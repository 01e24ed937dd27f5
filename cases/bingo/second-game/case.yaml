shows: A game replaces the result.txt of an earlier one.
exercises:
  - result-fresh
