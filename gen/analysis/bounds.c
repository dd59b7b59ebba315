/* Each way for a value to reach a variable is a *flow*. A flow is worked out again whenever a
 * variable that it reads has grown, until none grows. */
#include "analysis/bounds.h"

#include "ir/walk.h"

/* A range that has grown so often leaps to the next of a few bounds, so that the search ends soon.
 */
enum { EXACT_GROWTHS = 6 };

typedef struct Flow {
    uint32_t to; /* a holder */
    const IrExpr *value;
    bool is_queued;
} Flow;

/* A *holder* is a variable by its id or, after those, a function's result by its index. */
typedef struct BoundSearch {
    Arena scratch;
    const IrMachine *machine;
    ValueRange *ranges; /* by holder */
    Indices *readers;   /* by holder: flows */
    uint8_t *growths;   /* by holder */
    VEC(Flow) flows;
    Indices queue;
    const IrFunction *function; /* whose code is in hand, or NULL */
} BoundSearch;

static bool is_followed(const IrType *type) {
    return type->kind == IR_TYPE_INT || type->kind == IR_TYPE_ENUM || type->kind == IR_TYPE_STRING;
}

static ValueRange any_value(const BoundSearch *search, const IrType *type) {
    if (type->kind == IR_TYPE_STRING) {
        return (ValueRange){0, (int32_t)search->machine->strings.count - 1, false};
    }
    return range_of_type(type);
}

/* Recurses as deep as the expression, which the front end caps. */
static ValueRange range_of(const BoundSearch *search, const IrExpr *expr) {
    if (expr->type != &ir_int) {
        return any_value(search, expr->type);
    }
    if (expr->op == IR_CONSTANT) {
        return range_of_value(expr->type, expr->value);
    }
    if (expr->op == IR_READ) {
        return search->ranges[expr->var->id];
    }
    if (expr->op == IR_SELECT) {
        return range_join(range_of(search, expr->operands[1]), range_of(search, expr->operands[2]));
    }
    ValueRange first = range_of(search, expr->operands[0]);
    if (expr->op == IR_LOOKUP) {
        return range_look_up(expr->lookup.table, first);
    }
    if (expr->op == IR_TO_ORDINAL) {
        return first;
    }
    ValueRange second =
        ir_operand_count(expr->op) > 1 ? range_of(search, expr->operands[1]) : first;
    return range_operate(expr->op, expr->operands[0]->type, first, second);
}

/* ---- Flows ---- */

static void note_reader(BoundSearch *search, const IrExpr *expr, uint32_t flow) {
    if (expr->op == IR_READ) {
        VEC_PUSH(&search->scratch, search->readers[expr->var->id], flow);
    }
    for (uint32_t i = 0; i < ir_operand_count(expr->op); i++) {
        note_reader(search, expr->operands[i], flow);
    }
}

static void add_flow(BoundSearch *search, uint32_t to, const IrExpr *value) {
    if (is_followed(value->type)) {
        note_reader(search, value, search->flows.count);
        VEC_PUSH(&search->scratch, search->queue, search->flows.count);
        VEC_PUSH(&search->scratch, search->flows, (Flow){to, value, true});
    }
}

static void let_be_anything(BoundSearch *search, const IrVar *var) {
    if (var && is_followed(var->type)) {
        search->ranges[var->id] =
            var->width ? range_of_width(var->width) : any_value(search, var->type);
    }
}

static void add_arguments(BoundSearch *search, IrVars parameters, IrExprs arguments) {
    for (uint32_t i = 0; i < arguments.count; i++) {
        add_flow(search, parameters.items[i]->id, arguments.items[i]);
    }
}

static void add_sequence(BoundSearch *search, IrSequence sequence) {
    VEC_EACH (const IrEntry, entry, sequence) {
        add_arguments(search, entry->state->variables, entry->arguments);
    }
}

static void add_bindings(BoundSearch *search, const IrHandler *handler) {
    VEC_EACH (const IrVar *const, binding, handler->bindings) {
        let_be_anything(search, *binding);
    }
}

static uint32_t result_holder(const BoundSearch *search, const IrFunction *function) {
    return search->machine->variable_id_count + function->index;
}

static void add_invocation(BoundSearch *search, const IrInstr *instr) {
    const IrFunction *function = instr->invoke.function;
    add_arguments(search, function->code.temporaries, instr->invoke.arguments);
    if (instr->target) {
        IrVar result = {.type = function->result, .id = result_holder(search, function)};
        IrExpr read = {.op = IR_READ,
                       .type = result.type,
                       .var = arena_copy(&search->scratch, &result, 1, sizeof result)};
        add_flow(search, instr->target->id, arena_copy(&search->scratch, &read, 1, sizeof read));
    }
}

