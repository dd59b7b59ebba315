#include "analysis/lifetimes.h"

#include "analysis/liveness.h"
#include "ir/walk.h"

typedef struct LifetimeSearch {
    Arena scratch;
    /* By IrVar.id. */
    bool *must_last;
    bool *is_named_late; /* by code of its body that can run after a point */
    LiveRange *ranges;

    const IrState *state;
    IrVars named; /* the variables of frames that the instruction in hand names */
} LifetimeSearch;

static void note_variable(LifetimeSearch *search, const IrVar *var) {
    if (var && var->storage == IR_IN_FRAME) {
        VEC_PUSH(&search->scratch, search->named, var);
    }
}

/* Recurses as deep as the expression, which the front end caps. */
static void note_reads(void *self, const IrExpr *expr) {
    if (expr->op == IR_READ) {
        note_variable(self, expr->var);
    }
    for (uint32_t i = 0; i < ir_operand_count(expr->op); i++) {
        note_reads(self, expr->operands[i]);
    }
}

static void list_named(LifetimeSearch *search, const IrInstr *instr) {
    search->named.count = 0;
    ir_visit_operands(instr, note_reads, search);
    note_variable(search, instr->target);
}

/* ---- What must last, wherever the body names it ---- */

static void keep_pending_arguments(LifetimeSearch *search, IrSequence sequence) {
    for (uint32_t i = 1; i < sequence.count; i++) {
        const IrState *state = sequence.items[i].state;
        for (uint32_t j = 0; j < state->param_count; j++) {
            search->must_last[state->variables.items[j]->id] = true;
        }
    }
}

static void keep_for_sequence(void *self, const IrInstr *instr) {
    if (ir_has_sequence(instr->op)) {
        keep_pending_arguments(self, instr->sequence);
    }
}

static void keep_for_handler(LifetimeSearch *search, const IrHandler *handler) {
    VEC_EACH (const IrVar *const, binding, handler->bindings) {
        if (*binding) {
            search->must_last[(*binding)->id] = true;
        }
    }
    VEC_EACH (const IrInstr, instr, handler->code.instrs) {
        list_named(search, instr);
        VEC_EACH (const IrVar *const, var, search->named) {
            search->must_last[(*var)->id] = true;
        }
    }
}

/* ---- A body ---- */

/* By instruction. */
static const bool *find_late_instrs(Arena *arena, const IrState *state) {
    bool *is_late = ARENA_ARRAY(arena, bool, state->body.instrs.count);
    Indices open = {0};
    VEC_EACH (const IrPoint, point, state->points) {
        VEC_PUSH(arena, open, point->at);
    }
    for (uint32_t i = 0; i < open.count; i++) {
        uint32_t next[2];
        for (uint32_t j = ir_successors(&state->body, open.items[i], false, next); j-- > 0;) {
            if (!is_late[next[j]]) {
                is_late[next[j]] = true;
                VEC_PUSH(arena, open, next[j]);
            }
        }
    }
    return is_late;
}

static uint32_t describe_instr(void *self, uint32_t at, LiveMentions *mentions) {
    LifetimeSearch *search = self;
    const IrInstr *instr = &search->state->body.instrs.items[at];
    list_named(search, instr);
    VEC_EACH (const IrVar *const, var, search->named) {
        if ((*var)->state == search->state) {
            VEC_PUSH(&search->scratch, *mentions, &search->ranges[(*var)->id]);
        }
    }
    return instr->op == IR_END_LOOP ? instr->loop->begin_at : LIVE_NOWHERE;
}

static void note_mentions(LifetimeSearch *search, const IrState *state) {
    const bool *is_late = find_late_instrs(&search->scratch, state);
    for (uint32_t at = 0; at < state->body.instrs.count; at++) {
        const IrInstr *instr = &state->body.instrs.items[at];
        list_named(search, instr);
        VEC_EACH (const IrVar *const, var, search->named) {
            search->must_last[(*var)->id] |= (*var)->state != state;
            search->is_named_late[(*var)->id] |= is_late[at];
        }
        if (instr->op == IR_AWAIT) {
            keep_for_handler(search, instr->handler);
        }
    }
    VEC_EACH (const IrHandler *const, handler, state->handlers) {
        keep_for_handler(search, *handler);
    }
}

/* A variable is done with before the first point, or between its declaration and the next. */
static void scan_state(LifetimeSearch *search, const IrState *state) {
    const IrCode *body = &state->body;
    search->state = state;
    note_mentions(search, state);
    VEC_EACH (const IrVar *const, var, state->variables) {
        search->ranges[(*var)->id].from = LIVE_NOWHERE;
    }
    find_live_ranges((LiveCode){search, describe_instr, 0, body->instrs.count});
    uint32_t *points_before = ARENA_ARRAY(&search->scratch, uint32_t, body->instrs.count);
    for (uint32_t at = 1; at < body->instrs.count; at++) {
        points_before[at] = points_before[at - 1] + ir_is_point(body->instrs.items[at - 1].op);
    }
    VEC_EACH (const IrVar *const, item, state->variables) {
        const IrVar *var = *item;
        LiveRange range = search->ranges[var->id];
        bool is_set_first =
            var->initializer.to > var->initializer.from && range.from == var->initializer.to - 1;
        bool lies_between = is_set_first && points_before[range.from] == points_before[range.to];
        bool is_workings =
            var == state->kept || var == state->signalled || var->role == IR_VAR_LIMITED_TURNS;
        search->must_last[var->id] |=
            is_workings || (search->is_named_late[var->id] && !lies_between);
    }
}

const bool *find_brief_variables(Arena *arena, const IrMachine *machine) {
    uint32_t count = machine->variable_id_count;
    bool *is_brief = ARENA_ARRAY(arena, bool, count);
    LifetimeSearch search = {.scratch = arena_scratch(arena)};
    search.must_last = ARENA_ARRAY(&search.scratch, bool, count);
    search.is_named_late = ARENA_ARRAY(&search.scratch, bool, count);
    search.ranges = ARENA_ARRAY(&search.scratch, LiveRange, count);
    keep_pending_arguments(&search, machine->start);
    ir_walk(machine, keep_for_sequence, &search);
    VEC_EACH (const IrState *const, state, machine->states) {
        scan_state(&search, *state);
    }
    VEC_EACH (const IrState *const, state, machine->states) {
        VEC_EACH (const IrVar *const, var, (*state)->variables) {
            is_brief[(*var)->id] = !search.must_last[(*var)->id];
        }
    }
    arena_free(&search.scratch);
    return is_brief;
}
