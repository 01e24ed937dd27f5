/* This is an example written for the tests, not by a student. */
#include <stdio.h>
#include <stdlib.h>
#include <time.h>
#include <unistd.h>

int main(void)
{
    char name[256];
    int you[5], comp[5], after[5];
    int coins = 10;
    int n = 0;
    int bet, i;
    FILE *fp;

    /* the process id gives other dice even to two runs in the same second */
    srand(time(NULL) + getpid());

    printf("Name: ");
    scanf("%255s", name);
    printf("Hello, %s!\n", name);

    do {
        printf("Bet (1-%d, 0 to stop): ", coins);
        if (scanf("%d", &bet) != 1) {
            bet = 0;
        }

        if (bet < 0 || bet > coins) {
            printf("Invalid bet.\n");
        } else if (bet > 0) {
            you[n] = rand() % 6 + 1;
            comp[n] = rand() % 6 + 1;
            printf("Round %d: you %d, computer %d\n", n + 1, you[n], comp[n]);

            if (you[n] == comp[n]) {
                printf("Tie.\n");
            } else if (you[n] < comp[n]) {
                printf("You lose %d.\n", bet);
                coins -= bet;
            } else if (you[n] == 6) {
                printf("You win %d.\n", 2 * bet);
                coins += 2 * bet;
            } else {
                printf("You win %d.\n", bet);
                coins += bet;
            }
            after[n] = coins;
            n++;
        }
    } while (bet != 0 && n < 5 && coins > 0);

    printf("Game over. Coins: %d\n", coins);

    fp = fopen("duel.txt", "w");
    if (fp == NULL) {
        return 1;
    }
    fprintf(fp, "%s\n", name);
    for (i = 0; i < n; i++) {
        fprintf(fp, "%d %d %d %d\n", i + 1, you[i], comp[i], after[i]);
    }
    fprintf(fp, "total %d\n", coins);
    fclose(fp);
    return 0;
}
