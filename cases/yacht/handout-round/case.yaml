shows: The handout's first round, for the player and the computer.
exercises:
  - new-game/first
  - turn-order
  - throw-limit
  - sorted-roll/player
