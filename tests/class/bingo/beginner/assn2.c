/* This is an example written for the tests, not by a student. */
// 과제 2: 빙고 게임
#include <stdio.h>
#include <stdlib.h>
#include <time.h>
#include <unistd.h>

#define MAX_SIZE 5

// 빙고판을 랜덤으로 채우기 (이미 쓴 글자면 다시 뽑음)
void makeBoard(char board[][MAX_SIZE], int size)
{
    int used[MAX_SIZE * MAX_SIZE] = { 0 };
    int i, j, r;
    for (i = 0; i < size; i++) {
        for (j = 0; j < size; j++) {
            r = rand() % (size * size);
            while (used[r] == 1) {
                r = rand() % (size * size);
            }
            used[r] = 1;
            board[i][j] = 'A' + r;
        }
    }
}

// board.txt를 읽고 크기를 돌려줌
int readBoard(char user_board[][MAX_SIZE], char comp_board[][MAX_SIZE])
{
    int i, j, size;
    FILE *in = fopen("board.txt", "r");
    fscanf(in, "%d", &size);
    for (i = 0; i < size; i++) {
        for (j = 0; j < size; j++) {
            fscanf(in, " %c", &user_board[i][j]);
        }
    }
    for (i = 0; i < size; i++) {
        for (j = 0; j < size; j++) {
            fscanf(in, " %c", &comp_board[i][j]);
        }
    }
    fclose(in);
    return size;
}

// 가로줄 긋기
void printLine(int size)
{
    int j;
    for (j = 0; j < size; j++) {
        printf("+---");
    }
    printf("+      ");
    for (j = 0; j < size; j++) {
        printf("+---");
    }
    printf("+\n");
}

// 화면에 빙고판 출력 (컴퓨터 것은 #만 보임)
void printBoard(char user_board[][MAX_SIZE], char comp_board[][MAX_SIZE], int size)
{
    int i, j;
    printf("\n<왼쪽: 내 판, 오른쪽: 컴퓨터 판>\n");
    printLine(size);
    for (i = 0; i < size; i++) {
        for (j = 0; j < size; j++) {
            printf("| %c ", user_board[i][j]);
        }
        printf("|      ");
        for (j = 0; j < size; j++) {
            if (comp_board[i][j] == '#') {
                printf("| # ");
            }
            else {
                printf("|   ");
            }
        }
        printf("|\n");
        printLine(size);
    }
    printf("\n");
}

// 파일에 빙고판 출력 (둘 다 보임)
void writeBoard(FILE *out, char user_board[][MAX_SIZE], char comp_board[][MAX_SIZE], int size)
{
    int i, j;
    for (i = 0; i < size; i++) {
        for (j = 0; j < size; j++) {
            fprintf(out, "%c ", user_board[i][j]);
        }
        fprintf(out, "   ");
        for (j = 0; j < size; j++) {
            fprintf(out, " %c", comp_board[i][j]);
        }
        fprintf(out, "\n");
    }
    fprintf(out, "\n");
}

// 고른 글자를 #으로 바꾸기
void mark(char board[][MAX_SIZE], int size, char ch)
{
    int i, j;
    for (i = 0; i < size; i++) {
        for (j = 0; j < size; j++) {
            if (board[i][j] == ch) {
                board[i][j] = '#';
            }
        }
    }
}

// 빙고가 있으면 1, 없으면 0
int checkBingo(char board[][MAX_SIZE], int size)
{
    int i, j, cnt;
    // 가로
    for (i = 0; i < size; i++) {
        cnt = 0;
        for (j = 0; j < size; j++) {
            if (board[i][j] == '#') cnt++;
        }
        if (cnt == size) return 1;
    }
    // 세로
    for (i = 0; i < size; i++) {
        cnt = 0;
        for (j = 0; j < size; j++) {
            if (board[j][i] == '#') cnt++;
        }
        if (cnt == size) return 1;
    }
    // 대각선 두 개
    cnt = 0;
    for (i = 0; i < size; i++) {
        if (board[i][i] == '#') cnt++;
    }
    if (cnt == size) return 1;
    cnt = 0;
    for (i = 0; i < size; i++) {
        if (board[i][size - 1 - i] == '#') cnt++;
    }
    if (cnt == size) return 1;
    return 0;
}

int main()
{
    char user_board[MAX_SIZE][MAX_SIZE];
    char comp_board[MAX_SIZE][MAX_SIZE];
    int used[MAX_SIZE * MAX_SIZE] = { 0 };
    int menu = 0, size = 0, me = 0, com = 0, turn = 0, r;
    char ch;
    FILE *out;

    srand(time(NULL));
    printf("*** 빙고 게임에 오신 것을 환영합니다 ***\n");

    // 빙고판 만드는 방법 고르기
    while (menu != 1 && menu != 2) {
        printf("빙고판을 어떻게 만들까요? (1: Random, 2: Read) ");
        if (scanf("%d", &menu) != 1) {
            if (getchar() == EOF) return 0;
        }
    }
    if (menu == 1) {
        while (size < 3 || size > 5) {
            printf("빙고판 크기를 정해주세요 (3~5) ");
            if (scanf("%d", &size) != 1) {
                if (getchar() == EOF) return 0;
            }
        }
        makeBoard(user_board, size);
        makeBoard(comp_board, size);
    }
    else {
        size = readBoard(user_board, comp_board);
    }

    out = fopen("result.txt", "w");
    printf("한 줄을 먼저 채우면 됩니다. 대문자로 입력하세요.\n");
    printBoard(user_board, comp_board, size);
    writeBoard(out, user_board, comp_board, size);

    // 빙고가 나올 때까지 번갈아 고르기
    while (me == 0 && com == 0) {
        if (turn % 2 == 0) {
            while (1) {
                printf("Pick your letter: ");
                if (scanf(" %c", &ch) != 1) {
                    fclose(out);
                    return 0;
                }
                if (ch < 'A' || ch >= 'A' + size * size) {
                    printf("판에 없는 글자예요.\n");
                }
                else if (used[ch - 'A'] == 1) {
                    printf("이미 나온 글자예요.\n");
                }
                else {
                    break;
                }
            }
            fprintf(out, "User's choice: %c\n", ch);
        }
        else {
            printf("Computer picks: ");
            fflush(stdout);
            sleep(1); // 1초 기다리기
            r = rand() % (size * size);
            while (used[r] == 1) {
                r = rand() % (size * size);
            }
            ch = 'A' + r;
            printf("%c\n", ch);
            fprintf(out, "Computer's choice: %c\n", ch);
        }
        used[ch - 'A'] = 1;
        mark(user_board, size, ch);
        mark(comp_board, size, ch);
        printBoard(user_board, comp_board, size);
        writeBoard(out, user_board, comp_board, size);
        me = checkBingo(user_board, size);
        com = checkBingo(comp_board, size);
        turn++;
    }

    // 결과 출력
    printf("글자 %d개 만에 빙고가 나왔습니다.\n", turn);
    if (me == 1 && com == 1) {
        printf("Draw\n");
        fprintf(out, "Draw\n");
    }
    else if (me == 1) {
        printf("You Win!\n");
        fprintf(out, "You Win!\n");
    }
    else {
        printf("Computer Wins!\n");
        fprintf(out, "Computer Wins!\n");
    }
    fclose(out);
    return 0;
}
