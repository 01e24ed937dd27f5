/* This is an example written for the tests, not by a student.
 * Yacht dice: the player and the computer fill a score board in 12 rounds. */
#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#define EMPTY -1 /* a box with no score yet */
#define LINE 256

enum { PLAYER, COMPUTER };
enum { CHOICE = 6, FOUR_KIND, FULL_HOUSE, SMALL, LARGE, YACHT, BOXES };

const char *NAMES[BOXES] = {"1", "2", "3", "4", "5", "6", "C", "4K", "FH", "SS", "LS", "Y"};

/* Shows a prompt and reads one line, without the spaces around it. */
void ask(const char *prompt, char line[])
{
    int start = 0, end;

    printf("%s", prompt);
    if (fgets(line, LINE, stdin) == NULL)
        exit(0);
    end = strlen(line);
    while (end > 0 && isspace((unsigned char)line[end - 1]))
        line[--end] = '\0';
    while (line[start] == ' ')
        start++;
    memmove(line, line + start, end - start + 1);
}

/* Like ask, but turns the answer into capitals. */
void ask_upper(const char *prompt, char line[])
{
    ask(prompt, line);
    for (int i = 0; line[i] != '\0'; i++)
        line[i] = toupper((unsigned char)line[i]);
}

/* Adds up one side's first `count` boxes. */
int add_boxes(int score_list[][2], int who, int count)
{
    int sum = 0;

    for (int i = 0; i < count; i++)
        if (score_list[i][who] != EMPTY)
            sum += score_list[i][who];
    return sum;
}

/* Counts how many of one side's first `count` boxes are filled. */
int filled(int score_list[][2], int who, int count)
{
    int n = 0;

    for (int i = 0; i < count; i++)
        if (score_list[i][who] != EMPTY)
            n++;
    return n;
}

/* One side's total, with the bonus. */
int total(int score_list[][2], int who)
{
    return add_boxes(score_list, who, BOXES) + (add_boxes(score_list, who, 6) >= 63 ? 35 : 0);
}

/* Prints one line of the board. */
void print_row(const char *name, int left, int right)
{
    int values[2] = {left, right};

    for (int who = 0; who < 2; who++) {
        printf("│ %s:%*s", name, 9 - (int)strlen(name), "");
        if (values[who] == EMPTY)
            printf("         ");
        else
            printf("%3d      ", values[who]);
    }
    printf("│\n");
}

/* Prints the whole board. */
void print_score_board(int score_list[][2])
{
    const char *rule = "├─────────────────────────────────────────┤";

    puts("┌────────────────────┬────────────────────┐");
    puts("│       Player       │      Computer      │");
    puts("├────────────────────┴────────────────────┤");
    for (int i = 0; i < 6; i++)
        print_row(NAMES[i], score_list[i][0], score_list[i][1]);
    puts(rule);
    for (int who = 0; who < 2; who++)
        printf("│ Sub total: %3d/63  ", add_boxes(score_list, who, 6));
    puts("│");
    for (int who = 0; who < 2; who++) {
        const char *bonus = "";

        if (add_boxes(score_list, who, 6) >= 63)
            bonus = "+35";
        else if (filled(score_list, who, 6) == 6)
            bonus = "0";
        printf("│ +35 bonus: %-8s", bonus);
    }
    puts("│");
    puts(rule);
    print_row("C", score_list[CHOICE][0], score_list[CHOICE][1]);
    puts(rule);
    for (int i = FOUR_KIND; i < BOXES; i++)
        print_row(i == YACHT ? "Yacht" : NAMES[i], score_list[i][0], score_list[i][1]);
    puts(rule);
    print_row("Total", total(score_list, PLAYER), total(score_list, COMPUTER));
    puts("└─────────────────────────────────────────┘");
}

/* Throws the dice whose flag is set and shows all five. */
void roll_dice(int dice[], const int reroll[])
{
    for (int i = 0; i < 5; i++)
        if (reroll[i])
            dice[i] = rand() % 6 + 1;
    printf("Roll: [%d, %d, %d, %d, %d]\n", dice[0], dice[1], dice[2], dice[3], dice[4]);
}

/* Shows the dice from the smallest to the largest. */
void print_sorted(const int dice[])
{
    int shown = 0;

    printf("\nSorted Roll: [");
    for (int eye = 1; eye <= 6; eye++)
        for (int i = 0; i < 5; i++)
            if (dice[i] == eye)
                printf("%d%s", eye, ++shown < 5 ? ", " : "]\n");
}

