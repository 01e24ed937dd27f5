format: 1
seed: 1
outcomes:
  - "R"
  - "J"
  - "U"
  - "H"
