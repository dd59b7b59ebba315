/* Seeing that a call goes round, at a cost that does not depend on the stack's depth.
 *
 * There is a checkpoint wherever a frame is given control, and at each turn of a loop that does not
 * count. Suppose that two checkpoints agree in their place, their frame, the machine's variables
 * and the game, and that no frame beneath the first has run between them. Then nothing beneath it
 * had a say, and the same will happen again for ever: at one level it is an endless loop, and
 * higher up an endless push. One key is kept at a time, from the lowest checkpoint of a window, and
 * each window is twice as long as the last.
 *
 * A branch has a search of its own for as long as it is in hand. For its holder's search, all that
 * it does is one step of the holder's frame. */
#include "sim/cycle.h"

/* In steps. Most calls end before the first key is taken. */
enum { FIRST_WINDOW = 256 };

void sim_restart_cycle_search(Sim *sim) {
    SimCycleSearch *search = &sim->engine->nest->search;
    search->is_armed = false;
    search->window = FIRST_WINDOW;
    search->window_end = search->next_look = sim->engine->progress.steps + FIRST_WINDOW;
}

/* The temporaries of the running code, and each caller's with the place where it goes on. */
static void write_temporaries_key(Text *key, const Sim *sim) {
    const SimEngine *engine = sim->engine;
    const IrValue *values = engine->temporaries.items;
    VEC_EACH (const SimCaller, caller, engine->callers) {
        text_add_bytes(key, &caller->invoke, sizeof(const IrInstr *));
        sim_write_values_key(key, caller->code->temporaries, values + caller->temporaries_at,
                             sim->steering);
    }
    sim_write_values_key(key, engine->progress.code->temporaries,
                         values + engine->progress.temporaries_at, sim->steering);
}

IrVars sim_halted_temporaries(const Sim *sim, const IrValue **values) {
    const SimProgress *progress = &sim->engine->progress;
    IrVars temporaries = progress->code ? progress->code->temporaries : (IrVars){0};
    *values =
        temporaries.count > 0 ? &sim->engine->temporaries.items[progress->temporaries_at] : NULL;
    return temporaries;
}

static void take_key(Sim *sim, Text *key, uint32_t level, const IrCode *code) {
    SimEngine *engine = sim->engine;
    text_truncate(key, 0);
    text_add_bytes(key, &engine->progress.states_begun, sizeof engine->progress.states_begun);
    sim_write_values_key(key, sim->machine->variables, sim->state.variables.items, sim->steering);
    sim_write_values_key(key, sim->machine->results, engine->results.items, sim->steering);
    sim_write_branches_key(key, sim_stack(sim), level, sim->steering);
    text_add_bytes(key, &engine->progress.left_by, sizeof engine->progress.left_by);
    /* A branch's own text has a say in the variables of the code around it. */
    const SimStack *stack = sim_stack(sim);
    for (uint32_t at = level;; at = stack->parent_level, stack = stack->outer) {
        sim_write_frame_key(key, stack, at, sim->steering);
        if (!sim_frame(stack, at)->state->branch_of) {
            break;
        }
    }
    if (code) {
        write_temporaries_key(key, sim);
    }
    sim->game.write_key(sim->game.self, key);
    /* Rest for about as long as that took, so that looking never dwarfs running. */
    engine->nest->search.next_look = engine->progress.steps + key->length +
                                     sim->machine->variables.count + sim->machine->externals.count +
                                     engine->temporaries.count +
                                     sim_frame(sim_stack(sim), level)->state->variables.count;
}

void sim_checkpoint(Sim *sim, uint32_t level, const void *site, const IrCode *code) {
    SimCycleSearch *search = &sim->engine->nest->search;
    uint64_t now = sim->engine->progress.steps;
    if (now >= search->window_end) {
        search->window *= 2;
        search->window_end = now + search->window;
        search->level = UINT32_MAX;
    }
    if (level < search->level) {
        search->level = level;
        search->is_armed = false;
    }
    if (now < search->next_look || !sim->game.write_key) {
        return;
    }
    if (!search->is_armed) {
        if (level == search->level) {
            take_key(sim, &search->key, level, code);
            search->is_armed = true;
            search->site = site;
            search->state = sim_frame(sim_stack(sim), level)->state;
            search->first_jump = sim->engine->jump_count;
        }
        return;
    }
    /* Under `limit depth` a stack that grows ends in a fault. */
    bool may_go_on = level == search->level || sim->machine->depth_limit.value == 0;
    if (may_go_on && site == search->site &&
        sim_frame(sim_stack(sim), level)->state == search->state) {
        take_key(sim, &search->current, level, code);
        if (sim_keys_match(&search->key, &search->current)) {
            sim->halt = level == search->level ? SIM_HALT_REPEAT : SIM_HALT_ENDLESS_PUSH;
            sim->engine->cycle_start = search->first_jump;
        }
    }
}

/* ---- Naming the cycle ---- */

