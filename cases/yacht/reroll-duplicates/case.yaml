shows: A position that is named twice counts once.
exercises:
  - reroll-duplicates
