/* A load runs the exit hooks of a state that begins again, and of all that stood above it. */
#include "diff/differ.h"

#include "ir/walk.h"

typedef struct Fall {
    Differ *differ;
    bool *begins_again; /* by old state */
    bool *is_dropped;   /* by old state */
} Fall;

static void drop_linked(Fall *fall, uint32_t state, uint32_t ways, uint32_t point) {
    VEC_EACH (const Link, link, fall->differ->stacks.from[state]) {
        if ((link->ways & ways) && (point == DIFF_NONE || link->point == point)) {
            fall->is_dropped[link->state] = true;
        }
    }
}

/* `point` is DIFF_NONE for any. A branch that loses its place takes its holder with it. */
static void begin_again(Fall *fall, const IrState *state, uint32_t point) {
    while (state->branch_of) {
        const IrFork *fork = state->branch_of;
        state = fork->parent;
        point = state->body.instrs.items[fork->at].point;
    }
    fall->begins_again[state->index] = true;
    drop_linked(fall, state->index, LINK_PUSH, point);
}

static bool *copy_of(const Fall *fall, const bool *marks) {
    return arena_copy(fall->differ->scratch, marks, fall->differ->stacks.count, sizeof *marks);
}

/* A state that cannot go on makes the body that pushed it begin again. */
static void topple_pushers(Fall *fall, bool lacks_room) {
    Differ *differ = fall->differ;
    const Stacks *stacks = &differ->stacks;
    bool *fails = copy_of(fall, differ->cannot_stand);
    stacks_spread(differ->scratch, stacks, stacks->to, LINK_GOTO, fails);
    for (uint32_t i = 0; i < stacks->count; i++) {
        if (differ->cannot_stand[i]) {
            drop_linked(fall, i, LINK_PUSH | LINK_INTERRUPT, DIFF_NONE);
        }
        VEC_EACH (const Link, link, stacks->to[i]) {
            if ((fails[i] || lacks_room) && link->ways == LINK_PUSH &&
                stacks->is_reached[link->state]) {
                begin_again(fall, differ->diff->old.machine->states.items[link->state],
                            link->point);
            }
        }
    }
}

/* An interrupt stands on top, whichever state beneath is its owner. */
static void drop_interrupts(Fall *fall) {
    Differ *differ = fall->differ;
    const Stacks *stacks = &differ->stacks;
    bool *leads_there = copy_of(fall, fall->begins_again);
    for (uint32_t i = 0; i < stacks->count; i++) {
        leads_there[i] |= differ->cannot_stand[i];
    }
    stacks_spread(differ->scratch, stacks, stacks->to, LINK_ANY, leads_there);
    for (uint32_t i = 0; i < stacks->count; i++) {
        bool is_owner = fall->begins_again[i];
        VEC_EACH (const Link, link, stacks->from[i]) {
            is_owner |= (link->ways & (LINK_PUSH | LINK_INTERRUPT)) && leads_there[link->state];
        }
        if (is_owner && stacks->is_reached[i]) {
            drop_linked(fall, i, LINK_INTERRUPT, DIFF_NONE);
        }
    }
}

/* ---- What a hook does ---- */

/* Recurses as deep as the expression, which the front end caps. */
static void note_loading(void *reads_loading, const IrExpr *expr) {
    *(bool *)reads_loading |= expr->op == IR_READ && expr->var->role == IR_VAR_LOADING;
    for (uint32_t i = 0; i < ir_operand_count(expr->op); i++) {
        note_loading(reads_loading, expr->operands[i]);
    }
}

/* Whether it does what outlasts the state. */
static bool has_effect(const IrInstr *instr) {
    if (instr->op == IR_INVOKE) {
        return (instr->invoke.function->effects & ~(uint32_t)IR_MAY_FAULT) != 0;
    }
    if (instr->op == IR_CALL) {
        return !instr->call.function->result;
    }
    return instr->target &&
           (instr->target->storage == IR_IN_MACHINE || instr->target->storage == IR_IN_FIELD);
}

static bool acts_blindly(const IrHandler *hook) {
    bool acts = false;
    bool reads_loading = false;
    VEC_EACH (const IrInstr, instr, hook->code.instrs) {
        acts |= has_effect(instr);
        ir_visit_operands(instr, note_loading, &reads_loading);
    }
    return acts && !reads_loading;
}

static void tell_hooks(const Fall *fall, const IrState *state) {
    const IrState *heir = fall->differ->diff->states[state->index].heir;
    for (uint32_t i = 0; heir && state->points.count > 0 && i < heir->handlers.count; i++) {
        const IrHandler *hook = heir->handlers.items[i];
        if (hook->trigger == IR_ON_EXIT && acts_blindly(hook)) {
            add_finding(
                fall->differ,
                (DiffFinding){DIFF_EXIT_HOOK, state, i, .span = hook->span,
                              .help = "put what must not happen then under 'if (!loading)'"},
                "a load can run this hook, as '%s' %s", heir->name.text,
                fall->begins_again[state->index] ? "begins again" : "is dropped");
        }
    }
}

void find_exit_hooks(Differ *differ) {
    const Stacks *stacks = &differ->stacks;
    Fall fall = {differ, ARENA_ARRAY(differ->scratch, bool, stacks->count),
                 ARENA_ARRAY(differ->scratch, bool, stacks->count)};
    bool lacks_room = false;
    VEC_EACH (const DiffFinding, finding, differ->diff->findings) {
        lacks_room |= finding->kind == DIFF_LOST_DEPTH;
        if (finding->kind == DIFF_LOST_PLACE || finding->kind == DIFF_LOST_TURNS) {
            begin_again(&fall, finding->state,
                        finding->kind == DIFF_LOST_PLACE ? finding->index : DIFF_NONE);
        }
    }
    topple_pushers(&fall, lacks_room);
    drop_interrupts(&fall);
    stacks_spread(differ->scratch, stacks, stacks->from, LINK_ANY, fall.is_dropped);
    for (uint32_t i = 0; i < stacks->count; i++) {
        if (fall.begins_again[i] || fall.is_dropped[i]) {
            tell_hooks(&fall, differ->diff->old.machine->states.items[i]);
        }
    }
}
