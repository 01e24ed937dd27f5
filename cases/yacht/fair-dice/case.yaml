shows: Left to their own luck, the dice show every face and differ from run to run.
exercises:
  - fair-dice
unsteered_runs: 4
