format: 1
seed: 1
outcomes:
  - [4, 3, 4, 2, 1]
  - [6, 2, 1, 3, 4]
