shows: Text among the positions is refused and costs no throw.
exercises:
  - reroll-refusal/first-throw
  - reroll-refusal/second-throw
