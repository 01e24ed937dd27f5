shows: Five equal dice are a Yacht, and count as 4 of a Kind and as a Full House too.
exercises:
  - yacht/five-alike
  - four-of-a-kind/five-alike
  - full-house/five-alike
  - upper-boxes/five-alike
  - choice/high
  - total
