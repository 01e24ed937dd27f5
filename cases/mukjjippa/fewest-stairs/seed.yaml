format: 1
seed: 1
outcomes:
  - 보
  - 바위
