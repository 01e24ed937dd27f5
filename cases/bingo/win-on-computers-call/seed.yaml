format: 1
seed: 1
outcomes:
  - "D"
  - "C"
  - "I"
