shows: A score that no dice can make is refused, in every box and in either column.
exercises:
  - load-impossible-score/1
  - load-impossible-score/2
  - load-impossible-score/3
  - load-impossible-score/4
  - load-impossible-score/5
  - load-impossible-score/6
  - load-impossible-score/C
  - load-impossible-score/4K
  - load-impossible-score/FH
  - load-impossible-score/SS
  - load-impossible-score/LS
  - load-impossible-score/Y
