format: 1
seed: 1
outcomes:
  - "K"
  - "F"
  - "D"
