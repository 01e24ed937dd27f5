shows: A loaded sheet shows the bonus at 63, and 0 at 62.
exercises:
  - bonus/at-63
  - bonus/at-62
  - total/with-bonus
  - board-alignment/with-bonus
chase_games: 0
