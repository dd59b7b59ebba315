/* Holds saves to their word: between any two calls, and from earlier versions of the spec. */
#include "save/save.h"
#include "soak/edit.h"
#include "soak/judges/loads.h"
#include "soak/judges/simulated.h"

#include <string.h>

enum { VERSIONS = 3, EDITS_OF_A_VERSION = 6, SAVES_OF_A_VERSION = 8 };

/* ---- The same spec ---- */

/* Before each call it carries the machine, as a save, to the C or to the simulator at random. */
typedef struct Courier {
    Arena *arena;
    Random random;
    const PlayTarget *sides[2];
    const PlayTarget *side; /* NULL before init */
    Text stale;             /* the first save */
    bool is_in_call;
    bool has_hooks, has_hook_faulted; /* of `on loaded` */
    Ruling *ruling;
} Courier;

/* What `on loaded` calls is no part of the trace to be compared. */
static IrValue ignore_call(void *self, const IrGameFunction *function, const IrValue *arguments) {
    (void)self, (void)function, (void)arguments;
    return (IrValue){0};
}

static bool has_loaded_hooks(Arena *arena, const IrMachine *machine) {
    return save_tables_new(arena, machine)->spec.has_loaded_hooks;
}

static void carry(Courier *courier, const SimGame *own_game, const PlayTarget *to) {
    SimGame quiet = *own_game;
    quiet.call = ignore_call;
    const SimGame *game = courier->has_hooks ? &quiet : own_game;
    Text save = courier->side->save(courier->side->self, courier->arena);
    courier->stale = courier->stale.bytes ? courier->stale : save;
    /* Else a load that did nothing would pass. */
    to->load(to->self, game, courier->stale.bytes, courier->stale.length);
    t2_status status = to->load(to->self, game, save.bytes, save.length);
    Text again = to->save(to->self, courier->arena);
    courier->has_hook_faulted |= courier->has_hooks && status == T2_ASSERTION;
    if (!courier->has_hook_faulted && (status != T2_OK || !sim_keys_match(&save, &again))) {
        rule(courier->ruling, FLAW_SAVE_BYTES, "before call %u, from %s to %s: %s\n",
             courier->ruling->calls + 1, courier->side == courier->sides[0] ? "C" : "simulator",
             to == courier->sides[0] ? "C" : "simulator", t2_status_name(status));
    }
}

static t2_status courier_call(void *self, const SimGame *game, const SimCall *call) {
    Courier *courier = self;
    if (courier->is_in_call) {
        return courier->side->call(courier->side->self, game, call);
    }
    const PlayTarget *next = RANDOM_PICK(&courier->random, courier->sides);
    if (courier->side) {
        carry(courier, game, next);
    }
    courier->side = next;
    courier->ruling->calls++;
    courier->is_in_call = true;
    t2_status status = next->call(next->self, game, call);
    courier->is_in_call = false;
    return status;
}

static const char *courier_stack(void *self) {
    const Courier *courier = self;
    return courier->side->stack(courier->side->self);
}

static void carry_between_calls(Arena *arena, const Entrant *entrant) {
    const IrMachine *machine = entrant->spec.machine;
    Courier courier = {arena,
                       {entrant->test->seed},
                       {compiled_target(entrant->unit, entrant->index),
                        &simulated_new(arena, machine, entrant->spec.depth, UINT32_MAX)->target},
                       .has_hooks = has_loaded_hooks(arena, machine),
                       .ruling = entrant->ruling};
    PlayTarget target = {.self = &courier, .call = courier_call, .stack = courier_stack};
    const char *expected = trace_of(arena, machine, NULL, entrant->script, TRACE_EXACT, NULL);
    const char *trace = trace_of(arena, machine, &target, entrant->script, TRACE_EXACT, NULL);
    if (!courier.has_hook_faulted) {
        compare_traces(entrant->ruling, FLAW_SAVE_TRACE, trace, expected);
    }
}

/* ---- Earlier versions ---- */

static IrValue read_zero(void *self, const IrVar *external) {
    (void)self, (void)external;
    return (IrValue){0};
}

/* With only a comment and unused declarations between the versions, nothing may be lost. */
static void migrate_unchanged(Arena *arena, const Entrant *entrant) {
    const char *spec = entrant->test->spec;
    int first_line = (int)strcspn(spec, "\n");
    const IrMachine *older = compile_text(
        arena,
        arena_printf(arena, "%.*s // older\nint gone;\nevent lost;\nstate Gone { yield; }%s",
                     first_line, spec, spec + first_line),
        NULL);
    Saves olds = older ? saves_along(arena, older, entrant->script) : (Saves){0};
    Saves news = saves_along(arena, entrant->spec.machine, entrant->script);
    const SaveTables *tables = save_tables_new(arena, entrant->spec.machine);
    for (uint32_t i = 0; i < olds.count && i < news.count; i += 1 + i / 8) {
        /* Unless a hook needs them, the game has no actions: a load that runs one crashes. */
        SimGame game = {.call = tables->spec.has_loaded_hooks ? ignore_call : NULL,
                        .read = read_zero};
        Sim *sim = sim_new(arena, entrant->spec.machine, game);
        Text report = {.arena = arena};
        t2_status status =
            sim_load(tables, sim, olds.items[i].bytes, olds.items[i].length, &report);
        Text migrated = sim_save(arena, tables, sim);
        if (status != T2_ASSERTION && !sim_keys_match(&migrated, &news.items[i])) {
            rule(entrant->ruling, FLAW_SAVE_LOST, "after call %u:\n%s", i + 1,
                 text_string(&report));
        }
    }
}

static void migrate_from_edited(Arena *arena, const Entrant *entrant, Random *random) {
    const char *spec = entrant->test->spec;
    const IrMachine *older = NULL;
    for (int tries = 0; tries < EDITS_OF_A_VERSION; tries++) {
        const char *edited = randomly_edited(arena, random, spec);
        const IrMachine *machine = compile_text(arena, edited, NULL);
        spec = machine ? edited : spec;
        older = machine ? machine : older;
    }
    Case own = {.seed = random_below(random, UINT32_MAX)};
    Saves all = older ? saves_along(arena, older, script_of(arena, &own, older)) : (Saves){0};
    Saves some = {0};
    while (all.count > 0 && some.count < SAVES_OF_A_VERSION) {
        VEC_PUSH(arena, some, all.items[random_below(random, all.count)]);
    }
    if (some.count > 0 && compare_loads(arena, entrant, some) > 0) {
        rule(entrant->ruling, FLAW_SAVE_REFUSED, "%s", "");
    }
    if (entrant->ruling->flaw != FLAW_NONE) {
        size_t length = strlen(entrant->ruling->detail);
        snprintf(entrant->ruling->detail + length, sizeof entrant->ruling->detail - length,
                 "---- the saves are from:\n%s", spec);
    }
}

static void hear(Arena *arena, const Entrant *entrant) {
    carry_between_calls(arena, entrant);
    migrate_unchanged(arena, entrant);
    Random random = {entrant->test->seed};
    for (int i = 0; i < VERSIONS && entrant->ruling->flaw == FLAW_NONE; i++) {
        migrate_from_edited(arena, entrant, &random);
    }
}

void judge_saves(const Trial *trial, Ruling *rulings) {
    compile_and_hear(trial, rulings, hear);
}
