format: 1
seed: 1
outcomes:
  - "A"
  - "C"
  - "D"
