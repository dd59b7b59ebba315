#include "bench/events/body.h"
#include "bench/lua_host.h"

#define BIND(action)                                                                               \
    static int call_##action(lua_State *thread) {                                                  \
        action(context_of(thread));                                                                \
        return 0;                                                                                  \
    }

BIND(player_run)
BIND(player_drift)
BIND(player_restart_up_key)
BIND(slide)
BIND(leap)
BIND(kick)

static const luaL_Reg functions[] = {{"run", call_player_run},
                                     {"drift", call_player_drift},
                                     {"restart_up_key", call_player_restart_up_key},
                                     {"slide", call_slide},
                                     {"leap", call_leap},
                                     {"kick", call_kick},
                                     {NULL, NULL}};

static Host host = {.script = "tests/bench/events/player.lua", .functions = functions};

static void begin(void *machine, void *body) {
    lua_State **thread = machine;
    *thread = host_spawn(&host, "live", body);
    host_resume(*thread, 0);
}

static void run(const Game *game) {
    lua_State *thread = *(lua_State **)game->machines;
    for (const uint8_t *at = game->inputs, *end = at + game->input_count; at < end; at++) {
        lua_pushinteger(thread, *at);
        host_resume(thread, 1);
    }
}

static void end(void *machine) {
    host_release(&host, *(lua_State **)machine);
}

DEFINE_CONTENDER(by_lua) = {
    .machine_size = sizeof(lua_State *), .begin = begin, .run = run, .end = end};
