/* A variable lives in its state's frame only if a point follows it in its scope, or a handler can
 * see it. All others are temporaries, which cost the machine no room. */
#include "sema/stmt.h"

#include "sema/code.h"
#include "sema/expr.h"
#include "sema/fork.h"
#include "sema/frame.h"
#include "sema/leave.h"
#include "sema/loop.h"
#include "sema/names.h"
#include "sema/owner.h"
#include "sema/pattern.h"
#include "sema/placement.h"
#include "sema/result.h"
#include "sema/types.h"

/* One past the last variable whose value is a push, or 0. */
static uint32_t pushes_end(AstVariables variables) {
    uint32_t end = variables.count;
    while (end > 0 && !ast_push_of(variables.items[end - 1].value)) {
        end--;
    }
    return end;
}

bool holds_point(const Sema *sema, const AstStmt *stmt) {
    if (!stmt || sema->here.handler || sema->owner.function) {
        return false;
    }
    bool holds = false;
    switch (stmt->kind) {
    case AST_STMT_BLOCK:
        for (uint32_t i = 0; i < stmt->block.count && !holds; i++) {
            holds = holds_point(sema, stmt->block.items[i]);
        }
        return holds;
    case AST_STMT_IF:
        for (uint32_t i = 0; i < stmt->branch.arms.count && !holds; i++) {
            const AstIfArm *arm = &stmt->branch.arms.items[i];
            holds = ast_push_of(arm->condition) || holds_point(sema, arm->body);
        }
        return holds || holds_point(sema, stmt->branch.otherwise);
    case AST_STMT_WHILE:
    case AST_STMT_LOOP:
    case AST_STMT_REPEAT:
    case AST_STMT_FOR: return ast_push_of(stmt->loop.value) || holds_point(sema, stmt->loop.body);
    case AST_STMT_PUSH:
    case AST_STMT_YIELD:
    case AST_STMT_WAIT:
    case AST_STMT_WAIT_UNTIL:
    case AST_STMT_AWAIT:
    case AST_STMT_TOGETHER:
    case AST_STMT_RACE:
    case AST_STMT_STAY: return true;
    case AST_STMT_VARIABLES: return pushes_end(stmt->variables) > 0;
    case AST_STMT_ASSIGN: return ast_push_of(stmt->assign.value) != NULL;
    case AST_STMT_HANDLER:
    case AST_STMT_RETURN:
    case AST_STMT_CALL:
    case AST_STMT_BREAK:
    case AST_STMT_CONTINUE:
    case AST_STMT_GOTO:
    case AST_STMT_POP:
    case AST_STMT_THROW:
    case AST_STMT_PASS: return false;
    }
    UNREACHABLE();
}

/* ---- Variables ---- */

static void lower_variable(Sema *sema, const AstVariable *declared, IrStorage storage) {
    uint32_t first = instr_count(sema);
    const IrType *type = resolve_type(sema, declared->type);
    sema->owner.is_doubtful |= !type;
    const IrExpr *value = NULL;
    if (declared->value) {
        value = lower_typed(sema, declared->value, type, "the value of", declared->name.text);
    } else if (storage != IR_IN_FRAME || !sema->owner.is_in_head) { /* a new frame is all zero */
        value = new_constant(sema, type, (IrValue){0}, NULL);
    }
    IrName name = lower_name(sema, &declared->name);
    IrVar *var = storage == IR_IN_TEMPORARY ? as_operand(sema, value) : NULL;
    if (var) {
        var->name = name;
        var->role = IR_VAR_DECLARED;
    } else {
        var = new_variable(sema, name, type, storage, IR_VAR_DECLARED);
        if (value) {
            add_assignment(sema, var, value);
        }
        initialize_in_frame(sema, var, first);
    }
    declare_local(sema, SYMBOL_VARIABLE, &declared->name, type)->var = var;
}

void lower_leading_variables(Sema *sema, const AstStmt *stmt) {
    sema->here.statement = stmt->span;
    VEC_EACH (const AstVariable, declared, stmt->variables) {
        lower_variable(sema, declared, IR_IN_FRAME);
    }
}

static void lower_variables(Sema *sema, const AstStmt *stmt, bool point_follows) {
    uint32_t end = holds_point(sema, stmt) ? pushes_end(stmt->variables) : 0;
    for (uint32_t i = 0; i < stmt->variables.count; i++) {
        lower_variable(sema, &stmt->variables.items[i],
                       point_follows || i + 1 < end ? IR_IN_FRAME : IR_IN_TEMPORARY);
    }
}

static void lower_assignment(Sema *sema, const AstStmt *stmt) {
    AstName name = stmt->assign.target;
    const AstExpr *right = stmt->assign.value;
    Symbol *target = resolve_name(sema, SPACE_VALUES, name, "variable");
    if (!target || !check_assignable(sema, target, name.span)) {
        lower_expr(sema, right);
        return;
    }
    target->is_assigned = true;
    Operand value = stmt->assign.op == AST_OP_NONE
                        ? lower_expr(sema, right)
                        : lower_binary(sema, stmt->assign.op, stmt->assign.op_span,
                                       read_value(sema, target), right);
    value = convert(sema, value, target->type, right->span, "the value of", name.text);
    add_assignment(sema, target->var, value.expr);
}

/* ---- Points and transfers ---- */

const IrExpr *lower_duration(Sema *sema, const AstDuration *duration) {
    if (duration->unit == AST_TICKS) {
        return lower_typed(sema, duration->amount, &ir_int, "a number of ticks", NULL);
    }
    return lower_typed(sema, duration->amount, &ir_float, "a number of seconds", NULL);
}

static void lower_plain_wait(Sema *sema, const AstStmt *stmt, IrOp op) {
    check_wait(sema, stmt);
    add_point(sema, stmt->label, op, NULL);
}

