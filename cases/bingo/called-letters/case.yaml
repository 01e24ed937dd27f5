shows: Letters that the player or the computer has called are asked again, at once and later.
exercises:
  - letter-range/first
  - letter-repeat/player
  - letter-repeat/computer
