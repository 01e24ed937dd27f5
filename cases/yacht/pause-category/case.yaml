shows: Q at the category prompt. A box with 0 is saved as 0, not as x.
exercises:
  - pause/category
  - save-file/zero
