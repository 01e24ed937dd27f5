shows: Other modes are asked again until 2 is typed.
exercises:
  - mode-refusal/too-low
  - mode-refusal/too-high
