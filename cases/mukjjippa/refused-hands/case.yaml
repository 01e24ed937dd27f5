shows: Anything but the three hands is asked again, in the toss and in the bout.
exercises:
  - hand-refusal/toss
  - hand-refusal/bout
