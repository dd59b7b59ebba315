#include "bench/events/body.h"

typedef enum State { GROUND, FIRST_JUMP, SECOND_JUMP, WALL } State;

typedef struct Player {
    State state;
} Player;

static void tick(const Player *player, Body *body) {
    switch (player->state) {
    case GROUND: player_run(body); break;
    case FIRST_JUMP:
    case SECOND_JUMP: player_drift(body); break;
    case WALL: slide(body); break;
    }
}

static void jump(Player *player, Body *body) {
    switch (player->state) {
    case GROUND: player->state = FIRST_JUMP; break;
    case FIRST_JUMP: player->state = SECOND_JUMP; break;
    case SECOND_JUMP: return;
    case WALL:
        kick(body);
        player->state = FIRST_JUMP;
        break;
    }
    leap(body);
}

static void land(void *player, void *body) {
    ((Player *)player)->state = GROUND;
    player_restart_up_key(body);
}

static void run(const Game *game) {
    Player *player = game->machines;
    Body *body = game->contexts;
    for (const uint8_t *at = game->inputs, *end = at + game->input_count; at < end; at++) {
        switch (*at) {
        case INPUT_TICK: tick(player, body); break;
        case INPUT_JUMP: jump(player, body); break;
        case INPUT_LAND: land(player, body); break;
        default: player->state = WALL; break;
        }
    }
}

DEFINE_CONTENDER(by_switch) = {.machine_size = sizeof(Player), .begin = land, .run = run};
