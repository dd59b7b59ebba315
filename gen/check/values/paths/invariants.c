/* Code is cut into stretches at each loop's cutpoint, and at each *rest*: an operation at which
 * other code may run. Only a state's own code changes its locals, so what holds of them at all its
 * rests holds whenever its body goes on or a handler begins. And a local that no handler assigns
 * is, after a wait, as it was before. */
#include "check/values/paths/invariants.h"

#include "check/values/paths/bearing.h"
#include "check/values/paths/order.h"
#include "check/values/paths/path.h"

enum { EXACT_GROWTHS = 3 }; /* of a range, before it leaps to the next bound */

/* What holds at some places. It starts as nothing at all, and grows. */
typedef struct Invariant {
    ValueRange *ranges; /* like Bearing.vars */
    uint32_t *growths;
    Orders *orders; /* like Bearing.pairs */
} Invariant;

/* A part of an invariant. */
typedef struct VarScope {
    bool has_machine;
    uint32_t state;  /* whose locals it has, or NONE */
    bool is_of_body; /* only those of them that no handler assigns */
} VarScope;

typedef struct Induction {
    Arena *arena;
    const FlatProgram *program;
    uint32_t assertion;
    Bearing bearing;
    Path path;
    Invariant at_rest, at_entry;
    Invariant *at_loop;      /* by operation, once it is reached */
    Invariant *at_resume;    /* likewise, where a body goes on */
    bool *is_set_in_handler; /* by variable */
    Orders *moves;  /* by machine variable: how a stretch can leave it, against how it found it */
    bool *is_start; /* by operation */
    Indices starts;
    Indices arguments;
    bool has_grown;
} Induction;

static const VarScope OF_MACHINE = {.has_machine = true, .state = NONE};

/* ---- Invariants ---- */

static Invariant new_invariant(Induction *induction) {
    uint32_t count = induction->bearing.vars.count;
    induction->path.symbols.work += count;
    return (Invariant){ARENA_ARRAY(induction->arena, ValueRange, count + 1),
                       ARENA_ARRAY(induction->arena, uint32_t, count + 1),
                       ARENA_ARRAY(induction->arena, Orders, induction->bearing.pairs.count + 1)};
}

static bool is_in_scope(const Induction *induction, VarScope scope, uint32_t var) {
    const FlatVar *described = &induction->program->vars.items[var];
    return described->kind == VAR_MACHINE
               ? scope.has_machine
               : described->state == scope.state &&
                     !(scope.is_of_body && induction->is_set_in_handler[var]);
}

/* While a state rests, others can move a machine variable away from one of its locals. */
static Orders after_rest(const Induction *induction, VarPair pair, Orders orders) {
    const FlatVar *vars = induction->program->vars.items;
    if (vars[pair.a].kind == vars[pair.b].kind) {
        return orders;
    }
    Orders moves = induction->moves[pair.a] | orders_mirrored(induction->moves[pair.b]);
    return moves & ORDER_NAN ? ORDER_ANY : orders | moves;
}

static void assume(Induction *induction, Invariant invariant, VarScope scope, bool has_rested) {
    Path *path = &induction->path;
    const Bearing *bearing = &induction->bearing;
    path->symbols.work += (bearing->vars.count + bearing->pairs.count) / 4;
    for (uint32_t i = 0; i < bearing->vars.count; i++) {
        if (is_in_scope(induction, scope, bearing->vars.items[i]) && invariant.growths[i] > 0) {
            symbols_narrow(&path->symbols, path_read(path, bearing->vars.items[i]),
                           known_of_range(invariant.ranges[i]));
        }
    }
    for (uint32_t i = 0; i < bearing->pairs.count; i++) {
        VarPair pair = bearing->pairs.items[i];
        Orders orders = invariant.orders[i];
        orders = has_rested && orders != 0 ? after_rest(induction, pair, orders) : orders;
        if (is_in_scope(induction, scope, pair.a) && is_in_scope(induction, scope, pair.b) &&
            orders != 0 && !(orders & ORDER_LESS && orders & ORDER_GREATER)) {
            uint32_t a = path_read(path, pair.a);
            symbols_assume(&path->symbols, (Relation){a, path_read(path, pair.b), orders});
        }
    }
}

/* Whether a symbol may be on that side of a rank. Its relations can tell more than its range. */
static bool may_pass(Symbols *symbols, uint32_t symbol, Orders side, int32_t rank) {
    bool is_float = symbol_at(symbols, symbol).is_float;
    IrValue value = is_float ? (IrValue){.f = float_of_rank(rank)} : (IrValue){.i = rank};
    return order_of_symbols(symbols, symbol, symbol_constant(symbols, is_float, value)) & side;
}

