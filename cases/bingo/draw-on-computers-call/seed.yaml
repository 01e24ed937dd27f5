format: 1
seed: 1
outcomes:
  - "C"
  - "I"
  - "D"
