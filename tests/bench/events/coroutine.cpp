// One coroutine for the player's whole life, so that no input allocates.
#include "bench/events/body.h"
#include "bench/task.hpp"

namespace {

struct Player {
    std::coroutine_handle<> handle;
    uint8_t input;
};

Task live(const uint8_t &input, Body *body) {
    for (bool is_on_wall = false;; is_on_wall = input == INPUT_TOUCH_WALL) {
        if (!is_on_wall) {
            player_restart_up_key(body);
        }
        for (int jumps = 0;;) {
            co_await std::suspend_always{};
            if (input == INPUT_TICK) {
                jumps > 0 ? player_drift(body) : is_on_wall ? slide(body) : player_run(body);
            } else if (input != INPUT_JUMP) {
                break;
            } else if (jumps < 2) {
                if (jumps++ == 0 && is_on_wall) {
                    kick(body);
                }
                leap(body);
            }
        }
    }
}

void begin(void *machine, void *body) {
    Player *player = static_cast<Player *>(machine);
    player->handle = live(player->input, static_cast<Body *>(body)).handle;
}

void run(const Game *game) {
    Player *player = static_cast<Player *>(game->machines);
    for (const uint8_t *at = game->inputs, *end = at + game->input_count; at < end; at++) {
        player->input = *at;
        player->handle.resume();
    }
}

void end(void *player) {
    static_cast<Player *>(player)->handle.destroy();
}

} // namespace

DEFINE_CONTENDER(by_coroutine) = {sizeof(Player), begin, run, nullptr, end};
