shows: Numbers below 10 are asked again, and 10 is taken.
exercises:
  - stair-count/too-low
  - stair-count/lowest
  - clearing/after-title
