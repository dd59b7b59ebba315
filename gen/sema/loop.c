#include "sema/loop.h"

#include "sema/code.h"
#include "sema/expr.h"
#include "sema/frame.h"
#include "sema/leave.h"
#include "sema/names.h"
#include "sema/owner.h"
#include "sema/placement.h"
#include "sema/stmt.h"

typedef struct Counting {
    const IrExpr *goes_on; /* for the WHILE */
    const IrExpr *next;    /* for the END_LOOP */
} Counting;

static const IrExpr *integer(Sema *sema, int32_t value) {
    return new_constant(sema, &ir_int, (IrValue){.i = value}, NULL);
}

static bool is_constant(const IrExpr *expr) {
    return expr && expr->op == IR_CONSTANT;
}

static const IrExpr *with_counter(Sema *sema, const IrLoop *loop, IrExprOp op,
                                  const IrExpr *right) {
    const IrType *type = op == IR_ADD || op == IR_SUBTRACT ? &ir_int : &ir_bool;
    return new_operation(sema, op, type, new_read(sema, loop->counter), right, NULL);
}

/* The instructions since `first` have worked out `value`. */
static IrVar *add_loop_variable(Sema *sema, IrName name, IrStorage storage, IrVarRole role,
                                const IrExpr *value, uint32_t first) {
    IrVar *var = new_variable(sema, name, &ir_int, storage, role);
    add_instr(sema, IR_ASSIGN, value)->target = var;
    initialize_in_frame(sema, var, first);
    return var;
}

static IrName hint(const Sema *sema, const char *text) {
    return (IrName){.text = text, .span = sema->here.statement};
}

static int64_t turns_between(int64_t first, int64_t end) {
    return end > first ? end - first : 0;
}

static Counting begin_repeat(Sema *sema, const AstStmt *stmt, IrLoop *loop, IrStorage storage) {
    uint32_t at = instr_count(sema);
    const IrExpr *count = lower_typed(sema, stmt->loop.value, &ir_int, "a count", NULL);
    loop->counter =
        add_loop_variable(sema, hint(sema, "left"), storage, IR_VAR_REPEAT_LEFT, count, at);
    if (is_constant(count)) {
        loop->turns = turns_between(0, count->value.i);
    }
    return (Counting){with_counter(sema, loop, IR_GREATER, integer(sema, 0)),
                      with_counter(sema, loop, IR_SUBTRACT, integer(sema, 1))};
}

static Counting begin_for(Sema *sema, const AstStmt *stmt, IrLoop *loop, IrStorage storage) {
    const AstDeclaredName *index = stmt->loop.index;
    uint32_t at = instr_count(sema);
    const IrExpr *first = lower_typed(sema, stmt->loop.value, &ir_int, "a range's start", NULL);
    IrVar *counter =
        add_loop_variable(sema, lower_name(sema, index), storage, IR_VAR_DECLARED, first, at);
    loop->counter = counter;
    at = instr_count(sema);
    const IrExpr *end = lower_typed(sema, stmt->loop.end, &ir_int, "a range's end", NULL);
    if (!is_constant(end)) {
        loop->end = add_loop_variable(sema, hint(sema, "end"), storage, IR_VAR_FOR_END, end, at);
        end = new_read(sema, loop->end);
    } else if (is_constant(first)) {
        loop->turns = turns_between(first->value.i, end->value.i);
    }
    declare_local(sema, SYMBOL_INDEX, index, &ir_int)->var = counter;
    return (Counting){with_counter(sema, loop, IR_LESS, end),
                      with_counter(sema, loop, IR_ADD, integer(sema, 1))};
}

