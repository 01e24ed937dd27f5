shows: The handout's two bouts, in which the player moves 5 and the computer 4.
exercises:
  - stake/first
  - stake/raised
  - stake/after-bout
  - bout-winner/player
  - bout-winner/computer
  - moves/player
  - moves/computer
chase_games: 150
