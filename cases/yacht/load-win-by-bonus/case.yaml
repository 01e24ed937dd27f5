shows: In a loaded game the bonus decides, and the computer has only Choice left.
exercises:
  - winner/by-bonus
  - computer-strategy/picks-last-choice
chase_games: 120
