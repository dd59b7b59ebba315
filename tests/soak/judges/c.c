/* Holds compiled C against the simulator. A machine plays its script three times: plainly, through
 * tick_all, and with a call that memcpy undoes before each real one. */
#include "soak/judges/compile.h"
#include "t2save.h"

#include <string.h>

/* Stands between the player and a compiled machine. */
typedef struct Relay {
    Arena *arena;
    CompiledUnit *unit;
    uint32_t index;
    bool rolls_back;
    Text bytes; /* hashes of the machine's, after the calls that are looked at */
    uint32_t calls;
    bool is_in_call;
} Relay;

/* ---- Rolling back ---- */

static t2_status call_machine(const Relay *relay, const SimGame *game, const SimCall *call) {
    const PlayTarget *target = compiled_target(relay->unit, relay->index);
    return target->call(target->self, game, call);
}

static IrValue answer_zero(void *self, const IrGameFunction *function, const IrValue *arguments) {
    (void)self, (void)function, (void)arguments;
    return (IrValue){0};
}

static IrValue read_zero(void *self, const IrVar *external) {
    (void)self, (void)external;
    return (IrValue){0};
}

static void write_nothing(void *self, const IrVar *field, IrValue value) {
    (void)self, (void)field, (void)value;
}

/* Of all calls, only `stop` and `draw` return whatever the game answers. */
static void stop_and_roll_back(const Relay *relay) {
    static const SimGame silent = {NULL, answer_zero, read_zero, write_nothing, NULL};
    size_t size = 0;
    const void *before = compiled_bytes(relay->unit, relay->index, &size);
    Arena scratch = arena_scratch(relay->arena);
    const void *snapshot = arena_copy(&scratch, before, 1, size);
    call_machine(relay, &silent, &(SimCall){.kind = SIM_STOP});
    memcpy((void *)compiled_bytes(relay->unit, relay->index, &size), snapshot, size);
    arena_free(&scratch);
}

/* A machine with branches can be megabytes. Such a one is copied and hashed at fewer calls. */
static bool looks_at_bytes(const Relay *relay) {
    enum { BYTES_PER_CALL = 64 << 10 };
    size_t size = 0;
    compiled_bytes(relay->unit, relay->index, &size);
    return relay->calls % (1 + size / BYTES_PER_CALL) == 0;
}

/* ---- The relay as a target ---- */

static t2_status relay_call(void *self, const SimGame *game, const SimCall *call) {
    Relay *relay = self;
    if (relay->is_in_call) {
        return call_machine(relay, game, call);
    }
    if (relay->rolls_back && call->kind != SIM_INIT && looks_at_bytes(relay)) {
        stop_and_roll_back(relay);
    }
    relay->is_in_call = true;
    t2_status status = call_machine(relay, game, call);
    relay->is_in_call = false;
    if (looks_at_bytes(relay)) {
        size_t size = 0;
        const void *bytes = compiled_bytes(relay->unit, relay->index, &size);
        uint64_t hash = t2_save_hash(bytes, size);
        text_add_bytes(&relay->bytes, &hash, sizeof hash);
    }
    relay->calls++;
    return status;
}

static const char *relay_stack(void *self) {
    const Relay *relay = self;
    const PlayTarget *target = compiled_target(relay->unit, relay->index);
    return target->stack(target->self);
}

static const char *trace_through(Relay *relay, const IrMachine *machine, const char *script) {
    PlayTarget target = {.self = relay, .call = relay_call, .stack = relay_stack};
    relay->bytes = (Text){.arena = relay->arena};
    return trace_of(relay->arena, machine, &target, script, TRACE_EXACT, NULL);
}

/* ---- Judging ---- */

static void hear(Arena *arena, const Entrant *entrant) {
    Ruling *ruling = entrant->ruling;
    CompiledUnit *unit = entrant->unit;
    const IrMachine *machine = entrant->spec.machine;
    const char *script = entrant->script;
    const char *expected = trace_of(arena, machine, NULL, script, TRACE_EXACT, NULL);
    Relay plain = {.arena = arena, .unit = unit, .index = entrant->index};
    Relay batched = plain;
    Relay rolled_back = plain;
    rolled_back.rolls_back = true;

    compare_traces(ruling, FLAW_TRACE, trace_through(&plain, machine, script), expected);
    ruling->calls = plain.calls;
    compiled_use_tick_all(unit, true);
    compare_traces(ruling, FLAW_TICK_ALL, trace_through(&batched, machine, script), expected);
    compiled_use_tick_all(unit, false);
    compare_traces(ruling, FLAW_ROLLBACK, trace_through(&rolled_back, machine, script), expected);
    if (ruling->flaw == FLAW_NONE &&
        memcmp(plain.bytes.bytes, rolled_back.bytes.bytes, plain.bytes.length) != 0) {
        rule(ruling, FLAW_BYTES, "two runs of the script differ\n");
    }
}

void judge_c(const Trial *trial, Ruling *rulings) {
    compile_and_hear(trial, rulings, hear);
}
