/* The game of the events race. Each action leaves its mark on `history`. */
#ifndef T2GEN_TESTS_BENCH_EVENTS_BODY_H
#define T2GEN_TESTS_BENCH_EVENTS_BODY_H

#include "bench/contender.h"

typedef enum Input { INPUT_TICK, INPUT_JUMP, INPUT_LAND, INPUT_TOUCH_WALL, INPUT_COUNT } Input;

typedef struct Body {
    float x, vx, vy;
    uint32_t history;
} Body;

static inline void player_run(Body *body) {
    body->vx = 0;
    body->history = body->history * 3 + 1;
}

static inline void player_drift(Body *body) {
    body->x += body->vx;
    body->vy += 1;
    body->history = body->history * 3 + (uint32_t)(int32_t)(body->vx + body->vy);
}

static inline void player_restart_up_key(Body *body) {
    body->history = body->history * 3 + 2;
}

/* What player.fsm does to the fields, for the other contenders. */

static inline void leap(Body *body) {
    body->vy = -15;
}

static inline void kick(Body *body) {
    body->vx = body->x < 320 ? 10.0F : -10.0F;
}

static inline void slide(Body *body) {
    player_drift(body);
    if (body->vy > 3) {
        body->vy = 3;
    }
}

#endif
