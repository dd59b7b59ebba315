/* Takes a configuration along one edge of the graph: straight on, until there is a choice to make,
 * a cutpoint, a rest, a call or an exit. */
#ifndef T2GEN_CHECK_VALUES_GRAPH_STEP_H
#define T2GEN_CHECK_VALUES_GRAPH_STEP_H

#include "check/values/graph/config.h"

typedef enum LinkMoveKind {
    MOVE_INPUT,    /* the game sends the event `what`, or ticks if that is NONE */
    MOVE_OP,       /* the operation `what` runs in the frame `where`; tests are left out */
    MOVE_SKIP,     /* the same for a whole region */
    MOVE_SEQUENCE, /* the top place on the stack takes the arguments last evaluated */
    MOVE_BEGIN,    /* it begins the entry `where` of the sequence `what` */
    MOVE_ENTER,    /* there is a new top place, which sees frames from `where` to before `what` */
    MOVE_RETURN,   /* the top place is gone */
    /* The frame `where` gives the BranchOrder in `orders` to the branch that is the state `what`,
     * on whose stack the moves are from then on. */
    MOVE_INTO_BRANCH,
    MOVE_OUT_OF_BRANCH,
    /* For want of the variable `what`, a branch is taken apart from its neighbours; or its fork
     * does something unknown. */
    MOVE_PART,
    MOVE_BLUR,
    MOVE_OVER, /* that fork is over, by the StackChangeKind in `orders` and the exit or signal
                  `where` */
    /* The subject `what` gets a value that stands in `orders` to that of the subject `where`, or to
     * nothing known if that is NONE. A subject is a variable, or a sequence's argument numbered
     * after the last variable. */
    MOVE_SIZE_CHANGE
} LinkMoveKind;

typedef struct LinkMove {
    LinkMoveKind kind;
    uint32_t what, where;
    Orders orders;
} LinkMove;

typedef VEC(LinkMove) LinkMoves;

typedef struct Stepper {
    Arena *arena;
    const FlatProgram *program;
    Precision *precision;
    bool ends_at_waits; /* only what can happen within a call is of interest */
    Config config;
    uint32_t *choice_of_event; /* scratch, by event */
    Indices listeners;         /* scratch: the frames that a call passes on */
    Map interned;              /* see BranchPlace */
    Config spare;              /* scratch, as are the next two */
    Indices words;
    Text key;
    bool has_cut;     /* some run has been left out, whose branch had grown too high */
    LinkMoves *moves; /* where to log the edge, or NULL */
    /* About the edge so far; the caller clears them. */
    bool has_arrived; /* at a wait */
    bool has_begun;   /* a state */
    uint64_t work;
} Stepper;

Stepper step_new(Arena *arena, Precision *precision, bool ends_at_waits);

/* A configuration with no frame, and every global unknown. */
void step_from_nothing(Stepper *stepper);
/* These make the first configuration: as `init` does, or with nothing known at a cutpoint or
 * any other operation. */
void step_from_start(Stepper *stepper);
void step_from_cutpoint(Stepper *stepper, uint32_t at);

/* The ways on from STAGE_RUN or STAGE_REST. At a test each is an Orders, and at rest an event, a
 * sweep, or NONE for a tick. */
void step_list_choices(const Stepper *stepper, Indices *choices);
void step_choose(Stepper *stepper, uint32_t choice);

/* From STAGE_CALL: into the context that it calls, or past it, given one of its exits. */
void step_enter(Stepper *stepper);
void step_return(Stepper *stepper, const Config *exit);

#endif
