#include "ir/verify.h"

#include "base/text.h"
#include "ir/walk.h"

#include <stdio.h>
#include <stdlib.h>

typedef struct Verifier {
    Arena *arena;
    const IrMachine *machine;
    const char *fault;
    const IrVar **by_id;
    /* By id: the stretch of code in which a temporary was first set, or 0. A point ends a stretch.
     */
    uint32_t *set_in;
    uint32_t stretch, first_stretch;
    bool *is_counting; /* by id: the counter or the end of a loop that is open */

    bool *has_open_loop; /* by IrFunction.index: one that does not count, at any depth */

    const IrFunction *function; /* or else: */
    const IrState *state;
    const IrHandler *handler; /* NULL in a body */
    const IrCode *code;
    uint32_t at;
    uint32_t points_seen, timers_seen, forks_seen, guards_seen;
    Indices open; /* the IF, ELSE or LOOP of each open statement */
} Verifier;

/* Keeps the first fault, and tells whether there has been none. */
static bool require(Verifier *v, bool holds, const char *rule) {
    if (!holds && !v->fault) {
        Text text = {.arena = v->arena};
        if (v->state) {
            text_printf(&text, "state %s, ", v->state->name.text);
        }
        if (v->function) {
            text_printf(&text, "function %s at %u: ", v->function->name.text, (unsigned)v->at);
        } else if (v->code) {
            text_printf(&text,
                        "%s at %u: ", v->handler ? ir_triggers[v->handler->trigger].name : "body",
                        (unsigned)v->at);
        }
        text_add(&text, rule);
        v->fault = text_string(&text);
    }
    return !v->fault;
}

static bool is_in_body(const Verifier *v) {
    return !v->handler && !v->function;
}

static bool is_in_hook(const Verifier *v) {
    return v->handler && ir_is_hook(v->handler->trigger);
}

static void note_effects(Verifier *v, uint32_t effects) {
    require(v, !v->function || (effects & ~v->function->effects) == 0, "an effect is not declared");
    require(v,
            !v->handler || !ir_trigger_has(v->handler->trigger, IR_IS_READ_ONLY) ||
                (effects & (IR_WRITES_FIELD | IR_WRITES_MACHINE)) == 0,
            "a variable may not be assigned here");
}

static void note_open_loop(Verifier *v) {
    require(v, !is_in_hook(v), "a hook has a loop that does not count");
    if (v->function) {
        v->has_open_loop[v->function->index] = true;
    }
}

#define IS_LISTED(list, index, item) ((index) < (list).count && (list).items[index] == (item))

/* ---- Variables and expressions ---- */

static void declare_variables(Verifier *v, IrVars list) {
    for (uint32_t slot = 0; slot < list.count; slot++) {
        const IrVar *var = list.items[slot];
        if (require(v, var->slot == slot && var->type, "a variable has a wrong slot, or no type") &&
            require(v, var->id < v->machine->variable_id_count, "an id is out of range")) {
            /* States share the code of a trait. */
            require(v, !v->by_id[var->id] || v->by_id[var->id] == var, "two variables share an id");
            v->by_id[var->id] = var;
        }
    }
}

#define NOWHERE UINT32_MAX

/* Where the body of `state` stands while the code in hand runs, if that lies within it. */
static uint32_t place_in(const Verifier *v, const IrState *state) {
    uint32_t at = v->at;
    for (const IrState *inner = v->state; inner != state; inner = inner->branch_of->parent) {
        if (!inner || !inner->branch_of) {
            return NOWHERE;
        }
        at = inner->branch_of->at;
    }
    return at;
}

static bool is_at_hand(const Verifier *v, const IrVar *var) {
    switch (var->storage) {
    case IR_IN_MACHINE: return IS_LISTED(v->machine->variables, var->slot, var);
    case IR_IN_FRAME:
        return var->state && IS_LISTED(var->state->variables, var->slot, var) &&
               place_in(v, var->state) != NOWHERE;
    case IR_IN_TEMPORARY: return v->code && IS_LISTED(v->code->temporaries, var->slot, var);
    case IR_IN_CALL: return v->state && IS_LISTED(v->machine->results, var->slot, var);
    case IR_IN_FIELD:
    case IR_IN_CONST_FIELD:
    case IR_IN_C_CONSTANT: return IS_LISTED(v->machine->externals, var->slot, var);
    }
    return false;
}

