#include "check/values/precision.h"

#include <stdlib.h>
#include <string.h>

enum {
    SMALL_INT = 65,   /* one past the counters that the manual promises to follow exactly */
    RANGE_PRICE = 16, /* of a quota; a single value costs 1 */
    MARKED_READS = 8  /* of one comparison, so that a long one costs no more than its length */
};

static const uint32_t quota_of_grain[] = {
    [GRAIN_CONSTANTS] = 4, [GRAIN_COUNTERS] = 80, [GRAIN_FINEST] = 4096};

/* ---- Which variables are followed ---- */

/* That `var` gets its value from `expr`. */
typedef struct Feed {
    uint32_t var, expr;
    uint32_t next; /* into the same variable */
} Feed;

typedef struct Feeds {
    VEC(Feed) all;
    uint32_t *first; /* by variable */
} Feeds;

static void add_feed(Arena *arena, Feeds *feeds, uint32_t var, uint32_t expr) {
    VEC_PUSH(arena, feeds->all, (Feed){var, expr, feeds->first[var]});
    feeds->first[var] = feeds->all.count - 1;
}

static Feeds find_feeds(Arena *arena, const Program *program) {
    Feeds feeds = {.first = indices_of_none(arena, program->vars.count)};
    VEC_EACH (const Op, op, program->ops) {
        if (op->kind != OP_TEST && op->left != NONE) {
            add_feed(arena, &feeds, op->var, op->left);
        }
    }
    VEC_EACH (const Sequence, sequence, program->sequences) {
        for (uint32_t i = 0; i < sequence->params.count; i++) {
            add_feed(arena, &feeds, sequence->params.items[i], sequence->arguments.items[i]);
        }
    }
    for (uint32_t var = 0; var < program->vars.count; var++) {
        for (uint32_t i = 0; i < 2 && program->vars.items[var].kind == VAR_FACT; i++) {
            add_feed(arena, &feeds, var, program->vars.items[var].compared[i]);
        }
    }
    return feeds;
}

static bool *close_over_feeds(Arena *arena, const Program *program, const Feeds *feeds,
                              const bool *wanted) {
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
        for (uint32_t at = feeds->first[var]; at != NONE; at = feeds->all.items[at].next) {
            expr_add_reads(arena, program, feeds->all.items[at].expr, &pending);
        }
    }
    return follows;
}

static Global describe_global(Precision *precision, uint32_t index) {
    const Var *var = &precision->program->vars.items[index];
    Global global = {index, 1U << var->kind, range_of_type(var->type), {0}};
    if (var->kind == VAR_DT) {
        global.unknown = range_of_dt();
    } else if (var->kind == VAR_FACT) {
        global.unknown = (Range){0};
        Indices reads = {0};
        expr_add_reads(precision->arena, precision->program, var->compared[0], &reads);
        expr_add_reads(precision->arena, precision->program, var->compared[1], &reads);
        /* Facts are numbered after all other variables, so these have their slots. */
        VEC_EACH (uint32_t, read, reads) {
            Global *compared = &precision->globals.items[precision->slot_of[*read]];
            VEC_PUSH(precision->arena, compared->facts, precision->globals.count);
            global.kinds |= compared->kinds;
        }
    }
    return global;
}

static void assign_slots(Precision *precision, const bool *follows) {
    const Program *program = precision->program;
    precision->slot_of = indices_of_none(precision->arena, program->vars.count);
    precision->locals = ARENA_ARRAY(precision->arena, Indices, program->states.count);
    for (uint32_t var = 0; var < program->vars.count; var++) {
        if (follows[var] && program->vars.items[var].kind == VAR_LOCAL) {
            Indices *locals = &precision->locals[program->vars.items[var].state];
            precision->slot_of[var] = locals->count;
            VEC_PUSH(precision->arena, *locals, var);
        } else if (follows[var]) {
            Global global = describe_global(precision, var);
            precision->slot_of[var] = precision->globals.count;
            VEC_PUSH(precision->arena, precision->globals, global);
        }
    }
}

bool precision_follows(const Precision *precision, uint32_t var) {
    return var != NONE && precision->slot_of[var] != NONE;
}

/* ---- Which code matters ---- */

static bool reads_followed(const Precision *precision, uint32_t index) {
    const Expr *expr = &precision->program->exprs.items[index];
    bool does = expr->op == IR_READ && precision_follows(precision, expr->var);
    for (uint32_t i = 0; i < expr_operand_count(expr) && !does; i++) {
        does = reads_followed(precision, expr->operands[i]);
    }
    return does;
}

