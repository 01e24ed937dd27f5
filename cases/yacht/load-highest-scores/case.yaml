shows: So are the highest.
exercises:
  - load-legal-scores/highest
