/* Runs a route with real values. The graph says what should happen; the walk finds out what the
 * game must do for that, or which test the graph was too hopeful about. */
#ifndef T2GEN_CHECK_WITNESS_WALK_H
#define T2GEN_CHECK_WITNESS_WALK_H

#include "check/values/graph/route.h"
#include "check/values/paths/endless.h"
#include "check/witness/solver.h"

/* That the game gives a field or a constant of C a value, which the machine then reads. */
typedef struct Supply {
    uint32_t var;
    uint32_t term, replaced; /* the new value and the old */
    uint32_t next;           /* of the same interaction, or NONE */
} Supply;

typedef enum InteractionKind {
    INTERACTION_INIT,
    INTERACTION_TICK,
    INTERACTION_SEND,
    INTERACTION_SWEEP,
    INTERACTION_FUNCTION
} InteractionKind;

/* A moment at which the game has its say. */
typedef struct Interaction {
    InteractionKind kind;
    uint32_t index; /* of the event or of the OP_CALL; or the sweep */
    uint32_t term;  /* the dt, the answer, or the first of the event's values, which are adjacent */
    uint32_t first_supply; /* before a call, or after a function; NONE if there is none */
    bool is_of_newest;     /* no state above the one that calls the function is of its kind */
} Interaction;

/* That the operation `at` has assigned its variable. */
typedef struct WalkWrite {
    uint32_t at;
    uint32_t replaced; /* a term, or NONE for zero */
} WalkWrite;

/* The stack has got higher than ever. */
typedef struct Peak {
    uint32_t interactions, links; /* how many there were by then */
    VEC(const void *) stacks;     /* of the branches on the way up, as in Walk */
} Peak;

typedef struct Walk {
    const FlatProgram *program;
    Solver solver;
    VEC(Interaction) interactions;
    VEC(Supply) supplies;
    VEC(WalkWrite) writes; /* of floats, in the last call */
    Indices round_starts;  /* in `interactions`, and last the end */
    Indices last_round;    /* the links taken in it */
    Snapshot ending;       /* after the last round of a cycle within a call */
    bool is_whole;         /* it has come to the route's end */
    bool had_to_guess;     /* some unknown's first value would not do */
    /* Tests, as operations, whose variables a closer look should follow. */
    Indices refused;   /* they would not go the way that the graph allowed */
    Indices in_rounds; /* they had a choice, in the rounds */
    /* The FlatFork.stacks of forks that it has taken as blurred, or branch by branch. */
    Indices blurred, parted;
    /* Only in a graph that has been cut. */
    VEC(Peak) peaks;
    VEC(const void *) stacks; /* by link: what stands for the branch that it leads to, or NULL */
} Walk;

enum { WALK_ROUNDS = 7 };

/* Takes the stem and then WALK_ROUNDS rounds. It spends the work of the graph's stepper. */
Walk *walk_route(Arena *arena, ValueGraph *graph, Route route, bool prefers_extremes);

/* For a stem that climbs a branch's stack as far as the graph goes: takes its last peaks for the
 * starts of rounds. False if they are too few. */
bool walk_find_rounds(Arena *arena, Walk *walk);
/* The links of some such rounds, but for those in branches beside the way up. */
Indices walk_links_of_rounds(Arena *arena, const Walk *walk, uint32_t first, uint32_t count);

#endif
