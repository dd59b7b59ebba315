#include "check/values/program/footprint.h"

#include "base/components.h"

typedef struct FootprintSearch {
    FlatBuilder *builder;
    uint32_t *first_bit;
    VEC(Arc) calls; /* between states */
    /* The code in hand. */
    uint32_t state;
    Footprint *footprint;
    bool is_hook;
} FootprintSearch;

bool footprint_has(const Footprint *footprint, Deed deed, uint32_t index) {
    uint32_t bit = footprint->first_bit[deed] + index;
    return bit < footprint->first_bit[deed + 1] && (footprint->bits[bit / 64] >> bit % 64 & 1);
}

bool footprint_is(const Footprint *footprint, FootprintTrait trait) {
    return footprint_has(footprint, DEED_TRAIT, trait);
}

static uint32_t word_count(const uint32_t *first_bit) {
    return (first_bit[DEED_COUNT] + 63) / 64;
}

static Footprint *new_footprint(const FootprintSearch *search) {
    Arena *arena = search->builder->arena;
    Footprint footprint = {search->first_bit,
                           ARENA_ARRAY(arena, uint64_t, word_count(search->first_bit))};
    return arena_copy(arena, &footprint, 1, sizeof footprint);
}

static void add_deed(Footprint *footprint, Deed deed, uint32_t index) {
    uint32_t bit = footprint->first_bit[deed] + index;
    footprint->bits[bit / 64] |= UINT64_C(1) << bit % 64;
}

static void add_all(Footprint *footprint, const Footprint *other) {
    for (uint32_t word = 0; word < word_count(footprint->first_bit); word++) {
        footprint->bits[word] |= other->bits[word];
    }
}

/* ---- A state's own code ---- */

static void note_write(const FootprintSearch *search, const IrVar *target) {
    const FlatBuilder *builder = search->builder;
    uint32_t var = target->storage == IR_IN_FRAME ? builder->mirror_of[target->id]
                                                  : builder->var_of[target->id];
    if (target->storage != IR_IN_TEMPORARY && var != NONE) {
        add_deed(search->footprint, DEED_WRITE, var);
        if (search->is_hook) {
            add_deed(search->footprint, DEED_HOOK_WRITE, var);
        }
    }
}

static void note_await(Footprint *footprint, const IrEvent *event) {
    add_deed(footprint, DEED_HEAR, event->index);
    if (event->is_kept) {
        add_deed(footprint, DEED_KEEP, event->index);
        add_deed(footprint, DEED_TRAIT, KEEPS_EVENTS);
        add_deed(footprint, DEED_TRAIT, MINDS_FREEZING);
    }
}

static void note_call(FootprintSearch *search, const IrState *callee) {
    VEC_PUSH(search->builder->arena, search->calls, (Arc){search->state, callee->index});
}

static void note_code(FootprintSearch *search, const IrCode *code) {
    VEC_EACH (const IrInstr, instr, code->instrs) {
        if (instr->target) {
            note_write(search, instr->target);
        } else if (instr->op == IR_AWAIT) {
            note_await(search->footprint, instr->handler->event);
        } else if (instr->op == IR_THROW) {
            add_deed(search->footprint, DEED_THROW, instr->signal->index);
        } else if (instr->op == IR_FORK) {
            add_deed(search->footprint, DEED_TRAIT, HAS_FORK);
            VEC_EACH (const IrState *, branch, instr->fork->branches) {
                note_call(search, *branch);
            }
        } else if (ir_has_sequence(instr->op)) {
            VEC_EACH (const IrEntry, entry, instr->sequence) {
                note_call(search, entry->state);
            }
        }
    }
}

static void note_handler(FootprintSearch *search, const IrHandler *handler) {
    IrTrigger trigger = handler->trigger;
    search->is_hook = (ir_is_hook(trigger) && trigger != IR_ON_TICK) || trigger == IR_ON_AWAITED;
    note_code(search, &handler->code);
    if (trigger == IR_ON_EVENT) {
        add_deed(search->footprint, DEED_HEAR, handler->event->index);
    } else if (trigger == IR_ON_INTERRUPTED || trigger == IR_ON_RESUMED) {
        add_deed(search->footprint, DEED_TRAIT, MINDS_FREEZING);
    } else if (sweep_of_handler(handler) != NONE) {
        add_deed(search->footprint, DEED_TRAIT, HAS_EXIT_HOOK);
    }
    if (ir_trigger_has(trigger, IR_INTERRUPTS) && ir_code_has(&handler->code, IR_PUSH)) {
        add_deed(search->footprint, DEED_TRAIT, HAS_INTERRUPT);
    }
}

