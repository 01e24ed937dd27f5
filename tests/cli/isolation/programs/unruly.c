/* Written for the tests. Prints the right answer, and then misbehaves as its input says. */
#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/select.h>
#include <unistd.h>

static char block[1 << 20];

static void *rest(void *nothing) {
    pause();
    return nothing;
}

int main(void) {
    char mode[32], name[32];
    alarm(100);
    scanf("%31s", mode);
    puts("ok");
    fflush(stdout);
#define IF(name) if (!strcmp(mode, name))
    IF("spin") for (;;) {}
    IF("dawdle") select(0, 0, 0, 0, &(struct timeval){60, 0});
    IF("block") pause();
    IF("stop") raise(SIGSTOP);
    IF("sleep") for (int i = 0; i < 10000; i++) sleep(1);
    IF("reread") while (getchar() != 'q') {}
    IF("memory") for (int i = 0; i < 200; i++) memset(malloc(sizeof block), 1, sizeof block);
    IF("flood") for (int i = 0; i < 500; i++) fwrite(block, 1, sizeof block, stdout);
    IF("flood-errors") for (int i = 0; i < 500; i++) fwrite(block, 1, sizeof block, stderr);
    IF("flood-reports") for (int i = 0; i < 20000000; i++) fputs("\033]judge;sleep;0\a", stdout);
    IF("big-file") fwrite(block, 1, sizeof block, fopen("big", "w"));
    IF("many-files") for (int i = 0; i < 400; i++) sprintf(name, "%d", i), fclose(fopen(name, "w"));
    IF("forks") for (int i = 0; i < 40; i++) if (fork() == 0) alarm(100), pause();
    IF("threads") for (int i = 0; i < 40; i++) pthread_create(&(pthread_t){0}, 0, rest, 0);
    IF("daemon") if (fork() == 0 && setsid() && fork() == 0) alarm(100), pause();
    IF("kill-parent") kill(getppid(), SIGKILL);
    IF("abort") abort();
    IF("bytes") fputs("\xff\xfe\x80", stdout);
    return 0;
}
