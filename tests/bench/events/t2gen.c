/* bench.mk builds this once for each way to use the generated code, and names it CONTENDER. */
#ifdef COMPILED_APART
#include "player_fsm.h"
#else
#include "player_fsm.c"
#endif

static void begin(void *player, void *body) {
    player_fsm_init(player, body);
}

static void run(const Game *game) {
    player_fsm *player = game->machines;
    Body *body = game->contexts;
    for (const uint8_t *at = game->inputs, *end = at + game->input_count; at < end; at++) {
        switch (*at) {
        case INPUT_TICK: player_fsm_tick(player, body, FRAME_SECONDS); break;
        case INPUT_JUMP: player_fsm_send_jump(player, body); break;
        case INPUT_LAND: player_fsm_send_land(player, body); break;
        default: player_fsm_send_touch_wall(player, body); break;
        }
    }
}

DEFINE_CONTENDER(CONTENDER) = {.machine_size = sizeof(player_fsm), .begin = begin, .run = run};
