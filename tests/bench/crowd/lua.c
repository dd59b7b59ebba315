#include "bench/crowd/sleep.h"
#include "bench/lua_host.h"

typedef struct Mind {
    Sleep sleep;
    lua_State *thread;
} Mind;

static int call_random(lua_State *thread) {
    lua_pushinteger(thread, agent_random(context_of(thread), (int32_t)lua_tointeger(thread, 1),
                                         (int32_t)lua_tointeger(thread, 2)));
    return 1;
}

static int call_step(lua_State *thread) {
    agent_step(context_of(thread));
    return 0;
}

static int call_strike(lua_State *thread) {
    agent_strike(context_of(thread));
    return 0;
}

static const luaL_Reg functions[] = {
    {"random", call_random}, {"step", call_step}, {"strike", call_strike}, {NULL, NULL}};

static Host host = {.script = "tests/bench/crowd/agent.lua", .functions = functions};

static void resume(Mind *mind) {
    mind->sleep.ticks_left = (uint8_t)host_resume(mind->thread, 0);
}

static void begin(void *machine, void *agent) {
    Mind *mind = machine;
    mind->thread = host_spawn(&host, "live", agent);
    resume(mind);
}

static void run(const Game *game) {
    Mind *mind = game->machines;
    for (const Mind *end = mind + game->count; mind < end; mind++) {
        if (sleep_ends(&mind->sleep)) {
            resume(mind);
        }
    }
}

static void end(void *mind) {
    host_release(&host, ((Mind *)mind)->thread);
}

DEFINE_CONTENDER(by_lua) = {
    .machine_size = sizeof(Mind), .begin = begin, .run = run, .hit = stun_sleeper, .end = end};
