// This is an example written for the tests, not by a student.
// 과제 2: 빙고 게임
#include <stdio.h>
#include <stdlib.h>
#include <time.h>
#include <Windows.h>

#define MAX_SIZE 5

int askNumber(int question, int low, int high);
void makeBoard(char board[][MAX_SIZE], int size);
int readBoards(char user_board[][MAX_SIZE], char comp_board[][MAX_SIZE]);
void printBorder(int size);
void printBoard(char user_board[][MAX_SIZE], char comp_board[][MAX_SIZE], int size);
void writeBoard(FILE* fp, char user_board[][MAX_SIZE], char comp_board[][MAX_SIZE], int size);
char userChoice(int used[], int size);
char computerChoice(int used[], int size);
void markBoard(char board[][MAX_SIZE], int size, char letter);
int checkBingo(char board[][MAX_SIZE], int size);
void printResult(FILE* fp, int user_bingo, int comp_bingo);

void main()
{
	char user_board[MAX_SIZE][MAX_SIZE];
	char comp_board[MAX_SIZE][MAX_SIZE];
	int used[MAX_SIZE * MAX_SIZE] = { 0 };	// 이미 부른 알파벳이면 1
	int size, turn = 0, user_bingo = 0, comp_bingo = 0;
	char letter;
	FILE* fp = NULL;

	srand(time(NULL));

	// 빙고판 준비
	if (askNumber(1, 1, 2) == 1) {
		printf("\n");
		size = askNumber(2, 3, MAX_SIZE);
		makeBoard(user_board, size);
		makeBoard(comp_board, size);
	}
	else {
		size = readBoards(user_board, comp_board);
	}

	if (size == 0 || fopen_s(&fp, "result.txt", "w") != 0) {
		printf("파일을 열 수 없습니다.\n");
		return;
	}
	printBoard(user_board, comp_board, size);
	writeBoard(fp, user_board, comp_board, size);

	// 빙고가 나올 때까지 번갈아 부른다
	while (!user_bingo && !comp_bingo) {
		if (turn % 2 == 0) {
			letter = userChoice(used, size);
			fprintf(fp, "User's choice: %c\n", letter);
		}
		else {
			letter = computerChoice(used, size);
			fprintf(fp, "Computer's choice: %c\n", letter);
		}
		used[letter - 'A'] = 1;
		markBoard(user_board, size, letter);
		markBoard(comp_board, size, letter);
		printBoard(user_board, comp_board, size);
		writeBoard(fp, user_board, comp_board, size);
		user_bingo = checkBingo(user_board, size);
		comp_bingo = checkBingo(comp_board, size);
		turn++;
	}

	printResult(stdout, user_bingo, comp_bingo);
	printResult(fp, user_bingo, comp_bingo);
	fclose(fp);
	system("pause");
}

// 범위 안의 수가 들어올 때까지 묻는다 (question 1: 생성 방법, 2: 크기)
int askNumber(int question, int low, int high)
{
	int n = 0;

	do {
		if (question == 1)
			printf("Random or read from file? (1: Random, 2: Read) ");
		else
			printf("Size of Bingo board? (3~5) ");
		scanf_s("%d", &n);
		rewind(stdin);	// 입력 버퍼 비우기
	} while (n < low || n > high);
	return n;
}

// 알파벳을 하나씩 빈 칸 아무 곳에나 넣는다
void makeBoard(char board[][MAX_SIZE], int size)
{
	int i, r, c;

	for (r = 0; r < size; r++)
		for (c = 0; c < size; c++)
			board[r][c] = ' ';

	for (i = 0; i < size * size; i++) {
		do {
			r = rand() % size;
			c = rand() % size;
		} while (board[r][c] != ' ');
		board[r][c] = 'A' + i;
	}
}

