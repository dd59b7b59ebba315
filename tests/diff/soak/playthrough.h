/* Saves from all over a scene, made by playing it. */
#ifndef T2GEN_TESTS_DIFF_SOAK_PLAYTHROUGH_H
#define T2GEN_TESTS_DIFF_SOAK_PLAYTHROUGH_H

#include "save/save.h"
#include "soak/random.h"

/* Timer n has this many ticks left, plus n, so its time tells where it came from. */
enum { MARKED_TIME = 500 };

/* Where the scene, or one of its branches, stands. */
typedef struct Stand {
    const IrState *state;
    uint32_t point;
} Stand;

typedef VEC(Stand) Stands;

typedef struct Save {
    Text bytes;
    Stands stands;
    Indices texts; /* that its states hold */
} Save;

typedef VEC(Save) Saves;

/* Its queries are answered at random. */
SimGame random_game(Random *random);

Save look_at(Arena *arena, const Sim *sim);
/* One for each place that some runs come to, and for each turn of a `for` there. */
Saves play_through(Arena *arena, const IrMachine *machine, Random *random);

#endif
