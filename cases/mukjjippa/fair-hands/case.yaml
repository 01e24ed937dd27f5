shows: Left to its own luck, the computer plays all three hands, and differently from run to run.
exercises:
  - fair-hands
unsteered_runs: 4