void sim_record_jump(Sim *sim, uint32_t level, const IrInstr *instr) {
    SimEngine *engine = sim->engine;
    engine->jumps[engine->jump_count++ % SIM_KEPT_JUMPS] =
        (SimJump){sim_frame(sim_stack(sim), level)->state, instr};
}

static bool comes_before(SimJump a, SimJump b) {
    return a.state == b.state ? a.instr->span.offset < b.instr->span.offset
                              : a.state->index < b.state->index;
}

static SimJumps distinct_jumps(Arena *arena, const SimEngine *engine, uint64_t first) {
    SimJumps jumps = {0};
    for (uint64_t at = first; at < engine->jump_count; at++) {
        SimJump jump = engine->jumps[at % SIM_KEPT_JUMPS];
        bool is_new = true;
        VEC_EACH (const SimJump, seen, jumps) {
            is_new &= seen->state != jump.state || seen->instr != jump.instr;
        }
        if (is_new) {
            VEC_PUSH(arena, jumps, jump);
        }
    }
    return jumps;
}

SimJumps sim_cycle(Arena *arena, const Sim *sim) {
    const SimEngine *engine = sim->engine;
    uint64_t first = 0;
    if (sim->halt == SIM_HALT_REPEAT || sim->halt == SIM_HALT_ENDLESS_PUSH) {
        first = engine->cycle_start;
    } else if (sim->halt == SIM_HALT_BUDGET) {
        first = engine->progress.jumps_before;
    }
    if (engine->jump_count - first > SIM_KEPT_JUMPS) {
        first = engine->jump_count - SIM_KEPT_JUMPS;
    }
    SimJumps jumps = distinct_jumps(arena, engine, first);

    /* Begin where a reader of the spec would, wherever the run happened to end. */
    uint32_t start = 0;
    for (uint32_t i = 1; i < jumps.count; i++) {
        start = comes_before(jumps.items[i], jumps.items[start]) ? i : start;
    }
    SimJumps cycle = {0};
    for (uint32_t i = 0; i < jumps.count; i++) {
        VEC_PUSH(arena, cycle, jumps.items[(start + i) % jumps.count]);
    }
    if (cycle.count == 0 && sim->halt == SIM_HALT_BUDGET) {
        VEC_PUSH(arena, cycle,
                 (SimJump){engine->progress.running_state, engine->progress.running.instr});
    }
    return cycle;
}

/* ---- The key of a call in progress ---- */

static void write_values(Text *key, SimValues values, uint32_t first) {
    if (first < values.count) {
        text_add_bytes(key, &values.items[first], (values.count - first) * sizeof(IrValue));
    }
}

static void write_work_key(Text *key, const SimWork *work) {
    const SimStack *outer = work->stack->outer;
    uint32_t branch = 0;
    while (outer && outer->branches.items[branch] != work->stack) {
        branch++;
    }
    const void *places[] = {work->handler, work->transition.instr, work->thrown};
    uint32_t numbers[] = {branch,
                          work->phase,
                          work->response,
                          work->handler_level,
                          work->depth_before,
                          work->transition.level,
                          work->has_passed,
                          work->has_removed};
    text_add_bytes(key, places, sizeof places);
    text_add_bytes(key, numbers, sizeof numbers);
}

void sim_write_call_key(Text *key, const Sim *sim) {
    const SimEngine *engine = sim->engine;
    const SimProgress *now = &engine->progress;
    const void *places[] = {now->event, now->running.instr};
    uint32_t numbers[] = {(uint32_t)(engine->nest - engine->nests),
                          now->running.level,
                          (uint32_t)now->states_begun,
                          now->next_queued,
                          engine->queue.count,
                          now->left_by};
    bool flags[] = {now->wants_stop, now->wants_restart, now->has_accepted_restart};
    double times[] = {now->dt, now->overshoot};
    text_add_bytes(key, places, sizeof places);
    text_add_bytes(key, numbers, sizeof numbers);
    text_add_bytes(key, flags, sizeof flags);
    text_add_bytes(key, times, sizeof times);
    bool is_in_transition = false;
    for (const SimNest *nest = engine->nests; nest <= engine->nest; nest++) {
        write_work_key(key, &nest->work);
        is_in_transition |= nest->work.transition.instr != NULL;
    }

    for (uint32_t i = now->next_queued; i < engine->queue.count; i++) {
        text_add_bytes(key, &engine->queue.items[i]->index, sizeof(uint32_t));
    }
    write_values(key, engine->queue_values, now->next_queued_value);
    if (now->event) {
        write_values(key, engine->event_values, 0);
    }
    if (is_in_transition) {
        write_values(key, engine->state_arguments, 0);
    }
    if (now->code) {
        write_temporaries_key(key, sim);
    }
    sim_write_values_key(key, sim->machine->externals, engine->constants.items, sim->steering);
    sim_write_values_key(key, sim->machine->results, engine->results.items, sim->steering);
    sim_state_write_key(key, sim->machine, &sim->state, sim->steering);
}
