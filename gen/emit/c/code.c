/* A body, a handler or a function of the spec as a C function, statement for statement. A body
 * returns at each point, and goes on from a label behind it. */
#include "emit/c/code.h"

#include "emit/c/chapters.h"
#include "emit/c/expr.h"
#include "emit/c/fields.h"
#include "emit/c/names.h"
#include "emit/c/places.h"
#include "emit/c/transfer.h"

#include <string.h>

/* An `if` within more than this many is written with gotos: an `else if` nests too, and compilers
 * take only so many braces. */
enum { DEEPEST_IF = 40 };

typedef struct OpenIf {
    uint32_t at;
    bool is_flat;    /* written with gotos */
    bool is_chained; /* an `else if`, which the first `if` of its chain closes */
    bool has_else;
} OpenIf;

typedef struct CodePrinter {
    const CFunction *function;
    Emitter *e;
    const IrInstr *instrs;
    VEC(OpenIf) open;
} CodePrinter;

/* ---- Simple statements ---- */

static void emit_assignment(Emitter *e, const IrInstr *instr) {
    const IrVar *var = instr->target;
    if (var->storage != IR_IN_FIELD) {
        if (instr->value->op == IR_READ && instr->value->var == var) {
            return;
        }
        put(e->out, "%s;", c_assignment(e, var, c_expr(e, instr->value)));
        return;
    }
    put(e->out, "%s @_NOTE(WRITE, \"%s\", %u);",
        c_field_assignment(e, var, c_rounded_expr(e, instr->value)), var->name.text,
        trace_line(e, instr->span));
}

static const char *c_argument(Emitter *e, const IrExpr *argument) {
    if (argument->type != &ir_string) {
        return c_expr(e, argument);
    }
    if (argument->op == IR_CONSTANT) {
        return c_literal(e->arena, e->machine->strings.items[argument->value.i]);
    }
    return spell(e->out, "$_strings[%s]", c_expr(e, argument));
}

static void emit_call(Emitter *e, const IrInstr *instr) {
    Text arguments = {.arena = e->arena};
    for (uint32_t i = 0; i < instr->call.arguments.count; i++) {
        text_add(&arguments, ", ");
        text_add(&arguments, c_argument(e, instr->call.arguments.items[i]));
    }
    const IrGameFunction *callee = instr->call.function;
    const char *call =
        e->calls_directly && !callee->result
            ? spell(e->out, "%s_%s(ctx%s)", e->machine->name.text, callee->name.text,
                    text_string(&arguments))
            : spell(e->out, "$_do_%s(m, ctx, call%s)", callee->name.text, text_string(&arguments));
    put(e->out, "%s%s%s;", instr->target ? c_variable(e, instr->target) : "",
        instr->target ? " = " : "", call);
}

static void emit_arm(Emitter *e, const IrInstr *instr) {
    put(e->out, "self->t2_timer_%u = %s(%s);", instr->handler->timer,
        timer_unit(instr->handler->trigger) == UNIT_TICKS ? "t2_arm_ticks" : "(double)",
        c_rounded_expr(e, instr->value));
}

static bool is_hook(const CFunction *function) {
    return function->handler && ir_is_hook(function->handler->trigger);
}

const char *c_event_note(Emitter *e, const IrHandler *handler) {
    return spell(e->out, "@_NOTE(EVENT, \"%s\", %u);", handler->event->name.text,
                 trace_line(e, handler->span));
}

static void note_event(Emitter *e, const IrHandler *handler) {
    if (handler->event && !handler->event->is_signal) {
        put(e->out, "%s", c_event_note(e, handler));
    }
}

static void emit_guard(const CFunction *function, const IrInstr *instr) {
    Emitter *e = function->e;
    put(e->out, "if (!(%s)) return%s;", c_expr(e, instr->value),
        is_hook(function) ? "" : " T2_STEP_DECLINED");
    note_event(e, function->handler);
}

/* ---- Functions of the spec ---- */

