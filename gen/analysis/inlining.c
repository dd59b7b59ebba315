/* The front end counts a function at each call, so the copy is within its limits on size. */
#include "analysis/inlining.h"

#include "analysis/substitute.h"
#include "ir/walk.h"

enum {
    /* Of an expression that stands in for a variable, so that calls within calls cannot multiply
     * its size. */
    LARGEST_ARGUMENT = 24,
    LARGEST_RESULT = 96,
    FURTHEST_READER = 32 /* in instructions, from the call whose result it reads */
};

typedef struct Inliner {
    Arena *arena;
    Arena scratch;
    Inlined *inlined;
    IrMachine *machine;
    IrState *states;
    IrHandlers conditions; /* of the state in hand: those of its awaits that invoke */
} Inliner;

/* One copy of a body, a handler or a function. */
typedef struct Copying {
    Inliner *inliner;
    const IrCode *from;
    IrCode *to;
    /* By the slot of a temporary. */
    const IrVar **vars;
    const IrExpr **values; /* what stands for a read of it, or NULL */
    uint32_t *read_counts;
    bool *is_assigned;
    /* By instruction. */
    uint32_t *starts; /* where its copy begins */
    IrLoop **loops;   /* for a LOOP */
    /* In a function: the variable that each `return` sets, or NULL; and the call's value. */
    const IrVar *result_var;
    const IrExpr *result;
} Copying;

static void copy_code(Copying *copying, uint32_t count);
static IrHandler *copy_handler(Inliner *inliner, const IrHandler *handler);

static void note_original(Inliner *inliner, const void *copy, const void *original) {
    map_add(inliner->arena, &inliner->inlined->copies, (const void *)&copy, sizeof copy, NULL);
    VEC_PUSH(inliner->arena, inliner->inlined->originals, original);
}

/* ---- Variables and expressions ---- */

static void count_reads(void *self, const IrExpr *expr) {
    if (expr->op == IR_READ && expr->var->storage == IR_IN_TEMPORARY) {
        ((Copying *)self)->read_counts[expr->var->slot]++;
    }
    for (uint32_t i = 0; i < ir_operand_count(expr->op); i++) {
        count_reads(self, expr->operands[i]);
    }
}

static Copying begin_copying(Inliner *inliner, const IrCode *from, IrCode *to) {
    Arena *scratch = &inliner->scratch;
    uint32_t count = from->temporaries.count;
    Copying copying = {.inliner = inliner,
                       .from = from,
                       .to = to,
                       .vars = ARENA_ARRAY(scratch, const IrVar *, count),
                       .values = ARENA_ARRAY(scratch, const IrExpr *, count),
                       .read_counts = ARENA_ARRAY(scratch, uint32_t, count),
                       .is_assigned = ARENA_ARRAY(scratch, bool, count),
                       .starts = ARENA_ARRAY(scratch, uint32_t, from->instrs.count),
                       .loops = ARENA_ARRAY(scratch, IrLoop *, from->instrs.count)};
    VEC_EACH (const IrInstr, instr, from->instrs) {
        ir_visit_operands(instr, count_reads, &copying);
        if (instr->target && instr->target->storage == IR_IN_TEMPORARY) {
            copying.is_assigned[instr->target->slot] = true;
        }
    }
    return copying;
}

static const IrVar *new_temporary(Copying *copying, IrVar var) {
    var.id = copying->inliner->machine->variable_id_count++;
    var.slot = copying->to->temporaries.count;
    const IrVar *added = arena_copy(copying->inliner->arena, &var, 1, sizeof var);
    VEC_PUSH(copying->inliner->arena, copying->to->temporaries, added);
    return added;
}

static const IrExpr *read_of(Arena *arena, const IrVar *var) {
    IrExpr read = {.op = IR_READ, .type = var->type, .var = var};
    return arena_copy(arena, &read, 1, sizeof read);
}