/* For a symbol whose range passes `from` and ends at `end`: the nearest rank that it does not pass.
 */
static int32_t furthest_rank(Induction *induction, uint32_t symbol, int32_t from, int32_t end) {
    Symbols *symbols = &induction->path.symbols;
    Orders side = end < from ? ORDER_LESS : ORDER_GREATER;
    if (end == from || !may_pass(symbols, symbol, side, from)) {
        return from;
    }
    VEC_EACH (uint32_t, bound, induction->bearing.bounds[symbol_at(symbols, symbol).is_float]) {
        int32_t rank = (int32_t)*bound;
        bool is_between =
            side == ORDER_LESS ? end < rank && rank < from : from < rank && rank < end;
        end = is_between && !may_pass(symbols, symbol, side, rank) ? rank : end;
    }
    return end;
}

static ValueRange widened(Induction *induction, uint32_t var, ValueRange old, ValueRange range) {
    const FlatVar *described = &induction->program->vars.items[var];
    Indices bounds = induction->bearing.bounds[described->type == &ir_float];
    ValueRange wide = var_range(described);
    VEC_EACH (uint32_t, bound, bounds) {
        int32_t rank = (int32_t)*bound;
        wide.low = rank <= range.low && rank > wide.low ? rank : wide.low;
        wide.high = rank >= range.high && rank < wide.high ? rank : wide.high;
    }
    induction->path.symbols.work += bounds.count / 4;
    return range_join(range, (ValueRange){range.low < old.low ? wide.low : old.low,
                                          range.high > old.high ? wide.high : old.high, false});
}

static void admit_value(Induction *induction, Invariant invariant, uint32_t index) {
    Symbols *symbols = &induction->path.symbols;
    uint32_t var = induction->bearing.vars.items[index];
    uint32_t symbol = path_read(&induction->path, var);
    ValueRange old = invariant.ranges[index];
    ValueRange range = symbol_range(symbols, symbol);
    if (invariant.growths[index] > 0) {
        range = range_join(old, range);
        if (old.low <= old.high) {
            range.low = furthest_rank(induction, symbol, old.low, range.low);
            range.high = furthest_rank(induction, symbol, old.high, range.high);
        }
        if (known_equals(known_of_range(range), known_of_range(old))) {
            return;
        }
    }
    bool leaps = invariant.growths[index]++ >= EXACT_GROWTHS;
    invariant.ranges[index] = leaps ? widened(induction, var, old, range) : range;
    induction->has_grown = true;
}

/* Makes it hold of the path too. */
static void admit(Induction *induction, Invariant invariant, VarScope scope) {
    Path *path = &induction->path;
    const Bearing *bearing = &induction->bearing;
    path->symbols.work += (bearing->vars.count + bearing->pairs.count) / 4;
    for (uint32_t i = 0; i < bearing->vars.count; i++) {
        if (is_in_scope(induction, scope, bearing->vars.items[i])) {
            admit_value(induction, invariant, i);
        }
    }
    for (uint32_t i = 0; i < bearing->pairs.count; i++) {
        VarPair pair = bearing->pairs.items[i];
        Orders old = invariant.orders[i];
        if (is_in_scope(induction, scope, pair.a) && is_in_scope(induction, scope, pair.b) &&
            !(old & ORDER_LESS && old & ORDER_GREATER)) {
            uint32_t a = path_read(path, pair.a);
            invariant.orders[i] |= order_of_symbols(&path->symbols, a, path_read(path, pair.b));
            induction->has_grown |= invariant.orders[i] != old;
        }
    }
}

/* ---- Where a stretch ends ---- */

static void note_moves(Induction *induction) {
    VEC_EACH (const PathValue, value, induction->path.values) {
        if (induction->program->vars.items[value->var].kind != VAR_MACHINE ||
            !induction->bearing.bears[value->var] || value->symbol == value->first) {
            continue;
        }
        Orders old = induction->moves[value->var];
        Orders move = value->symbol == NONE || value->first == NONE
                          ? ORDER_ANY
                          : order_of_symbols(&induction->path.symbols, value->symbol, value->first);
        induction->moves[value->var] |= move & ~(Orders)ORDER_EQUAL;
        induction->has_grown |= induction->moves[value->var] != old;
    }
}

static void add_start(Induction *induction, uint32_t at) {
    if (!induction->is_start[at]) {
        induction->is_start[at] = induction->has_grown = true;
        VEC_PUSH(induction->arena, induction->starts, at);
    }
}

static void write_constant(Induction *induction, uint32_t var, IrValue value) {
    bool is_float = induction->program->vars.items[var].type == &ir_float;
    path_write(&induction->path, var, symbol_constant(&induction->path.symbols, is_float, value));
}

