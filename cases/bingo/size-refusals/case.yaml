shows: Other sizes are asked again until 3 is typed.
exercises:
  - size/too-low
  - size/too-high
  - size/3
  - random-letters/3
  - board-drawing/3
