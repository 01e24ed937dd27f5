shows: 3 at the menu ends the program.
exercises:
  - exit
