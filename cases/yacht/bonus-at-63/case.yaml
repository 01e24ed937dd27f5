shows: Exactly 63 earns the bonus, and the total includes it.
exercises:
  - bonus/pending
  - bonus/at-63
  - total/with-bonus
  - board-alignment/with-bonus
chase_games: 3
