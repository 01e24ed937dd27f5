// This is an example written for the tests, not by a student.
import java.util.Scanner;

// Reads one game of ten-pin bowling, one character a ball, and prints its score.
public class Main {
    // The pins knocked down by each ball.
    static int[] toPins(String line) {
        int[] pins = new int[line.length()];
        for (int i = 0; i < pins.length; i++) {
            char ball = line.charAt(i);
            if (ball == 'S') {
                pins[i] = 10;
            } else if (ball == 'P') {
                pins[i] = 10 - pins[i - 1];
            } else if (ball != '-') {
                pins[i] = ball - '0';
            }
        }
        return pins;
    }

    // Adds up ten frames. Balls after the tenth frame count only as its bonus.
    static int score(int[] pins) {
        int total = 0;
        int first = 0; // the frame's first ball
        for (int frame = 1; frame <= 10; frame++) {
            int twoBalls = pins[first] + pins[first + 1];
            total += twoBalls;
            if (twoBalls >= 10) { // a strike or a spare counts three balls in all
                total += pins[first + 2];
            }
            first += pins[first] == 10 ? 1 : 2;
        }
        return total;
    }

    public static void main(String[] args) {
        Scanner in = new Scanner(System.in);
        System.out.println(score(toPins(in.nextLine().trim())));
    }
}
