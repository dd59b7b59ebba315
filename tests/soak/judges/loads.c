#include "soak/judges/loads.h"

#include "soak/judges/simulated.h"

#include <string.h>

/* Stands between the player and a machine. */
typedef struct Loader {
    Arena *arena;
    const PlayTarget *inner;
    Saves given; /* with none, an init is an init */
    Saves made;  /* after each call */
    bool makes_saves, is_in_call;
    uint32_t loads, refusals;
    Text statuses;
} Loader;

static t2_status load_next(Loader *loader, const SimGame *game, const SimCall *init) {
    const PlayTarget *inner = loader->inner;
    const Text *save = &loader->given.items[loader->loads++ % loader->given.count];
    t2_status status = inner->load(inner->self, game, save->bytes, save->length);
    text_printf(&loader->statuses, "> load %u: %s\n", loader->loads, t2_status_name(status));
    loader->refusals += status == T2_BAD_SAVE;
    return status == T2_BAD_SAVE ? inner->call(inner->self, game, init) : status;
}

static t2_status loader_call(void *self, const SimGame *game, const SimCall *call) {
    Loader *loader = self;
    const PlayTarget *inner = loader->inner;
    if (loader->is_in_call) {
        return inner->call(inner->self, game, call);
    }
    loader->is_in_call = true;
    t2_status status = call->kind == SIM_INIT && loader->given.count > 0
                           ? load_next(loader, game, call)
                           : inner->call(inner->self, game, call);
    loader->is_in_call = false;
    Text save = loader->makes_saves ? inner->save(inner->self, loader->arena) : (Text){0};
    if (save.length > 0) {
        VEC_PUSH(loader->arena, loader->made, save);
    }
    return status;
}

static const char *loader_stack(void *self) {
    const Loader *loader = self;
    return loader->inner->stack(loader->inner->self);
}

static PlayTarget target_of(Loader *loader) {
    loader->statuses.arena = loader->arena;
    return (PlayTarget){.self = loader, .call = loader_call, .stack = loader_stack};
}

Saves saves_along(Arena *arena, const IrMachine *machine, const char *script) {
    enum { CAPACITY = 100 };
    Loader loader = {arena, &simulated_new(arena, machine, CAPACITY, SCRIPT_WORK)->target,
                     .makes_saves = true};
    PlayTarget target = target_of(&loader);
    play_text(arena, machine, script, (PlayOptions){.target = &target});
    return loader.made;
}

static const char *trace_with_loads(Loader *loader, const Entrant *entrant) {
    PlayTarget target = target_of(loader);
    return trace_of(loader->arena, entrant->spec.machine, &target, entrant->script, TRACE_EXACT,
                    NULL);
}

uint32_t compare_loads(Arena *arena, const Entrant *entrant, Saves saves) {
    /* In C a full stack is a fault, which the simulator gives only for a limit. */
    IrMachine *limited = arena_copy(arena, entrant->spec.machine, 1, sizeof *limited);
    limited->depth_limit.value = (int32_t)entrant->spec.depth;
    Simulated *simulated = simulated_new(arena, limited, entrant->spec.depth, SCRIPT_WORK / 2);
    Loader in_simulator = {arena, &simulated->target, .given = saves};
    Loader in_c = {arena, compiled_target(entrant->unit, entrant->index), .given = saves};

    const char *expected = trace_with_loads(&in_simulator, entrant);
    if (simulated->has_halted) {
        PlayTarget target = target_of(&in_c);
        play_text(arena, entrant->spec.machine, entrant->script, (PlayOptions){.target = &target});
    } else {
        const char *trace = trace_with_loads(&in_c, entrant);
        compare_traces(entrant->ruling, FLAW_MIGRATION, trace, expected);
        compare_traces(entrant->ruling, FLAW_MIGRATION, text_string(&in_c.statuses),
                       text_string(&in_simulator.statuses));
    }
    entrant->ruling->loads += in_c.loads;
    return in_c.refusals;
}
