format: 1
seed: 1
outcomes:
  - [3, 6, 5, 4, 3]
  - [5, 4, 3, 4, 4]
  - [1]
  - [2, 3]
