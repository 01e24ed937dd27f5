format: 1
seed: 1
outcomes:
  - [1, 3, 2, 5, 3]
