shows: Anything but 1, 2 or 3 is refused, and the menu still works afterwards.
exercises:
  - menu-refusal/number
  - menu-refusal/text
  - menu-refusal/empty
  - menu
