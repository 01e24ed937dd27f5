shows: On one board.txt, the computer's calls differ from run to run.
exercises:
  - random-calls
unsteered_runs: 10