void lower_loop(Sema *sema, const AstStmt *stmt) {
    check_loop(sema, stmt);
    sema->here.statement = stmt->loop.head;
    uint32_t scope = sema->locals.count;
    uint32_t open_scopes = sema->open_scopes.count;
    IrStorage storage = holds_point(sema, stmt) ? IR_IN_FRAME : IR_IN_TEMPORARY;
    IrLoop *loop = ARENA_NEW(sema->arena, IrLoop);
    loop->label = lower_label(sema, stmt->label);
    loop->turns = IR_UNKNOWN_TURNS;
    Counting counting = {0};
    if (stmt->kind == AST_STMT_REPEAT) {
        loop->kind = IR_LOOP_REPEAT;
        counting = begin_repeat(sema, stmt, loop, storage);
    } else if (stmt->kind == AST_STMT_FOR) {
        loop->kind = IR_LOOP_FOR;
        counting = begin_for(sema, stmt, loop, storage);
    } else {
        loop->kind = stmt->kind == AST_STMT_WHILE ? IR_LOOP_WHILE : IR_LOOP_FOREVER;
    }
    if (stmt->loop.limit) {
        loop->limit = lower_limit(sema, stmt->loop.limit, INT32_MAX);
        loop->limited_turns =
            add_loop_variable(sema, hint(sema, "turns"), storage, IR_VAR_LIMITED_TURNS,
                              integer(sema, 0), instr_count(sema));
    }

    loop->begin_at = instr_count(sema);
    add_instr(sema, IR_LOOP, NULL)->loop = loop;
    if (loop->kind == IR_LOOP_WHILE) {
        counting.goes_on = lower_condition(sema, stmt->loop.value);
    }
    if (loop->kind != IR_LOOP_FOREVER) {
        add_instr(sema, IR_WHILE, counting.goes_on)->loop = loop;
    }
    if (stmt->loop.limit) {
        add_instr(sema, IR_TURN, NULL)->loop = loop;
    }
    const IrLoop *outer = sema->here.loop;
    const IrState *outer_state = sema->here.loop_state;
    sema->here.loop = loop;
    sema->here.loop_state = sema->owner.state;
    lower_scoped(sema, stmt->loop.body);
    sema->here.loop = outer;
    sema->here.loop_state = outer_state;

    loop->end_at = instr_count(sema);
    IrInstr *end = add_implicit(sema, IR_END_LOOP, stmt->span);
    end->loop = loop;
    end->target = loop->counter;
    end->value = counting.next;
    end_frame_scopes(sema, open_scopes);
    close_scope(sema, scope);
}

void lower_wait_until(Sema *sema, const AstStmt *stmt) {
    check_wait(sema, stmt);
    IrLoop *loop = ARENA_NEW(sema->arena, IrLoop);
    *loop =
        (IrLoop){.kind = IR_LOOP_FOREVER, .begin_at = instr_count(sema), .turns = IR_UNKNOWN_TURNS};
    add_instr(sema, IR_LOOP, NULL)->loop = loop;
    add_point(sema, stmt->label, IR_WAIT_TICKS, integer(sema, 1));
    add_instr(sema, IR_IF, lower_condition(sema, stmt->value));
    add_implicit(sema, IR_BREAK, stmt->span)->loop = loop;
    add_implicit(sema, IR_END_IF, stmt->span);
    loop->end_at = instr_count(sema);
    add_implicit(sema, IR_END_LOOP, stmt->span)->loop = loop;
}

void lower_loop_exit(Sema *sema, const AstStmt *stmt) {
    bool is_break = stmt->kind == AST_STMT_BREAK;
    if (sema->here.loop) {
        add_exit(sema, (IrInstr){.op = is_break ? IR_BREAK : IR_CONTINUE, .loop = sema->here.loop});
        return;
    }
    Diagnostic *error = sema_error(sema, stmt->span, "misplaced", "'%s' is not in a loop",
                                   is_break ? "break" : "continue");
    if (sema->here.handler) {
        diag_help(error, "a handler cannot leave a loop of the body; it can set a flag, or 'goto'");
    } else if (is_break && sema->owner.function) {
        diag_help(error, "to leave the function, write 'return'");
    } else if (is_break) {
        diag_fix(error, stmt->span, "pop;", "to leave the state, write 'pop'");
    }
}
