shows: A game that the program saved goes on where it was left.
exercises:
  - load/own-save
