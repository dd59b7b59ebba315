/* A copy of the machine on which the simulator runs the stack, and leaves every value to its game.
 *
 * Each instruction keeps its index. One that does not matter does nothing, and each expression of
 * the others is the read of a field that stands for a *hook*:
 *
 *     if (!talked) say("Hello");        (a jump)
 *     if (keys > 0) keys--;             if (HOOK_TEST) keys = HOOK_VALUE;
 *     wait 2 seconds;                   wait HOOK_CLOCK;
 *
 * So a variable holds whatever number the game gave for it. All types are int to the simulator. */
#ifndef T2GEN_CHECK_GOALS_SLICE_H
#define T2GEN_CHECK_GOALS_SLICE_H

#include "check/goals/relevance.h"

typedef enum HookKind {
    HOOK_VALUE,       /* gives a number for `expr` */
    HOOK_TEST,        /* gives 0 or 1 for `expr` */
    HOOK_CLOCK,       /* gives a number above 0 for a wait or a timer of the length `expr` */
    HOOK_WRITE_FIELD, /* the target of `instr` becomes `expr` */
    HOOK_CALL,        /* the action or query of `instr` is called; gives a number for its answer */
    HOOK_MAY_CALL     /* gives 0, in place of code that may have called the game */
} HookKind;

typedef struct Hook {
    HookKind kind;
    const IrExpr *expr; /* both are the real machine's */
    const IrInstr *instr;
    uint32_t subject; /* a clock's */
} Hook;

/* A *subject* is what the check can follow more or less closely: a variable, by its id, or a wait
 * or a timer. */
typedef struct Slice {
    const IrMachine *real;
    Relevance *relevance;
    IrMachine machine;
    IrVar **vars;           /* the copies, by id; NULL where no code needs one */
    VEC(Hook) hooks;        /* by the slot of the field */
    uint32_t *first_clocks; /* by state: the subject of its first instruction */
    uint32_t subject_count;
    const IrState *states;  /* the copies, by index */
    const IrInstr **instrs; /* those of each copy, by the number of its code */
} Slice;

/* NULL if the work runs out. */
Slice *slice_machine(Arena *arena, const IrMachine *machine, Proved proved, int64_t *work);

/* The real instruction that starts the wait or the timer. */
const IrInstr *slice_clock_instr(const Slice *slice, uint32_t subject);

#endif
