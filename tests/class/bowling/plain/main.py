# An example written for the tests, not by a student.
# Reads a game of ten-pin bowling, one character a ball, and prints its score.


def count_pins(line):
    """Return the number of pins that each ball knocked down."""
    pins = []
    for ball in line:
        if ball == "S":
            pins.append(10)
        elif ball == "P":
            pins.append(10 - pins[-1])
        elif ball == "-":
            pins.append(0)
        else:
            pins.append(int(ball))
    return pins


def game_score(pins):
    """Add up the ten frames."""
    score = 0
    first = 0  # index of the frame's first ball
    for frame in range(10):
        # A strike or a spare counts three balls, an open frame two.
        if pins[first] + pins[first + 1] >= 10:
            score += sum(pins[first:first + 3])
        else:
            score += pins[first] + pins[first + 1]
        first += 1 if pins[first] == 10 else 2
    return score


print(game_score(count_pins(input().strip())))
