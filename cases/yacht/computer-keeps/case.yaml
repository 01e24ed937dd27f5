shows: The computer throws nothing again when a lower box is made.
exercises:
  - computer-strategy/keeps-SS
  - computer-strategy/keeps-LS
  - computer-strategy/keeps-Y
  - computer-strategy/keeps-FH
  - computer-strategy/keeps-4K
  - computer-strategy/picks-best
  - sorted-roll/computer
chase_games: 150
