/* Which values of a followed variable are kept apart, and what the others are rounded to. */
#include "check/values/graph/precision.h"

#include "t2fsm.h"

#include <stdlib.h>
#include <string.h>

enum {
    SMALL_INT = 65,    /* one past the counters that the manual promises to follow exactly */
    RANGE_PRICE = 16,  /* of a quota; a single value costs 1 */
    MARKED_ITEMS = 64, /* of a table */
    MARKED_READS = 8   /* of one comparison, so that a long one costs no more than its length */
};

static const uint32_t quota_of_grain[] = {
    [GRAIN_CONSTANTS] = 4, [GRAIN_COUNTERS] = 80, [GRAIN_FINEST] = 4096};

static void add_mark(Precision *precision, Scale *scale, int64_t rank) {
    if (rank >= INT32_MIN && rank <= INT32_MAX) {
        VEC_PUSH(precision->arena, scale->marks, (int32_t)rank);
    }
}

/* With its neighbours, which are what a strict comparison leaves. */
static void mark_value(Precision *precision, uint32_t var, IrValue value) {
    Scale *scale = precision->scales[var];
    const IrType *type = precision->program->vars.items[var].type;
    ValueRange range = range_of_value(type, value);
    for (int step = -1; step <= 1 && !range.has_nan; step++) {
        add_mark(precision, scale, (int64_t)range.low + step);
    }
    if (type == &ir_int && precision->grain > GRAIN_SIGNS && value.i > -SMALL_INT &&
        value.i < SMALL_INT) {
        scale->exact_low = value.i <= scale->exact_low ? value.i - 1 : scale->exact_low;
        scale->exact_high = value.i >= scale->exact_high ? value.i + 1 : scale->exact_high;
    }
}

/* The variable may hold one of its items, or its index. */
static void mark_table(Precision *precision, uint32_t var, const IrTable *table) {
    const IrType *type = precision->program->vars.items[var].type;
    for (uint32_t i = 0; type == table->item_type && i < table->items.count && i < MARKED_ITEMS;
         i++) {
        mark_value(precision, var, table->items.items[i]);
    }
    if (type == table->index_type) {
        mark_value(precision, var, (IrValue){.i = (int32_t)table->items.count - 1});
    }
}

static void mark_constants(Precision *precision, uint32_t var, uint32_t index) {
    const FlatExpr *expr = &precision->program->exprs.items[index];
    if (!precision->scales[var]) {
        return;
    }
    if (expr->op == FLAT_CONSTANT && expr->type == precision->program->vars.items[var].type) {
        mark_value(precision, var, expr->value);
    } else if (expr->op == FLAT_LOOKUP) {
        mark_table(precision, var, expr_table(precision->program, expr));
    }
    for (uint32_t i = 0; i < expr_operand_count(expr); i++) {
        mark_constants(precision, var, expr->operands[i]);
    }
}

static void mark_rungs(Precision *precision, Scale *scale, const IrType *type) {
    static const float of_floats[] = {1.0F / 1024, 1, 32, 1024, 32768};
    static const int32_t of_ints[] = {1 << 12, 1 << 28};
    for (size_t i = 0; i < (type == &ir_float ? COUNT_OF(of_floats) : COUNT_OF(of_ints)); i++) {
        int32_t rank = type == &ir_float ? rank_of_float(of_floats[i]) : of_ints[i];
        add_mark(precision, scale, rank);
        add_mark(precision, scale, -rank);
    }
}

static void begin_scale(Precision *precision, uint32_t index) {
    const FlatVar *var = &precision->program->vars.items[index];
    Scale *scale = precision->scales[index] = ARENA_NEW(precision->arena, Scale);
    scale->quota = quota_of_grain[precision->grain];
    ValueRange all = range_of_type(var->type);
    /* Next to the ends, so that `i < n` and `i + 1 < n` still show that `i + 1` does not wrap. */
    for (int32_t inward = 0; inward <= 2; inward++) {
        add_mark(precision, scale, all.low + inward);
        add_mark(precision, scale, all.high - inward);
    }
    if ((var->kind == VAR_FIELD || var->kind == VAR_CONST_FIELD) && var->declared->width) {
        mark_value(precision, index, (IrValue){.i = var->declared->width->least});
        mark_value(precision, index, (IrValue){.i = var->declared->width->most});
    }
    if (var->type == &ir_int && precision->grain >= GRAIN_COUNTERS) {
        scale->exact_low = -SMALL_INT;
        scale->exact_high = SMALL_INT;
    }
    if (precision->has_rungs) {
        mark_rungs(precision, scale, var->type);
    }
    mark_value(precision, index, (IrValue){0});
    if (var->kind == VAR_MACHINE) {
        mark_value(precision, index, var->declared->first);
    }
}

static int compare_ranks(const void *a, const void *b) {
    return (*(const int32_t *)a > *(const int32_t *)b) -
           (*(const int32_t *)a < *(const int32_t *)b);
}