static bool is_within(IrRange range, uint32_t at) {
    return range.from <= at && at < range.to;
}

static bool is_in_scope(const Verifier *v, const IrVar *var) {
    if (var->storage == IR_IN_FRAME && var->state != v->state) {
        return is_within(var->scope, place_in(v, var->state));
    }
    if (var->storage != IR_IN_FRAME || (v->handler && v->handler->trigger == IR_ON_AWAITED)) {
        return true;
    }
    return v->handler ? var->scope.from == 0
                      : is_within(var->scope, v->at) || v->at + 1 == var->initializer.to;
}

static bool verify_use(Verifier *v, const IrVar *var) {
    return require(v, var && is_at_hand(v, var), "a variable belongs to other code") &&
           require(v, is_in_scope(v, var), "a variable is out of its scope");
}

static void verify_write(Verifier *v, const IrVar *var, const IrType *type) {
    if (!verify_use(v, var)) {
        return;
    }
    bool is_drawing = v->handler && ir_trigger_has(v->handler->trigger, IR_IS_READ_ONLY);
    require(v, var->type == type, "a variable is given a value of another type");
    require(v,
            var->storage != IR_IN_CONST_FIELD && var->storage != IR_IN_C_CONSTANT &&
                (!is_drawing || var->storage == IR_IN_TEMPORARY) && !v->is_counting[var->id],
            "a variable may not be assigned here");
    note_effects(v, var->storage == IR_IN_FIELD     ? IR_WRITES_FIELD
                    : var->storage == IR_IN_MACHINE ? IR_WRITES_MACHINE
                                                    : 0);
    if (v->set_in[var->id] < v->first_stretch) {
        v->set_in[var->id] = v->stretch;
    }
}

static bool is_value_of(const IrMachine *machine, const IrType *type, IrValue value) {
    switch (type->kind) {
    case IR_TYPE_BOOL: return (uint32_t)value.i <= 1;
    case IR_TYPE_INT:
    case IR_TYPE_FLOAT: return true;
    case IR_TYPE_STRING: return (uint32_t)value.i < machine->strings.count;
    case IR_TYPE_ENUM: return (uint32_t)value.i < type->members.count;
    case IR_TYPE_FOREIGN: return value.i == 0;
    }
    return false;
}

static bool converts(IrExprOp op, const IrType *from, const IrType *to) {
    return (op == IR_TO_INT && from == &ir_float && to == &ir_int) ||
           (op == IR_TO_FLOAT && from == &ir_int && to == &ir_float) ||
           (op == IR_TO_ORDINAL && from->kind == IR_TYPE_ENUM && to == &ir_int) ||
           (op == IR_TO_MEMBER && from == &ir_int && to->kind == IR_TYPE_ENUM);
}

static bool is_well_typed(const IrExpr *expr) {
    uint32_t count = ir_operand_count(expr->op);
    const IrType *type = expr->type;
    const IrType *first = count > 0 ? expr->operands[0]->type : type;
    const IrType *last = count > 0 ? expr->operands[count - 1]->type : type;
    bool is_uniform = first == type && last == type;
    switch (ir_expr_ops[expr->op].signature) {
    case IR_LEAF: return expr->op != IR_DT || type == &ir_float;
    case IR_LOGICAL: return is_uniform && type == &ir_bool;
    case IR_INTEGRAL: return is_uniform && type == &ir_int;
    case IR_ARITHMETIC: return is_uniform && (type == &ir_int || type == &ir_float);
    case IR_COMPARISON: return type == &ir_bool && first == last;
    case IR_CONVERSION: return converts(expr->op, first, type);
    case IR_INDEXING:
        return first == expr->lookup.table->index_type && type == expr->lookup.table->item_type;
    case IR_CHOICE: return first == &ir_bool && expr->operands[1]->type == type && last == type;
    }
    return false;
}

/* Recurses as deep as the expression, which the front end caps. */
static void verify_expr(void *self, const IrExpr *expr) {
    Verifier *v = self;
    if (!require(v, expr && expr->type, "an expression or its type is missing")) {
        return;
    }
    for (uint32_t i = 0; i < ir_operand_count(expr->op); i++) {
        verify_expr(v, expr->operands[i]);
    }
    if (v->fault || !require(v, is_well_typed(expr), "an operator has operands of a wrong type")) {
        return;
    }
    if (expr->op == IR_CONSTANT) {
        require(v, is_value_of(v->machine, expr->type, expr->value), "a constant is out of range");
    } else if (expr->op == IR_READ && verify_use(v, expr->var)) {
        require(v, expr->type == expr->var->type, "a variable is read as another type");
        require(v, expr->var->storage != IR_IN_TEMPORARY || v->set_in[expr->var->id] == v->stretch,
                "a temporary is read before it is set, or across a point");
    }
}

