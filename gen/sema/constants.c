/* A depth-first search evaluates each constant after those that it names. It keeps its own stack,
 * so a chain of constants may be of any length. */
#include "sema/constants.h"

#include "sema/expr.h"
#include "sema/names.h"

enum { MAX_CYCLE_NOTES = 8 };

typedef struct Visit {
    Symbol *constant;
    bool is_entered; /* what it needs is above it on the stack, or done */
} Visit;

typedef VEC(Visit) Visits;

static void report_cycle(Sema *sema, const Visits *stack, const Symbol *constant, Span use) {
    bool has_time = !diag_is_full(sema->diagnostics);
    Diagnostic *error = sema_error(sema, use, "constant-cycle",
                                   "the value of '%s' depends on itself", constant->name->text);
    uint32_t at = has_time ? stack->count : 0;
    uint32_t notes = 0;
    const Symbol *needed = NULL;
    while (at > 0 && needed != constant && notes < MAX_CYCLE_NOTES) {
        const Visit *visit = &stack->items[--at];
        if (visit->is_entered && needed) {
            diag_note(error, visit->constant->name->span, "'%s' is needed for '%s'",
                      needed->name->text, visit->constant->name->text);
            notes++;
        }
        needed = visit->is_entered ? visit->constant : needed;
    }
}

static void push_needs(Sema *sema, Visits *stack, const AstExpr *expr) {
    if (expr->kind == AST_EXPR_NAME) {
        Symbol *symbol = find_name(sema, SPACE_VALUES, expr->name.text);
        if (!symbol || symbol->kind != SYMBOL_CONSTANT || symbol->is_ambiguous) {
            return;
        }
        if (symbol->progress == UNDER_WAY) {
            report_cycle(sema, stack, symbol, expr->name.span);
        } else if (symbol->progress == NOT_BEGUN) {
            VEC_PUSH(sema->scratch, *stack, (Visit){.constant = symbol});
        }
    }
    for (uint32_t i = 0; i < ast_part_count(expr); i++) {
        push_needs(sema, stack, ast_part(expr, i));
    }
}

static void evaluate_stack(Sema *sema, Visits *stack) {
    while (stack->count > 0) {
        Symbol *constant = VEC_LAST(*stack).constant;
        const AstExpr *value = constant->decl->variable.value;
        if (constant->progress == NOT_BEGUN) {
            constant->progress = UNDER_WAY;
            VEC_LAST(*stack).is_entered = true;
            push_needs(sema, stack, value);
        } else if (stack->items[--stack->count].is_entered) {
            sema->decl = constant->decl;
            constant->constant =
                lower_constant(sema, value, constant->type, "the value of", constant->name->text);
            constant->progress = FINISHED;
        }
    }
}

void evaluate_constants(Sema *sema) {
    Visits stack = {0};
    for (uint32_t i = 0; i < sema->globals.count; i++) {
        if (sema->globals.items[i]->kind == SYMBOL_CONSTANT) {
            VEC_PUSH(sema->scratch, stack, (Visit){.constant = sema->globals.items[i]});
            evaluate_stack(sema, &stack);
        }
    }
}