// board.txt에서 두 빙고판을 읽고 크기를 돌려준다
int readBoards(char user_board[][MAX_SIZE], char comp_board[][MAX_SIZE])
{
	FILE* fp = NULL;
	int size = 0, r, c;

	if (fopen_s(&fp, "board.txt", "r") != 0)
		return 0;
	fscanf_s(fp, "%d", &size);
	for (r = 0; r < size; r++)
		for (c = 0; c < size; c++)
			fscanf_s(fp, " %c", &user_board[r][c], 1);
	for (r = 0; r < size; r++)
		for (c = 0; c < size; c++)
			fscanf_s(fp, " %c", &comp_board[r][c], 1);
	fclose(fp);
	return size;
}

// 두 빙고판의 가로줄
void printBorder(int size)
{
	int c;

	for (c = 0; c < size; c++)
		printf("+-");
	printf("+\t");
	for (c = 0; c < size; c++)
		printf("+-");
	printf("+\n");
}

// 화면 출력. 컴퓨터의 판은 #만 보여 준다.
void printBoard(char user_board[][MAX_SIZE], char comp_board[][MAX_SIZE], int size)
{
	int r, c;

	printf("\n");
	printBorder(size);
	for (r = 0; r < size; r++) {
		for (c = 0; c < size; c++)
			printf("|%c", user_board[r][c]);
		printf("|\t");
		for (c = 0; c < size; c++)
			printf("|%c", comp_board[r][c] == '#' ? '#' : ' ');
		printf("|\n");
		printBorder(size);
	}
	printf("\n");
}

// 파일 출력. 두 판을 가리지 않고 적는다.
void writeBoard(FILE* fp, char user_board[][MAX_SIZE], char comp_board[][MAX_SIZE], int size)
{
	int r, c;

	for (r = 0; r < size; r++) {
		for (c = 0; c < size; c++)
			fprintf(fp, "%c ", user_board[r][c]);
		fprintf(fp, "\t");
		for (c = 0; c < size; c++)
			fprintf(fp, "%c ", comp_board[r][c]);
		fprintf(fp, "\n");
	}
	fprintf(fp, "\n");
}

// 판에 있고 아직 부르지 않은 알파벳이 들어올 때까지 묻는다
char userChoice(int used[], int size)
{
	char letter = ' ';

	do {
		printf("Your choice: ");
		scanf_s(" %c", &letter, 1);
		rewind(stdin);
	} while (letter < 'A' || letter >= 'A' + size * size || used[letter - 'A']);
	return letter;
}

// 1초 뒤에 남은 알파벳 중 하나를 랜덤하게 고른다
char computerChoice(int used[], int size)
{
	int n;

	printf("Computer's choice: ");
	Sleep(1000);
	do {
		n = rand() % (size * size);
	} while (used[n]);
	printf("%c\n", 'A' + n);
	return 'A' + n;
}

// 부른 알파벳을 #으로 바꾼다
void markBoard(char board[][MAX_SIZE], int size, char letter)
{
	int r, c;

	for (r = 0; r < size; r++)
		for (c = 0; c < size; c++)
			if (board[r][c] == letter)
				board[r][c] = '#';
}

// 가로, 세로, 대각선 중 완성된 줄이 있으면 1, 없으면 0
int checkBingo(char board[][MAX_SIZE], int size)
{
	int i, j, row, col, down = 0, up = 0;

	for (i = 0; i < size; i++) {
		row = 0;
		col = 0;
		for (j = 0; j < size; j++) {
			if (board[i][j] == '#') row++;
			if (board[j][i] == '#') col++;
		}
		if (row == size || col == size)
			return 1;
		if (board[i][i] == '#') down++;
		if (board[i][size - 1 - i] == '#') up++;
	}
	return down == size || up == size;
}

// 승패를 화면이나 파일에 적는다
void printResult(FILE* fp, int user_bingo, int comp_bingo)
{
	if (user_bingo && comp_bingo)
		fprintf(fp, "Draw\n");
	else if (user_bingo)
		fprintf(fp, "You Win!\n");
	else
		fprintf(fp, "Computer Wins!\n");
}