/* ---- Instructions ---- */

static const IrInstr *instr_at(const Verifier *v, uint32_t at) {
    return &v->code->instrs.items[at];
}

static void verify_value(Verifier *v, const IrInstr *instr, const IrType *type) {
    require(v, instr->value && instr->value->type == type,
            "a value is missing, or of a wrong type");
}

static void verify_assignment(Verifier *v, const IrInstr *instr) {
    if (require(v, instr->value != NULL, "a value is missing, or of a wrong type")) {
        verify_write(v, instr->target, instr->value->type);
    }
}

static void verify_call(Verifier *v, const IrInstr *instr) {
    const IrGameFunction *callee = instr->call.function;
    IrExprs arguments = instr->call.arguments;
    note_effects(v, IR_CALLS_GAME);
    bool fits = IS_LISTED(v->machine->game_functions, callee->index, callee) &&
                arguments.count == callee->params.count && !instr->target == !callee->result;
    for (uint32_t i = 0; fits && i < arguments.count; i++) {
        fits = arguments.items[i]->type == callee->params.items[i].type;
    }
    if (require(v, fits, "a call does not fit its function") && instr->target) {
        require(v, instr->target->storage == IR_IN_TEMPORARY, "an answer goes to no temporary");
        verify_write(v, instr->target, callee->result);
    }
}

static void verify_invocation(Verifier *v, const IrInstr *instr) {
    const IrFunction *callee = instr->invoke.function;
    IrExprs arguments = instr->invoke.arguments;
    bool fits = IS_LISTED(v->machine->functions, callee->index, callee) &&
                (!v->function || callee->index < v->function->index) &&
                arguments.count == callee->param_count;
    for (uint32_t i = 0; fits && i < arguments.count; i++) {
        fits = arguments.items[i]->type == callee->code.temporaries.items[i]->type;
    }
    if (!require(v, fits, "a call does not fit its function")) {
        return;
    }
    note_effects(v, callee->effects);
    if (v->has_open_loop[callee->index]) {
        note_open_loop(v);
    }
    if (instr->target) {
        require(v, instr->target->storage == IR_IN_TEMPORARY, "an answer goes to no temporary");
        verify_write(v, instr->target, callee->result);
    }
}

static void verify_return(Verifier *v, const IrInstr *instr) {
    bool gives_value = v->function->result && v->at + 1 < v->code->instrs.count;
    require(v,
            gives_value ? instr->value && instr->value->type == v->function->result : !instr->value,
            "a value is missing, or of a wrong type");
}

static void verify_sequence(Verifier *v, IrSequence sequence) {
    bool fits = sequence.count > 0;
    VEC_EACH (const IrEntry, entry, sequence) {
        const IrState *state = entry->state;
        fits = fits && IS_LISTED(v->machine->states, state->index, state) && !state->branch_of &&
               entry->arguments.count == state->param_count;
        for (uint32_t i = 0; fits && i < state->param_count; i++) {
            fits = entry->arguments.items[i]->type == state->variables.items[i]->type;
        }
    }
    require(v, fits, "a sequence does not fit its states");
}

static void verify_arm(Verifier *v, const IrInstr *instr) {
    const IrHandler *timer = instr->handler;
    require(v,
            is_in_body(v) && v->at < v->state->head_length && timer->timer == v->timers_seen++ &&
                IS_LISTED(v->state->timers, timer->timer, timer) && timer->arming.to == v->at + 1,
            "a timer is armed out of its place");
    verify_value(v, instr, timer->trigger == IR_AFTER_TICKS ? &ir_int : &ir_float);
}

/* Closes the innermost IF or ELSE, which must jump to `target`. */
static void close_arm(Verifier *v, uint32_t target, bool may_be_else) {
    if (require(v, v->open.count > 0, "an IF is not properly nested")) {
        const IrInstr *opener = instr_at(v, v->open.items[--v->open.count]);
        require(v,
                opener->op == IR_IF ||
                    (may_be_else && (opener->op == IR_ELSE || opener->op == IR_LEFT)),
                "an IF is not properly nested");
        require(v, opener->jump == target, "a jump goes astray");
    }
}

