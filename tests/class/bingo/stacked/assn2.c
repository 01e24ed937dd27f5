/* This is an example written for the tests, not by a student. */
#include <stdio.h>
#include <stdlib.h>
#include <time.h>
#include <unistd.h> // 맥에서 작성
#define MAX_SIZE 5

// 난수 키로 정렬해서 순서를 섞는다
void order(char out[], int count) {
  int key[25];
  for (int i = 0; i < count; i++) { key[i] = rand(); out[i] = 'A' + i; }
  for (int i = 0; i < count; i++)
    for (int j = i + 1; j < count; j++)
      if (key[j] < key[i]) {
        int k = key[i]; key[i] = key[j]; key[j] = k;
        char c = out[i]; out[i] = out[j]; out[j] = c;
      }
}
void grid(FILE *to, const char *title, char b[][MAX_SIZE], int n, int secret) {
  fprintf(to, "%s\n", title);
  for (int i = 0; i < 2 * n + 1; i++) {
    fprintf(to, "    ");
    for (int j = 0; j < n; j++) {
      if (i % 2 == 0) fprintf(to, "+-");
      else fprintf(to, "|%c", secret && b[i / 2][j] != '#' ? ' ' : b[i / 2][j]);
    }
    fprintf(to, i % 2 ? "|\n" : "+\n");
  }
}
void printBoard(char user_board[][MAX_SIZE], char comp_board[][MAX_SIZE], int n, FILE *to) {
  grid(to, "* cpu board", comp_board, n, to == stdout);
  grid(to, "* your board", user_board, n, 0);
  fprintf(to, "\n");
}
int checkBingo(char board[][MAX_SIZE], int n) {
  for (int k = 0; k < 2 * n + 2; k++) {
    int count = 0;
    for (int i = 0; i < n; i++) {
      char c = k < n ? board[k][i] : k < 2 * n ? board[i][k - n] : k == 2 * n ? board[i][i] : board[i][n - 1 - i];
      if (c == '#') count++;
    }
    if (count == n) return 1;
  }
  return 0;
}
char *find(char b[][MAX_SIZE], int n, char c) {
  for (int i = 0; i < n; i++)
    for (int j = 0; j < n; j++)
      if (b[i][j] == c && c != '#') return &b[i][j];
  return NULL;
}
int setup(char you[][MAX_SIZE], char cpu[][MAX_SIZE]) {
  char a[25], b[25];
  int how, n;
  do {
    puts("Select the way. Press 1 for auto making, press 2 for load board.txt.");
    scanf("%d", &how);
  } while (how != 1 && how != 2);
  if (how == 1) {
    do {
      puts("Input N of N x N. (3 <= N <= 5)");
      scanf("%d", &n);
    } while (n < 3 || 5 < n);
    order(a, n * n);
    order(b, n * n);
  } else {
    FILE *in = fopen("board.txt", "r");
    fscanf(in, "%d", &n);
    for (int i = 0; i < n * n; i++) fscanf(in, " %c", a + i);
    for (int i = 0; i < n * n; i++) fscanf(in, " %c", b + i);
    fclose(in);
    puts("Loading is complete.");
  }
  for (int i = 0; i < n * n; i++) { you[i / n][i % n] = a[i]; cpu[i / n][i % n] = b[i]; }
  return n;
}
int main(void) {
  char you[MAX_SIZE][MAX_SIZE], cpu[MAX_SIZE][MAX_SIZE], plan[25], c;
  srand(time(NULL));
  int n = setup(you, cpu), next = 0, step = 0;
  order(plan, n * n); // 컴퓨터가 부를 순서
  FILE *rec = fopen("result.txt", "w");
  printBoard(you, cpu, n, stdout);
  printBoard(you, cpu, n, rec);
  while (!(checkBingo(you, n) || checkBingo(cpu, n))) {
    step++;
    if (step % 2) {
      puts("It's your turn. Which letter do you erase?");
      scanf(" %c", &c);
      while (!find(you, n, c)) {
        printf("%c is not exist in board. Try one more.\n", c);
        scanf(" %c", &c);
      }
    } else {
      puts("It's cpu turn. Wait a second.");
      sleep(1);
      while (!find(cpu, n, plan[next])) next++;
      c = plan[next];
    }
    printf("=> (%c) is erased by %s.\n", c, step % 2 ? "you" : "cpu");
    fprintf(rec, "#%d (%c) is erased by %s.\n", step, c, step % 2 ? "you" : "cpu");
    *find(you, n, c) = '#';
    *find(cpu, n, c) = '#';
    printBoard(you, cpu, n, stdout);
    printBoard(you, cpu, n, rec);
  }
  const char *end = !checkBingo(cpu, n) ? "The winner is you." : !checkBingo(you, n) ? "The winner is cpu." : "The game is tie.";
  printf("Game over after %d turns. %s\n", step, end);
  fprintf(rec, "Game over. %s\n", end);
  fclose(rec);
  return 0;
}
