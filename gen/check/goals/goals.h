/* Goals: can the player get stuck?
 *
 * The simulator runs a slice of the machine on values that are only partly known, which gives a
 * finite graph of all runs. A goal is proved if the player can force a way to it from every node,
 * though each test on what is not followed goes against them. It is refuted if the real machine can
 * be steered to a node from which not even the kindest of those tests lead to it. If neither holds,
 * the tests that stood in the way say what to follow next.
 *
 * Each file calls only those above it:
 *
 *     proved        what the rest of the check knows
 *     sets          sets of flags
 *     relevance     what has a say in the stack
 *     slice         the machine without the rest, and with hooks for its expressions
 *     lifetime      where a machine variable is dead
 *     focus         what is remembered between calls
 *     choices       of the player, of fate and of flags
 *     terms         values within a call
 *     decide        operations and tests on those
 *     held, clocks  variables and time between calls
 *     piles         interrupts that lie buried under others
 *     layout        a machine's state, taken apart
 *     burial        what goes into a pile, and what comes out
 *     junctions     where runs of one call meet
 *     node, step    one call
 *     graph         all calls
 *     routes        where a run may lead
 *     strategy      where the player can force it to lead
 *     pilot         real calls, and their script
 *     lead_in       real runs that follow a route
 *     report        messages
 *     goals         the loop that refines
 *     suspects      what is worth a look for a warning
 *     frozen        the warnings about interrupts
 *     traps         the warnings that need no goal */
#ifndef T2GEN_CHECK_GOALS_GOALS_H
#define T2GEN_CHECK_GOALS_GOALS_H

#include "base/budget.h"
#include "check/goals/proved.h"
#include "diag/diagnostics.h"
#include "ir/ir.h"

/* In units of roughly one operation, or a few bytes kept. */
enum {
    GOALS_BUDGET = BUDGET(400000000),     /* for all goals of a spec */
    GOAL_BUDGET = BUDGET(200000000),      /* for one of them */
    GOAL_GRAPH_BUDGET = BUDGET(100000000) /* for one graph; exploring it may take half */
};

typedef struct GoalsResult {
    const char *witness; /* a script after which the player is stuck, or NULL */
    bool is_unproved;    /* some goal is neither proved nor refuted */
} GoalsResult;

/* Reports each goal that is refuted and, if `reports_doubts`, each that is unproved. */
GoalsResult check_goals(Arena *arena, Diagnostics *diagnostics, const IrMachine *machine,
                        Proved proved, bool reports_doubts);

#endif