static void set_counting(Verifier *v, const IrLoop *loop, bool is_counting) {
    if (loop->counter) {
        v->is_counting[loop->counter->id] = is_counting;
    }
    if (loop->end) {
        v->is_counting[loop->end->id] = is_counting;
    }
}

static void open_loop(Verifier *v, const IrLoop *loop) {
    bool counts = loop->kind == IR_LOOP_REPEAT || loop->kind == IR_LOOP_FOR;
    require(v, loop->begin_at == v->at, "a loop is not properly nested");
    require(v,
            counts == (loop->counter != NULL) && (loop->limit > 0) == (loop->limited_turns != NULL),
            "a loop's variables do not fit its kind");
    if (!counts) {
        note_open_loop(v);
    }
    require(v, !is_in_body(v) || v->at >= v->state->head_length, "the head has a loop or a point");
    VEC_PUSH(v->arena, v->open, v->at);
    set_counting(v, loop, true);
    /* A later turn begins after the points within. */
    v->stretch += is_in_body(v) && v->points_seen < v->state->points.count &&
                  v->state->points.items[v->points_seen].at < loop->end_at;
}

static void close_loop(Verifier *v, const IrInstr *instr) {
    const IrLoop *loop = instr->loop;
    require(v,
            v->open.count > 0 && v->open.items[--v->open.count] == loop->begin_at &&
                loop->end_at == v->at,
            "a loop is not properly nested");
    require(v, instr->jump == loop->begin_at + 1, "a jump goes astray");
    set_counting(v, loop, false);
    if (require(v, instr->target == loop->counter, "a loop's variables do not fit its kind") &&
        instr->target) {
        verify_assignment(v, instr);
    }
}

static void verify_fork(Verifier *v, const IrFork *fork) {
    bool fits = fork->parent == v->state && fork->at == v->at && fork->branches.count >= 2 &&
                IS_LISTED(v->state->forks, v->forks_seen, fork) &&
                ir_fork_end_at(fork) < v->code->instrs.count;
    v->forks_seen++;
    for (uint32_t i = 0; fits && i < fork->branches.count; i++) {
        const IrState *branch = fork->branches.items[i];
        fits = IS_LISTED(v->machine->states, branch->index, branch) && branch->branch_of == fork &&
               branch->branch_index == i && branch->handlers.count == 0 && branch->points.count > 0;
    }
    for (uint32_t exit = 0; fits && exit < fork->exit_count; exit++) {
        const IrInstr *arm = instr_at(v, ir_fork_exit_at(fork, exit));
        fits = arm[-1].op == IR_LEFT && arm[-1].exit == exit &&
               !ir_op_has(arm->op, IR_FALLS_THROUGH) && arm[1].op == IR_END_IF;
    }
    require(v, fits, "a FORK is not laid out as it must be");
}

static void verify_point(Verifier *v, const IrInstr *instr) {
    require(v, v->at >= v->state->head_length, "the head has a loop or a point");
    require(v,
            instr->point == v->points_seen++ && instr->point < v->state->points.count &&
                v->state->points.items[instr->point].at == v->at,
            "a point is not listed");
    v->stretch++;
}

/* What follows from the operation's row in the table. */
static void verify_properties(Verifier *v, const IrInstr *instr) {
    IrOp op = instr->op;
    require(v, !instr->target || ir_op_has(op, IR_WRITES), "this operation has no target");
    require(v, !instr->value || ir_op_has(op, IR_READS), "this operation has no value");
    uint32_t barred = v->function  ? IR_WAITS | IR_TRANSFERS | IR_HANDLER_ONLY
                      : v->handler ? IR_WAITS | IR_FUNCTION_ONLY
                                   : IR_HANDLER_ONLY | IR_FUNCTION_ONLY;
    bool is_in_branch = is_in_body(v) && v->state->branch_of;
    bool leaves_early = ir_leaves(op) && op != IR_LEAVE && v->at + 1 < v->code->instrs.count;
    if (!require(v,
                 !ir_op_has(op, barred) &&
                     (is_in_branch ? !leaves_early : !ir_op_has(op, IR_BRANCH_ONLY)),
                 "this operation may not stand here")) {
        return;
    }
    require(v, !ir_transfers(op) || !is_in_hook(v), "a hook changes the stack");
    if (ir_op_has(op, IR_OF_LOOP)) {
        require(v, instr->loop && instr->loop->begin_at <= v->at && v->at <= instr->loop->end_at,
                "a loop is not properly nested");
    }
    ir_visit_operands(instr, verify_expr, v);
    if (!v->fault && ir_has_sequence(op)) {
        verify_sequence(v, instr->sequence);
    }
    if (is_in_body(v) && ir_is_point(op)) {
        verify_point(v, instr);
    }
}

