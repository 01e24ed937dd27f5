/* An example written for the tests, not by a student.
   Bingo against the computer. The game is also recorded in result.txt. */
#include <stdio.h>
#include <stdlib.h>
#include <time.h>
#include <unistd.h>

#define MAX_SIZE 5
#define MARK '#'
#define GAP "     "

/* Throws away the rest of the input line. Exits if the input has ended. */
void skipLine(void)
{
    int c = getchar();

    while (c != '\n' && c != EOF)
        c = getchar();
    if (c == EOF)
        exit(1);
}

/* Repeats the prompt until a number from low to high is typed. */
int askNumber(const char prompt[], int low, int high)
{
    int number = low - 1;

    while (number < low || number > high) {
        printf("%s", prompt);
        if (scanf("%d", &number) != 1)
            skipLine();
    }
    printf("\n");
    return number;
}

/* Picks a random letter that is not used yet, and notes it as used. */
char randomLetter(int used[], int size)
{
    int n;

    do {
        n = rand() % (size * size);
    } while (used[n]);
    used[n] = 1;
    return (char)('A' + n);
}

/* Asks until the player names an unused letter, and notes it as used. */
char askLetter(int used[], int size)
{
    char letter;
    int n;

    do {
        printf("Your choice: ");
        if (scanf(" %c", &letter) != 1)
            exit(1);
        skipLine();
        n = letter - 'A';
    } while (n < 0 || n >= size * size || used[n]);
    used[n] = 1;
    return letter;
}

/* Fills a board with every letter once, in random order. */
void fillBoard(char board[][MAX_SIZE], int size)
{
    int used[MAX_SIZE * MAX_SIZE] = {0};
    int i, j;

    for (i = 0; i < size; i++)
        for (j = 0; j < size; j++)
            board[i][j] = randomLetter(used, size);
}

/* Reads one board from an open file. */
void readBoard(FILE *in, char board[][MAX_SIZE], int size)
{
    int i, j;

    for (i = 0; i < size; i++)
        for (j = 0; j < size; j++)
            if (fscanf(in, " %c", &board[i][j]) != 1)
                exit(1);
}

/* Makes both boards in the way the player picks, and returns their size. */
int makeBoards(char user_board[][MAX_SIZE], char comp_board[][MAX_SIZE])
{
    FILE *in;
    int size;

    if (askNumber("Random or read from file? (1: Random, 2: Read): ", 1, 2) == 1) {
        size = askNumber("Size of Bingo board? (3~5) ", 3, MAX_SIZE);
        fillBoard(user_board, size);
        fillBoard(comp_board, size);
    } else {
        in = fopen("board.txt", "r");
        if (in == NULL || fscanf(in, "%d", &size) != 1)
            exit(1);
        readBoard(in, user_board, size);
        readBoard(in, comp_board, size);
        fclose(in);
    }
    return size;
}

/* Prints the line between two rows, for both boards. */
void printBorder(int size)
{
    int j;

    for (j = 0; j < size; j++)
        printf("+-");
    printf("+" GAP);
    for (j = 0; j < size; j++)
        printf("+-");
    printf("+\n");
}

/* Prints both boards. The computer's letters stay hidden. */
void printBoard(char user_board[][MAX_SIZE], char comp_board[][MAX_SIZE], int size)
{
    int i, j;

    printBorder(size);
    for (i = 0; i < size; i++) {
        for (j = 0; j < size; j++)
            printf("|%c", user_board[i][j]);
        printf("|" GAP);
        for (j = 0; j < size; j++)
            printf("|%c", comp_board[i][j] == MARK ? MARK : ' ');
        printf("|\n");
        printBorder(size);
    }
    printf("\n");
}

/* Writes both boards to the record, with nothing hidden. */
void writeBoard(FILE *out, char user_board[][MAX_SIZE], char comp_board[][MAX_SIZE], int size)
{
    int i, j;

    for (i = 0; i < size; i++) {
        for (j = 0; j < size; j++)
            fprintf(out, "%c ", user_board[i][j]);
        fprintf(out, GAP);
        for (j = 0; j < size; j++)
            fprintf(out, "%c%c", comp_board[i][j], j < size - 1 ? ' ' : '\n');
    }
    fprintf(out, "\n");
}

/* Marks the cell that holds the letter. */
void markLetter(char board[][MAX_SIZE], int size, char letter)
{
    int i, j;

    for (i = 0; i < size; i++)
        for (j = 0; j < size; j++)
            if (board[i][j] == letter)
                board[i][j] = MARK;
}

/* Returns 1 if a whole row, column or diagonal is marked, otherwise 0. */
int checkBingo(char board[][MAX_SIZE], int size)
{
    int down = 0, up = 0;
    int i, j;

    for (i = 0; i < size; i++) {
        int row = 0, column = 0;

        for (j = 0; j < size; j++) {
            row += board[i][j] == MARK;
            column += board[j][i] == MARK;
        }
        if (row == size || column == size)
            return 1;
        down += board[i][i] == MARK;
        up += board[i][size - 1 - i] == MARK;
    }
    return down == size || up == size;
}

/* Prints the result on the screen and in the record. */
void announce(FILE *out, const char result[])
{
    printf("%s\n", result);
    fprintf(out, "%s\n", result);
}

int main(void)
{
    char user_board[MAX_SIZE][MAX_SIZE], comp_board[MAX_SIZE][MAX_SIZE];
    int used[MAX_SIZE * MAX_SIZE] = {0};
    int size, user_turn = 1, user_bingo = 0, comp_bingo = 0;
    char letter;
    FILE *out;

    srand(time(NULL));
    size = makeBoards(user_board, comp_board);
    out = fopen("result.txt", "w");
    if (out == NULL)
        return 1;
    printBoard(user_board, comp_board, size);
    writeBoard(out, user_board, comp_board, size);

    /* Take turns until at least one side has a line. */
    while (!user_bingo && !comp_bingo) {
        if (user_turn) {
            letter = askLetter(used, size);
            fprintf(out, "User's choice: %c\n", letter);
        } else {
            printf("Computer's choice: ");
            sleep(1);
            letter = randomLetter(used, size);
            printf("%c\n", letter);
            fprintf(out, "Computer's choice: %c\n", letter);
        }
        markLetter(user_board, size, letter);
        markLetter(comp_board, size, letter);
        printf("\n");
        printBoard(user_board, comp_board, size);
        writeBoard(out, user_board, comp_board, size);
        user_bingo = checkBingo(user_board, size);
        comp_bingo = checkBingo(comp_board, size);
        user_turn = !user_turn;
    }

    if (user_bingo && comp_bingo)
        announce(out, "Draw");
    else if (user_bingo)
        announce(out, "You Win!");
    else
        announce(out, "Computer Wins!");
    fclose(out);
    return 0;
}
