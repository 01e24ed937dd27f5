format: 1
seed: 1
outcomes:
  - "C"
  - "E"
