format: 1
seed: 1
outcomes:
  - "BEPD GINF KMHO ALCJ"
  - "OMCG FJNI BHKL PDAE"
  - "N"
  - "C"
  - "M"
  - "O"
