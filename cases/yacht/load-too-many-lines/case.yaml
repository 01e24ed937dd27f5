shows: Files of 13 lines are refused, the handout's among them.
exercises:
  - load-line-count/too-many
  - load-retry/after-invalid
