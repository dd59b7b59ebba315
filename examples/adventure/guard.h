/* The context of guard.fsm: one guard, and what he knows of the hero. */
#ifndef ADVENTURE_GUARD_H
#define ADVENTURE_GUARD_H

#include "map.h"

enum { GUARD_COUNT = 3 };

typedef struct Guard {
    Actor actor;
    int32_t round; /* which of the rounds of posts is his */
    Point hero;
    bool sees_hero, touches_hero, has_caught_hero;
    int32_t mood; /* the guard_Mood that the last draw asked for */
} Guard;

/* The guard who walks that round, as a game begins. */
Guard guard_at_start(int32_t round);
/* Brings what he knows up to date, before a tick. */
void guard_sense(Guard *guard, Point hero);

#endif
