/* The whole soak of edits: see docs/saves.md. */
#include "diff/soak/trial.h"

#include <stdio.h>
#include <stdlib.h>

/* It shares no factor with the number of kinds, so each is sampled. */
enum { C_STRIDE = 11 };

int main(int count, char **arguments) {
    if (count != 4) {
        fputs("usage: edits FIRST_SEED COUNT FOLDER\n", stderr);
        return 2;
    }
    Arena arena = {0};
    Soak soak = {.failures = {.arena = &arena}, .folder = arguments[3]};
    soak_edits(&soak, (uint32_t)strtoul(arguments[1], NULL, 10),
               (uint32_t)strtoul(arguments[2], NULL, 10), C_STRIDE);
    soak_judge_shares(&soak);
    soak_write_table(&soak.failures, &soak);
    fputs(text_string(&soak.failures), stdout);
    arena_free(&arena);
    return soak.failure_count > 0;
}
