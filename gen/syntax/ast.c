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
    case AST_EXPR_MEMBER: return 0;
    case AST_EXPR_CALL: return expr->call->arguments.count;
    case AST_EXPR_UNARY: return 1;
    case AST_EXPR_BINARY: return 2;
    case AST_EXPR_CONDITIONAL: return 3;
    }
    UNREACHABLE();
}

const AstExpr *ast_part(const AstExpr *expr, uint32_t index) {
    return expr->kind == AST_EXPR_CALL ? expr->call->arguments.items[index] : expr->operands[index];
}
