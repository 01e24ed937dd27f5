format: 1
seed: 1
outcomes:
  - "DCPYV WJRIH OLQKB TAFUN EXGSM"
  - "BCVDE FGHJQ KLAMN OPRST UWXYI"
  - "E"
  - "V"
