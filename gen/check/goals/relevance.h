/* Which instructions and variables have a say in what the stack does. An `if` that only chooses a
 * sound has none, and nor has the flag that it tests. */
#ifndef T2GEN_CHECK_GOALS_RELEVANCE_H
#define T2GEN_CHECK_GOALS_RELEVANCE_H

#include "base/map.h"
#include "check/goals/proved.h"
#include "ir/ir.h"

typedef struct CodeRelevance {
    const IrCode *code;
    const IrState *state;     /* NULL for a function */
    const IrHandler *handler; /* NULL for a body or a function */
    bool *matters;            /* by instruction */
    bool is_needed;           /* if not, nothing in it matters */
    bool gives_result;        /* a function whose result matters */
} CodeRelevance;

typedef struct Relevance {
    Arena *arena;
    const IrMachine *machine;
    Proved proved;
    int64_t *work;
    Map numbers; /* of the codes, by address */
    VEC(CodeRelevance) codes;
    const IrVar **vars; /* by id: those that matter, and NULL for the others */
    bool *is_shared;    /* by id: code other than its state's body reads it */
    bool has_fields;    /* a field that the game's functions can change matters */
    bool has_grown;
    Map live_questions; /* for relevance_may_read, with their answers */
    VEC(bool) live_answers;
} Relevance;

/* A limit or an assertion that is proved never to fault does not matter. */
Relevance *find_relevance(Arena *arena, const IrMachine *machine, Proved proved, int64_t *work);

CodeRelevance *relevance_of(const Relevance *relevance, const IrCode *code);

/* Whether a variable of a frame that stands at `at`, or is pending, may matter again. */
bool relevance_is_live(Relevance *relevance, const IrVar *var, uint32_t at, bool has_begun);

/* Whether the code, from the instruction at `at` on, may read the variable before it assigns it.
 * For a field, only until the code next waits or changes the stack. */
bool relevance_may_read(Relevance *relevance, const CodeRelevance *code, uint32_t at,
                        const IrVar *var);

/* Whether an action or a query may be called by the instructions from `from` up to `to`. */
bool code_calls_game(const IrCode *code, uint32_t from, uint32_t to);

#endif