static const IrExpr *named(Arena *arena, const IrExpr *expr, const char *name) {
    if (expr->op != IR_CONSTANT) {
        return expr;
    }
    IrExpr *copy = arena_copy(arena, expr, 1, sizeof *expr);
    copy->constant_name = name;
    return copy;
}

static const IrVar *copy_var(const Copying *copying, const IrVar *var) {
    bool is_renamed = var && var->storage == IR_IN_TEMPORARY && copying->vars[var->slot];
    return is_renamed ? copying->vars[var->slot] : var;
}

static const IrExpr *copy_expr(const Copying *copying, const IrExpr *expr) {
    return expr ? expr_substitute(copying->inliner->arena, expr, copying->values) : NULL;
}

static IrExprs copy_exprs(const Copying *copying, IrExprs exprs) {
    IrExprs copies = {0};
    VEC_EACH (const IrExpr *const, expr, exprs) {
        VEC_PUSH(copying->inliner->arena, copies, copy_expr(copying, *expr));
    }
    return copies;
}

static IrSequence copy_sequence(const Copying *copying, IrSequence sequence) {
    IrSequence copy = {0};
    VEC_EACH (const IrEntry, entry, sequence) {
        VEC_PUSH(copying->inliner->arena, copy,
                 (IrEntry){&copying->inliner->states[entry->state->index],
                           copy_exprs(copying, entry->arguments), entry->span});
    }
    return copy;
}

static void add_instr(const Copying *copying, IrInstr instr) {
    VEC_PUSH(copying->inliner->arena, copying->to->instrs, instr);
}

static void add_assignment(const Copying *copying, const IrVar *target, const IrExpr *value,
                           Span span) {
    add_instr(
        copying,
        (IrInstr){
            .op = IR_ASSIGN, .is_implicit = true, .span = span, .target = target, .value = value});
}

/* ---- Calls ---- */

static void bind_variables(Copying *callee, const Copying *caller, const IrInstr *call) {
    Arena *arena = callee->inliner->arena;
    const IrFunction *function = call->invoke.function;
    for (uint32_t slot = 0; slot < function->code.temporaries.count; slot++) {
        const IrVar *var = function->code.temporaries.items[slot];
        const IrExpr *argument = NULL;
        if (slot < function->param_count) {
            argument = copy_expr(caller, call->invoke.arguments.items[slot]);
        }
        if (argument && !callee->is_assigned[slot] && expr_is_within(argument, LARGEST_ARGUMENT) &&
            expr_outlasts(argument, function->effects)) {
            callee->values[slot] = named(arena, argument, var->name.text);
            continue;
        }
        callee->vars[slot] = new_temporary(callee, *var);
        callee->values[slot] = read_of(arena, callee->vars[slot]);
        if (argument) {
            add_assignment(callee, callee->vars[slot], argument, call->span);
        }
    }
}

static bool returns_only_at_end(const IrCode *code) {
    for (uint32_t at = 0; at + 1 < code->instrs.count; at++) {
        if ((code->instrs.items[at].op == IR_RETURN) != (at + 2 == code->instrs.count)) {
            return false;
        }
    }
    return true;
}

typedef struct ReadSearch {
    const IrVar *var;
    bool is_found;
} ReadSearch;

static void find_read(void *self, const IrExpr *expr) {
    ReadSearch *search = self;
    search->is_found = search->is_found || expr_reads(expr, search->var);
}

/* Whether the call's target is read just once, further on in its statement, where `result` still
 * has the same value. */
