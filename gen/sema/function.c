/* A caller needs to know what a function may do, so a depth-first search over the calls lowers the
 * callee first. The same search finds recursion. */
#include "sema/function.h"

#include "sema/code.h"
#include "sema/names.h"
#include "sema/owner.h"
#include "sema/result.h"
#include "sema/stmt.h"

enum { MOST_CYCLE_NOTES = 8 };

/* A function whose callees are being lowered. */
typedef struct Caller Caller;
struct Caller {
    Sema *sema;
    Symbol *function;
    const Caller *outer; /* the one that calls it, or NULL */
    uint32_t depth;
    Span call; /* the one that is being followed */
};

static uint32_t effects_of_instr(const IrInstr *instr) {
    uint32_t effects = instr->op == IR_CALL                             ? IR_CALLS_GAME
                       : instr->op == IR_TURN || instr->op == IR_ASSERT ? IR_MAY_FAULT
                       : instr->op == IR_INVOKE ? instr->invoke.function->effects
                                                : 0;
    if (instr->target && instr->target->storage == IR_IN_FIELD) {
        effects |= IR_WRITES_FIELD;
    } else if (instr->target && instr->target->storage == IR_IN_MACHINE) {
        effects |= IR_WRITES_MACHINE;
    }
    return effects;
}

static void lower_body(Sema *sema, Symbol *symbol) {
    const AstDefinition *tree = symbol->decl->definition;
    uint32_t errors = sema->error_count;
    IrFunction *function = ARENA_NEW(sema->arena, IrFunction);
    *function = (IrFunction){.name = lower_name(sema, symbol->name),
                             .index = sema->machine->functions.count,
                             .span = symbol->decl->span,
                             .result = symbol->type,
                             .param_count = tree->params.count};
    VEC_PUSH(sema->arena, sema->machine->functions, function);
    begin_owner(sema, symbol, NULL);
    for (uint32_t i = 0; i < tree->params.count; i++) {
        const AstDeclaredName *name = &tree->params.items[i].name;
        const IrType *type = symbol->params.items[i].type;
        IrVar *var =
            new_variable(sema, lower_name(sema, name), type, IR_IN_TEMPORARY, IR_VAR_DECLARED);
        declare_local(sema, SYMBOL_PARAMETER, name, type)->var = var;
    }
    lower_block(sema, tree->body, 0);
    add_implicit(sema, IR_RETURN, tree->close_brace);
    function->code = code_finish(sema);
    VEC_EACH (const IrInstr, instr, function->code.instrs) {
        function->effects |= effects_of_instr(instr);
    }
    symbol->is_faulty |= tree->is_damaged || sema->error_count > errors;
    if (!symbol->is_faulty) {
        check_end_unreached(sema, symbol, &function->code);
    }
    symbol->facts->size = sema->size - sema->owner.first_size;
    symbol->facts->lowered = function;
    end_owner(sema);
}

static void report_recursion(const Caller *caller, const Symbol *callee) {
    Diagnostic *error = sema_error(caller->sema, caller->call, "recursion", "'%s' calls itself",
                                   callee->name->text);
    uint32_t notes = 0;
    for (const Caller *link = caller; link->function != callee && notes++ < MOST_CYCLE_NOTES;
         link = link->outer) {
        diag_note(error, link->outer->call, "'%s' calls '%s' here",
                  link->outer->function->name->text, link->function->name->text);
    }
    diag_help(error, "a function must be sure to return: write a loop");
}

static void lower_function(Sema *sema, Symbol *symbol, const Caller *outer);

static void follow_call(Caller *caller, const AstCall *call) {
    Sema *sema = caller->sema;
    Symbol *callee = find_name(sema, SPACE_FUNCTIONS, call->name.text);
    if (!callee || callee->kind != SYMBOL_FUNCTION || callee->is_ambiguous || sema->is_too_large) {
        return;
    }
    caller->call = call->span;
    if (callee->progress == UNDER_WAY) {
        report_recursion(caller, callee);
        return;
    }
    if (callee->progress == NOT_BEGUN && caller->depth < IR_MAX_INVOCATIONS) {
        lower_function(sema, callee, caller);
    }
    if (sema->is_too_large) {
        return;
    }
    if (callee->progress == NOT_BEGUN || callee->facts->height == IR_MAX_INVOCATIONS) {
        sema->is_too_large = true;
        diag_help(sema_error(sema, call->span, "too-deep",
                             "functions call one another deeper than the limit of %d",
                             IR_MAX_INVOCATIONS),
                  "write some of them out in their callers");
    } else if (callee->facts->height >= caller->function->facts->height) {
        caller->function->facts->height = callee->facts->height + 1;
    }
}

static void visit_statement(void *caller, const AstStmt *stmt) {
    if (stmt->kind == AST_STMT_CALL) {
        follow_call(caller, &stmt->call);
    }
}

static void visit_expression(void *caller, const AstExpr *expr) {
    if (expr->kind == AST_EXPR_CALL) {
        follow_call(caller, expr->call);
    }
}

/* Recurses at most IR_MAX_INVOCATIONS deep. */
static void lower_function(Sema *sema, Symbol *symbol, const Caller *outer) {
    Caller caller = {sema, symbol, outer, outer ? outer->depth + 1 : 1, {0}};
    AstVisitor visitor = {&caller, visit_statement, visit_expression};
    AstStmts body = symbol->decl->definition->body;
    symbol->progress = UNDER_WAY;
    symbol->facts->height = 1;
    for (uint32_t i = 0; i < body.count; i++) {
        ast_visit(body.items[i], &visitor);
    }
    if (!sema->is_too_large) {
        lower_body(sema, symbol);
    }
    symbol->progress = FINISHED;
}

void lower_functions(Sema *sema) {
    for (uint32_t i = 0; i < sema->globals.count && !sema->is_too_large; i++) {
        Symbol *symbol = sema->globals.items[i];
        if (symbol->kind == SYMBOL_FUNCTION && symbol->progress == NOT_BEGUN) {
            lower_function(sema, symbol, NULL);
        }
    }
}
