format: 1
seed: 1
outcomes:
  - "E"
  - "G"
  - "F"
