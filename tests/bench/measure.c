/* measure ROUNDS COMMAND...: runs the shell commands in turn, that many times over, and prints a
 * line for each: the median of its processor time in seconds, and its peak memory in MB. */
#define _DEFAULT_SOURCE /* NOLINT(bugprone-reserved-identifier): for wait4 */

#include "bench/timing.h"

#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

enum { MOST_ROUNDS = 99, MOST_COMMANDS = 16 };

static struct rusage run(const char *command) {
    pid_t child = fork();
    if (child == 0) {
        dup2(STDERR_FILENO, STDOUT_FILENO);
        execlp("sh", "sh", "-c", command, (char *)NULL);
        _exit(EXIT_FAILURE);
    }
    int status = 0;
    struct rusage usage;
    if (child < 0 || wait4(child, &status, 0, &usage) < 0 || status != 0) {
        fprintf(stderr, "failed: %s\n", command);
        exit(EXIT_FAILURE);
    }
    return usage;
}

static double in_seconds(struct timeval time) {
    return (double)time.tv_sec + (double)time.tv_usec * 1e-6;
}

int main(int argc, char **argv) {
    int count = argc - 2;
    size_t rounds = count > 0 ? strtoul(argv[1], NULL, 10) : 0;
    if (rounds == 0 || rounds > MOST_ROUNDS || count > MOST_COMMANDS) {
        fputs("usage: measure ROUNDS COMMAND...\n", stderr);
        return EXIT_FAILURE;
    }
    double seconds[MOST_COMMANDS][MOST_ROUNDS];
    long kilobytes[MOST_COMMANDS];
    for (size_t round = 0; round < rounds; round++) {
        for (int i = 0; i < count; i++) {
            struct rusage usage = run(argv[i + 2]);
            seconds[i][round] = in_seconds(usage.ru_utime) + in_seconds(usage.ru_stime);
            kilobytes[i] = usage.ru_maxrss;
        }
    }
    for (int i = 0; i < count; i++) {
        printf("%.6f %.1f\n", median(seconds[i], rounds), (double)kilobytes[i] * 1024 / 1e6);
    }
    return EXIT_SUCCESS;
}