static bool is_relevant(const Precision *precision, const Op *op, bool follows_fields) {
    switch (op->kind) {
    case OP_NOTE:
    case OP_ANCHOR:
    case OP_REGION: return false;
    case OP_TEST:
        /* A proof does not need these, but a witness must choose their outcomes in step with later
         * tests, and none is looked for at the coarsest grains. */
        return precision->grain > GRAIN_SIGNS &&
               (reads_followed(precision, op->left) || reads_followed(precision, op->right));
    case OP_JUMP:
        return op->leaves_block ||
               (op->instr && op->instr->op == IR_END_LOOP && !op->instr->loop->counter);
    case OP_CALL: return follows_fields || precision_follows(precision, op->var);
    case OP_ASSIGN:
    case OP_TURN: return precision_follows(precision, op->var);
    default: return true;
    }
}

static void count_relevant(Precision *precision) {
    const Program *program = precision->program;
    bool follows_fields = false;
    VEC_EACH (const Global, global, precision->globals) {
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

/* ---- Rounding ---- */

static void add_mark(Precision *precision, Scale *scale, int64_t rank) {
    if (rank >= INT32_MIN && rank <= INT32_MAX) {
        VEC_PUSH(precision->arena, scale->marks, (int32_t)rank);
    }
}

/* With its neighbours, which are what a strict comparison leaves. */
static void mark_value(Precision *precision, uint32_t var, IrValue value) {
    Scale *scale = precision->scales[var];
    const IrType *type = precision->program->vars.items[var].type;
    Range range = range_of_value(type, value);
    for (int step = -1; step <= 1 && !range.has_nan; step++) {
        add_mark(precision, scale, (int64_t)range.low + step);
    }
    if (type == &ir_int && precision->grain > GRAIN_SIGNS && value.i > -SMALL_INT &&
        value.i < SMALL_INT) {
        scale->exact_low = value.i <= scale->exact_low ? value.i - 1 : scale->exact_low;
        scale->exact_high = value.i >= scale->exact_high ? value.i + 1 : scale->exact_high;
    }
}

static void mark_constants(Precision *precision, uint32_t var, uint32_t index) {
    const Expr *expr = &precision->program->exprs.items[index];
    if (!precision->scales[var]) {
        return;
    }
    if (expr->op == IR_CONSTANT && expr->type == precision->program->vars.items[var].type) {
        mark_value(precision, var, expr->value);
    }
    for (uint32_t i = 0; i < expr_operand_count(expr); i++) {
        mark_constants(precision, var, expr->operands[i]);
    }
}

static void begin_scale(Precision *precision, uint32_t index) {
    const Var *var = &precision->program->vars.items[index];
    Scale *scale = precision->scales[index] = ARENA_NEW(precision->arena, Scale);
    scale->quota = quota_of_grain[precision->grain];
    Range all = range_of_type(var->type);
    /* Next to the ends, so that `i < n` and `i + 1 < n` still show that `i + 1` does not wrap. */
    for (int32_t inward = 0; inward <= 2; inward++) {
        add_mark(precision, scale, all.low + inward);
        add_mark(precision, scale, all.high - inward);
    }
    if (var->type == &ir_int && precision->grain >= GRAIN_COUNTERS) {
        scale->exact_low = -SMALL_INT;
        scale->exact_high = SMALL_INT;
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

static void find_scales(Precision *precision, const Feeds *feeds) {
    const Program *program = precision->program;
    precision->scales = ARENA_ARRAY(precision->arena, Scale *, program->vars.count);
    for (uint32_t var = 0; var < program->vars.count; var++) {
        const IrType *type = program->vars.items[var].type;
        if (precision_follows(precision, var) && program->vars.items[var].kind != VAR_FACT &&
            (type == &ir_int || type == &ir_float)) {
            begin_scale(precision, var);
        }
    }
    VEC_EACH (const Feed, feed, feeds->all) {
        mark_constants(precision, feed->var, feed->expr);
    }
    Indices reads = {0};
    VEC_EACH (const Op, op, program->ops) {
        reads.count = 0;
        if (op->kind == OP_TEST) {
            op_add_reads(precision->arena, program, op, &reads);
        }
        for (uint32_t i = 0; i < reads.count && i < MARKED_READS; i++) {
            mark_constants(precision, reads.items[i], op->left);
            mark_constants(precision, reads.items[i], op->right);
        }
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

Range precision_round(Precision *precision, uint32_t var, Range range) {
    Scale *scale = precision->scales[var];
    if (!scale || range.low > range.high) {
        return range;
    }
    Range all = range_of_type(precision->program->vars.items[var].type);
    Range rounded = range_meet(all, (Range){round_bound(scale, range.low, false),
                                            round_bound(scale, range.high, true), range.has_nan});
    struct {
        uint32_t var;
        Range range;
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

Precision *precision_new(Arena *arena, const Program *program, Focus focus) {
    Precision *precision = ARENA_NEW(arena, Precision);
    *precision = (Precision){.arena = arena, .program = program, .grain = focus.grain};
    Feeds feeds = find_feeds(arena, program);
    assign_slots(precision, close_over_feeds(arena, program, &feeds, focus.follows));
    count_relevant(precision);
    find_scales(precision, &feeds);
    return precision;
}
