/* This is an example written for the tests, not by a student.
 * Bingo against the computer. The game is also recorded in result.txt. */
#include <stdio.h>
#include <stdlib.h>
#include <time.h>
#include <unistd.h>

#define MAX_SIZE 5

/* A random number from 0 to n - 1. */
int pick(int n) { return (int)(rand() / (RAND_MAX + 1.0) * n); }

/* Asks for the mode (about_size 0) or the size (1) until it is from low to high. */
int askNumber(int about_size, int low, int high) {
    int value = 0;
    while (value < low || value > high) {
        if (about_size) printf("Size of the Bingo board? (3~5): ");
        else printf("Random, or read from a file? (1: Random, 2: Read): ");
        int got = scanf("%d", &value);
        if (got == EOF) exit(1);
        if (got == 0) scanf("%*s"); /* throw away a word that is no number */
    }
    return value;
}

/* Puts the first n * n letters on the board and shuffles them. */
void randomBoard(char board[][MAX_SIZE], int n) {
    for (int k = 0; k < n * n; k++) board[k / n][k % n] = 'A' + k;
    for (int k = n * n - 1; k > 0; k--) {
        int other = pick(k + 1);
        char letter = board[k / n][k % n];
        board[k / n][k % n] = board[other / n][other % n];
        board[other / n][other % n] = letter;
    }
}

/* Reads both boards from board.txt and returns their size. */
int readBoards(char user_board[][MAX_SIZE], char comp_board[][MAX_SIZE]) {
    int n;
    FILE *in = fopen("board.txt", "r");
    fscanf(in, "%d", &n);
    for (int k = 0; k < n * n; k++) fscanf(in, " %c", &user_board[k / n][k % n]);
    for (int k = 0; k < n * n; k++) fscanf(in, " %c", &comp_board[k / n][k % n]);
    fclose(in);
    return n;
}

/* The +-+-+ line across both boards. */
void printLine(int n) {
    for (int side = 0; side < 2; side++) {
        for (int c = 0; c < n; c++) printf("+-");
        printf(side == 0 ? "+   " : "+\n");
    }
}

/* Shows both boards. The computer's letters stay hidden. */
void printBoard(char user_board[][MAX_SIZE], char comp_board[][MAX_SIZE], int n) {
    printf("\n");
    printLine(n);
    for (int r = 0; r < n; r++) {
        for (int c = 0; c < n; c++) printf("|%c", user_board[r][c]);
        printf("|   ");
        for (int c = 0; c < n; c++) printf("|%c", comp_board[r][c] == '#' ? '#' : ' ');
        printf("|\n");
        printLine(n);
    }
    printf("\n");
}

/* Writes both boards to the record with nothing hidden. */
void recordBoard(FILE *out, char user_board[][MAX_SIZE], char comp_board[][MAX_SIZE], int n) {
    for (int r = 0; r < n; r++) {
        for (int c = 0; c < n; c++) fprintf(out, "%c ", user_board[r][c]);
        fprintf(out, "    ");
        for (int c = 0; c < n; c++) fprintf(out, " %c", comp_board[r][c]);
        fprintf(out, "\n");
    }
    fprintf(out, "\n");
}

/* 1 if a row, a column or a diagonal is all marked, otherwise 0. */
int checkBingo(char board[][MAX_SIZE], int n) {
    int down = 0, up = 0;
    for (int i = 0; i < n; i++) {
        int row = 0, col = 0;
        for (int j = 0; j < n; j++) {
            row += board[i][j] == '#';
            col += board[j][i] == '#';
        }
        if (row == n || col == n) return 1;
        down += board[i][i] == '#';
        up += board[i][n - 1 - i] == '#';
    }
    return down == n || up == n;
}

/* Replaces the letter with #. */
void mark(char board[][MAX_SIZE], int n, char letter) {
    for (int k = 0; k < n * n; k++)
        if (board[k / n][k % n] == letter) board[k / n][k % n] = '#';
}

/* Asks until the player gives a letter of the board that is still unused. */
char userChoice(int used[], int n) {
    char letter;
    do {
        printf("Your choice? ");
        if (scanf(" %c", &letter) != 1) exit(1);
    } while (letter < 'A' || letter >= 'A' + n * n || used[letter - 'A']);
    return letter;
}

/* After one second, the computer calls a random unused letter. */
char computerChoice(int used[], int n) {
    int k;
    printf("The computer's choice: ");
    fflush(stdout);
    usleep(1000000);
    do k = pick(n * n); while (used[k]);
    printf("%c\n", 'A' + k);
    return 'A' + k;
}

/* Writes the result to the screen or to the record. */
void printResult(FILE *out, int user, int comp) {
    if (user && comp) fprintf(out, "Draw!\n");
    else if (user) fprintf(out, "You win!\n");
    else fprintf(out, "Computer wins!\n");
}

/* Takes turns, the player first, until a board has a bingo. */
void play(char user_board[][MAX_SIZE], char comp_board[][MAX_SIZE], int n) {
    int used[MAX_SIZE * MAX_SIZE] = {0}, user = 0, comp = 0;
    FILE *out = fopen("result.txt", "w");
    printBoard(user_board, comp_board, n);
    recordBoard(out, user_board, comp_board, n);
    for (int mine = 1; !user && !comp; mine = !mine) {
        char letter = mine ? userChoice(used, n) : computerChoice(used, n);
        used[letter - 'A'] = 1;
        mark(user_board, n, letter);
        mark(comp_board, n, letter);
        printBoard(user_board, comp_board, n);
        fprintf(out, mine ? "User choice : %c\n" : "Computer choice : %c\n", letter);
        recordBoard(out, user_board, comp_board, n);
        user = checkBingo(user_board, n);
        comp = checkBingo(comp_board, n);
    }
    printResult(stdout, user, comp);
    printResult(out, user, comp);
    fclose(out);
}

int main(void) {
    char user_board[MAX_SIZE][MAX_SIZE], comp_board[MAX_SIZE][MAX_SIZE];
    int n;
    srand(time(NULL));
    if (askNumber(0, 1, 2) == 1) {
        printf("\n");
        n = askNumber(1, 3, 5);
        randomBoard(user_board, n);
        randomBoard(comp_board, n);
    } else {
        n = readBoards(user_board, comp_board);
    }
    play(user_board, comp_board, n);
    return 0;
}
