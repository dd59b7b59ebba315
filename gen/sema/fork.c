#include "sema/fork.h"

#include "sema/code.h"
#include "sema/frame.h"
#include "sema/leave.h"
#include "sema/limits.h"
#include "sema/owner.h"
#include "sema/placement.h"
#include "sema/reach.h"
#include "sema/stmt.h"

#include <string.h>

static const char *word_of(const AstStmt *stmt) {
    return stmt->kind == AST_STMT_RACE ? "race" : "together";
}

static Span first_word_of(const AstStmt *stmt) {
    return (Span){stmt->span.source, stmt->span.offset, (uint32_t)strlen(word_of(stmt))};
}

static Span labelled(const AstStmt *stmt) {
    return stmt->label ? span_join(stmt->label->span, stmt->span) : stmt->span;
}

/* Most likely it was meant to be one branch with the statements up to the next that waits, or with
 * the last that did. */
static void report_instant_branch(Sema *sema, const AstStmt *stmt, uint32_t index) {
    AstStmts branches = stmt->block;
    Diagnostic *error =
        sema_error(sema, branches.items[index]->span, "instant-branch",
                   "this is a branch of its own, and has neither a wait nor a 'push'");
    uint32_t first = index;
    uint32_t last = index;
    while (last + 1 < branches.count && !holds_point(sema, branches.items[last])) {
        last++;
    }
    if (!holds_point(sema, branches.items[last]) && first > 0) {
        first--;
    }
    Span joined = span_join(labelled(branches.items[first]), branches.items[last]->span);
    const char *text = sema_quote(sema, joined);
    if (first < last && !strstr(text, "//")) {
        diag_fix(error, joined, arena_printf(sema->scratch, "{ %s }", text),
                 "put braces around the statements of one branch");
    } else {
        diag_help(error,
                  "put braces around the statements of one branch, or move this out of the '%s'",
                  word_of(stmt));
    }
}

static bool check_branches(Sema *sema, const AstStmt *stmt) {
    for (uint32_t i = 0; i < stmt->block.count; i++) {
        if (!holds_point(sema, stmt->block.items[i])) {
            report_instant_branch(sema, stmt, i);
            return false;
        }
    }
    if (stmt->block.count < 2) {
        diag_help(sema_error(sema, first_word_of(stmt), "branch-count",
                             "a '%s' needs two branches or more", word_of(stmt)),
                  "each statement directly inside is a branch; one alone needs no '%s'",
                  word_of(stmt));
    } else if (sema->machine->states.count + stmt->block.count > SEMA_MAX_STATES) {
        sema->is_too_large = true;
        sema_error(sema, first_word_of(stmt), "too-large",
                   "a machine may have at most %d states and branches", SEMA_MAX_STATES);
    }
    return stmt->block.count >= 2 && !sema->is_too_large;
}

static const IrState *lower_branch(Sema *sema, const AstStmt *stmt, OpenFork *open) {
    IrState *parent = sema->owner.state;
    IrState *branch = ARENA_NEW(sema->arena, IrState);
    *branch = (IrState){.name = {.text = parent->name.text, .span = parent->name.span},
                        .index = sema->machine->states.count,
                        .branch_of = open->fork,
                        .branch_index = open->fork->branches.count,
                        .span = stmt->span,
                        .open_brace = span_start(stmt->span)};
    VEC_PUSH(sema->arena, sema->machine->states, branch);

    StatementContext outer = sema->here;
    CodeBuilder code = {0};
    sema->owner.state = branch;
    sema->here.code = &code;
    sema->here.fork = open;
    lower_scoped(sema, stmt);
    add_implicit(sema, IR_POP, stmt->span);
    end_state_scopes(sema);
    branch->body = code_finish(sema);
    sema->here = outer;
    sema->owner.state = parent;
    return branch;
}

void lower_fork(Sema *sema, const AstStmt *stmt) {
    sema->here.statement = first_word_of(stmt);
    check_fork_place(sema, stmt, first_word_of(stmt));
    if (sema->here.handler || sema->owner.function) {
        return;
    }
    if (!check_branches(sema, stmt)) {
        add_point(sema, stmt->label, IR_STAY, NULL); /* so that no other error follows */
        lower_block(sema, stmt->block, 0);
        return;
    }
    IrFork *fork = ARENA_NEW(sema->arena, IrFork);
    *fork = (IrFork){.kind = stmt->kind == AST_STMT_RACE ? IR_RACE : IR_TOGETHER,
                     .span = stmt->span,
                     .parent = sema->owner.state,
                     .at = instr_count(sema)};
    add_point(sema, stmt->label, IR_FORK, NULL)->fork = fork;
    VEC_PUSH(sema->arena, sema->owner.state->forks, fork);
    OpenFork open = {.fork = fork};
    uint32_t ending = 0;
    for (uint32_t i = 0; i < stmt->block.count; i++) {
        const IrState *branch = lower_branch(sema, stmt->block.items[i], &open);
        VEC_PUSH(sema->arena, fork->branches, branch);
        ending += can_reach_end(sema, &branch->body, branch);
    }
    fork->can_end = fork->kind == IR_RACE ? ending > 0 : ending == fork->branches.count;
    add_exit_arms(sema, &open);
}