/* What the function takes of m, ctx and call, each after a comma. */
static Text c_surroundings(Emitter *e, const IrFunction *declared, bool has_types) {
    const FunctionLayout *own = &e->layout.functions[declared->index];
    Text list = {.arena = e->arena};
    if (own->takes_machine) {
        text_add(&list, has_types ? spell(e->out, ", $ *m") : ", m");
    }
    if (own->takes_context) {
        text_add(&list, has_types ? spell(e->out, ", %s *ctx", e->context) : ", ctx");
    }
    if (own->takes_call) {
        text_add(&list, has_types ? spell(e->out, ", $_call *call") : ", call");
    }
    return list;
}

/* `value` is NULL where nobody will read the result. */
static const char *c_return(const CFunction *function, const IrExpr *value) {
    Emitter *e = function->e;
    const IrType *type = function->declared->result;
    if (!type) {
        return "return;";
    }
    return spell(e->out, "return %s;",
                 value ? c_rounded_expr(e, value) : c_constant(e, type, (IrValue){0}));
}

/* ---- Faults ---- */

/* The statements that fault at the instruction `at` of a body, a handler or a hook. `stop` is the
 * call that stops the machine; an exit hook has `note`, which leaves that to $_remove_above. */
static void emit_fault(const CFunction *function, uint32_t at, const char *test, const char *stop,
                       const char *note) {
    Emitter *e = function->e;
    if (is_hook(function)) {
        put(e->out, "%s {\n%s;\nreturn;\n}", test,
            function->handler->trigger == IR_ON_EXIT ? note : stop);
    } else if (!function->handler && at < function->state->head_length) {
        put(e->out, "%s {\nm->places[%s] = %s; /* so that no exit hook runs */\nreturn %s;\n}",
            test, c_level(function, -1), c_place(e, function->state, PLACE_PENDING), stop);
    } else {
        put(e->out, "%s return %s;", test, stop);
    }
}

static void emit_function_fault(const CFunction *function, const char *test, const char *mode,
                                Span span) {
    put(function->e->out, "%s {\ncall->fault = %s;\ncall->fault_line = %u;\n%s\n}", test, mode,
        trace_line(function->e, span), c_return(function, NULL));
}

static void emit_assertion(const CFunction *function, uint32_t at) {
    Emitter *e = function->e;
    const IrInstr *instr = &function->code->instrs.items[at];
    const char *test = spell(e->out, "if (T2_UNLIKELY(!(%s)))", c_expr(e, instr->value));
    if (function->declared) {
        emit_function_fault(function, test, "T2_MODE_ASSERTION", instr->span);
        return;
    }
    const char *arguments =
        spell(e->out, "(m, ctx, call, T2_MODE_ASSERTION, %u)", trace_line(e, instr->span));
    emit_fault(function, at, test, spell(e->out, "$_fault%s", arguments),
               spell(e->out, "$_fail%s", arguments));
}

/* Goes no further if the function that was invoked at `at` has faulted. */
static void emit_fault_test(const CFunction *function, uint32_t at) {
    Emitter *e = function->e;
    const char *test = "if (T2_UNLIKELY(call->fault))";
    if (function->declared) {
        put(e->out, "%s %s", test, c_return(function, NULL));
    } else if (is_hook(function) &&
               !e->layout.functions[function->code->instrs.items[at].invoke.function->index]
                    .asserts) {
        /* This is only so with saves, where a spent budget stops the machine as the call ends. */
        put(e->out, "%s {\ncall->fault = 0;\ncall->budget = -1;\nreturn;\n}", test);
    } else {
        emit_fault(function, at, test, spell(e->out, "$_abandon(m, ctx, call)"),
                   spell(e->out, "$_abandon_exit(m, ctx, call)"));
    }
}

static void emit_invocation(const CFunction *function, uint32_t at) {
    Emitter *e = function->e;
    const IrInstr *instr = &function->code->instrs.items[at];
    const IrFunction *declared = instr->invoke.function;
    Text arguments = c_surroundings(e, declared, false);
    for (uint32_t i = 0; i < instr->invoke.arguments.count; i++) {
        text_add(&arguments, ", ");
        text_add(&arguments, c_expr(e, instr->invoke.arguments.items[i]));
    }
    put(e->out, "%s%s$_fn_%s(%s);", instr->target ? c_variable(e, instr->target) : "",
        instr->target ? " = " : "", declared->name.text,
        arguments.length > 0 ? text_string(&arguments) + strlen(", ") : "");
    if (e->layout.functions[declared->index].can_fault) {
        emit_fault_test(function, at);
    }
}