/* Ints that meet in a test or an assignment count over the same stretch, as `i` does in `i < n`. */
static void share_exact_bounds(Precision *precision, Indices vars) {
    Scale all = {0};
    for (int pass = 0; pass < 2; pass++) {
        VEC_EACH (uint32_t, var, vars) {
            Scale *scale = precision->scales[*var];
            if (scale && precision->program->vars.items[*var].type == &ir_int) {
                all.exact_low = scale->exact_low = t2_min(all.exact_low, scale->exact_low);
                all.exact_high = scale->exact_high = t2_max(all.exact_high, scale->exact_high);
            }
        }
    }
}

static void share_all_exact_bounds(Precision *precision) {
    const FlatProgram *program = precision->program;
    Indices vars = {0};
    VEC_EACH (const FlatOp, op, program->ops) {
        if (op->kind == OP_TEST) {
            vars.count = 0;
            op_add_reads(precision->arena, program, op, &vars);
            share_exact_bounds(precision, vars);
        }
    }
    VEC_EACH (const Definition, definition, program->definitions) {
        if (precision->scales[definition->var]) {
            vars.count = 0;
            VEC_PUSH(precision->arena, vars, definition->var);
            expr_add_reads(precision->arena, program, definition->expr, &vars);
            share_exact_bounds(precision, vars);
        }
    }
}

void precision_find_scales(Precision *precision) {
    const FlatProgram *program = precision->program;
    precision->scales = ARENA_ARRAY(precision->arena, Scale *, program->vars.count);
    for (uint32_t var = 0; var < program->vars.count; var++) {
        const IrType *type = program->vars.items[var].type;
        if (precision_follows(precision, var) && program->vars.items[var].kind != VAR_FACT &&
            (type == &ir_int || type == &ir_float)) {
            begin_scale(precision, var);
        }
    }
    /* A value is copied to its mirror and back again and again, which must not blunt it. */
    VEC_EACH (const FollowedGlobal, global, precision->globals) {
        const FlatVar *var = &program->vars.items[global->var];
        if (var->kind == VAR_MIRROR) {
            precision->scales[global->var] = precision->scales[var->mirrored];
        }
    }
    VEC_EACH (const Definition, definition, program->definitions) {
        mark_constants(precision, definition->var, definition->expr);
    }
    Indices reads = {0};
    VEC_EACH (const FlatOp, op, program->ops) {
        reads.count = 0;
        if (op->kind == OP_TEST) {
            op_add_reads(precision->arena, program, op, &reads);
        }
        for (uint32_t i = 0; i < reads.count && i < MARKED_READS; i++) {
            mark_constants(precision, reads.items[i], op->left);
            mark_constants(precision, reads.items[i], op->right);
        }
    }
    if (precision->grain == GRAIN_CONSTANTS) {
        share_all_exact_bounds(precision);
    }
    for (uint32_t var = 0; var < program->vars.count; var++) {
        Scale *scale = precision->scales[var];
        if (scale) {
            add_mark(precision, scale, scale->exact_low);
            add_mark(precision, scale, scale->exact_high);
            qsort(scale->marks.items, scale->marks.count, sizeof(int32_t), compare_ranks);
        }
    }
}

/* The nearest mark at or past `rank` in the direction given. A type's ends are marks. */
static int32_t round_bound(const Scale *scale, int32_t rank, bool upward) {
    if (rank >= scale->exact_low && rank <= scale->exact_high) {
        return rank;
    }
    uint32_t first = 0;
    for (uint32_t last = scale->marks.count - 1; first < last;) {
        uint32_t middle = (first + last) / 2;
        if (scale->marks.items[middle] < rank) {
            first = middle + 1;
        } else {
            last = middle;
        }
    }
    return scale->marks.items[upward || scale->marks.items[first] == rank ? first : first - 1];
}

ValueRange precision_round(Precision *precision, uint32_t var, ValueRange range) {
    Scale *scale = precision->scales[var];
    if (!scale || range.low > range.high) {
        return range;
    }
    const FlatVar *described = &precision->program->vars.items[var];
    ValueRange all = described->declared ? var_range(described) : range_of_type(described->type);
    ValueRange rounded =
        range_meet(all, (ValueRange){round_bound(scale, range.low, false),
                                     round_bound(scale, range.high, true), range.has_nan});
    struct {
        uint32_t var;
        ValueRange range;
    } key = {var, range};
    if (memcmp(&rounded, &range, sizeof range) == 0 ||
        map_find(&precision->kept, &key, sizeof key) != MAP_ABSENT) {
        return range;
    }
    uint32_t price = range.low == range.high ? 1 : RANGE_PRICE;
    if (scale->quota < price) {
        precision->has_rounded = true;
        return rounded;
    }
    scale->quota -= price;
    map_add(precision->arena, &precision->kept, &key, sizeof key, NULL);
    return range;
}
