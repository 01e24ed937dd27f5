shows: On 10 stairs the two meet on the left and pass, and the player lands on the far end.
exercises:
  - moves/one
  - markers/level
  - markers/crossed
  - markers/player-down
  - markers/computer-down
  - markers/player-bottom-even
  - markers/computer-bottom-even
  - markers/player-up
  - markers/computer-up
  - shared-step/even
  - shared-step/left
  - game-end/player-one-short
  - game-end/player-exactly
  - winner/player
chase_games: 150
