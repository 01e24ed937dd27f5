shows: A loaded game is played to its end, a draw.
exercises:
  - load/to-the-end
  - winner/draw