/* ---- Choices ---- */

static bool can_chain(const CodePrinter *printer, uint32_t else_at) {
    const IrInstr *next = &printer->instrs[else_at + 1];
    if (next->op != IR_IF || printer->open.count >= DEEPEST_IF || !is_shallow(next->value)) {
        return false;
    }
    const IrInstr *before_target = &printer->instrs[next->jump - 1];
    uint32_t end_at = before_target->op == IR_ELSE ? before_target->jump : next->jump;
    return end_at + 1 == printer->instrs[else_at].jump;
}

static void emit_if(CodePrinter *printer, uint32_t at) {
    Emitter *e = printer->e;
    OpenIf branch = {.at = at, .is_flat = printer->open.count >= DEEPEST_IF};
    branch.is_chained = printer->open.count > 0 && printer->instrs[at - 1].op == IR_ELSE &&
                        can_chain(printer, at - 1);
    const IrInstr *instr = &printer->instrs[at];
    const char *condition = instr->op == IR_LEFT
                                ? spell(e->out, "call->left_by == %u", instr->exit + 1)
                                : c_expr(e, instr->value);
    if (branch.is_flat) {
        put(e->out, "if (!(%s)) goto t2_else_%u;", condition, at);
    } else {
        put(e->out, "%sif (%s) {", branch.is_chained ? "} else " : "", condition);
    }
    put_if(e->out, instr->op == IR_LEFT, "call->left_by = 0;");
    VEC_PUSH(e->arena, printer->open, branch);
}

static void emit_else(CodePrinter *printer, uint32_t at) {
    OpenIf *branch = &VEC_LAST(printer->open);
    branch->has_else = true;
    if (branch->is_flat) {
        put(printer->e->out, "goto t2_end_%u;\nt2_else_%u:;", branch->at, branch->at);
    } else if (!can_chain(printer, at)) {
        put(printer->e->out, "} else {");
    }
}

static void emit_end_if(CodePrinter *printer) {
    OpenIf branch = printer->open.items[--printer->open.count];
    if (branch.is_flat) {
        put(printer->e->out, "t2_%s_%u:;", branch.has_else ? "end" : "else", branch.at);
    } else if (!branch.is_chained) {
        put(printer->e->out, "}");
    }
}

/* ---- Loops ---- */

static void emit_runaway_if(const CFunction *function, const char *condition, Span span) {
    Emitter *e = function->e;
    if (function->declared) {
        emit_function_fault(function, spell(e->out, "if (%s)", condition), "T2_MODE_RUNAWAY", span);
        return;
    }
    put(e->out, "if (%s) return $_fault(m, ctx, call, T2_MODE_RUNAWAY, %u);", condition,
        trace_line(e, span));
}

/* Only a loaded counter can stand where a step would overflow. */
const char *c_step(Emitter *e, const IrInstr *end) {
    if (e->layout.has_saves) {
        return c_assignment(e, end->target, c_expr(e, end->value));
    }
    return spell(e->out, "%s%s", c_variable(e, end->target),
                 end->loop->kind == IR_LOOP_REPEAT ? "--" : "++");
}

void emit_turn_budget(const CFunction *function, Span loop) {
    emit_runaway_if(function, "t2_is_spent(&call->budget)", loop);
}

/* A BREAK or a CONTINUE. */
static void emit_loop_jump(const CFunction *function, uint32_t at, const char *statement) {
    bool is_flat = function->chapters && function->chapters->is_flat[at];
    put(function->e->out, "%s", is_flat ? c_flat_jump(function, at) : statement);
}