static bool can_stand_in(const Copying *caller, const IrInstr *call, const IrExpr *result) {
    ReadSearch search = {call->target, false};
    if (call->target->role != IR_VAR_OPERAND || caller->read_counts[call->target->slot] != 1 ||
        !expr_is_within(result, LARGEST_RESULT)) {
        return false;
    }
    for (const IrInstr *next = call + 1; next - call <= FURTHEST_READER; next++) {
        ir_visit_operands(next, find_read, &search);
        if (search.is_found) {
            return true;
        }
        bool sets_operand =
            next->target && next->target->role == IR_VAR_OPERAND && next->target != call->target;
        uint32_t effects = next->op == IR_INVOKE ? next->invoke.function->effects
                           : next->op == IR_CALL ? IR_CALLS_GAME
                                                 : 0;
        if (!sets_operand || !expr_outlasts(result, effects) ||
            expr_reads(result, copy_var(caller, next->target))) {
            break;
        }
    }
    return false;
}

/* Recurses at most IR_MAX_INVOCATIONS deep. */
static void write_out(Copying *caller, const IrInstr *call) {
    Arena *arena = caller->inliner->arena;
    const IrFunction *function = call->invoke.function;
    IrCode *to = caller->to;
    uint32_t first = to->instrs.count;
    add_instr(caller, (IrInstr){.op = IR_INVOKE,
                                .is_implicit = call->target && call->target->role == IR_VAR_OPERAND,
                                .span = call->span,
                                .invoke.function = function});
    Copying callee = begin_copying(caller->inliner, &function->code, to);
    bind_variables(&callee, caller, call);
    if (call->target && !returns_only_at_end(&function->code)) {
        callee.result_var = new_temporary(&callee, (IrVar){.name = function->name,
                                                           .type = function->result,
                                                           .storage = IR_IN_TEMPORARY,
                                                           .role = IR_VAR_OPERAND});
        callee.result = read_of(arena, callee.result_var);
    }
    copy_code(&callee, function->code.instrs.count - 1);
    to->instrs.items[first].jump = to->instrs.count;
    add_instr(caller, (IrInstr){.op = IR_END_IF, .is_implicit = true, .span = call->span});
    if (!call->target) {
        return;
    }
    const IrExpr *result = named(arena, callee.result, function->name.text);
    if (can_stand_in(caller, call, result)) {
        caller->values[call->target->slot] = result;
    } else {
        add_assignment(caller, copy_var(caller, call->target), result, call->span);
    }
}

static void copy_return(Copying *copying, const IrInstr *instr) {
    const IrExpr *value = copy_expr(copying, instr->value);
    if (copying->result_var) {
        add_assignment(copying, copying->result_var, value, instr->span);
    } else {
        copying->result = value;
    }
    add_instr(copying, (IrInstr){.op = IR_RETURN, .span = instr->span});
}

/* ---- Loops ---- */

/* What the code so far has last assigned to one of a loop's own variables. */
static const IrExpr *first_value(const IrCode *code, const IrVar *var) {
    const IrInstr *instr = &VEC_LAST(code->instrs);
    while (instr->target != var) {
        instr--;
    }
    return instr->value; /* NULL for a query's answer */
}

/* A count may have become a constant. */
static int64_t count_turns(const IrCode *code, const IrLoop *loop, const IrExpr *condition) {
    const IrExpr *first = first_value(code, loop->counter);
    const IrExpr *end = loop->end ? first_value(code, loop->end) : condition->operands[1];
    if (!first || !end || first->op != IR_CONSTANT || end->op != IR_CONSTANT) {
        return IR_UNKNOWN_TURNS;
    }
    int64_t turns =
        loop->kind == IR_LOOP_FOR ? (int64_t)end->value.i - first->value.i : first->value.i;
    return turns > 0 ? turns : 0;
}

static const IrLoop *copy_loop(Copying *copying, const IrInstr *instr) {
    IrLoop **loop = &copying->loops[instr->loop->begin_at];
    if (instr->op == IR_LOOP) {
        IrLoop *copy = *loop = arena_copy(copying->inliner->arena, instr->loop, 1, sizeof(IrLoop));
        copy->begin_at = copying->to->instrs.count;
        copy->counter = copy_var(copying, copy->counter);
        copy->end = copy_var(copying, copy->end);
        copy->limited_turns = copy_var(copying, copy->limited_turns);
        if (copy->counter && copy->turns == IR_UNKNOWN_TURNS) {
            copy->turns = count_turns(copying->to, copy, instr[1].value);
        }
    } else if (instr->op == IR_END_LOOP) {
        (*loop)->end_at = copying->to->instrs.count;
    }
    return *loop;
}

