format: 1
seed: 1
outcomes:
  - [1, 4, 3, 5, 6]
  - [2, 1, 4, 3, 1]
