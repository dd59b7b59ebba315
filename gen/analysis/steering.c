/* Notes which expressions flow into each variable, then follows that back from the conditions. */
#include "analysis/steering.h"

#include "ir/walk.h"

typedef struct Inflow Inflow;
struct Inflow {
    const IrExpr *value;
    const Inflow *next;
};

typedef struct SteeringSearch {
    Arena scratch;
    const Inflow **flows_into; /* by variable id */
    IrExprs unvisited;         /* expressions that are known to steer */
    bool *steers;
} SteeringSearch;

static void add_flow(SteeringSearch *search, const IrVar *target, const IrExpr *value) {
    Inflow *flow = ARENA_NEW(&search->scratch, Inflow);
    *flow = (Inflow){value, search->flows_into[target->id]};
    search->flows_into[target->id] = flow;
}

static void scan_sequence(SteeringSearch *search, IrSequence sequence) {
    VEC_EACH (const IrEntry, entry, sequence) {
        for (uint32_t i = 0; i < entry->arguments.count; i++) {
            add_flow(search, entry->state->variables.items[i], entry->arguments.items[i]);
        }
    }
}

/* The front end counts a function at each call, so this stays in step with the machine's size. */
static void scan_invocation(SteeringSearch *search, const IrInstr *instr) {
    const IrCode *code = &instr->invoke.function->code;
    for (uint32_t i = 0; i < instr->invoke.arguments.count; i++) {
        add_flow(search, code->temporaries.items[i], instr->invoke.arguments.items[i]);
    }
    VEC_EACH (const IrInstr, inner, code->instrs) {
        if (instr->target && inner->op == IR_RETURN && inner->value) {
            add_flow(search, instr->target, inner->value);
        }
    }
}

static void scan(void *self, const IrInstr *instr) {
    SteeringSearch *search = self;
    switch (instr->op) {
    case IR_PUSH:
    case IR_GOTO: scan_sequence(search, instr->sequence); break;
    case IR_INVOKE: scan_invocation(search, instr); break;
    case IR_TURN: {
        IrExpr *turns = ARENA_NEW(&search->scratch, IrExpr);
        *turns = (IrExpr){.op = IR_READ, .var = instr->loop->limited_turns};
        VEC_PUSH(&search->scratch, search->unvisited, turns);
        break;
    }
    case IR_ASSIGN:
    case IR_END_LOOP:
        if (instr->target) {
            add_flow(search, instr->target, instr->value);
        }
        break;
    case IR_IF:
    case IR_WHILE:
    case IR_GUARD:
    case IR_ASSERT:
    case IR_ARM:
    case IR_WAIT_TICKS:
    case IR_WAIT_SECONDS: VEC_PUSH(&search->scratch, search->unvisited, instr->value); break;
    case IR_CALL:
    case IR_RETURN:
    case IR_ELSE:
    case IR_END_IF:
    case IR_LOOP:
    case IR_BREAK:
    case IR_CONTINUE:
    case IR_YIELD:
    case IR_AWAIT:
    case IR_FORK:
    case IR_LEFT:
    case IR_LEAVE:
    case IR_STAY:
    case IR_POP:
    case IR_THROW:
    case IR_PASS:
    case IR_END: break;
    }
}

static void visit(SteeringSearch *search, const IrExpr *expr) {
    for (uint32_t i = 0; i < ir_operand_count(expr->op); i++) {
        VEC_PUSH(&search->scratch, search->unvisited, expr->operands[i]);
    }
    if (expr->op == IR_READ && !search->steers[expr->var->id]) {
        search->steers[expr->var->id] = true;
        for (const Inflow *flow = search->flows_into[expr->var->id]; flow; flow = flow->next) {
            VEC_PUSH(&search->scratch, search->unvisited, flow->value);
        }
    }
}

const bool *ir_find_steering(Arena *arena, const IrMachine *machine) {
    SteeringSearch search = {.scratch = arena_scratch(arena),
                             .steers = ARENA_ARRAY(arena, bool, machine->variable_id_count)};
    search.flows_into = ARENA_ARRAY(&search.scratch, const Inflow *, machine->variable_id_count);
    ir_walk(machine, scan, &search);
    for (uint32_t i = 0; i < machine->states.count; i++) {
        if (machine->states.items[i]->kept) {
            search.steers[machine->states.items[i]->kept->id] = true;
        }
    }
    while (search.unvisited.count > 0) {
        visit(&search, search.unvisited.items[--search.unvisited.count]);
    }
    arena_free(&search.scratch);
    return search.steers;
}
