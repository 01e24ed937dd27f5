shows: Each die can be thrown again, the others stay, and the third throw is the last.
exercises:
  - rerolls/die-1
  - rerolls/die-2
  - rerolls/die-3
  - rerolls/die-4
  - rerolls/die-5
  - throw-limit
