shows: The player wins by one point. The computer's last box is a low Choice.
exercises:
  - winner/win
  - turn-order/last-round
  - back-to-menu/after-game
  - new-game/second
  - computer-strategy/picks-last-choice
chase_games: 20
