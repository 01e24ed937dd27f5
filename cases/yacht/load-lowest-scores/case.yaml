shows: The lowest scores that dice can make are legal.
exercises:
  - load-legal-scores/lowest
