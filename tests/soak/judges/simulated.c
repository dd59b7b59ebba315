#include "soak/judges/simulated.h"

#include "save/save.h"
#include "script/trace.h"

static t2_status note_halt(Simulated *simulated, t2_status status) {
    const Sim *sim = simulated->sim;
    simulated->has_halted |= sim->halt != SIM_NOT_HALTED || sim->work > sim->step_budget;
    return status;
}

static t2_status call(void *self, const SimGame *game, const SimCall *call) {
    Simulated *simulated = self;
    simulated->sim->game = *game;
    return simulated->has_halted ? T2_DONE : note_halt(simulated, sim_call(simulated->sim, call));
}

static const char *stack(void *self) {
    const Simulated *simulated = self;
    Text text = {.arena = simulated->arena};
    trace_write_stack(&text, &simulated->sim->state, UINT32_MAX);
    return text_string(&text);
}

static Text save(void *self, Arena *arena) {
    const Simulated *simulated = self;
    return simulated->has_halted ? (Text){.arena = arena}
                                 : sim_save(arena, simulated->tables, simulated->sim);
}

static t2_status load(void *self, const SimGame *game, const void *bytes, size_t size) {
    Simulated *simulated = self;
    simulated->sim->game = *game;
    return simulated->has_halted ? T2_DONE
                                 : note_halt(simulated, sim_load(simulated->tables, simulated->sim,
                                                                 bytes, size, NULL));
}

Simulated *simulated_new(Arena *arena, const IrMachine *machine, uint32_t capacity, uint64_t work) {
    Simulated *simulated = ARENA_NEW(arena, Simulated);
    *simulated = (Simulated){.target = {simulated, call, stack, save, load},
                             .arena = arena,
                             .sim = sim_new(arena, machine, (SimGame){0})};
    simulated->sim->capacity = capacity;
    simulated->sim->step_budget = work;
    simulated->tables = save_tables_new(arena, machine);
    return simulated;
}
