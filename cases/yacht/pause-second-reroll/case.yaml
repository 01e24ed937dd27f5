shows: Q at the second prompt drops the unfinished turn.
exercises:
  - pause/second-reroll
  - save-file/scores
