format: 1
seed: 1
outcomes:
  - "I"
  - "H"
  - "B"
