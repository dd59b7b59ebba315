/* What is found about a goal, and its messages. */
#ifndef T2GEN_CHECK_GOALS_REPORT_H
#define T2GEN_CHECK_GOALS_REPORT_H

#include "check/goals/lead_in.h"
#include "diag/diagnostics.h"

typedef struct Clue {
    const char *text;
    Span span; /* of the assignment in the last call, or no place */
} Clue;

/* It outlasts the graph that it was found in. */
typedef struct DeadEnd {
    ScriptLines lines;
    const char *stack; /* NULL if the machine is done */
    bool is_from_start;
    bool is_turning_point; /* before the last call, the goal could still be reached */
    Span last_transfer;
    VEC(Clue) clues;
} DeadEnd;

/* `lost` is by node. It uses the graph's work, and gives fewer clues if that runs out. */
DeadEnd describe_dead_end(Arena *arena, StateGraph *graph, const Set *lost, const LeadIn *lead_in);
const char *dead_end_script(Arena *arena, const DeadEnd *dead_end);
void report_dead_end(Diagnostics *diagnostics, const IrGoal *goal, const DeadEnd *dead_end);

typedef struct Doubt {
    bool is_out_of_budget;
    const char *stack; /* one from which no way was proved, or NULL */
    VEC(Clue) clues;
} Doubt;

/* `blames` are the choices of fate that no focus has removed. */
Doubt describe_doubt(Arena *arena, const StateGraph *graph, uint32_t node, Blames blames);
void report_doubt(Diagnostics *diagnostics, const IrGoal *goal, const Doubt *doubt);

/* Adds the lines to a message, under a note. */
void report_input(Diagnostic *message, const char *title, ScriptLines lines);

#endif
