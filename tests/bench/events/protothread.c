#include "bench/protothread.h"
#include "bench/events/body.h"

typedef struct Player {
    uint16_t line;
} Player;

/* Waits for a jump, and runs `on_tick` meanwhile. A collision leaves for its own state. */
#define AWAIT_JUMP(on_tick)                                                                        \
    for (;;) {                                                                                     \
        THREAD_YIELD(player->line);                                                                \
        if (input == INPUT_JUMP) {                                                                 \
            break;                                                                                 \
        }                                                                                          \
        if (input == INPUT_LAND) {                                                                 \
            goto ground;                                                                           \
        }                                                                                          \
        if (input == INPUT_TOUCH_WALL) {                                                           \
            goto wall;                                                                             \
        }                                                                                          \
        on_tick(body);                                                                             \
    }

static inline void resume(Player *player, Body *body, uint8_t input) {
    THREAD_BEGIN(player->line)
ground:
    player_restart_up_key(body);
    AWAIT_JUMP(player_run)
jump:
    leap(body);
    AWAIT_JUMP(player_drift)
    leap(body);
    for (;;) {
        AWAIT_JUMP(player_drift)
    }
wall:
    AWAIT_JUMP(slide)
    kick(body);
    goto jump;
    THREAD_END
}

static void begin(void *player, void *body) {
    resume(player, body, INPUT_TICK);
}

static void run(const Game *game) {
    Player *player = game->machines;
    Body *body = game->contexts;
    for (const uint8_t *at = game->inputs, *end = at + game->input_count; at < end; at++) {
        resume(player, body, *at);
    }
}

DEFINE_CONTENDER(by_protothread) = {.machine_size = sizeof(Player), .begin = begin, .run = run};
