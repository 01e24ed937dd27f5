/* An example written for the tests, not by a student. */
#include <stdio.h>
#include <stdlib.h>
#include <time.h>
#include <unistd.h>

enum { START_COINS = 10, MAX_ROUNDS = 5, SIDES = 6 };

typedef struct {
    int you, computer, coins;
} Round;

typedef struct {
    char name[256];
    int coins;
    int played;
    Round rounds[MAX_ROUNDS];
} Game;

/* Cut rand()'s range into six equal parts, and draw again on the remainder. */
static int roll(void)
{
    int part;

    do {
        part = rand() / (RAND_MAX / SIDES);
    } while (part >= SIDES);
    return part + 1;
}

static int ask_bet(const Game *game)
{
    for (;;) {
        long long bet;

        printf("Bet (1-%d, 0 to stop): ", game->coins);
        fflush(stdout);
        if (scanf("%lld", &bet) != 1)
            return 0;
        if (bet >= 0 && bet <= game->coins)
            return (int)bet;
        puts("Invalid bet.");
    }
}

static void play_round(Game *game, int bet)
{
    Round *r = &game->rounds[game->played++];

    r->you = roll();
    r->computer = roll();
    printf("Round %d: you %d, computer %d\n", game->played, r->you, r->computer);
    if (r->you > r->computer) {
        int prize = r->you == SIDES ? 2 * bet : bet;

        game->coins += prize;
        printf("You win %d.\n", prize);
    } else if (r->you < r->computer) {
        game->coins -= bet;
        printf("You lose %d.\n", bet);
    } else {
        puts("Tie.");
    }
    r->coins = game->coins;
}

static int save(const Game *game, const char *path)
{
    FILE *file = fopen(path, "w");

    if (file == NULL)
        return -1;
    fprintf(file, "%s\n", game->name);
    for (int i = 0; i < game->played; i++) {
        const Round *r = &game->rounds[i];

        fprintf(file, "%d %d %d %d\n", i + 1, r->you, r->computer, r->coins);
    }
    fprintf(file, "total %d\n", game->coins);
    return fclose(file);
}

int main(void)
{
    Game game = { .coins = START_COINS };

    /* The process id keeps two runs in the same second apart. */
    srand((unsigned)time(NULL) ^ ((unsigned)getpid() << 12));

    printf("Name: ");
    fflush(stdout);
    if (scanf("%255s", game.name) != 1)
        return EXIT_FAILURE;
    printf("Hello, %s!\n", game.name);

    while (game.played < MAX_ROUNDS && game.coins > 0) {
        int bet = ask_bet(&game);

        if (bet == 0)
            break;
        play_round(&game, bet);
    }
    printf("Game over. Coins: %d\n", game.coins);
    return save(&game, "duel.txt") == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}
