shows: The bonus decides the game.
exercises:
  - winner/by-bonus
chase_games: 2
