shows: Files of fewer than 12 lines are refused.
exercises:
  - load-line-count/too-few
