#include "bench/crowd/sleep.h"
#include "bench/task.hpp"

namespace {

struct Mind {
    Sleep sleep;
    std::coroutine_handle<> handle;

    std::suspend_always wait(uint8_t ticks) {
        sleep.ticks_left = ticks;
        return {};
    }
};

Task live(Mind *mind, Agent *agent) {
    for (;;) {
        for (uint8_t steps = walk_ticks(agent); steps > 0; steps--) {
            co_await mind->wait(1);
            agent_step(agent);
        }
        co_await mind->wait(rest_ticks(agent));
        co_await mind->wait(wind_up_ticks(agent));
        agent_strike(agent);
        co_await mind->wait(recovery_ticks(agent));
    }
}

void begin(void *machine, void *agent) {
    Mind *mind = static_cast<Mind *>(machine);
    mind->handle = live(mind, static_cast<Agent *>(agent)).handle;
}

void run(const Game *game) {
    Mind *mind = static_cast<Mind *>(game->machines);
    for (const Mind *end = mind + game->count; mind < end; mind++) {
        if (sleep_ends(&mind->sleep)) {
            mind->handle.resume();
        }
    }
}

void end(void *mind) {
    static_cast<Mind *>(mind)->handle.destroy();
}

} // namespace

DEFINE_CONTENDER(by_coroutine) = {sizeof(Mind), begin, run, stun_sleeper, end};
