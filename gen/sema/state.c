#include "sema/state.h"

#include "sema/code.h"
#include "sema/frame.h"
#include "sema/handler.h"
#include "sema/names.h"
#include "sema/owner.h"
#include "sema/placement.h"
#include "sema/result.h"
#include "sema/stmt.h"
#include "sema/trait.h"

static void check_former_variables(Sema *sema, const IrState *state) {
    NameList declared = {0};
    for (uint32_t i = 0; i < state->variables.count; i++) {
        if (state->variables.items[i]->role == IR_VAR_DECLARED && !state->variables.items[i]->use) {
            VEC_PUSH(sema->scratch, declared, &state->variables.items[i]->name);
        }
    }
    check_former_names(sema, declared);
}

static void lower_head(Sema *sema, const AstDefinition *tree) {
    TraitUses uses = begin_traits(sema, tree);
    uint32_t above = sema->locals.count;
    for (uint32_t i = 0; i < tree->head_length && !sema->is_too_large; i++) {
        if (tree->body.items[i]->kind == AST_STMT_VARIABLES) {
            lower_leading_variables(sema, tree->body.items[i]);
        }
    }
    sema->here.unseen_to = sema->locals.count;
    for (uint32_t i = 0; i < tree->head_length && !sema->is_too_large; i++) {
        const AstStmt *stmt = tree->body.items[i];
        if (stmt->kind == AST_STMT_VARIABLES) {
            above += stmt->variables.count;
        } else {
            sema->here.unseen_from = above;
            IrHandler handler = lower_handler(sema, stmt);
            add_handler(sema, stmt->handler, &handler);
        }
    }
    sema->here.unseen_to = 0;
    add_trait_handlers(sema, uses);
}

void lower_state(Sema *sema, Symbol *symbol) {
    const AstDefinition *tree = symbol->decl->definition;
    IrState *state = symbol->state;
    uint32_t errors = sema->error_count;
    begin_owner(sema, symbol, state);
    sema->owner.takes_results = takes_results(tree);
    state->param_count = tree->params.count;
    for (uint32_t i = 0; i < tree->params.count; i++) {
        const AstDeclaredName *name = &tree->params.items[i].name;
        const IrType *type = symbol->params.items[i].type;
        IrVar *var = new_variable(sema, lower_name(sema, name), type, IR_IN_FRAME, IR_VAR_DECLARED);
        declare_local(sema, SYMBOL_PARAMETER, name, type)->var = var;
        begin_frame_scope(sema, var, 0);
    }
    lower_head(sema, tree);
    state->head_length = instr_count(sema);
    sema->owner.is_in_head = false;
    lower_block(sema, tree->body, tree->head_length);
    add_implicit(sema, IR_POP, tree->close_brace);
    end_state_scopes(sema);
    state->body = code_finish(sema);
    if (!tree->is_damaged && !sema->owner.is_doubtful && !sema->is_too_large) {
        check_stays(sema, state, tree);
        if (sema->error_count == errors) {
            check_end_unreached(sema, symbol, &state->body);
        }
    }
    check_former_variables(sema, state);
    end_owner(sema);
}
