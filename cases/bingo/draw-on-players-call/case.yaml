shows: Both boards are completed at once on the player's call.
exercises:
  - winner/draw-on-players-call
  - result-verdict/draw
chase_games: 40