/* `arguments` are symbols, or NULL if they are unknown. */
static void enter_state(Induction *induction, uint32_t index, const uint32_t *arguments) {
    const FlatState *state = &induction->program->states.items[index];
    path_forget(&induction->path, 1U << VAR_LOCAL);
    for (uint32_t i = 0; i < state->declared->variables.count; i++) {
        uint32_t var = state->first_var + i;
        if (i < state->declared->param_count) {
            path_write(&induction->path, var, arguments ? arguments[i] : NONE);
        } else if (induction->bearing.bears[var] &&
                   var_starts_at_zero(state->declared->variables.items[i])) {
            write_constant(induction, var, (IrValue){0});
        }
    }
    admit(induction, induction->at_entry, (VarScope){.state = index});
    add_start(induction, state->entry);
}

static void enter_sequence(Induction *induction, uint32_t index) {
    const FlatSequence *sequence = &induction->program->sequences.items[index];
    Indices *symbols = &induction->arguments;
    symbols->count = 0;
    for (uint32_t i = 0; i < sequence->params.count; i++) {
        uint32_t symbol = induction->bearing.bears[sequence->params.items[i]]
                              ? path_evaluate(&induction->path, sequence->arguments.items[i])
                              : NONE;
        VEC_PUSH(induction->arena, *symbols, symbol);
    }
    VEC_EACH (const FlatEntry, entry, sequence->entries) {
        if (!induction->path.symbols.is_impossible) {
            enter_state(induction, entry->state,
                        symbols->count > 0 ? symbols->items + entry->first_argument : NULL);
        }
    }
}

static bool may_run_as_it_leaves(const FlatProgram *program, const FlatState *state) {
    VEC_EACH (const FlatHandler, handler, state->handlers) {
        if (handler->cause == CAUSE_RESUMED ||
            sweep_of_handler(program->ops.items[handler->entry].handler) == SWEEP_STOP) {
            return true;
        }
    }
    return false;
}

static void resume_later(Induction *induction, uint32_t at) {
    if (!induction->at_resume[at].ranges) {
        induction->at_resume[at] = new_invariant(induction);
    }
    admit(induction, induction->at_resume[at],
          (VarScope){.state = induction->program->ops.items[at].state, .is_of_body = true});
    add_start(induction, at);
}

static void come_to_rest(Induction *induction, uint32_t at) {
    const FlatProgram *program = induction->program;
    const FlatOp *op = &program->ops.items[at];
    const FlatState *state = &program->states.items[op->state];
    bool leaves = op->kind == OP_GOTO || op->kind == OP_POP || op->kind == OP_THROW;
    induction->path.symbols.work += state->handlers.count / 4;
    if (leaves && !may_run_as_it_leaves(program, state)) {
        admit(induction, induction->at_rest, OF_MACHINE);
    } else {
        admit(induction, induction->at_rest, (VarScope){.has_machine = true, .state = op->state});
        VEC_EACH (const FlatHandler, handler, state->handlers) {
            add_start(induction, handler->entry);
        }
    }
    if (!leaves && !op->handler && op->kind != OP_KEEP_WAITING && op->kind != OP_LEAVE) {
        uint32_t exits =
            op->kind == OP_JOIN ? program->forks.items[op->fork].declared->exit_count : 0;
        for (uint32_t i = 0; i <= exits; i++) {
            resume_later(induction, at + 1 + i);
        }
    }
    if (op->kind == OP_KEEP_WAITING || op->kind == OP_JOIN) {
        resume_later(induction, op->jump + 1);
    }
    if (op->kind == OP_PUSH || op->kind == OP_GOTO) {
        enter_sequence(induction, op->sequence);
    }
}

static void come_to_loop(Induction *induction, uint32_t at) {
    if (!induction->at_loop[at].ranges) {
        induction->at_loop[at] = new_invariant(induction);
    }
    admit(induction, induction->at_loop[at],
          (VarScope){.has_machine = true, .state = induction->program->ops.items[at].state});
    add_start(induction, at);
}

/* ---- Stretches ---- */

/* So that a row of tests which have no bearing does not multiply the paths. */
static bool skip_region(Induction *induction, uint32_t at) {
    const FlatOp *ops = induction->program->ops.items;
    uint32_t end = ops[at].jump;
    for (const FlatOp *op = &ops[at + 1]; op < &ops[end]; op++) {
        bool jumps = op->kind == OP_JUMP || op->kind == OP_TEST;
        induction->path.symbols.work++;
        if (!op_is_plain(op) || (jumps && (op->jump <= at || op->jump > end)) ||
            (!jumps && op->var != NONE && induction->bearing.bears[op->var])) {
            return false;
        }
    }
    for (const FlatOp *op = &ops[at + 1]; op < &ops[end]; op++) {
        if (op->kind == OP_CALL) {
            path_forget(&induction->path, 1U << VAR_FIELD);
        }
        if (op->kind != OP_TEST && op->var != NONE) {
            path_write(&induction->path, op->var, NONE);
        }
    }
    return true;
}

