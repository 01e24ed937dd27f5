format: 1
seed: 1
outcomes:
  - 가위
  - 바위
  - 가위
  - 보
  - 바위
  - 가위
  - 보
  - 바위
  - 가위
  - 바위
  - 보
  - 가위