/* Returns true if the WHILE that follows has gone into the loop's head. */
static bool emit_loop_head(const CodePrinter *printer, uint32_t at) {
    Emitter *e = printer->e;
    const IrInstr *test = &printer->instrs[at + 1];
    const IrInstr *end = &printer->instrs[printer->instrs[at].loop->end_at];
    bool has_test = test->op == IR_WHILE && is_shallow(test->value);
    if (end->target) {
        put(e->out, "for (; %s; %s) {", c_expr(e, test->value), c_step(e, end));
    } else if (has_test) {
        put(e->out, "while (%s) {", c_expr(e, test->value));
    } else {
        put(e->out, "for (;;) {");
    }
    if (e->layout.has_saves && is_hook(printer->function)) {
        put(e->out, "if (t2_is_spent(&call->budget)) return;");
    } else if (e->layout.has_saves) {
        emit_turn_budget(printer->function, printer->instrs[at].span);
    }
    return has_test;
}

static void emit_turn(const CFunction *function, const IrInstr *instr) {
    Emitter *e = function->e;
    const IrVar *turns = instr->loop->limited_turns;
    const char *name = c_variable(e, turns);
    emit_runaway_if(function, spell(e->out, "%s >= %d", name, instr->loop->limit), instr->span);
    put(e->out, "%s++;%s", name, turns->storage == IR_IN_FRAME ? " call->has_turned = true;" : "");
}

/* ---- Whole C functions ---- */

bool is_resumed(IrOp op) {
    return ir_is_point(op) && ir_op_has(op, IR_FALLS_THROUGH);
}

const char *c_resumption(const CFunction *function, uint32_t point) {
    return spell(function->e->out, "t2_after_%s",
                 c_point_word(function->e, function->state, point));
}

/* Returns how many instructions it has written. */
static uint32_t emit_instr(CodePrinter *printer, uint32_t at) {
    Emitter *e = printer->e;
    const IrInstr *instr = &printer->instrs[at];
    if (is_omitted(&e->usage->omissions, instr)) {
        return 1;
    }
    put_origin(e->out, instr->span);
    switch (instr->op) {
    case IR_ASSIGN: emit_assignment(e, instr); break;
    case IR_CALL: emit_call(e, instr); break;
    case IR_INVOKE: emit_invocation(printer->function, at); break;
    case IR_RETURN: put(e->out, "%s", c_return(printer->function, instr->value)); break;
    case IR_ARM: emit_arm(e, instr); break;
    case IR_ASSERT: emit_assertion(printer->function, at); break;
    case IR_LEFT:
    case IR_IF: emit_if(printer, at); break;
    case IR_ELSE: emit_else(printer, at); break;
    case IR_END_IF: emit_end_if(printer); break;
    case IR_LOOP: return emit_loop_head(printer, at) ? 2 : 1;
    case IR_WHILE: put(e->out, "if (!(%s)) break;", c_expr(e, instr->value)); break;
    case IR_TURN: emit_turn(printer->function, instr); break;
    case IR_END_LOOP: put(e->out, "}"); break;
    case IR_BREAK: emit_loop_jump(printer->function, at, "break;"); break;
    case IR_CONTINUE: emit_loop_jump(printer->function, at, "continue;"); break;
    case IR_GUARD: emit_guard(printer->function, instr); break;
    case IR_PASS: put(e->out, "return T2_STEP_PASSED;"); break;
    case IR_END: put_if(e->out, !is_hook(printer->function), "return T2_STEP_HANDLED;"); break;
    case IR_YIELD: emit_wait(printer->function, instr, "yield"); break;
    case IR_WAIT_TICKS: emit_wait(printer->function, instr, "wait_ticks"); break;
    case IR_WAIT_SECONDS: emit_wait(printer->function, instr, "wait_seconds"); break;
    case IR_AWAIT:
    case IR_STAY: emit_wait(printer->function, instr, "wait"); break;
    case IR_FORK: emit_fork(printer->function, instr); break;
    case IR_LEAVE: put(e->out, "return $_leave(m, ctx, call, %u);", instr->exit + 1); break;
    case IR_PUSH: emit_push(printer->function, instr); break;
    case IR_GOTO: emit_goto(printer->function, instr); break;
    case IR_POP: emit_pop(printer->function, instr); break;
    case IR_THROW: emit_throw(printer->function, instr); break;
    }
    if (!printer->function->handler && is_resumed(instr->op)) {
        put(e->out, "%s:;", c_resumption(printer->function, instr->point));
    }
    return 1;
}

