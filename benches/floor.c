/* The floor for benches/speed.py: a driver that only spawns a program and reads its output.
 *
 *     floor JOBS COMMAND... < inputs
 *
 * Each line of the input is one run's standard input. Every output is copied to ours, so that
 * the caller can tell that the runs took place. */
#define _GNU_SOURCE
#include <fcntl.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

static void require(int holds, const char *what) {
    if (!holds) {
        fprintf(stderr, "floor: cannot %s\n", what);
        exit(1);
    }
}

static void run(char **command, const char *line, size_t length) {
    int in[2], out[2], status;
    require(!pipe2(in, O_CLOEXEC) && !pipe2(out, O_CLOEXEC), "make a pipe");
    require(write(in[1], line, length) == (ssize_t)length, "write the input");
    close(in[1]);

    pid_t child;
    posix_spawn_file_actions_t streams;
    posix_spawn_file_actions_init(&streams);
    posix_spawn_file_actions_adddup2(&streams, in[0], 0);
    posix_spawn_file_actions_adddup2(&streams, out[1], 1);
    require(!posix_spawn(&child, command[0], &streams, NULL, command, environ), "spawn");
    posix_spawn_file_actions_destroy(&streams);
    close(in[0]);
    close(out[1]);

    char output[4096];
    for (ssize_t count; (count = read(out[0], output, sizeof output)) > 0;)
        fwrite(output, 1, count, stdout);
    close(out[0]);
    require(waitpid(child, &status, 0) == child && status == 0, "finish a run");
}

int main(int count, char **words) {
    int jobs = count > 2 ? atoi(words[1]) : 0;
    require(jobs > 0, "start without JOBS and COMMAND");
    char *inputs = NULL;
    size_t room = 0;
    require(getdelim(&inputs, &room, '\0', stdin) > 0, "read the inputs");

    for (int job = 0; job < jobs; job++) {
        pid_t worker = fork();
        require(worker >= 0, "fork");
        if (worker > 0)
            continue;
        int number = 0;
        for (char *line = inputs, *end; (end = strchr(line, '\n')); line = end + 1)
            if (number++ % jobs == job)
                run(words + 2, line, end + 1 - line);
        return 0;
    }
    for (int status; wait(&status) > 0;)
        require(status == 0, "finish a job");
    return 0;
}
