shows: Both boards are completed at once on the computer's call.
exercises:
  - winner/draw-on-computers-call
chase_games: 200