/* ---- Code ---- */

static const IrHandler *copy_condition(Inliner *inliner, const IrHandler *awaited) {
    const IrHandler *copy = copy_handler(inliner, awaited);
    if (ir_code_has(&awaited->code, IR_INVOKE)) {
        IrHandler *listed = arena_copy(inliner->arena, copy, 1, sizeof *copy);
        listed->event = NULL;
        note_original(inliner, listed, awaited);
        VEC_PUSH(&inliner->scratch, inliner->conditions, listed);
    }
    return copy;
}

static void copy_instr(Copying *copying, const IrInstr *instr) {
    IrInstr copy = *instr;
    copy.target = copy_var(copying, instr->target);
    copy.value = copy_expr(copying, instr->value);
    if (instr->op == IR_CALL) {
        copy.call.arguments = copy_exprs(copying, instr->call.arguments);
    } else if (instr->op == IR_AWAIT) {
        copy.handler = copy_condition(copying->inliner, instr->handler);
    } else if (ir_has_sequence(instr->op)) {
        copy.sequence = copy_sequence(copying, instr->sequence);
    } else if (ir_op_has(instr->op, IR_OF_LOOP)) {
        copy.loop = copy_loop(copying, instr);
    }
    add_instr(copying, copy);
}

/* Copies the first `count` instructions. A jump past them leads to whatever is added next. */
static void copy_code(Copying *copying, uint32_t count) {
    const IrInstr *from = copying->from->instrs.items;
    IrCode *to = copying->to;
    Indices returns = {0};
    for (uint32_t at = 0; at < count; at++) {
        copying->starts[at] = to->instrs.count;
        if (from[at].op == IR_INVOKE) {
            write_out(copying, &from[at]);
        } else if (from[at].op == IR_RETURN) {
            copy_return(copying, &from[at]);
            VEC_PUSH(&copying->inliner->scratch, returns, to->instrs.count - 1);
        } else {
            copy_instr(copying, &from[at]);
        }
    }
    for (uint32_t at = 0; at < count; at++) {
        if (ir_op_has(from[at].op, IR_JUMPS)) {
            to->instrs.items[copying->starts[at]].jump =
                from[at].jump < count ? copying->starts[from[at].jump] : to->instrs.count;
        }
    }
    VEC_EACH (const uint32_t, at, returns) {
        to->instrs.items[*at].jump = to->instrs.count;
    }
}

/* For a body or a handler. Returns where the copy of each instruction begins. */
static const uint32_t *copy_own_code(Inliner *inliner, const IrCode *from, IrCode *to) {
    *to = (IrCode){0};
    VEC_EACH (const IrVar *const, var, from->temporaries) {
        VEC_PUSH(inliner->arena, to->temporaries, *var);
    }
    Copying copying = begin_copying(inliner, from, to);
    copy_code(&copying, from->instrs.count);
    for (uint32_t at = 0; at < from->instrs.count; at++) {
        note_original(inliner, &to->instrs.items[copying.starts[at]], &from->instrs.items[at]);
    }
    return copying.starts;
}

static IrHandler *copy_handler(Inliner *inliner, const IrHandler *handler) {
    IrHandler *copy = arena_copy(inliner->arena, handler, 1, sizeof *handler);
    note_original(inliner, copy, handler);
    copy_own_code(inliner, &handler->code, &copy->code);
    VEC_EACH (const IrInstr, instr, copy->code.instrs) {
        copy->condition = instr->op == IR_GUARD ? instr->value : copy->condition;
    }
    return copy;
}

