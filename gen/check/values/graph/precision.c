#include "check/values/graph/precision.h"

#include "base/unreachable.h"

/* ---- Which variables are followed ---- */

static bool *close_over_definitions(Arena *arena, const FlatProgram *program, const bool *wanted) {
    bool *follows = ARENA_ARRAY(arena, bool, program->vars.count);
    Indices pending = {0};
    for (uint32_t var = 0; var < program->vars.count; var++) {
        if (wanted[var] || program->vars.items[var].guards_push) {
            VEC_PUSH(arena, pending, var);
        }
    }
    while (pending.count > 0) {
        uint32_t var = pending.items[--pending.count];
        if (follows[var] || program->vars.items[var].is_seconds) {
            continue;
        }
        follows[var] = true;
        for (uint32_t at = program->vars.items[var].first_definition; at != NONE;
             at = program->definitions.items[at].next) {
            expr_add_reads(arena, program, program->definitions.items[at].expr, &pending);
        }
    }
    return follows;
}

static FollowedGlobal describe_global(Precision *precision, uint32_t index) {
    const FlatVar *var = &precision->program->vars.items[index];
    FollowedGlobal global = {index, 1U << var->kind, var_range(var), {0}};
    if (var->kind == VAR_FACT) {
        global.unknown = (ValueRange){0};
        Indices reads = {0};
        expr_add_reads(precision->arena, precision->program, var->compared[0], &reads);
        expr_add_reads(precision->arena, precision->program, var->compared[1], &reads);
        /* Facts are numbered after all other variables, so these have their slots. */
        VEC_EACH (uint32_t, read, reads) {
            FollowedGlobal *compared = &precision->globals.items[precision->slot_of[*read]];
            VEC_PUSH(precision->arena, compared->facts, precision->globals.count);
            global.kinds |= compared->kinds;
        }
    }
    return global;
}

static void assign_slots(Precision *precision, const bool *follows) {
    const FlatProgram *program = precision->program;
    precision->slot_of = indices_of_none(precision->arena, program->vars.count);
    precision->locals = ARENA_ARRAY(precision->arena, Indices, program->states.count);
    for (uint32_t var = 0; var < program->vars.count; var++) {
        if (follows[var] && program->vars.items[var].kind == VAR_LOCAL) {
            Indices *locals = &precision->locals[program->vars.items[var].state];
            precision->slot_of[var] = locals->count;
            VEC_PUSH(precision->arena, *locals, var);
        } else if (follows[var]) {
            FollowedGlobal global = describe_global(precision, var);
            precision->slot_of[var] = precision->globals.count;
            VEC_PUSH(precision->arena, precision->globals, global);
        }
    }
}

/* ---- Which code matters ---- */

static bool reads_followed(const Precision *precision, uint32_t index) {
    const FlatExpr *expr = &precision->program->exprs.items[index];
    bool does = expr->op == FLAT_READ && precision_follows(precision, expr->var);
    for (uint32_t i = 0; i < expr_operand_count(expr) && !does; i++) {
        does = reads_followed(precision, expr->operands[i]);
    }
    return does;
}

static bool is_relevant(const Precision *precision, const FlatOp *op, bool follows_fields) {
    switch (op->kind) {
    case OP_NOTE:
    case OP_CUTPOINT:
    case OP_REGION: return false;
    case OP_TEST:
        /* A proof does not need these, but a witness must choose their outcomes in step with later
         * tests, and none is looked for at the coarsest grains. */
        return precision->grain > GRAIN_SIGNS &&
               (reads_followed(precision, op->left) || reads_followed(precision, op->right));
    case OP_JUMP:
        return op->leaves_block ||
               (op->instr && op->instr->op == IR_END_LOOP && !op->instr->loop->counter);
    case OP_FAIL: return !precision->watched || precision->watched[op->instr->assertion.index];
    case OP_CALL: return follows_fields || precision_follows(precision, op->var);
    case OP_ASSIGN:
    case OP_TURN: return precision_follows(precision, op->var);
    case OP_WAIT:
    case OP_KEEP_WAITING:
    case OP_TAKE:
    case OP_FORK:
    case OP_BRANCHES:
    case OP_JOIN:
    case OP_LEAVE:
    case OP_PUSH:
    case OP_GOTO:
    case OP_POP:
    case OP_THROW:
    case OP_DECLINE:
    case OP_PASS:
    case OP_END: return true;
    }
    UNREACHABLE();
}

static void count_relevant(Precision *precision) {
    const FlatProgram *program = precision->program;
    bool follows_fields = false;
    VEC_EACH (const FollowedGlobal, global, precision->globals) {
        follows_fields = follows_fields || (global->kinds & 1U << VAR_FIELD);
    }
    uint32_t *before = ARENA_ARRAY(precision->arena, uint32_t, program->ops.count + 1);
    for (uint32_t at = 0; at < program->ops.count; at++) {
        before[at + 1] =
            before[at] + is_relevant(precision, &program->ops.items[at], follows_fields);
    }
    precision->relevant_before = before;
}

bool precision_skips(const Precision *precision, uint32_t at) {
    return precision->relevant_before[at] ==
           precision->relevant_before[precision->program->ops.items[at].jump];
}

static void find_sweeps(Precision *precision) {
    for (uint32_t sweep = SWEEP_LOAD; precision->watched && is_sweep(sweep); sweep++) {
        VEC_EACH (const FlatOp, op, precision->program->ops) {
            if (op->kind == OP_FAIL && precision->watched[op->instr->assertion.index] &&
                sweep_of_handler(op->handler) == sweep) {
                VEC_PUSH(precision->arena, precision->sweeps, sweep);
                break;
            }
        }
    }
}

Precision *precision_new(Arena *arena, const FlatProgram *program, Focus focus) {
    Precision *precision = ARENA_NEW(arena, Precision);
    *precision = (Precision){.arena = arena,
                             .program = program,
                             .grain = focus.grain,
                             .watched = focus.watched,
                             .has_rungs = focus.has_rungs};
    find_sweeps(precision);
    assign_slots(precision, close_over_definitions(arena, program, focus.follows));
    count_relevant(precision);
    precision_find_scales(precision);
    return precision;
}
