shows: The computer earns the bonus too.
exercises:
  - bonus/computer
  - computer-strategy/aims-upper
  - computer-strategy/best-is-filled
chase_games: 6
