format: 1
seed: 1
outcomes:
  - 바위
  - 가위
  - 보
