#include "diff/soak/playthrough.h"

#include "base/map.h"

enum { RUNS = 3, MOST_CALLS = 400, ANSWERS = 20 };

static IrValue answer(void *random, const IrGameFunction *function, const IrValue *arguments) {
    (void)arguments;
    return (IrValue){.i = function->result ? (int32_t)random_below(random, ANSWERS) : 0};
}

SimGame random_game(Random *random) {
    return (SimGame){.self = random, .call = answer};
}

/* `key` gets the places and the turns. */
static void look_into(Save *save, Text *key, const SimStack *stack) {
    VEC_EACH (const SimFrame, frame, stack->frames) {
        const IrState *state = frame->state;
        for (uint32_t i = 0; i < state->variables.count; i++) {
            uint32_t value = (uint32_t)stack->values.items[frame->values_at + i].i;
            const IrVar *var = state->variables.items[i];
            if (var->type == &ir_string) {
                VEC_PUSH(key->arena, save->texts, value);
            } else if (frame == stack->frames.items && var->role == IR_VAR_DECLARED &&
                       var->scope.from <= frame->at && frame->at < var->scope.to) {
                text_add_bytes(key, &value, sizeof value);
            }
        }
    }
    if (stack->frames.count == 0) {
        return;
    }
    const SimFrame *own = sim_frame(stack, 1);
    Stand stand = {own->state, own->state->body.instrs.items[own->at].point};
    VEC_PUSH(key->arena, save->stands, stand);
    text_add_bytes(key, (uint32_t[]){stand.state->index, stand.point}, 2 * sizeof(uint32_t));
    for (uint32_t i = 0; i < own->branch_count; i++) {
        look_into(save, key, sim_branch(stack, 1, i));
    }
}

Save look_at(Arena *arena, const Sim *sim) {
    Save save = {0};
    look_into(&save, &(Text){.arena = arena}, &sim->state.stack);
    return save;
}

/* Each wait is cut short, so that a run takes few calls. */
static bool end_wait(void *stack, SimCountdown *left) {
    const SimStack *own = stack;
    VEC_EACH (const SimTimer, timer, own->timers) {
        if (left == &timer->left) {
            return false;
        }
    }
    *left = (SimCountdown){0};
    return true;
}

static void mark_timers(SimStack *stack) {
    for (uint32_t i = 0; i < sim_frame(stack, 1)->state->timers.count; i++) {
        stack->timers.items[i].left.ticks = (int32_t)(MARKED_TIME + i);
    }
}

Saves play_through(Arena *arena, const IrMachine *machine, Random *random) {
    const SaveTables *tables = save_tables_new(arena, machine);
    Sim *sim = sim_new(arena, machine, random_game(random));
    sim->clock = (SimClock){&sim->state.stack, end_wait};
    Saves saves = {0};
    Map seen = {0};
    for (uint32_t run = 0; run < RUNS; run++) {
        sim_call(sim, &(SimCall){.kind = SIM_INIT});
        for (uint32_t i = 0; i < MOST_CALLS && sim->state.stack.frames.count > 0; i++) {
            Save save = {0};
            Text key = {.arena = arena};
            bool is_new = false;
            look_into(&save, &key, &sim->state.stack);
            map_add(arena, &seen, key.bytes, key.length, &is_new);
            if (is_new) {
                mark_timers(&sim->state.stack);
                save.bytes = sim_save(arena, tables, sim);
                VEC_PUSH(arena, saves, save);
            }
            SimCallKind kind = random_chance(random, 50) ? SIM_TICK : SIM_SEND;
            sim_call(sim, &(SimCall){kind, .dt = 1, .event = machine->events.items[0]});
        }
    }
    return saves;
}