static void lower_timed_wait(Sema *sema, const AstStmt *stmt) {
    check_wait(sema, stmt);
    const IrExpr *time = lower_duration(sema, &stmt->wait);
    add_point(sema, stmt->label, stmt->wait.unit == AST_TICKS ? IR_WAIT_TICKS : IR_WAIT_SECONDS,
              time);
}

static void lower_await(Sema *sema, const AstStmt *stmt) {
    check_wait(sema, stmt);
    const IrHandler *handler = lower_awaited(sema, stmt);
    add_point(sema, stmt->label, IR_AWAIT, NULL)->handler = handler;
}

static const IrEvent *resolve_signal(Sema *sema, AstName name) {
    Symbol *signal = resolve_name(sema, SPACE_EVENTS, name, "signal");
    if (!signal) {
        return NULL;
    }
    if (signal->kind == SYMBOL_EVENT) {
        diag_note(sema_error(sema, name.span, "type-mismatch",
                             "'%s' is an event, and only a signal can be thrown", name.text),
                  signal->name->span, "the game sends an event; a state throws a 'signal %s;'",
                  name.text);
    }
    signal->is_used = true;
    return signal->event;
}

static void lower_transfer(Sema *sema, const AstStmt *stmt) {
    check_transfer(sema, stmt);
    if (stmt->kind == AST_STMT_POP) {
        lower_pop(sema, stmt);
    } else if (stmt->kind == AST_STMT_THROW) {
        const IrEvent *signal = resolve_signal(sema, stmt->signal);
        add_exit(sema, (IrInstr){.op = IR_THROW, .signal = signal});
    } else if (stmt->kind == AST_STMT_GOTO) {
        add_exit(sema, (IrInstr){.op = IR_GOTO, .sequence = lower_sequence(sema, stmt->sequence)});
        check_goto_result(sema, stmt);
    } else {
        IrSequence sequence = lower_sequence(sema, stmt->sequence);
        add_point(sema, stmt->label, IR_PUSH, NULL)->sequence = sequence;
    }
}

/* ---- Structure ---- */

/* Each `else if` is an IF within the ELSE of the one before. */
static void lower_if(Sema *sema, const AstStmt *stmt) {
    uint32_t count = stmt->branch.arms.count;
    for (uint32_t i = 0; i < count; i++) {
        const AstIfArm *arm = &stmt->branch.arms.items[i];
        sema->here.statement = arm->head;
        add_instr(sema, IR_IF, lower_condition(sema, arm->condition));
        lower_scoped(sema, arm->body);
        if (i + 1 < count || stmt->branch.otherwise) {
            add_implicit(sema, IR_ELSE, arm->body->span);
        }
    }
    if (stmt->branch.otherwise) {
        lower_scoped(sema, stmt->branch.otherwise);
    }
    for (uint32_t i = 0; i < count; i++) {
        add_implicit(sema, IR_END_IF, stmt->span);
    }
}

static void lower_stmt(Sema *sema, const AstStmt *stmt, bool point_follows) {
    sema->here.statement = stmt->span;
    switch (stmt->kind) {
    case AST_STMT_BLOCK: lower_block(sema, stmt->block, 0); break;
    case AST_STMT_VARIABLES: lower_variables(sema, stmt, point_follows); break;
    case AST_STMT_ASSIGN: lower_assignment(sema, stmt); break;
    case AST_STMT_CALL: lower_call_statement(sema, &stmt->call); break;
    case AST_STMT_IF: lower_if(sema, stmt); break;
    case AST_STMT_WHILE:
    case AST_STMT_LOOP:
    case AST_STMT_REPEAT:
    case AST_STMT_FOR: lower_loop(sema, stmt); break;
    case AST_STMT_BREAK:
    case AST_STMT_CONTINUE: lower_loop_exit(sema, stmt); break;
    case AST_STMT_PUSH:
    case AST_STMT_GOTO:
    case AST_STMT_POP:
    case AST_STMT_THROW: lower_transfer(sema, stmt); break;
    case AST_STMT_PASS:
        check_pass(sema, stmt);
        add_instr(sema, IR_PASS, NULL);
        break;
    case AST_STMT_YIELD: lower_plain_wait(sema, stmt, IR_YIELD); break;
    case AST_STMT_STAY: lower_plain_wait(sema, stmt, IR_STAY); break;
    case AST_STMT_WAIT: lower_timed_wait(sema, stmt); break;
    case AST_STMT_WAIT_UNTIL: lower_wait_until(sema, stmt); break;
    case AST_STMT_RETURN: lower_return(sema, stmt); break;
    case AST_STMT_TOGETHER:
    case AST_STMT_RACE: lower_fork(sema, stmt); break;
    case AST_STMT_AWAIT: lower_await(sema, stmt); break;
    case AST_STMT_HANDLER: UNREACHABLE(); /* the parser keeps these in the head */
    }
}

void lower_block(Sema *sema, AstStmts statements, uint32_t first) {
    uint32_t points_end = statements.count;
    while (points_end > first && !holds_point(sema, statements.items[points_end - 1])) {
        points_end--;
    }
    uint32_t scope = sema->locals.count;
    for (uint32_t i = first; i < statements.count && !sema->is_too_large; i++) {
        lower_stmt(sema, statements.items[i], i + 1 < points_end);
    }
    close_scope(sema, scope);
}

void lower_scoped(Sema *sema, const AstStmt *stmt) {
    uint32_t scope = sema->locals.count;
    uint32_t open_scopes = sema->open_scopes.count;
    lower_stmt(sema, stmt, false);
    end_frame_scopes(sema, open_scopes);
    close_scope(sema, scope);
}
