format: 1
seed: 1
outcomes:
  - "BGH EAI DCF"
  - "DCI GHB EAF"
  - "B"
  - "C"