void emit_instrs(const CFunction *function, uint32_t from, uint32_t to) {
    CodePrinter printer = {
        .function = function, .e = function->e, .instrs = function->code->instrs.items};
    while (from < to) {
        from += emit_instr(&printer, from);
    }
}

/* Leaves out a last instruction that the one before it never goes on to, or that C implies. */
static void emit_code(const CFunction *function) {
    const IrCode *code = function->code;
    uint32_t count = code->instrs.count;
    uint32_t next[2];
    bool ends_early = count > 1 && ir_successors(code, count - 2, function->handler, next) == 0;
    bool is_void = function->declared && !function->declared->result;
    emit_instrs(function, 0, count - (ends_early || is_void));
    put(function->e->out, "}");
    put_gap(function->e->out);
}

static void emit_frame_pointer(Emitter *e, const IrState *state, const char *frame) {
    put(e->out, "$_data_%s *const %s = &%s;", c_state_word(e, state), c_frame_pointer(e, state),
        frame);
}

/* Whether only an assertion that has been left out names the temporary. */
static bool is_unneeded(const Usage *usage, const IrVar *var) {
    return var->role == IR_VAR_OPERAND && !usage->is_read[var->id] && !usage->is_written[var->id];
}

void emit_frame_pointers(const CFunction *function) {
    Emitter *e = function->e;
    const IrState *state = function->state;
    /* States may share a trait's handler, unless it names their frame. */
    if (state && e->layout.states[state->index].has_data &&
        (!function->handler || !function->handler->trait ||
         names_frame(&e->layout, function->code))) {
        emit_frame_pointer(e, state, c_frame(e, state));
    }
    for (const IrState *outer = state; outer && outer->branch_of;) {
        outer = outer->branch_of->parent;
        if (e->layout.states[outer->index].has_data) {
            emit_frame_pointer(e, outer, c_outer_frame(e, state, outer));
        }
    }
}

void emit_local(Emitter *e, const IrVar *var) {
    put(e->out, "%s %s = %s;", c_type(e, var->type), c_member(e, var),
        c_constant(e, var->type, (IrValue){0}));
}

/* `self` and the temporaries. All are declared first, as C++ lets no goto pass a declaration. */
static void emit_locals(const CFunction *function) {
    Emitter *e = function->e;
    emit_frame_pointers(function);
    uint32_t first = function->declared ? function->declared->param_count : 0;
    for (uint32_t i = first; i < function->code->temporaries.count; i++) {
        const IrVar *var = function->code->temporaries.items[i];
        if (!is_unneeded(e->usage, var)) {
            emit_local(e, var);
        }
    }
}

static void emit_brief_locals(Emitter *e, const IrState *state) {
    VEC_EACH (const IrVar *const, var, state->variables) {
        if (is_body_local(&e->layout, *var)) {
            emit_local(e, *var);
        }
    }
}

/* A breakpoint on a line stops at its first instruction. So a function that has a statement on its
 * own first line begins outside the spec, and `self` is set by the time it comes to that line. */
static void put_head_origin(const CFunction *function, Span head) {
    CWriter *out = function->e->out;
    Span first = function->code->instrs.items[0].span;
    bool shares_line = first.source == head.source && line_of(out, first) == line_of(out, head);
    put_origin(out, shares_line ? (Span){0} : head);
}

void emit_body_beginning(const CFunction *function) {
    Emitter *e = function->e;
    const IrState *state = function->state;
    for (uint32_t i = 0; i < state->param_count; i++) {
        const IrVar *var = state->variables.items[i];
        put_if(e->out, is_body_local(&e->layout, var), "%s = %s;", c_variable(e, var),
               c_passed(e, var));
    }
    if (e->machine->steps_limit.value > 0 && !state->branch_of) {
        emit_runaway_if(function, "call->beginnings_left-- == 0", state->name.span);
    }
    put(e->out, "m->places[%s] = %s;", c_level(function, -1), c_place(e, state, PLACE_RUNNING));
}

