shows: Sooner or later the computer calls the first letter, and the last one of each size.
exercises:
  - random-calls/first-letter
  - random-calls/last-letter-3
  - random-calls/last-letter-4
  - random-calls/last-letter-5
unsteered_runs: 120
