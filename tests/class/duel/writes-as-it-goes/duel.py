# An example written for the tests, not by a student.
# One flat script that adds to duel.txt after every round.
import random

name = input('Name: ').strip()
print('Hello, ' + name + '!')

log = open('duel.txt', 'w')
print(name, file=log, flush=True)

coins = 10
n = 0
while n < 5 and coins > 0:
    bet = int(input('Bet (1-%d, 0 to stop): ' % coins))
    if bet == 0:
        break
    if bet < 0 or bet > coins:
        print('Invalid bet.')
        continue

    n = n + 1
    a = int(random.random() * 6) + 1
    b = int(random.random() * 6) + 1
    print('Round %d: you %d, computer %d' % (n, a, b))

    if a == b:
        print('Tie.')
    elif a < b:
        print('You lose %d.' % bet)
        coins = coins - bet
    else:
        if a == 6:
            bet = bet * 2
        print('You win %d.' % bet)
        coins = coins + bet

    print(n, a, b, coins, file=log, flush=True)

print('Game over. Coins:', coins)
print('total', coins, file=log)
log.close()