static void verify_meaning(Verifier *v, const IrInstr *instr) {
    switch (instr->op) {
    case IR_ASSIGN: verify_assignment(v, instr); break;
    case IR_CALL: verify_call(v, instr); break;
    case IR_INVOKE: verify_invocation(v, instr); break;
    case IR_RETURN: verify_return(v, instr); break;
    case IR_ASSERT:
        verify_value(v, instr, &ir_bool);
        note_effects(v, IR_MAY_FAULT);
        require(v,
                instr->assertion.index < v->machine->assertions.count &&
                    instr->assertion.lead_in <= v->at,
                "an assertion is not listed");
        break;
    case IR_ARM: verify_arm(v, instr); break;
    case IR_IF:
        verify_value(v, instr, &ir_bool);
        VEC_PUSH(v->arena, v->open, v->at);
        break;
    case IR_ELSE:
        close_arm(v, v->at + 1, false);
        VEC_PUSH(v->arena, v->open, v->at);
        break;
    case IR_FORK: verify_fork(v, instr->fork); break;
    case IR_LEFT:
        require(v,
                v->forks_seen > 0 &&
                    v->at + 1 ==
                        ir_fork_exit_at(v->state->forks.items[v->forks_seen - 1], instr->exit),
                "a FORK is not laid out as it must be");
        VEC_PUSH(v->arena, v->open, v->at);
        break;
    case IR_LEAVE:
        require(v, instr->exit < v->state->branch_of->exit_count, "a jump goes astray");
        break;
    case IR_END_IF: close_arm(v, v->at, true); break;
    case IR_LOOP: open_loop(v, instr->loop); break;
    case IR_WHILE:
        verify_value(v, instr, &ir_bool);
        require(v, instr->jump == instr->loop->end_at + 1, "a jump goes astray");
        break;
    case IR_TURN:
        verify_write(v, instr->loop->limited_turns, &ir_int);
        note_effects(v, IR_MAY_FAULT);
        break;
    case IR_END_LOOP: close_loop(v, instr); break;
    case IR_BREAK: require(v, instr->jump == instr->loop->end_at + 1, "a jump goes astray"); break;
    case IR_CONTINUE: require(v, instr->jump == instr->loop->end_at, "a jump goes astray"); break;
    case IR_WAIT_TICKS: verify_value(v, instr, &ir_int); break;
    case IR_WAIT_SECONDS: verify_value(v, instr, &ir_float); break;
    case IR_AWAIT:
        require(v, instr->handler && instr->handler->trigger == IR_ON_AWAITED,
                "an await has no handler of its own");
        require(v, v->fault || !instr->handler->event->is_kept || v->state->kept,
                "a kept event has nowhere to be kept");
        break;
    case IR_THROW:
        require(v, IS_LISTED(v->machine->signals, instr->signal->index, instr->signal),
                "what is thrown is no signal");
        break;
    case IR_GUARD:
        verify_value(v, instr, &ir_bool);
        require(v, instr->value == v->handler->condition && v->open.count == 0,
                "a GUARD is not the handler's condition");
        v->guards_seen++;
        break;
    case IR_PASS:
        require(v, v->handler->trigger == IR_ON_EVENT || v->handler->trigger == IR_ON_SIGNAL,
                "this operation may not stand here");
        break;
    case IR_END:
        require(v, v->at + 1 == v->code->instrs.count, "this operation may not stand here");
        break;
    case IR_YIELD:
    case IR_STAY:
    case IR_PUSH:
    case IR_GOTO:
    case IR_POP: break;
    }
}

/* ---- Code, states and the machine ---- */

static void enter_code(Verifier *v, const IrHandler *handler, const IrCode *code) {
    v->handler = handler;
    v->code = code;
    v->at = v->guards_seen = 0;
    v->first_stretch = ++v->stretch;
    declare_variables(v, code->temporaries);
}

