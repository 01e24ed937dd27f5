shows: 0 is a legal score in every box but Choice, and fills the box.
exercises:
  - load-legal-scores/zero
