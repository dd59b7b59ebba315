/* Runs code on symbols, one path at a time. This is symbolic execution.
 *
 * Wherever the code can go two ways, be it at a test or within `min`, `abs` or `?:`, the path takes
 * one and notes what that tells. The next path begins afresh, and takes the same ways up to the
 * last choice that has another left:
 *
 *     do {
 *         path_begin(&path);
 *         ...the same steps each time, until the path is impossible...
 *     } while (path_advance(&path)); */
#ifndef T2GEN_CHECK_VALUES_PATHS_PATH_H
#define T2GEN_CHECK_VALUES_PATHS_PATH_H

#include "check/values/paths/symbols.h"

typedef struct PathChoice {
    uint32_t taken, count;
} PathChoice;

typedef struct PathValue {
    uint32_t var, symbol;
    uint32_t first; /* what it was as the path began, if it was read then; else NONE */
} PathValue;

typedef VEC(PathValue) PathValues;

typedef struct Path {
    const FlatProgram *program;
    Symbols symbols;
    PathValues values; /* a variable that is not listed can have any */
    /* Or, unless this is NULL, what it says by variable. Nothing may then be forgotten. */
    const Known *at_first;
    VEC(PathChoice) choices;
    uint32_t next_choice;
    /* Which way each comparison within an expression went. That is a fact about a run, unlike the
     * choices, which are made only where the path does not know. */
    Indices outcomes;
} Path;

Path path_new(Arena *arena, const FlatProgram *program);
void path_begin(Path *path);
/* Returns false if that was the last path. */
bool path_advance(Path *path);
/* After paths were left untried. */
void path_start_over(Path *path);
uint32_t path_choose(Path *path, uint32_t count);

uint32_t path_read(Path *path, uint32_t var);
/* NONE makes it unknown. */
void path_write(Path *path, uint32_t var, uint32_t symbol);
/* Makes unknown the variables of these kinds: a bit for each FlatVarKind. */
void path_forget(Path *path, uint32_t kinds);
uint32_t path_evaluate(Path *path, uint32_t expr);

void path_assume(Path *path, uint32_t a, Orders orders, uint32_t b);
/* Whether `a` stands to `b` in one of `orders`, on this path. */
bool path_decide(Path *path, uint32_t a, Orders orders, uint32_t b);

/* Whether it does no more than to compute, to call the game, and to go on in its own code. */
bool op_is_plain(const FlatOp *op);
/* Runs such an operation, and returns the next. */
uint32_t path_run(Path *path, uint32_t at);

#endif