/* The score that these dice give in box sel. */
int calc_score(const int dice[], int sel)
{
    int count[7] = {0};
    int sum = 0, most = 0, pair = 0, run = 0, longest = 0;

    for (int i = 0; i < 5; i++) {
        count[dice[i]]++;
        sum += dice[i];
    }
    for (int eye = 1; eye <= 6; eye++) {
        if (count[eye] > most)
            most = count[eye];
        if (count[eye] == 2)
            pair = 1;
        run = count[eye] > 0 ? run + 1 : 0;
        if (run > longest)
            longest = run;
    }
    switch (sel) {
    case CHOICE: return sum;
    case FOUR_KIND: return most >= 4 ? sum : 0;
    case FULL_HOUSE: return (most == 3 && pair) || most == 5 ? sum : 0;
    case SMALL: return longest >= 4 ? 15 : 0;
    case LARGE: return longest == 5 ? 30 : 0;
    case YACHT: return most == 5 ? 50 : 0;
    default: return count[sel + 1] * (sel + 1);
    }
}

/* Returns the computer's best box and flags the dice to throw again. */
int computer_pattern(const int dice[], int score_list[][2], int reroll[])
{
    int sel = CHOICE, best = -1; /* C is taken under 20 only when nothing else is left */

    for (int i = 0; i < BOXES; i++) {
        int score = calc_score(dice, i);

        if (score_list[i][COMPUTER] == EMPTY && (i != CHOICE || score >= 20) && score > best) {
            best = score;
            sel = i;
        }
    }
    for (int i = 0; i < 5; i++) {
        if (sel < CHOICE)
            reroll[i] = dice[i] != sel + 1;
        else if (sel == CHOICE)
            reroll[i] = dice[i] <= 3;
        else
            reroll[i] = best == 0;
    }
    return sel;
}

/* Asks which dice to throw again. Returns -1 for Q, 0 for Enter, otherwise 1. */
int ask_reroll(int reroll[])
{
    char line[LINE];

    while (1) {
        ask_upper("Which dice to reroll (1~5)? ", line);
        if (strcmp(line, "Q") == 0)
            return -1;
        if (line[0] == '\0')
            return 0;
        if (strspn(line, "0123456789 ") == strlen(line))
            break;
        puts("Wrong input!");
    }
    for (int i = 0; i < 5; i++)
        reroll[i] = 0;
    for (char *word = strtok(line, " "); word != NULL; word = strtok(NULL, " ")) {
        long position = strtol(word, NULL, 10);

        if (position >= 1 && position <= 5)
            reroll[position - 1] = 1;
    }
    return 1;
}

/* The player's turn. Returns 0 if the player stops the game. */
int player_turn(int score_list[][2])
{
    int dice[5], reroll[5] = {1, 1, 1, 1, 1};
    char line[LINE];

    roll_dice(dice, reroll);
    for (int n = 0; n < 2; n++) {
        int answer = ask_reroll(reroll);

        if (answer < 0)
            return 0;
        if (answer == 0)
            break;
        roll_dice(dice, reroll);
    }
    print_sorted(dice);
    while (1) {
        ask_upper("Choose a category: ", line);
        if (strcmp(line, "Q") == 0)
            return 0;
        for (int i = 0; i < BOXES; i++)
            if (strcmp(line, NAMES[i]) == 0 && score_list[i][PLAYER] == EMPTY) {
                score_list[i][PLAYER] = calc_score(dice, i);
                return 1;
            }
        puts("Wrong Input!");
    }
}

/* The computer's turn. It stops throwing when it wants to keep every die. */
void computer_turn(int score_list[][2])
{
    int dice[5], reroll[5] = {1, 1, 1, 1, 1};
    int sel;

    roll_dice(dice, reroll);
    sel = computer_pattern(dice, score_list, reroll);
    for (int n = 0; n < 2; n++) {
        if (reroll[0] + reroll[1] + reroll[2] + reroll[3] + reroll[4] == 0)
            break;
        printf("Which dice to reroll (1~5)?");
        for (int i = 0; i < 5; i++)
            if (reroll[i])
                printf(" %d", i + 1);
        printf("\n");
        roll_dice(dice, reroll);
        sel = computer_pattern(dice, score_list, reroll);
    }
    print_sorted(dice);
    printf("Choose a category: %s\n", NAMES[sel]);
    score_list[sel][COMPUTER] = calc_score(dice, sel);
}

