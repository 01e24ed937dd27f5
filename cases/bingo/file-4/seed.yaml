format: 1
seed: 1
outcomes:
  - "M"
  - "N"
  - "H"
