/* Notes which expressions flow into each variable, then follows that back from the conditions. */
#include "analysis/steering.h"

#include "ir/walk.h"

typedef struct Flow Flow;
struct Flow {
    const IrExpr *value;
    const Flow *next;
};

typedef struct Search {
    Arena scratch;
    const Flow **flows_into; /* by variable id */
    IrExprs unvisited;       /* expressions that are known to steer */
    bool *steers;
} Search;

static void add_flow(Search *search, const IrVar *target, const IrExpr *value) {
    Flow *flow = ARENA_NEW(&search->scratch, Flow);
    *flow = (Flow){value, search->flows_into[target->id]};
    search->flows_into[target->id] = flow;
}

static void scan_sequence(Search *search, IrSequence sequence) {
    VEC_EACH (const IrEntry, entry, sequence) {
        for (uint32_t i = 0; i < entry->arguments.count; i++) {
            add_flow(search, entry->state->variables.items[i], entry->arguments.items[i]);
        }
    }
}

static void scan(void *self, const IrInstr *instr) {
    Search *search = self;
    if (instr->op == IR_PUSH || instr->op == IR_GOTO) {
        scan_sequence(search, instr->sequence);
    } else if (instr->op == IR_TURN) {
        IrExpr *turns = ARENA_NEW(&search->scratch, IrExpr);
        *turns = (IrExpr){.op = IR_READ, .var = instr->loop->limited_turns};
        VEC_PUSH(&search->scratch, search->unvisited, turns);
    } else if (instr->value && instr->target) {
        add_flow(search, instr->target, instr->value);
    } else if (instr->value) {
        VEC_PUSH(&search->scratch, search->unvisited, instr->value);
    }
}

static void visit(Search *search, const IrExpr *expr) {
    for (uint32_t i = 0; i < ir_operand_count(expr->op); i++) {
        VEC_PUSH(&search->scratch, search->unvisited, expr->operands[i]);
    }
    if (expr->op == IR_READ && !search->steers[expr->var->id]) {
        search->steers[expr->var->id] = true;
        for (const Flow *flow = search->flows_into[expr->var->id]; flow; flow = flow->next) {
            VEC_PUSH(&search->scratch, search->unvisited, flow->value);
        }
    }
}

const bool *ir_find_steering(Arena *arena, const IrMachine *machine) {
    Search search = {.scratch = arena_scratch(arena),
                     .steers = ARENA_ARRAY(arena, bool, machine->variable_id_count)};
    search.flows_into = ARENA_ARRAY(&search.scratch, const Flow *, machine->variable_id_count);
    ir_walk(machine, scan, &search);
    while (search.unvisited.count > 0) {
        visit(&search, search.unvisited.items[--search.unvisited.count]);
    }
    arena_free(&search.scratch);
    return search.steers;
}
