shows: A file that does not exist is called missing, and another is asked for.
exercises:
  - load-missing
  - load-retry/after-missing
