shows: Q at the first prompt saves an empty sheet and returns to the menu.
exercises:
  - pause/first-reroll
  - save-file/empty
  - back-to-menu/after-save