/* A counter takes a step only towards the end that its loop tests for, and never past it. */
static void add_step(BoundSearch *search, const IrInstr *end) {
    const IrInstr *test = end - (end->loop->end_at - end->loop->begin_at) + 1;
    add_flow(search, end->target->id, test->value->operands[1]);
}

static void add_instr(void *self, const IrInstr *instr) {
    BoundSearch *search = self;
    if (instr->op == IR_ASSIGN && instr->target->storage != IR_IN_FIELD) {
        add_flow(search, instr->target->id, instr->value);
    } else if (instr->op == IR_END_LOOP && instr->target) {
        add_step(search, instr);
    } else if (instr->op == IR_INVOKE) {
        add_invocation(search, instr);
    } else if (instr->op == IR_RETURN && instr->value) {
        add_flow(search, result_holder(search, search->function), instr->value);
    } else if (instr->op == IR_TURN) {
        search->ranges[instr->loop->limited_turns->id].high = instr->loop->limit;
    } else if (instr->op == IR_AWAIT) {
        add_bindings(search, instr->handler);
    } else if (ir_has_sequence(instr->op)) {
        add_sequence(search, instr->sequence);
    } else {
        let_be_anything(search, instr->target);
    }
}

static void add_machine(BoundSearch *search) {
    const IrMachine *machine = search->machine;
    VEC_EACH (const IrVar *const, var, machine->externals) {
        let_be_anything(search, *var);
    }
    VEC_EACH (const IrVar *const, var, machine->variables) {
        int32_t first = (*var)->first.i;
        search->ranges[(*var)->id] = range_join((ValueRange){0}, (ValueRange){first, first, false});
    }
    add_sequence(search, machine->start);
    VEC_EACH (const IrState *const, state, machine->states) {
        ir_walk_state(*state, add_instr, search);
        VEC_EACH (const IrHandler *const, handler, (*state)->handlers) {
            add_bindings(search, *handler);
        }
    }
    VEC_EACH (const IrFunction *const, function, machine->functions) {
        search->function = *function;
        VEC_EACH (const IrInstr, instr, (*function)->code.instrs) {
            add_instr(search, instr);
        }
    }
}

/* ---- The search ---- */

static int32_t leap_up(int32_t high) {
    if (high <= UINT8_MAX) {
        return high <= INT8_MAX ? INT8_MAX : UINT8_MAX;
    }
    return high <= INT16_MAX ? INT16_MAX : INT32_MAX;
}

static int32_t leap_down(int32_t low) {
    if (low >= INT8_MIN) {
        return INT8_MIN;
    }
    return low >= INT16_MIN ? INT16_MIN : INT32_MIN;
}

static void follow(BoundSearch *search, uint32_t number) {
    Flow *flow = &search->flows.items[number];
    ValueRange *known = &search->ranges[flow->to];
    ValueRange grown = range_join(*known, range_of(search, flow->value));
    flow->is_queued = false;
    if (range_holds(*known, grown)) {
        return;
    }
    bool leaps = search->growths[flow->to]++ >= EXACT_GROWTHS;
    known->low = leaps && grown.low < known->low ? leap_down(grown.low) : grown.low;
    known->high = leaps && grown.high > known->high ? leap_up(grown.high) : grown.high;
    VEC_EACH (const uint32_t, reader, search->readers[flow->to]) {
        if (!search->flows.items[*reader].is_queued) {
            search->flows.items[*reader].is_queued = true;
            VEC_PUSH(&search->scratch, search->queue, *reader);
        }
    }
}

const ValueRange *find_bounds(Arena *arena, const IrMachine *machine) {
    uint32_t count = machine->variable_id_count + machine->functions.count;
    BoundSearch search = {.scratch = arena_scratch(arena),
                          .machine = machine,
                          .ranges = ARENA_ARRAY(arena, ValueRange, count)};
    search.readers = ARENA_ARRAY(&search.scratch, Indices, count);
    search.growths = ARENA_ARRAY(&search.scratch, uint8_t, count);
    add_machine(&search);
    for (uint32_t i = 0; i < search.queue.count; i++) {
        follow(&search, search.queue.items[i]);
    }
    arena_free(&search.scratch);
    return search.ranges;
}
