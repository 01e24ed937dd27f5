/* This is an example written for the tests, not by a student. */
#include <stdio.h>
#include <stdlib.h>
#include <time.h>
#include <unistd.h>

#define MAX_ROUNDS 5

struct round {
    int you, computer, coins;
};

static int roll(void)
{
    return rand() % 6 + 1;
}

/* Returns a valid bet, or 0 to stop. */
static int ask_bet(int coins)
{
    long long bet;
    for (;;) {
        printf("Bet (1-%d, 0 to stop): ", coins);
        fflush(stdout);
        if (scanf("%lld", &bet) != 1) return 0;
        if (bet >= 0 && bet <= coins) return (int)bet;
        puts("Invalid bet.");
    }
}

/* Plays one round and returns the dice and the coins after it. */
static struct round play_round(int number, int bet, int coins)
{
    struct round r;
    r.you = roll();
    r.computer = roll();
    printf("Round %d: you %d, computer %d\n", number, r.you, r.computer);
    if (r.you > r.computer) {
        if (r.you == 6) bet *= 2;
        printf("You win %d.\n", bet);
        coins += bet;
    } else if (r.you < r.computer) {
        printf("You lose %d.\n", bet);
        coins -= bet;
    } else {
        puts("Tie.");
    }
    r.coins = coins;
    return r;
}

/* Writes duel.txt and returns 0 on success. */
static int save(const char *name, const struct round *rounds, int count, int coins)
{
    FILE *f = fopen("duel.txt", "w");
    if (f == NULL) return 1;
    fprintf(f, "%s\n", name);
    for (int i = 0; i < count; i++)
        fprintf(f, "%d %d %d %d\n", i + 1, rounds[i].you, rounds[i].computer, rounds[i].coins);
    fprintf(f, "total %d\n", coins);
    return fclose(f) != 0;
}

int main(void)
{
    char name[256];
    struct round rounds[MAX_ROUNDS];
    struct timespec now;
    int coins = 10, count = 0, bet;

    /* Two runs in the same second must also get other dice. */
    timespec_get(&now, TIME_UTC);
    srand((unsigned)(now.tv_sec ^ now.tv_nsec) ^ ((unsigned)getpid() << 16));

    printf("Name: ");
    fflush(stdout);
    if (scanf("%255s", name) != 1) return 1;
    printf("Hello, %s!\n", name);
    while (count < MAX_ROUNDS && coins > 0 && (bet = ask_bet(coins)) != 0) {
        rounds[count] = play_round(count + 1, bet, coins);
        coins = rounds[count++].coins;
    }
    printf("Game over. Coins: %d\n", coins);
    return save(name, rounds, count, coins);
}