/* Asks for a file name and writes the board there. */
void save_game(int score_list[][2])
{
    char name[LINE];
    FILE *file;

    do {
        ask("\nGame paused. Enter the filename to save:\n", name);
        file = fopen(name, "w");
    } while (file == NULL);
    for (int i = 0; i < BOXES; i++) {
        fprintf(file, "%s:", NAMES[i]);
        for (int who = 0; who < 2; who++) {
            if (score_list[i][who] == EMPTY)
                fprintf(file, " x");
            else
                fprintf(file, " %d", score_list[i][who]);
        }
        fprintf(file, "\n");
    }
    fclose(file);
    puts("File saved.\n");
}

/* Turns a word of the file into a score. A negative number must not pass for EMPTY. */
int read_score(const char *word)
{
    if (word[0] == 'x')
        return EMPTY;
    return word[0] == '-' ? EMPTY - 1 : atoi(word);
}

/* Reads a saved board. Returns the number of lines, or -1 if there is no such file. */
int load_file2list(const char *filename, int score_list[][2])
{
    char line[LINE], name[LINE], left[LINE], right[LINE];
    int lines = 0;
    FILE *file = fopen(filename, "r");

    if (file == NULL)
        return -1;
    while (fgets(line, LINE, file) != NULL) {
        if (sscanf(line, "%s %s %s", name, left, right) != 3)
            continue;
        if (lines < BOXES) {
            score_list[lines][PLAYER] = read_score(left);
            score_list[lines][COMPUTER] = read_score(right);
        }
        lines++;
    }
    fclose(file);
    return lines;
}

/* Tries all 6^5 throws to see whether box sel can hold this score. */
int is_possible(int sel, int score)
{
    int dice[5];

    for (int n = 0; n < 7776; n++) {
        for (int i = 0, rest = n; i < 5; i++, rest /= 6)
            dice[i] = rest % 6 + 1;
        if (calc_score(dice, sel) == score)
            return 1;
    }
    return 0;
}

/* Returns 1 if a loaded board is not valid. */
int check_error(int score_list[][2], int lines)
{
    if (lines != BOXES)
        return 1;
    for (int i = 0; i < BOXES; i++)
        for (int who = 0; who < 2; who++)
            if (score_list[i][who] != EMPTY && !is_possible(i, score_list[i][who]))
                return 1;
    return 0;
}

/* Asks for file names until one holds a valid board. */
void load_game(int score_list[][2])
{
    char name[LINE];

    while (1) {
        int lines;

        ask("\nEnter filename to load: ", name);
        lines = load_file2list(name, score_list);
        if (lines < 0)
            puts("File does not exist.");
        else if (check_error(score_list, lines))
            puts("Invalid file content.");
        else
            return;
    }
}

/* Plays the rounds that are left and says who won. */
void play(int score_list[][2])
{
    char line[LINE];
    int gap;

    puts("\nStarting a game...");
    for (int turn = filled(score_list, PLAYER, BOXES) + 1; turn <= BOXES; turn++) {
        print_score_board(score_list);
        printf("\n[Player's Turn (%d/12)]\n", turn);
        if (!player_turn(score_list)) {
            save_game(score_list);
            return;
        }
        print_score_board(score_list);
        printf("\n[Computer's Turn (%d/12)]\n", turn);
        computer_turn(score_list);
    }
    puts("\n<Final Score Board>");
    print_score_board(score_list);
    gap = total(score_list, PLAYER) - total(score_list, COMPUTER);
    puts(gap > 0 ? "You win!" : gap < 0 ? "You lose!" : "Draw");
    ask("\nPress Enter to continue...", line);
    printf("\n");
}

/* Shows the menu and returns 1, 2 or 3. */
int menu(void)
{
    char line[LINE];

    puts("[Yacht Dice]");
    puts("----------------------------------");
    puts("1. New Game  2. Load Game  3. Exit");
    puts("----------------------------------");
    while (1) {
        ask("Select a menu: ", line);
        if (strlen(line) == 1 && line[0] >= '1' && line[0] <= '3')
            return line[0] - '0';
        puts("Wrong Input!\n");
    }
}

int main(void)
{
    int score_list[BOXES][2];
    int choice;

    srand(time(NULL));
    while ((choice = menu()) != 3) {
        for (int i = 0; i < BOXES; i++)
            score_list[i][PLAYER] = score_list[i][COMPUTER] = EMPTY;
        if (choice == 2)
            load_game(score_list);
        play(score_list);
    }
    puts("Program ended. Bye!");
    return 0;
}
