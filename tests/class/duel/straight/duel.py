# This is an example written for the tests, not by a student.
import random

name = input("Name: ")
print("Hello, " + name + "!")

coins = 10
rounds = 0
text = name + "\n"

while rounds < 5 and coins > 0:
    bet = int(input("Bet (1-" + str(coins) + ", 0 to stop): "))
    if bet == 0:
        break
    if bet < 0 or bet > coins:
        print("Invalid bet.")
        continue

    rounds = rounds + 1
    a = random.randint(1, 6)
    b = random.randint(1, 6)
    print("Round " + str(rounds) + ": you " + str(a) + ", computer " + str(b))

    if a > b:
        if a == 6:
            bet = bet * 2  # a six pays double
        coins = coins + bet
        print("You win " + str(bet) + ".")
    elif a < b:
        coins = coins - bet
        print("You lose " + str(bet) + ".")
    else:
        print("Tie.")
    text = text + str(rounds) + " " + str(a) + " " + str(b) + " " + str(coins) + "\n"

print("Game over. Coins:", coins)
f = open("duel.txt", "w")
f.write(text)
f.write("total " + str(coins) + "\n")
f.close()