static void begin_stretch(Induction *induction, uint32_t start) {
    uint32_t state = induction->program->ops.items[start].state;
    path_begin(&induction->path);
    VarScope all = {.has_machine = true, .state = state};
    if (induction->at_loop[start].ranges) {
        assume(induction, induction->at_loop[start], all, false);
    } else if (start == induction->program->states.items[state].entry) {
        assume(induction, induction->at_rest, OF_MACHINE, true);
        assume(induction, induction->at_entry, (VarScope){.state = state}, true);
    } else {
        assume(induction, induction->at_rest, all, true);
    }
    if (induction->at_resume[start].ranges) {
        assume(induction, induction->at_resume[start],
               (VarScope){.state = state, .is_of_body = true}, true);
    }
}

/* Returns false if the path may break the assertion. Each jump back leads to a cutpoint, so it
 * ends. A loop's cutpoint follows its note, and so is no start of any other kind. */
static bool run_stretch(Induction *induction, uint32_t start) {
    Path *path = &induction->path;
    const FlatOp *ops = induction->program->ops.items;
    begin_stretch(induction, start);
    uint32_t at = start + (ops[start].kind == OP_CUTPOINT);
    while (op_is_plain(&ops[at]) && ops[at].kind != OP_CUTPOINT && !path->symbols.is_impossible) {
        at = ops[at].kind == OP_REGION && skip_region(induction, at) ? ops[at].jump
                                                                     : path_run(path, at);
    }
    if (path->symbols.is_impossible) {
        return true;
    }
    if (ops[at].kind == OP_FAIL) {
        return !op_fails_assertion(&ops[at], induction->assertion) ||
               !order_is_possible(&path->symbols);
    }
    note_moves(induction);
    (ops[at].kind == OP_CUTPOINT ? come_to_loop : come_to_rest)(induction, at);
    return true;
}

static void start_machine(Induction *induction) {
    const FlatProgram *program = induction->program;
    do {
        path_begin(&induction->path);
        VEC_EACH (uint32_t, var, induction->bearing.vars) {
            if (program->vars.items[*var].kind == VAR_MACHINE) {
                write_constant(induction, *var, program->vars.items[*var].declared->first);
            }
        }
        admit(induction, induction->at_rest, OF_MACHINE);
        enter_sequence(induction, START_SEQUENCE);
    } while (path_advance(&induction->path));
    /* The branches, which no sequence names. */
    for (uint32_t i = program->machine->declared_state_count; i < program->states.count; i++) {
        path_begin(&induction->path);
        enter_state(induction, i, NULL);
    }
}

static bool grow_until_closed(Induction *induction, uint64_t work) {
    while (induction->has_grown) {
        induction->has_grown = false;
        for (uint32_t i = 0; i < induction->starts.count; i++) {
            do {
                if (induction->path.symbols.work > work ||
                    !run_stretch(induction, induction->starts.items[i])) {
                    return false;
                }
            } while (path_advance(&induction->path));
        }
    }
    return true;
}

bool invariants_prove(Arena *arena, const FlatProgram *program, uint32_t assertion,
                      uint64_t *work) {
    Arena scratch = arena_scratch(arena);
    Induction induction = {.arena = &scratch,
                           .program = program,
                           .assertion = assertion,
                           .bearing = bearing_find(&scratch, program, assertion),
                           .path = path_new(&scratch, program),
                           .at_loop = ARENA_ARRAY(&scratch, Invariant, program->ops.count),
                           .is_start = ARENA_ARRAY(&scratch, bool, program->ops.count)};
    induction.at_resume = ARENA_ARRAY(&scratch, Invariant, program->ops.count);
    induction.moves = ARENA_ARRAY(&scratch, Orders, program->vars.count);
    induction.is_set_in_handler = ARENA_ARRAY(&scratch, bool, program->vars.count);
    VEC_EACH (const FlatOp, op, program->ops) {
        if (op->handler && op->kind != OP_TEST && op->var != NONE) {
            induction.is_set_in_handler[op->var] = true;
        }
    }
    induction.path.symbols.work += induction.bearing.work;
    induction.at_rest = new_invariant(&induction);
    induction.at_entry = new_invariant(&induction);
    start_machine(&induction);
    bool holds = grow_until_closed(&induction, *work);
    *work -= induction.path.symbols.work < *work ? induction.path.symbols.work : *work;
    arena_free(&scratch);
    return holds;
}
