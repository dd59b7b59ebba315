/* Where the player can force a way to the goal, whatever fate chooses. From there, some real input
 * reaches it.
 *
 * Fate could put off the end of a vague wait for ever, or keep a rising counter within its stretch.
 * No real run does. So the player also wins a run on which, from some time on, one measure (step.h)
 * never rises and falls again and again. */
#ifndef T2GEN_CHECK_GOALS_STRATEGY_H
#define T2GEN_CHECK_GOALS_STRATEGY_H

#include "check/goals/graph.h"

typedef struct Strategy Strategy;

/* `lost` is by node, from find_traps. */
Strategy *find_strategy(StateGraph *graph, const Set *lost);

bool strategy_wins(const Strategy *strategy, uint32_t node, const bool *flags);
/* A node that is reached and not always won, or GRAPH_NONE. */
uint32_t strategy_weak_node(const Strategy *strategy);

/* The choices of fate that stand between the player and the goal. It spoils the strategy. */
Blames strategy_blame(Strategy *strategy);

#endif
