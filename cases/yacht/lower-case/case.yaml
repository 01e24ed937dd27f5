shows: Every box with a letter can be chosen in lower case.
exercises:
  - lower-case/c
  - lower-case/4k
  - lower-case/fh
  - lower-case/ss
  - lower-case/ls
  - lower-case/y
