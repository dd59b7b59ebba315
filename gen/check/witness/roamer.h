/* What the files that roam share:
 *
 *     roam.c          the search, and its findings
 *     roam_script.c   writes the way that it has found as a script
 *     roam_game.c     stands in for the game in one call */
#ifndef T2GEN_CHECK_WITNESS_ROAMER_H
#define T2GEN_CHECK_WITNESS_ROAMER_H

#include "base/map.h"
#include "check/witness/script.h"
#include "sim/sim.h"

enum {
    PLAIN_VARIANTS = 10, /* of an input: all its values are 0, then 1, and so on */
    VARIANTS = 21,       /* the others draw theirs from `numbers`; the last have odd floats */
    VARIED_ANSWERS = 12  /* in every other one of those, a query's first answers differ */
};

typedef enum RoamAim { ROAM_TO_HANG, ROAM_TO_GROWTH, ROAM_TO_ASSERTION } RoamAim;

/* The same call, made `count` times. */
typedef struct RoamInput {
    SimCallKind kind;
    const IrEvent *event;
    uint32_t variant, seed, count;
} RoamInput;

typedef struct RoamNode {
    SimState *state;
    uint32_t parent; /* NONE after `init` */
    RoamInput input;
} RoamNode;

typedef struct RoamQueue {
    Indices nodes;
    uint32_t next;
} RoamQueue;

typedef struct Roamer {
    Arena *arena;
    const IrMachine *machine;
    const bool *steering;
    RoamAim aim;
    Sim *sim;
    VEC(float) numbers;
    /* Of the call in hand. */
    RoamInput input;
    IrValue *fields;
    uint32_t *answer_counts; /* by query: how many of those that may differ it has given */
    bool has_listened;       /* to a query or a field */

    VEC(RoamNode) nodes;
    RoamQueue novel, others;
    Map states, features;
    Text key;
    bool has_found;      /* at the last node */
    uint32_t round_size; /* for growth: so many of the last inputs on the way there repeat */
} Roamer;

/* ---- roam_game.c ---- */

/* Gives a roamer that has its machine the game, and a simulator. */
void roamer_set_up(Roamer *roamer);
/* `node` may be NONE, before `init`. */
void roamer_go_back_to(Roamer *roamer, uint32_t node);
/* One call, whatever the input's count. */
void roamer_call(Roamer *roamer, RoamInput input);
float roam_dt(RoamInput input);
/* These are of the input in hand. */
IrValue roamer_argument(const Roamer *roamer, uint32_t index);
IrValue roamer_answer(const Roamer *roamer, const IrGameFunction *query, uint32_t turn);
IrValue roamer_field(const Roamer *roamer, const IrVar *field);

/* ---- roam_script.c ---- */

/* Makes the calls again, so the simulator ends at the last node. */
WitnessScript roamer_write_script(Roamer *roamer, Arena *arena);

#endif
