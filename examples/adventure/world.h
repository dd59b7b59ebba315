/* The context of adventure.fsm: everything on the map. */
#ifndef ADVENTURE_WORLD_H
#define ADVENTURE_WORLD_H

#include "canvas.h"
#include "guard_fsm.h"
#include "keys.h"
#include "map.h"

enum { MAX_SPEECH = 140 };

typedef struct World {
    /* The spec's fields. */
    bool gate_is_open, has_lantern, shows_sight;
    float daylight;
    bool hero_is_caught, hero_is_at_keeper, hero_is_at_lantern;

    Actor hero, keeper;
    Guard guards[GUARD_COUNT];
    guard_fsm minds[GUARD_COUNT]; /* in an array of their own, for tick_all */

    const char *speaker, *line; /* of the text window */
    bool is_held[KEY_COUNT];
    uint32_t frame;              /* drives flames, water and all else that only decorates */
    Canvas *canvas;              /* set for the length of a draw */
    char speech[MAX_SPEECH + 1]; /* what the text window showed in the last draw */
} World;

/* Brings the const fields up to date with where everyone stands. */
void world_sense(World *world);

#endif
