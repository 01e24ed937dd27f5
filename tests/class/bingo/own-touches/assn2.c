/* This is an example written for the tests, not by a student. */
#include <stdio.h>
#include <stdlib.h>
#include <time.h>
#include <unistd.h>

#define MAX_SIZE 5

/* Asks until the number is between low and high. */
int askNumber(const char question[], int low, int high)
{
    int n = 0, got;
    do {
        printf("%s", question);
        got = scanf("%d", &n);
        if (got == EOF) exit(0);
        if (got == 0) getchar();
    } while (got != 1 || n < low || n > high);
    return n;
}

/* Puts each letter into a random empty cell. */
void fillRandom(char board[][MAX_SIZE], int size)
{
    int k, r, c;
    for (k = 0; k < size * size; k++) {
        do {
            r = rand() % size;
            c = rand() % size;
        } while (board[r][c] != 0);
        board[r][c] = 'A' + k;
    }
}

/* Reads one board from the file. */
void readBoard(FILE *in, char board[][MAX_SIZE], int size)
{
    int r, c;
    for (r = 0; r < size; r++)
        for (c = 0; c < size; c++)
            fscanf(in, " %c", &board[r][c]);
}

/* Draws the line between two rows, for both boards. */
void printLine(int size)
{
    int side, c;
    for (side = 0; side < 2; side++) {
        for (c = 0; c < size; c++) printf("+-");
        printf(side == 0 ? "+        " : "+\n");
    }
}

/* Shows both boards. The computer's letters are hidden. */
void printBoard(char user_board[][MAX_SIZE], char comp_board[][MAX_SIZE], int size)
{
    int r, c;
    printf("\n%-*s<COM>\n", size * 2 + 9, "<ME>");
    printLine(size);
    for (r = 0; r < size; r++) {
        for (c = 0; c < size; c++) printf("|%c", user_board[r][c]);
        printf("|        ");
        for (c = 0; c < size; c++) printf("|%c", comp_board[r][c] == '#' ? '#' : ' ');
        printf("|\n");
        printLine(size);
    }
    printf("\n");
}

/* Writes both boards to the record, with nothing hidden. */
void writeBoard(FILE *out, char user_board[][MAX_SIZE], char comp_board[][MAX_SIZE], int size)
{
    int r, c;
    for (r = 0; r < size; r++) {
        for (c = 0; c < size; c++) fprintf(out, "%c ", user_board[r][c]);
        fprintf(out, "    ");
        for (c = 0; c < size; c++) fprintf(out, " %c", comp_board[r][c]);
        fprintf(out, "\n");
    }
    fprintf(out, "\n");
}

/* 1 if a row, column or diagonal is full, otherwise 0. */
int checkBingo(char board[][MAX_SIZE], int size)
{
    int i, j, down = 0, up = 0;
    for (i = 0; i < size; i++) {
        int row = 0, col = 0;
        for (j = 0; j < size; j++) {
            row += board[i][j] == '#';
            col += board[j][i] == '#';
        }
        if (row == size || col == size) return 1;
        down += board[i][i] == '#';
        up += board[i][size - 1 - i] == '#';
    }
    return down == size || up == size;
}

/* Replaces the letter with #. */
void mark(char board[][MAX_SIZE], int size, char letter)
{
    int r, c;
    for (r = 0; r < size; r++)
        for (c = 0; c < size; c++)
            if (board[r][c] == letter) board[r][c] = '#';
}

/* Asks until the letter is on the board and not used yet. */
char userPick(int used[], int size)
{
    char letter;
    do {
        printf("Your Choice : ");
        if (scanf(" %c", &letter) != 1) exit(0);
    } while (letter < 'A' || letter >= 'A' + size * size || used[letter - 'A']);
    return letter;
}

/* Waits a second, then picks a random unused letter. */
char computerPick(int used[], int size)
{
    int k;
    printf("Computer's Choice : ");
    fflush(stdout);
    sleep(1);
    do {
        k = rand() % (size * size);
    } while (used[k]);
    printf("%c\n", 'A' + k);
    return 'A' + k;
}

int main(void)
{
    char user_board[MAX_SIZE][MAX_SIZE] = {{0}}, comp_board[MAX_SIZE][MAX_SIZE] = {{0}};
    int used[MAX_SIZE * MAX_SIZE] = {0};
    int size, turns = 0, me = 0, com = 0;
    char letter;
    FILE *in, *out;

    srand(time(NULL));
    printf("*** Let's play BINGO ***\n\n");

    /* make the boards */
    if (askNumber("Random or Read from file? (1:Random, 2:Read) : ", 1, 2) == 1) {
        size = askNumber("Size of bingo board? (3-5) : ", 3, 5);
        fillRandom(user_board, size);
        fillRandom(comp_board, size);
    } else {
        in = fopen("board.txt", "r");
        if (in == NULL) return 1;
        fscanf(in, "%d", &size);
        readBoard(in, user_board, size);
        readBoard(in, comp_board, size);
        fclose(in);
    }
    out = fopen("result.txt", "w");
    if (out == NULL) return 1;
    printBoard(user_board, comp_board, size);
    writeBoard(out, user_board, comp_board, size);

    /* take turns until somebody has a line */
    while (!me && !com) {
        letter = turns % 2 == 0 ? userPick(used, size) : computerPick(used, size);
        fprintf(out, "%s's choice: %c\n", turns % 2 == 0 ? "User" : "Computer", letter);
        used[letter - 'A'] = 1;
        mark(user_board, size, letter);
        mark(comp_board, size, letter);
        printBoard(user_board, comp_board, size);
        writeBoard(out, user_board, comp_board, size);
        me = checkBingo(user_board, size);
        com = checkBingo(comp_board, size);
        turns++;
    }

    /* the result */
    if (me && com) {
        printf("Draw!\n");
        fprintf(out, "Draw\n");
    } else if (me) {
        printf("You win!!\n");
        fprintf(out, "You Win!\n");
    } else {
        printf("Computer wins!!\n");
        fprintf(out, "Computer Wins!\n");
    }
    printf("That took %d turns. Thanks for playing :)\n", turns);
    fclose(out);
    return 0;
}
