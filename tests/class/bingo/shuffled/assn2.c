/* This is an example written for the tests, not by a student. */
/* 과제 2: 빙고 게임 */
#define _CRT_SECURE_NO_WARNINGS
#include <stdio.h>
#include <stdlib.h>
#include <time.h>
#include <windows.h>

#define MAX_SIZE 5

/* 입력 줄의 나머지를 버린다 */
void dropLine(void)
{
    int c = getchar();

    while (c != '\n' && c != EOF)
        c = getchar();
}

/* low 이상 high 이하의 수가 들어올 때까지 묻는다 */
int askNumber(const char question[], int low, int high)
{
    int number;

    do {
        number = low - 1;
        printf("%s", question);
        if (scanf("%d", &number) == EOF)
            exit(1);
        dropLine();
    } while (number < low || number > high);
    return number;
}

/* A부터 count개의 알파벳을 차례로 채운다 */
void fillLetters(char letters[], int count)
{
    int i;

    for (i = 0; i < count; i++)
        letters[i] = 'A' + i;
}

/* 알파벳을 Fisher-Yates 방법으로 섞어 빙고판을 만든다 */
void shuffleBoard(char board[][MAX_SIZE], int size)
{
    char letters[MAX_SIZE * MAX_SIZE], temp;
    int i, j;

    fillLetters(letters, size * size);
    for (i = size * size - 1; i > 0; i--) {
        j = rand() % (i + 1);
        temp = letters[i];
        letters[i] = letters[j];
        letters[j] = temp;
    }
    for (i = 0; i < size * size; i++)
        board[i / size][i % size] = letters[i];
}

/* board.txt에서 두 빙고판을 읽고 크기를 돌려준다 */
int readBoards(char user_board[][MAX_SIZE], char comp_board[][MAX_SIZE])
{
    FILE *in = fopen("board.txt", "r");
    int size, i;

    fscanf(in, "%d", &size);
    for (i = 0; i < size * size; i++)
        fscanf(in, " %c", &user_board[i / size][i % size]);
    for (i = 0; i < size * size; i++)
        fscanf(in, " %c", &comp_board[i / size][i % size]);
    fclose(in);
    return size;
}

/* 두 빙고판의 가로줄 */
void printLine(int size)
{
    int j;

    for (j = 0; j < size; j++)
        printf("+---");
    printf("+        ");
    for (j = 0; j < size; j++)
        printf("+---");
    printf("+\n");
}

/* 두 빙고판을 화면에 출력한다. 컴퓨터 쪽은 #만 보인다 */
void printBoard(char user_board[][MAX_SIZE], char comp_board[][MAX_SIZE], int size)
{
    int i, j;

    printf("\n");
    printLine(size);
    for (i = 0; i < size; i++) {
        for (j = 0; j < size; j++)
            printf("| %c ", user_board[i][j]);
        printf("|        ");
        for (j = 0; j < size; j++)
            printf("| %c ", comp_board[i][j] == '#' ? '#' : ' ');
        printf("|\n");
        printLine(size);
    }
    printf("\n");
}

/* 두 빙고판을 가리지 않고 파일에 쓴다 */
void writeBoards(FILE *out, char user_board[][MAX_SIZE], char comp_board[][MAX_SIZE], int size)
{
    int i, j;

    for (i = 0; i < size; i++) {
        for (j = 0; j < size; j++)
            fprintf(out, "%c ", user_board[i][j]);
        fprintf(out, "    ");
        for (j = 0; j < size; j++)
            fprintf(out, " %c", comp_board[i][j]);
        fprintf(out, "\n");
    }
    fprintf(out, "\n");
}

