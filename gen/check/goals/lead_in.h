/* Steers the real machine into some part of a graph. Fate may choose otherwise than the route
 * needs, so after each call it looks where the machine really is, and goes on from there. */
#ifndef T2GEN_CHECK_GOALS_LEAD_IN_H
#define T2GEN_CHECK_GOALS_LEAD_IN_H

#include "check/goals/pilot.h"
#include "check/goals/routes.h"

typedef struct LeadIn {
    const SimState *state; /* where the script has been played to, or NULL if none was found */
    ScriptLines lines;
    uint32_t node, node_before, last_edge;
    bool *flags, *flags_before; /* after and before the last call */
    SimValues values_before;    /* the machine's variables */
    Span last_transfer;
    bool ends_in_leap; /* and so "the last call" is many */
    bool is_outdated;  /* it has changed the focus, in the hope of finding one next time */
} LeadIn;

/* `targets` are by node. */
LeadIn find_lead_in(StateGraph *graph, const Set *targets);

#endif
