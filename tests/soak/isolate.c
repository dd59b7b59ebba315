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

static void (*const judges[PART_COUNT])(const Trial *, Ruling *) = {judge_check, judge_c,
                                                                    judge_saves};

static void judge_as_child(const RunningTrial *running) {
    uint32_t count = running->trial.count;
    rlim_t seconds = SECONDS_OF_A_TRIAL + (rlim_t)SECONDS_OF_A_CASE * count;
    if (setrlimit(RLIMIT_CPU, &(struct rlimit){seconds, seconds + 1}) != 0 ||
        setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0}) != 0 ||
        dup2(fileno(running->errors), STDERR_FILENO) < 0) {
        _exit(EXIT_FAILURE);
    }
    Arena arena = {0};
    Ruling *rulings = ARENA_ARRAY(&arena, Ruling, count);
    judges[running->trial.part](&running->trial, rulings);
    bool is_written = fwrite(rulings, sizeof *rulings, count, running->results) == count;
    arena_free(&arena);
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

static void give_up(void) {
    perror("soak: cannot run a trial");
    exit(2);
}

RunningTrial trial_start(Trial trial) {
    RunningTrial running = {trial, .results = tmpfile(), .errors = tmpfile()};
    fflush(NULL);
    running.child = running.results && running.errors ? fork() : -1;
    if (running.child < 0) {
        give_up();
    }
    if (running.child == 0) {
        judge_as_child(&running);
    }
    return running;
}

/* Returns whether the child gave rulings; if not, the first says why. */
static bool collect(RunningTrial running, Ruling *rulings) {
    int status = 0;
    if (waitpid(running.child, &status, 0) != running.child) {
        give_up();
    }
    uint32_t count = running.trial.count;
    memset(rulings, 0, count * sizeof *rulings);
    rewind(running.results);
    bool has_ruled =
        status == 0 && fread(rulings, sizeof *rulings, count, running.results) == count;
    if (!has_ruled) {
        rule_on_death(rulings, status, running.errors);
    }
    fclose(running.results);
    fclose(running.errors);
    return has_ruled;
}

void trial_finish(RunningTrial running, Ruling *rulings) {
    Trial trial = running.trial;
    bool fails_as_whole = !collect(running, rulings);
    for (uint32_t i = 0; i < trial.count; i++) {
        fails_as_whole |= rulings[i].flaw == FLAW_NO_COMPILE;
    }
    if (fails_as_whole && trial.count > 1) {
        Trial half = trial;
        half.count = trial.count / 2;
        trial_finish(trial_start(half), rulings);
        half.cases += half.count;
        half.count = trial.count - half.count;
        trial_finish(trial_start(half), rulings + trial.count / 2);
    }
}