static void copy_forks(Inliner *inliner, IrState *copy, const uint32_t *starts) {
    Arena *arena = inliner->arena;
    const IrFork **forks = ARENA_ARRAY(arena, const IrFork *, copy->forks.count);
    for (uint32_t i = 0; i < copy->forks.count; i++) {
        const IrFork *from = copy->forks.items[i];
        IrFork *fork = arena_copy(arena, from, 1, sizeof *from);
        fork->parent = copy;
        fork->at = starts[from->at];
        fork->branches.items = ARENA_ARRAY(arena, const IrState *, from->branches.count);
        for (uint32_t j = 0; j < from->branches.count; j++) {
            fork->branches.items[j] = &inliner->states[from->branches.items[j]->index];
        }
        forks[i] = copy->body.instrs.items[fork->at].fork = fork;
    }
    copy->forks.items = forks;
}

static void link_branches(Inliner *inliner, const IrState *copy) {
    VEC_EACH (const IrFork *const, fork, copy->forks) {
        VEC_EACH (const IrState *const, branch, (*fork)->branches) {
            inliner->states[(*branch)->index].branch_of = *fork;
        }
    }
}

static void copy_state(Inliner *inliner, const IrState *state, IrState *copy) {
    Arena *arena = inliner->arena;
    *copy = *state;
    note_original(inliner, copy, state);
    inliner->conditions = copy->handlers = (IrHandlers){0};
    const uint32_t *starts = copy_own_code(inliner, &state->body, &copy->body);
    copy->points.items = ARENA_ARRAY(arena, IrPoint, state->points.count);
    for (uint32_t i = 0; i < state->points.count; i++) {
        const IrPoint *point = &state->points.items[i];
        copy->points.items[i] = (IrPoint){starts[point->at], point->label};
    }
    copy_forks(inliner, copy, starts);
    copy->timers.items = ARENA_ARRAY(arena, const IrHandler *, state->timers.count);
    VEC_EACH (const IrHandler *const, handler, state->handlers) {
        VEC_PUSH(arena, copy->handlers, copy_handler(inliner, *handler));
        if (ir_trigger_has((*handler)->trigger, IR_IS_TIMER)) {
            copy->timers.items[(*handler)->timer] = VEC_LAST(copy->handlers);
        }
    }
    VEC_EACH (const IrHandler *const, condition, inliner->conditions) {
        VEC_PUSH(arena, copy->handlers, *condition);
    }
}

Inlined inline_functions(Arena *arena, const IrMachine *machine) {
    Inlined inlined = {.machine = machine, .original = machine};
    if (machine->functions.count == 0) {
        return inlined;
    }
    Inliner inliner = {.arena = arena,
                       .scratch = arena_scratch(arena),
                       .inlined = &inlined,
                       .machine = arena_copy(arena, machine, 1, sizeof *machine),
                       .states = ARENA_ARRAY(arena, IrState, machine->states.count)};
    inliner.machine->states.items = ARENA_ARRAY(arena, const IrState *, machine->states.count);
    for (uint32_t i = 0; i < machine->states.count; i++) {
        inliner.machine->states.items[i] = &inliner.states[i];
        copy_state(&inliner, machine->states.items[i], &inliner.states[i]);
    }
    for (uint32_t i = 0; i < machine->states.count; i++) {
        link_branches(&inliner, &inliner.states[i]);
    }
    IrCode no_code = {0};
    Copying of_start = begin_copying(&inliner, &no_code, NULL);
    inliner.machine->start = copy_sequence(&of_start, machine->start);
    arena_free(&inliner.scratch);
    inlined.machine = inliner.machine;
    return inlined;
}

const void *inlined_original(const Inlined *inlined, const void *copy) {
    if (inlined->machine == inlined->original) {
        return copy;
    }
    uint32_t number = map_find(&inlined->copies, (const void *)&copy, sizeof copy);
    return number == MAP_ABSENT ? NULL : inlined->originals.items[number];
}
