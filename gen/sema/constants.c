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

static bool is_evaluated_here(const Symbol *symbol) {
    return symbol->kind == SYMBOL_CONSTANT || symbol->kind == SYMBOL_TABLE;
}

static void push_need(Sema *sema, Visits *stack, AstName name) {
    Symbol *symbol = find_name(sema, SPACE_VALUES, name.text);
    if (!symbol || !is_evaluated_here(symbol) || symbol->is_ambiguous) {
        return;
    }
    if (symbol->progress == UNDER_WAY) {
        report_cycle(sema, stack, symbol, name.span);
    } else if (symbol->progress == NOT_BEGUN) {
        VEC_PUSH(sema->scratch, *stack, (Visit){.constant = symbol});
    }
}

static void push_needs(Sema *sema, Visits *stack, const AstExpr *expr) {
    if (expr->kind == AST_EXPR_NAME || expr->kind == AST_EXPR_ITEM) {
        push_need(sema, stack, expr->kind == AST_EXPR_NAME ? expr->name : expr->item.table);
    }
    for (uint32_t i = 0; i < ast_part_count(expr); i++) {
        push_needs(sema, stack, ast_part(expr, i));
    }
}

/* ---- Tables ---- */

/* The enum that stands between a table's brackets, or NULL. */
static Symbol *index_enum(Sema *sema, const AstTable *tree) {
    bool is_name = tree->size && tree->size->kind == AST_EXPR_NAME;
    Symbol *type = is_name ? find_name(sema, SPACE_TYPES, tree->size->name.text) : NULL;
    return type && type->kind == SYMBOL_ENUM ? type : NULL;
}

static void push_table_needs(Sema *sema, Visits *stack, const AstTable *tree) {
    if (tree->size && !index_enum(sema, tree)) {
        push_needs(sema, stack, tree->size);
    }
    for (uint32_t i = 0; i < tree->items.count; i++) {
        push_needs(sema, stack, tree->items.items[i]);
    }
}

/* Returns the type of the index, or NULL after an error. */
static const IrType *check_size(Sema *sema, const Symbol *symbol) {
    const AstTable *tree = symbol->decl->table;
    const char *name = symbol->name->text;
    uint32_t count = tree->items.count;
    Symbol *index = index_enum(sema, tree);
    if (index) {
        index->is_used = true;
        uint32_t members = index->type->members.count;
        if (members == count) {
            return index->type;
        }
        diag_help(sema_error(sema, tree->size->span, "item-count",
                             "'%s' has %u item%s, but '%s' has %u member%s", name, count,
                             plural(count), index->name->text, members, plural(members)),
                  "give one item for each member, in their order");
        return NULL;
    }
    if (!tree->size) {
        return &ir_int;
    }
    const IrExpr *size = lower_constant(sema, tree->size, &ir_int, "the size of", name).expr;
    if (size && size->value.i != (int32_t)count) {
        diag_fix(sema_error(sema, tree->size->span, "item-count", "'%s' has %u item%s, not %d",
                            name, count, plural(count), (int)size->value.i),
                 tree->size->span, "", "if the items are right, let them give the size");
        return NULL;
    }
    return size ? &ir_int : NULL;
}

static const IrTable *lower_table(Sema *sema, const Symbol *symbol) {
    const AstTable *tree = symbol->decl->table;
    if (symbol->type && symbol->type->kind == IR_TYPE_FOREIGN) {
        diag_help(sema_error(sema, tree->type.span, "type-mismatch",
                             "a table cannot hold the C type '%s'", tree->type.text),
                  "keep the table in C, and read it with a query");
        return NULL;
    }
    IrTable *table = ARENA_NEW(sema->arena, IrTable);
    *table = (IrTable){.name = lower_name(sema, symbol->name),
                       .index = sema->machine->tables.count,
                       .item_type = symbol->type,
                       .index_type = check_size(sema, symbol)};
    VEC_RESERVE(sema->arena, table->items, tree->items.count);
    for (uint32_t i = 0; i < tree->items.count; i++) {
        Operand item = lower_constant(sema, tree->items.items[i], symbol->type, "an item of",
                                      table->name.text);
        if (item.expr) {
            VEC_PUSH(sema->arena, table->items, item.expr->value);
        }
    }
    VEC_PUSH(sema->arena, sema->machine->tables, table);
    return table->index_type && table->items.count == tree->items.count ? table : NULL;
}

/* ---- The search ---- */

static void evaluate(Sema *sema, Symbol *symbol) {
    sema->decl = symbol->decl;
    if (symbol->kind == SYMBOL_TABLE) {
        symbol->table = lower_table(sema, symbol);
    } else {
        symbol->constant = lower_constant(sema, symbol->decl->variable.value, symbol->type,
                                          "the value of", symbol->name->text);
    }
    symbol->progress = FINISHED;
}

static void evaluate_stack(Sema *sema, Visits *stack) {
    while (stack->count > 0) {
        Symbol *symbol = VEC_LAST(*stack).constant;
        if (symbol->progress == NOT_BEGUN) {
            symbol->progress = UNDER_WAY;
            VEC_LAST(*stack).is_entered = true;
            if (symbol->kind == SYMBOL_TABLE) {
                push_table_needs(sema, stack, symbol->decl->table);
            } else {
                push_needs(sema, stack, symbol->decl->variable.value);
            }
        } else if (stack->items[--stack->count].is_entered) {
            evaluate(sema, symbol);
        }
    }
}

void evaluate_constants(Sema *sema) {
    Visits stack = {0};
    for (uint32_t i = 0; i < sema->globals.count; i++) {
        if (is_evaluated_here(sema->globals.items[i])) {
            VEC_PUSH(sema->scratch, stack, (Visit){.constant = sema->globals.items[i]});
            evaluate_stack(sema, &stack);
        }
    }
}
