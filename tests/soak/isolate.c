#include "soak/isolate.h"

#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

/* Processor time, so that a busy computer does not make a trial fail. */
enum { SECONDS_OF_A_TRIAL = 10, SECONDS_OF_A_CASE = 1 };

static void (*const judges[PART_COUNT])(const Trial *, Ruling *) = {judge_check, judge_c};

static void judge_as_child(const Trial *trial, Ruling *rulings, FILE *results, FILE *errors) {
    rlim_t seconds = SECONDS_OF_A_TRIAL + (rlim_t)SECONDS_OF_A_CASE * trial->count;
    if (setrlimit(RLIMIT_CPU, &(struct rlimit){seconds, seconds + 1}) != 0 ||
        setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0}) != 0 ||
        dup2(fileno(errors), STDERR_FILENO) < 0) {
        _exit(EXIT_FAILURE);
    }
    judges[trial->part](trial, rulings);
    bool is_written = fwrite(rulings, sizeof *rulings, trial->count, results) == trial->count;
    exit(is_written ? EXIT_SUCCESS : EXIT_FAILURE);
}

static void rule_on_death(Ruling *ruling, int status, FILE *errors) {
    char words[sizeof ruling->detail / 2] = {0};
    rewind(errors);
    size_t length = fread(words, 1, sizeof words - 1, errors);
    int signal_number = WIFSIGNALED(status) ? WTERMSIG(status) : 0;
    rule(ruling, signal_number == SIGXCPU ? FLAW_TIMEOUT : FLAW_CRASH, "%s\n%.*s",
         signal_number ? strsignal(signal_number) : "it exited", (int)length, words);
}

/* Returns whether the child gave rulings; if not, the first says why. */
static bool run_child(const Trial *trial, Ruling *rulings) {
    memset(rulings, 0, trial->count * sizeof *rulings);
    FILE *results = tmpfile();
    FILE *errors = tmpfile();
    fflush(NULL);
    pid_t child = results && errors ? fork() : -1;
    if (child == 0) {
        judge_as_child(trial, rulings, results, errors);
    }
    int status = 0;
    if (child < 0 || waitpid(child, &status, 0) != child) {
        perror("soak: cannot run a trial");
        exit(2);
    }
    rewind(results);
    bool has_ruled =
        status == 0 && fread(rulings, sizeof *rulings, trial->count, results) == trial->count;
    if (!has_ruled) {
        rule_on_death(rulings, status, errors);
    }
    fclose(results);
    fclose(errors);
    return has_ruled;
}

void judge_in_isolation(const Trial *trial, Ruling *rulings) {
    bool fails_as_whole = !run_child(trial, rulings);
    for (uint32_t i = 0; i < trial->count; i++) {
        fails_as_whole |= rulings[i].flaw == FLAW_NO_COMPILE;
    }
    if (fails_as_whole && trial->count > 1) {
        Trial half = *trial;
        half.count = trial->count / 2;
        judge_in_isolation(&half, rulings);
        half.cases += half.count;
        half.count = trial->count - half.count;
        judge_in_isolation(&half, rulings + trial->count / 2);
    }
}
