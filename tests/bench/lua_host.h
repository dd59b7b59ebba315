/* Lua coroutines under a C game. All share one interpreter, and each keeps its context in its
 * thread's extra space, where the game's functions find it with no look-up. */
#ifndef T2GEN_TESTS_BENCH_LUA_HOST_H
#define T2GEN_TESTS_BENCH_LUA_HOST_H

#include <lauxlib.h>
#include <lua.h>
#include <lualib.h>
#include <stdio.h>
#include <stdlib.h>

typedef struct Host {
    const char *script;
    const luaL_Reg *functions;
    lua_State *lua; /* open while any coroutine lives */
    size_t coroutine_count;
} Host;

static inline void *context_of(lua_State *thread) {
    return *(void **)lua_getextraspace(thread);
}

static inline void stop_unless(int is_well, lua_State *thread) {
    if (!is_well) {
        fprintf(stderr, "%s\n", lua_tostring(thread, -1));
        exit(EXIT_FAILURE);
    }
}

/* A coroutine of that global function, not yet resumed. */
static inline lua_State *host_spawn(Host *host, const char *function, void *context) {
    if (host->coroutine_count++ == 0) {
        host->lua = luaL_newstate();
        luaL_openlibs(host->lua);
        lua_pushglobaltable(host->lua);
        luaL_setfuncs(host->lua, host->functions, 0);
        stop_unless(luaL_dofile(host->lua, host->script) == LUA_OK, host->lua);
    }
    lua_State *thread = lua_newthread(host->lua);
    lua_rawsetp(host->lua, LUA_REGISTRYINDEX, thread);
    *(void **)lua_getextraspace(thread) = context;
    lua_getglobal(thread, function);
    return thread;
}

static inline void host_release(Host *host, lua_State *thread) {
    lua_pushnil(host->lua);
    lua_rawsetp(host->lua, LUA_REGISTRYINDEX, thread);
    if (--host->coroutine_count == 0) {
        lua_close(host->lua);
    }
}

/* Returns the integer that the coroutine yields, or 0 for none. */
static inline lua_Integer host_resume(lua_State *thread, int argument_count) {
    int result_count = 0;
    stop_unless(lua_resume(thread, NULL, argument_count, &result_count) <= LUA_YIELD, thread);
    if (result_count == 0) {
        return 0;
    }
    lua_Integer result = lua_tointeger(thread, -1);
    lua_pop(thread, result_count);
    return result;
}

#endif
