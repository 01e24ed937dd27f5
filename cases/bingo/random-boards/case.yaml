shows: Left to their own luck, the two boards differ from each other and from run to run.
exercises:
  - random-boards
unsteered_runs: 10
