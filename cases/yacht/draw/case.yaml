shows: Equal totals are a draw.
exercises:
  - winner/draw
chase_games: 2
