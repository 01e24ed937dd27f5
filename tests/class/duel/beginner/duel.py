# This is an example written for the tests, not by a student.
# 주사위 대결
import random

name = input("Name: ")
print("Hello, " + name + "!")

coin = 10
count = 0
memo = name + "\n"  # 파일에 쓸 내용

while count < 5 and coin > 0:
    bet = int(input("Bet (1-" + str(coin) + ", 0 to stop): "))
    if bet == 0:
        break
    if bet < 0:
        print("Invalid bet.")
        continue
    if bet > coin:
        print("Invalid bet.")
        continue

    # 주사위 던지기
    count = count + 1
    a = random.randint(1, 6)
    b = random.randint(1, 6)
    print("Round " + str(count) + ": you " + str(a) + ", computer " + str(b))
    if a > b and a == 6:
        # 6으로 이기면 두 배
        print("You win " + str(bet * 2) + ".")
        coin = coin + bet * 2
    elif a > b:
        print("You win " + str(bet) + ".")
        coin = coin + bet
    elif a < b:
        print("You lose " + str(bet) + ".")
        coin = coin - bet
    else:
        print("Tie.")
    memo = memo + str(count) + " " + str(a) + " " + str(b) + " " + str(coin) + "\n"

# 끝나면 파일에 저장
print("Game over. Coins: " + str(coin))
f = open("duel.txt", "w")
f.write(memo)
f.write("total " + str(coin) + "\n")
f.close()
