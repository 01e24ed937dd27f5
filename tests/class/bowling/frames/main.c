/* This is an example written for the tests, not by a student. */
/* Ten-pin bowling: one character a ball (1-9, - none, S strike, P spare). */
#include <stdio.h>

int main(void)
{
    char line[32];
    int pins[32] = {0};
    int i, frame, ball = 0, total = 0;

    if (scanf("%31s", line) != 1)
        return 1;

    /* Turn each character into the number of pins knocked down. */
    for (i = 0; line[i] != '\0'; i++) {
        if (line[i] == 'S')
            pins[i] = 10;
        else if (line[i] == 'P' && i > 0)
            pins[i] = 10 - pins[i - 1];
        else if (line[i] >= '1' && line[i] <= '9')
            pins[i] = line[i] - '0';
    }

    /* A strike also counts the next two balls, a spare the next one. */
    for (frame = 0; frame < 10; frame++) {
        int two = pins[ball] + pins[ball + 1];

        total += two;
        if (pins[ball] == 10 || two == 10)
            total += pins[ball + 2];
        ball += pins[ball] == 10 ? 1 : 2;
    }

    printf("%d\n", total);
    return 0;
}
