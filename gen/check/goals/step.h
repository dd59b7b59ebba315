/* Runs one call from a *node*: a shape, with what is remembered of each followed variable and
 * clock. The flags are no part of a node. A run tells which it has read and written. */
#ifndef T2GEN_CHECK_GOALS_STEP_H
#define T2GEN_CHECK_GOALS_STEP_H

#include "check/goals/clocks.h"
#include "check/goals/held.h"
#include "check/goals/layout.h"
#include "sim/sim.h"

enum { NODE_BEFORE_INIT = 0 };

typedef enum Ending {
    ENDING_NODE,
    ENDING_GOAL,
    ENDING_FAULT,
    ENDING_IMPOSSIBLE, /* a depth or a fault that is proved to be out of reach */
    ENDING_UNKNOWN     /* the run was too long to follow */
} Ending;

/* A *measure* is a number that cannot fall for ever: the ticks that a wait has left, or how far a
 * variable is from an end of its stretch. A mark says that a run has not raised one. */
static inline uint32_t mark_of(uint32_t measure, bool has_fallen) {
    return 2 * measure + has_fallen;
}

typedef struct Interrupt {
    Span span;
    uint32_t level; /* where its sequence begins; 0 if it is over, or is within a branch */
} Interrupt;

typedef struct Outcome {
    Ending ending;
    uint32_t node;
    Indices writes; /* twice a flag, plus its new value */
    Indices marks;
    bool is_waiting;         /* the sum of all vague waits in ticks has fallen */
    uint32_t lowest_emptied; /* the lowest level of the machine's own stack that has been empty */
    Indices begun;           /* states */
    VEC(Interrupt) interrupts;
} Outcome;

/* An answer of a query, or what is found in a field. */
typedef struct Input {
    const IrInstr *instr; /* that asks for it */
    const IrVar *external;
    TermId term;
} Input;

typedef struct Shape {
    SimState state;
    VEC(const IrEvent *) events; /* those that a state on it listens for */
} Shape;

typedef struct FieldValue {
    TermId term;
    bool may_have_changed;
    uint64_t epoch; /* in which it holds */
} FieldValue;

typedef struct Census {
    uint32_t count;
    ValueRange range;
} Census;

typedef struct Question {
    const Slice *slice;
    const bool *is_goal; /* by state, or NULL */
    uint32_t depth;      /* that no real run passes */
    int64_t *work;
} Question;

typedef struct Stepper {
    Arena *arena;
    Question question;
    Focus *focus;
    bool is_outdated; /* the focus has changed, and nothing more may be run */
    Map shape_keys, nodes, exact_values;
    VEC(Shape *) shapes;
    Census *censuses; /* of the exact values, by variable */

    /* The node in hand. */
    uint32_t node;
    SimState start;
    VEC(Term) start_terms;
    VEC(RunningClock) start_clocks;
    VEC(Held) start_helds; /* by term */

    /* The run in hand. */
    Sim *sim;
    Choices choices;
    Terms terms;
    Clocks clocks;
    Layout layout;
    Text key;
    Indices groups;
    FieldValue *fields;
    uint64_t call_epoch, field_epoch;
    SimCall call;        /* of the slice */
    SimValues arguments; /* its terms */
    VEC(Input) inputs;
    VEC(const IrInstr *) assignments;
    Outcome outcome;
} Stepper;

Stepper *stepper_new(Arena *arena, Question question, Focus *focus);

/* Runs with the choices that are laid down, and takes the first way at any further ones. */
const Outcome *stepper_run(Stepper *stepper, uint32_t node);

#endif
