format: 1
seed: 1
outcomes:
  - "GFBI OJKD MCNP ELAH"
  - "LECB PAIN OKHD JMFG"
  - "O"
  - "E"
  - "N"
