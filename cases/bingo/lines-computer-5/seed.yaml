format: 1
seed: 1
outcomes:
  - "R"
  - "V"
  - "B"
  - "A"
