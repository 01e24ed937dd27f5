shows: A loaded sheet with a box open shows no bonus at 62, and the bonus at 65.
exercises:
  - bonus/pending-at-62
  - bonus/early
  - bonus/above-63
  - bonus/computer
chase_games: 0