static void verify_instrs(Verifier *v, IrOp last) {
    require(v, v->code->instrs.count > 0 && VEC_LAST(v->code->instrs).op == last,
            "the code does not end as it must");
    for (; v->at < v->code->instrs.count && !v->fault; v->at++) {
        verify_properties(v, instr_at(v, v->at));
        if (!v->fault) {
            verify_meaning(v, instr_at(v, v->at));
        }
    }
    require(v, v->open.count == 0, "a statement is left open");
}

static void verify_handler(Verifier *v, const IrHandler *handler) {
    enter_code(v, handler, &handler->code);
    const IrEvent *event = handler->event;
    bool fits = ir_trigger_has(handler->trigger, IR_HAS_EVENT)
                    ? event && event->is_signal == (handler->trigger == IR_ON_SIGNAL)
                    : !event;
    fits = fits && (handler->bindings.count == 0 ||
                    (event && handler->bindings.count == event->params.count));
    require(v, fits, "a handler does not fit its event");
    for (uint32_t i = 0; event && !v->fault && i < handler->bindings.count; i++) {
        if (handler->bindings.items[i]) {
            verify_write(v, handler->bindings.items[i], event->params.items[i].type);
        }
    }
    verify_instrs(v, IR_END);
    require(v, v->guards_seen == (handler->condition ? 1U : 0U),
            "a GUARD is not the handler's condition");
}

static void verify_function(Verifier *v, const IrFunction *function) {
    v->function = function;
    enter_code(v, NULL, &function->code);
    for (uint32_t i = 0; i < function->param_count && !v->fault; i++) {
        v->set_in[function->code.temporaries.items[i]->id] = v->stretch;
    }
    verify_instrs(v, IR_RETURN);
    v->function = NULL;
    v->code = NULL;
}

static void verify_state(Verifier *v, const IrState *state) {
    v->state = state;
    v->code = NULL;
    v->points_seen = v->timers_seen = v->forks_seen = 0;
    require(v, !state->branch_of == (state->index < v->machine->declared_state_count),
            "a branch is among the declared states");
    declare_variables(v, state->variables);
    enter_code(v, NULL, &state->body);
    verify_instrs(v, IR_POP);
    require(v, v->points_seen == state->points.count, "a point is not listed");
    require(v, v->timers_seen == state->timers.count, "a timer is armed out of its place");
    for (uint32_t i = 0; i < state->points.count && !v->fault; i++) {
        if (ir_point_instr(state, i)->op == IR_AWAIT) {
            verify_handler(v, ir_point_instr(state, i)->handler);
        }
    }
    for (uint32_t i = 0; i < state->handlers.count && !v->fault; i++) {
        verify_handler(v, state->handlers.items[i]);
    }
}

#define VERIFY_INDICES(v, list)                                                                    \
    for (uint32_t i = 0; i < (list).count; i++) {                                                  \
        require(v, (list).items[i]->index == i, "an index is not a place in " #list);              \
    }

const char *ir_verify(Arena *arena, const IrMachine *machine) {
    Verifier v = {.arena = arena, .machine = machine};
    v.by_id = ARENA_ARRAY(arena, const IrVar *, machine->variable_id_count);
    v.set_in = ARENA_ARRAY(arena, uint32_t, machine->variable_id_count);
    v.is_counting = ARENA_ARRAY(arena, bool, machine->variable_id_count);
    v.has_open_loop = ARENA_ARRAY(arena, bool, machine->functions.count);
    VERIFY_INDICES(&v, machine->types)
    VERIFY_INDICES(&v, machine->functions)
    VERIFY_INDICES(&v, machine->tables)
    VERIFY_INDICES(&v, machine->game_functions)
    VERIFY_INDICES(&v, machine->events)
    VERIFY_INDICES(&v, machine->signals)
    VERIFY_INDICES(&v, machine->states)
    declare_variables(&v, machine->variables);
    declare_variables(&v, machine->externals);
    declare_variables(&v, machine->results);
    verify_sequence(&v, machine->start);
    for (uint32_t i = 0; i < machine->functions.count && !v.fault; i++) {
        verify_function(&v, machine->functions.items[i]);
    }
    for (uint32_t i = 0; i < machine->states.count && !v.fault; i++) {
        verify_state(&v, machine->states.items[i]);
    }
    return v.fault;
}

void ir_assert_valid(Arena *arena, const IrMachine *machine) {
    const char *fault = ir_verify(arena, machine);
    if (fault) {
        fprintf(stderr, "invalid intermediate form: %s\n", fault);
        abort();
    }
}
