shows: Numbers above 30 are asked again, and 30 stairs are drawn.
exercises:
  - stair-count/too-high
  - stair-count/highest
  - stairs/even
  - status/two-digits
chase_games: 150
