#include "check/values/paths/bearing.h"

#include "base/map.h"

enum { MOST_ROUNDS = 8, MOST_PAIRS = 48 };

typedef struct BearingSearch {
    Arena *arena;
    const FlatProgram *program;
    Bearing found;
    Indices met; /* the variables of the operation in hand */
    Map pairs, bounds;
} BearingSearch;

bool op_fails_assertion(const FlatOp *op, uint32_t assertion) {
    return op->kind == OP_FAIL && op->instr->assertion.index == assertion;
}

static bool is_own_number(const FlatVar *var) {
    return (var->kind == VAR_MACHINE || var->kind == VAR_LOCAL) && var->declared &&
           (var->type == &ir_int || var->type == &ir_float || var->type == &ir_bool ||
            var->type->kind == IR_TYPE_ENUM);
}

static void add_bound(BearingSearch *search, bool is_float, int64_t rank) {
    int64_t key[] = {is_float, rank};
    bool is_new = false;
    map_add(search->arena, &search->bounds, key, sizeof key, &is_new);
    if (is_new && rank >= INT32_MIN && rank <= INT32_MAX) {
        VEC_PUSH(search->arena, search->found.bounds[is_float], (uint32_t)rank);
    }
}

/* Recurses as deep as the expression, which the front end caps. */
static void add_constants(BearingSearch *search, uint32_t index) {
    const FlatExpr *expr = &search->program->exprs.items[index];
    for (int step = -1; step <= 1 && expr->op == FLAT_CONSTANT; step++) {
        add_bound(search, expr->type == &ir_float,
                  (int64_t)range_of_value(expr->type, expr->value).low + step);
    }
    for (uint32_t i = 0; i < expr_operand_count(expr); i++) {
        add_constants(search, expr->operands[i]);
    }
}

static void add_pair(BearingSearch *search, VarPair pair) {
    const FlatVar *a = &search->program->vars.items[pair.a];
    const FlatVar *b = &search->program->vars.items[pair.b];
    bool is_new = false;
    if (pair.a < pair.b && is_own_number(a) && is_own_number(b) && a->type == b->type &&
        search->found.pairs.count < MOST_PAIRS) {
        map_add(search->arena, &search->pairs, &pair, sizeof pair, &is_new);
    }
    if (is_new) {
        VEC_PUSH(search->arena, search->found.pairs, pair);
    }
}

static void add_met(BearingSearch *search) {
    VEC_EACH (uint32_t, var, search->met) {
        if (!search->found.bears[*var] && is_own_number(&search->program->vars.items[*var])) {
            VEC_PUSH(search->arena, search->found.vars, *var);
        }
        search->found.bears[*var] = true;
        VEC_EACH (uint32_t, other, search->met) {
            add_pair(search, (VarPair){*var, *other});
        }
        search->found.work += search->met.count;
    }
}

static void add_test(BearingSearch *search, const FlatOp *test, bool is_asserted) {
    search->met.count = 0;
    expr_add_reads(search->arena, search->program, test->left, &search->met);
    expr_add_reads(search->arena, search->program, test->right, &search->met);
    bool bears = is_asserted;
    VEC_EACH (uint32_t, var, search->met) {
        bears = bears || search->found.bears[*var];
    }
    if (bears) {
        add_met(search);
        add_constants(search, test->left);
        add_constants(search, test->right);
    }
}

static void add_round(BearingSearch *search) {
    const FlatProgram *program = search->program;
    VEC_EACH (const Definition, definition, program->definitions) {
        if (search->found.bears[definition->var]) {
            search->met.count = 0;
            VEC_PUSH(search->arena, search->met, definition->var);
            expr_add_reads(search->arena, program, definition->expr, &search->met);
            add_met(search);
            add_constants(search, definition->expr);
        }
    }
    VEC_EACH (const FlatOp, op, program->ops) {
        if (op->kind == OP_TEST) {
            add_test(search, op, false);
        }
    }
    search->found.work += program->ops.count;
}

Bearing bearing_find(Arena *arena, const FlatProgram *program, uint32_t assertion) {
    BearingSearch search = {.arena = arena,
                            .program = program,
                            .found.bears = ARENA_ARRAY(arena, bool, program->vars.count)};
    VEC_EACH (const FlatOp, op, program->ops) {
        if (op_fails_assertion(op, assertion)) {
            for (const FlatOp *test = op - 1; test->kind == OP_TEST; test--) {
                add_test(&search, test, true);
            }
        }
    }
    for (uint32_t round = 0, known = NONE; round < MOST_ROUNDS && known != search.found.vars.count;
         round++) {
        known = search.found.vars.count;
        add_round(&search);
    }
    /* A bound that is no constant of the spec must still leave room for a sum. */
    for (int sign = -1; sign <= 1; sign++) {
        for (int bits = 10; bits <= 30; bits += 10) {
            add_bound(&search, false, (int64_t)sign * (1 << bits));
            add_bound(&search, true, rank_of_float((float)(sign * (1 << bits))));
        }
    }
    return search.found;
}
