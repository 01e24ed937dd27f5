format: 1
seed: 1
outcomes:
  - "C"
  - "F"
  - "G"