static void note_state(FootprintSearch *search, FlatState *state) {
    search->state = state->declared->index;
    search->footprint = state->of_handlers = new_footprint(search);
    VEC_EACH (const IrHandler *, handler, state->declared->handlers) {
        note_handler(search, *handler);
    }
    search->is_hook = false;
    search->footprint = state->footprint = new_footprint(search);
    note_code(search, &state->declared->body);
    add_all(state->footprint, state->of_handlers);
}

/* ---- What it leads to ---- */

/* States that lead to each other come to share one footprint. */
static void close_over_calls(const FootprintSearch *search) {
    Arena scratch = arena_scratch(search->builder->arena);
    FlatState *states = search->builder->program->states.items;
    uint32_t state_count = search->builder->program->states.count;
    uint32_t count = 0;
    uint32_t *component =
        components_find(&scratch, state_count, search->calls.items, search->calls.count, &count);
    Footprint **shared = ARENA_ARRAY(&scratch, Footprint *, count);
    for (uint32_t i = 0; i < state_count; i++) {
        if (shared[component[i]]) {
            add_all(shared[component[i]], states[i].footprint);
            states[i].footprint = shared[component[i]];
        }
        shared[component[i]] = states[i].footprint;
    }
    VEC_EACH (Arc, call, search->calls) {
        *call = (Arc){component[call->from], component[call->to]};
    }
    const uint32_t *order =
        adjacency_of(&scratch, count, search->calls.items, search->calls.count).order;
    for (uint32_t i = 0; i < search->calls.count; i++) {
        Arc call = search->calls.items[order[i]];
        add_all(shared[call.from], shared[call.to]);
    }
    arena_free(&scratch);
}

static void add_pushed_by_handlers(FlatProgram *program) {
    VEC_EACH (const FlatOp, op, program->ops) {
        if (op->kind == OP_PUSH && op->handler) {
            VEC_EACH (const FlatEntry, entry, program->sequences.items[op->sequence].entries) {
                add_all(program->states.items[op->state].of_handlers,
                        program->states.items[entry->state].footprint);
            }
        }
    }
}

static void describe_fork(const FootprintSearch *search, FlatFork *fork) {
    Arena *arena = search->builder->arena;
    const FlatProgram *program = search->builder->program;
    fork->footprint = new_footprint(search);
    VEC_EACH (const IrState *, branch, fork->declared->branches) {
        add_all(fork->footprint, program->states.items[(*branch)->index].footprint);
    }
    for (uint32_t event = 0; event < program->machine->events.count; event++) {
        if (footprint_has(fork->footprint, DEED_HEAR, event)) {
            VEC_PUSH(arena, fork->events, event);
        }
    }
}

void footprints_find(FlatBuilder *builder) {
    FlatProgram *program = builder->program;
    if (program->forks.count == 0) {
        return;
    }
    uint32_t globals = program->states.items[0].first_var;
    const uint32_t counts[DEED_COUNT] = {[DEED_WRITE] = globals,
                                         [DEED_HOOK_WRITE] = globals,
                                         [DEED_HEAR] = program->machine->events.count,
                                         [DEED_KEEP] = program->machine->events.count,
                                         [DEED_THROW] = program->machine->signals.count,
                                         [DEED_TRAIT] = FOOTPRINT_TRAIT_COUNT};
    FootprintSearch search = {.builder = builder,
                              .first_bit = ARENA_ARRAY(builder->arena, uint32_t, DEED_COUNT + 1)};
    for (uint32_t deed = 0; deed < DEED_COUNT; deed++) {
        search.first_bit[deed + 1] = search.first_bit[deed] + counts[deed];
    }
    VEC_EACH (FlatState, state, program->states) {
        note_state(&search, state);
    }
    close_over_calls(&search);
    add_pushed_by_handlers(program);
    VEC_EACH (FlatFork, fork, program->forks) {
        describe_fork(&search, fork);
    }
}
