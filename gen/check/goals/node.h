/* Nodes as keys: a shape's number, then a Held for each followed variable whose bits are not flags,
 * then a Clock for each countdown. Nothing here is for junctions, which have keys of their own. */
#ifndef T2GEN_CHECK_GOALS_NODE_H
#define T2GEN_CHECK_GOALS_NODE_H

#include "check/goals/step.h"

const Shape *node_shape(const Stepper *stepper, uint32_t node);

/* Sets up the start of runs from the node. */
void node_open(Stepper *stepper, uint32_t node);
/* Completes the outcome of a run that has ended with the machine fit to go on. */
void node_close(Stepper *stepper);

/* Whether the real machine that is laid out is one of those that the node and the flags stand for.
 */
bool node_stands_for(const Stepper *stepper, uint32_t node, const bool *flags, const Layout *real);
/* Likewise for each slot alone, given that the node has the shape. */
void node_compare(const Stepper *stepper, uint32_t node, const bool *flags, const Layout *real,
                  bool *differs);

/* Of a machine variable that is followed, and whose bits are not flags. */
Held node_held(const Stepper *stepper, uint32_t node, const IrVar *var);
bool nodes_share_shape(const Stepper *stepper, uint32_t a, uint32_t b);

#endif
