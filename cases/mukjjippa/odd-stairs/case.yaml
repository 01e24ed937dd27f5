shows: On 11 stairs the two meet on the right, and the computer lands on the far end.
exercises:
  - stairs/odd
  - markers/player-bottom-odd
  - markers/computer-bottom-odd
  - shared-step/odd
  - shared-step/right
  - game-end/computer-one-short
  - game-end/computer-exactly
  - winner/computer
chase_games: 150
