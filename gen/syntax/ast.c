#include "syntax/ast.h"

#include "base/unreachable.h"

uint32_t ast_part_count(const AstExpr *expr) {
    switch (expr->kind) {
    case AST_EXPR_BOOL:
    case AST_EXPR_INT:
    case AST_EXPR_FLOAT:
    case AST_EXPR_STRING:
    case AST_EXPR_DT:
    case AST_EXPR_NAME:
    case AST_EXPR_PUSH:
    case AST_EXPR_MEMBER: return 0;
    case AST_EXPR_CALL: return expr->call->arguments.count;
    case AST_EXPR_ITEM:
    case AST_EXPR_UNARY: return 1;
    case AST_EXPR_BINARY: return 2;
    case AST_EXPR_CONDITIONAL: return 3;
    }
    UNREACHABLE();
}

const AstExpr *ast_part(const AstExpr *expr, uint32_t index) {
    if (expr->kind == AST_EXPR_ITEM) {
        return expr->item.index;
    }
    return expr->kind == AST_EXPR_CALL ? expr->call->arguments.items[index] : expr->operands[index];
}

const AstExpr *ast_push_of(const AstExpr *expr) {
    expr = expr && expr->kind == AST_EXPR_UNARY ? expr->operands[0] : expr;
    return expr && expr->kind == AST_EXPR_PUSH ? expr : NULL;
}

static void visit_calls(const AstCall *calls, uint32_t count, const AstVisitor *visitor);

static void visit_expr(const AstExpr *expr, const AstVisitor *visitor) {
    if (!expr || !visitor->expression) {
        return;
    }
    visitor->expression(visitor->self, expr);
    for (uint32_t i = 0; i < ast_part_count(expr); i++) {
        visit_expr(ast_part(expr, i), visitor);
    }
    if (expr->kind == AST_EXPR_PUSH) {
        visit_calls(expr->push.sequence.items, expr->push.sequence.count, visitor);
    }
}

static void visit_calls(const AstCall *calls, uint32_t count, const AstVisitor *visitor) {
    for (uint32_t i = 0; i < count; i++) {
        for (uint32_t j = 0; j < calls[i].arguments.count; j++) {
            visit_expr(calls[i].arguments.items[j], visitor);
        }
    }
}

void ast_visit(const AstStmt *stmt, const AstVisitor *visitor) {
    if (!stmt) {
        return;
    }
    if (visitor->statement) {
        visitor->statement(visitor->self, stmt);
    }
    switch (stmt->kind) {
    case AST_STMT_BLOCK:
    case AST_STMT_TOGETHER:
    case AST_STMT_RACE:
        for (uint32_t i = 0; i < stmt->block.count; i++) {
            ast_visit(stmt->block.items[i], visitor);
        }
        break;
    case AST_STMT_VARIABLES:
        VEC_EACH (const AstVariable, variable, stmt->variables) {
            visit_expr(variable->value, visitor);
        }
        break;
    case AST_STMT_HANDLER:
        visit_expr(stmt->handler->pattern.condition, visitor);
        visit_expr(stmt->handler->duration.amount, visitor);
        ast_visit(stmt->handler->body, visitor);
        break;
    case AST_STMT_ASSIGN: visit_expr(stmt->assign.value, visitor); break;
    case AST_STMT_CALL: visit_calls(&stmt->call, 1, visitor); break;
    case AST_STMT_IF:
        VEC_EACH (const AstIfArm, arm, stmt->branch.arms) {
            visit_expr(arm->condition, visitor);
            ast_visit(arm->body, visitor);
        }
        ast_visit(stmt->branch.otherwise, visitor);
        break;
    case AST_STMT_WHILE:
    case AST_STMT_LOOP:
    case AST_STMT_REPEAT:
    case AST_STMT_FOR:
        visit_expr(stmt->loop.value, visitor);
        visit_expr(stmt->loop.end, visitor);
        visit_expr(stmt->loop.limit, visitor);
        ast_visit(stmt->loop.body, visitor);
        break;
    case AST_STMT_PUSH:
    case AST_STMT_GOTO: visit_calls(stmt->sequence.items, stmt->sequence.count, visitor); break;
    case AST_STMT_POP:
    case AST_STMT_RETURN:
    case AST_STMT_WAIT_UNTIL: visit_expr(stmt->value, visitor); break;
    case AST_STMT_WAIT: visit_expr(stmt->wait.amount, visitor); break;
    case AST_STMT_AWAIT: visit_expr(stmt->await->condition, visitor); break;
    case AST_STMT_BREAK:
    case AST_STMT_CONTINUE:
    case AST_STMT_THROW:
    case AST_STMT_PASS:
    case AST_STMT_YIELD:
    case AST_STMT_STAY: break;
    }
}
