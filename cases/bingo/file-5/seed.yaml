format: 1
seed: 1
outcomes:
  - "V"
  - "E"
  - "Q"
  - "J"
  - "M"
