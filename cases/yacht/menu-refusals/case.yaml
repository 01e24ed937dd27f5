shows: Anything but 1, 2 or 3 is refused, and the menu still works afterwards.
exercises:
  - menu/number
  - menu/text
  - menu/empty
  - menu/choice