/* 가로, 세로, 대각선 중 완성된 줄이 있으면 1, 없으면 0 */
int checkBingo(char board[][MAX_SIZE], int size)
{
    int i, j, row, column, down = 0, up = 0;

    for (i = 0; i < size; i++) {
        row = column = 0;
        for (j = 0; j < size; j++) {
            row += board[i][j] == '#';
            column += board[j][i] == '#';
        }
        if (row == size || column == size)
            return 1;
        down += board[i][i] == '#';
        up += board[i][size - 1 - i] == '#';
    }
    return down == size || up == size;
}

/* 불린 알파벳을 #으로 바꾼다 */
void markLetter(char board[][MAX_SIZE], int size, char letter)
{
    int i, j;

    for (i = 0; i < size; i++)
        for (j = 0; j < size; j++)
            if (board[i][j] == letter)
                board[i][j] = '#';
}

/* 남은 알파벳 중 하나가 들어올 때까지 묻고, 목록에서의 위치를 돌려준다 */
int userPick(char left[], int count)
{
    char letter;
    int i;

    while (1) {
        printf("Your choice: ");
        if (scanf(" %c", &letter) == EOF)
            exit(1);
        dropLine();
        for (i = 0; i < count; i++)
            if (left[i] == letter)
                return i;
    }
}

/* 1초 뒤 남은 알파벳 중 하나를 무작위로 고르고, 목록에서의 위치를 돌려준다 */
int computerPick(char left[], int count)
{
    int pick = rand() % count;

    printf("Computer's choice: ");
    fflush(stdout);
    Sleep(1000);
    printf("%c\n", left[pick]);
    return pick;
}

/* 결과를 화면과 파일에 남긴다 */
void announce(const char verdict[])
{
    FILE *out = fopen("result.txt", "a");

    printf("%s\n", verdict);
    fprintf(out, "%s\n", verdict);
    fclose(out);
}

/* 빙고가 나올 때까지 번갈아 알파벳을 부른다 */
void playGame(char user_board[][MAX_SIZE], char comp_board[][MAX_SIZE], int size)
{
    char left[MAX_SIZE * MAX_SIZE], letter; /* left: 아직 부르지 않은 알파벳 */
    int count = size * size, user_turn = 1, user_bingo = 0, comp_bingo = 0, pick, i;
    FILE *out = fopen("result.txt", "w"); /* 지난 게임의 기록은 지운다 */

    writeBoards(out, user_board, comp_board, size);
    fclose(out);
    fillLetters(left, count);
    printBoard(user_board, comp_board, size);

    while (!user_bingo && !comp_bingo) {
        pick = user_turn ? userPick(left, count) : computerPick(left, count);
        letter = left[pick];
        count--;
        for (i = pick; i < count; i++)
            left[i] = left[i + 1];

        markLetter(user_board, size, letter);
        markLetter(comp_board, size, letter);
        printBoard(user_board, comp_board, size);

        /* 이번 턴을 기록 뒤에 덧붙인다 */
        out = fopen("result.txt", "a");
        fprintf(out, "%s's choice: %c\n", user_turn ? "User" : "Computer", letter);
        writeBoards(out, user_board, comp_board, size);
        fclose(out);

        user_bingo = checkBingo(user_board, size);
        comp_bingo = checkBingo(comp_board, size);
        user_turn = !user_turn;
    }

    if (user_bingo && comp_bingo)
        announce("Draw");
    else if (user_bingo)
        announce("You Win!");
    else
        announce("Computer Wins!");
}

int main(void)
{
    char user_board[MAX_SIZE][MAX_SIZE], comp_board[MAX_SIZE][MAX_SIZE];
    int size;

    srand(time(NULL));
    if (askNumber("Random or read from file? (1: Random, 2: Read): ", 1, 2) == 1) {
        printf("\n");
        size = askNumber("Size of Bingo board? (3~5) ", 3, MAX_SIZE);
        shuffleBoard(user_board, size);
        shuffleBoard(comp_board, size);
    } else {
        size = readBoards(user_board, comp_board);
    }
    playGame(user_board, comp_board, size);
    return 0;
}