void emit_body(Emitter *e, const IrState *state) {
    CFunction function = {.e = e,
                          .state = state,
                          .code = &state->body,
                          .level = e->layout.states[state->index].level};
    put_head_origin(&function, state->branch_of ? state->span : state->name.span);
    put(e->out, "static %st2_step $_run_%s(%s, int level, unsigned place) {",
        e->is_small ? "inline " : "", c_state_word(e, state), e->parameters);
    emit_locals(&function);
    emit_brief_locals(e, state);
    for (uint32_t i = 0; i < state->points.count; i++) {
        if (is_resumed(ir_point_instr(state, i)->op)) {
            put(e->out, "if (place == %s) goto %s;", c_place(e, state, PLACE_POINTS + i),
                c_resumption(&function, i));
        }
    }
    emit_body_beginning(&function);
    emit_code(&function);
}

void emit_lap(Emitter *e, const IrState *state, const Lap *lap, const char *name) {
    CFunction function = {.e = e,
                          .state = state,
                          .code = &state->body,
                          .level = e->layout.states[state->index].level};
    const IrInstr *end = &state->body.instrs.items[lap->loop->end_at];
    put_origin(e->out, (Span){0});
    put(e->out, "static %sbool %s(%s, int level) {", e->eager, name, e->parameters);
    emit_locals(&function);
    emit_brief_locals(e, state);
    put_origin(e->out, state->body.instrs.items[lap->loop->begin_at].span);
    if (lap->goes_on) {
        put(e->out, "if (T2_UNLIKELY(!(%s))) return false;", c_expr(e, lap->goes_on));
    }
    /* The body would spend one as it is resumed, and one on the turn. */
    put_if(e->out, e->layout.has_saves, "if (call->budget < 2) return false;\ncall->budget -= 2;");
    emit_instrs(&function, lap->after.from, lap->after.to);
    if (end->target) {
        put_origin(e->out, end->span);
        put(e->out, "%s;", c_step(e, end));
    }
    emit_instrs(&function, lap->before.from, lap->before.to);
    put_origin(e->out, lap->wait->span);
    put(e->out, "return true;\n}\n");
}

void emit_handler(Emitter *e, const IrState *state, const IrHandler *handler, const char *name,
                  uint32_t level) {
    CFunction function = {
        .e = e, .state = state, .handler = handler, .code = &handler->code, .level = level};
    IrParams params = handler->event ? handler->event->params : (IrParams){0};
    Text values = {.arena = e->arena};
    for (uint32_t i = 0; i < params.count; i++) {
        text_add(&values,
                 spell(e->out, ", %s t2_value_%u", c_type(e, params.items[i].type), i + 1));
    }
    put_head_origin(&function, handler->span);
    put(e->out, "static %s%s %s(%s, int level%s) {", e->is_small ? "inline " : "",
        is_hook(&function) ? "void" : "t2_step", name, e->parameters, text_string(&values));
    emit_locals(&function);
    put_if(e->out, e->uses->faulting_hooks && is_hook(&function) && handler->trigger != IR_ON_EXIT,
           "if (call->failure) return;");
    for (uint32_t i = 0; i < handler->bindings.count; i++) {
        if (handler->bindings.items[i]) {
            put(e->out, "%s;",
                c_assignment(e, handler->bindings.items[i], spell(e->out, "t2_value_%u", i + 1)));
        }
    }
    if (!handler->condition) {
        note_event(e, handler);
    }
    emit_code(&function);
}

void emit_function(Emitter *e, const IrFunction *declared) {
    CFunction function = {.e = e, .code = &declared->code, .declared = declared};
    Text parameters = c_surroundings(e, declared, true);
    for (uint32_t i = 0; i < declared->param_count; i++) {
        const IrVar *var = declared->code.temporaries.items[i];
        text_add(&parameters, spell(e->out, ", %s %s", c_type(e, var->type), c_member(e, var)));
    }
    put_origin(e->out, declared->name.span);
    put(e->out, "static %s $_fn_%s(%s) {", declared->result ? c_type(e, declared->result) : "void",
        declared->name.text,
        parameters.length > 0 ? text_string(&parameters) + strlen(", ") : "void");
    emit_locals(&function);
    emit_code(&function);
}
