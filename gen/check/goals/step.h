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
    ENDING_NODE, /* perhaps a junction */
    ENDING_GOAL,
    ENDING_FAULT,
    ENDING_IMPOSSIBLE, /* a depth or a fault that is proved to be out of reach */
    ENDING_UNKNOWN     /* the run was too long to follow */
} Ending;

/* A *measure* is a number that cannot fall for ever: the ticks that a wait has left, how far a
 * variable is from an end of its stretch, or the interrupts in piles. A mark says that a run has
 * not raised one. */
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
    uint32_t further_ticks;  /* of a leap */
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
    int64_t *work;
} Question;

/* How a run comes to a node. Only a junction has choices, and an origin other than itself. */
typedef struct Approach {
    uint32_t origin; /* where the call begins */
    Indices choices;
} Approach;

typedef struct Junctions Junctions;

typedef struct Stepper {
    Arena *arena;
    Question question;
    Focus *focus;
    bool is_outdated; /* the focus has changed, and nothing more may be run */
    Map shape_keys, nodes, exact_values;
    VEC(Shape *) shapes;
    VEC(Approach) approaches; /* by node */
    Junctions *junctions;     /* NULL unless the focus has them */
    uint32_t piled_count;     /* the nodes that piles would blur */
    bool has_ever_uncovered;
    IrState *lid;     /* see burial.c */
    Census *censuses; /* of the exact values, by variable */

    /* The node in hand. */
    uint32_t node;
    SimState start;
    VEC(Term) start_terms;
    VEC(RunningClock) start_clocks;
    VEC(Held) start_helds; /* by term */
    Piles start_piles;

    /* The run in hand. */
    Sim *sim;
    Choices choices;
    Terms terms;
    Clocks clocks;
    Layout layout;
    Text key;
    Indices groups;
    VEC(Slot) vague_slots; /* the ints that are left in a stretch */
    FieldValue *fields;
    uint64_t *given_up_in; /* by field: the call's epoch, if a junction has left it to fate */
    uint64_t call_epoch, field_epoch;
    uint32_t made_before_node, made_at_junction; /* counts of choices */
    Piles piles;                                 /* what is left of those that it began with */
    bool has_uncovered;
    SimCall call;        /* of the slice */
    SimValues arguments; /* its terms */
    VEC(Input) inputs;
    VEC(const IrInstr *) assignments;
    bool has_assigned; /* anything but a temporary */
    Outcome outcome;
} Stepper;

Stepper *stepper_new(Arena *arena, Question question, Focus *focus);

/* Runs with the choices that are laid down, and takes the first way at any further ones. The first
 * `made_before_node` of them lead to the node from its origin. */
const Outcome *stepper_run(Stepper *stepper, uint32_t node, uint32_t made_before_node);

static inline uint32_t stepper_origin(const Stepper *stepper, uint32_t node) {
    return stepper->approaches.items[node].origin;
}

static inline bool stepper_is_junction(const Stepper *stepper, uint32_t node) {
    return stepper_origin(stepper, node) != node;
}

/* The epoch in which a value of the field holds now. */
static inline uint64_t stepper_epoch_of(const Stepper *stepper, const IrVar *external) {
    return external->storage == IR_IN_FIELD ? stepper->field_epoch : stepper->call_epoch;
}

/* For frames that the real stack may not have, since they stand for a pile. */
static inline void stepper_allow_frames(Stepper *stepper, uint32_t count) {
    uint32_t capacity = stepper->sim->capacity + count;
    stepper->sim->capacity = capacity < IR_MAX_DEPTH ? capacity : IR_MAX_DEPTH;
}

#endif
