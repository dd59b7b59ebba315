#include "check/values/paths/flags.h"

#include "base/components.h"
#include "base/map.h"
#include "base/unreachable.h"
#include "check/values/paths/approach.h"
#include "check/values/paths/order.h"

enum { FURTHEST_TEST = 120, MOST_TRIED = 6, LONGEST_OPENING = 2000 }; /* in operations; flags */

typedef enum Direction { RISES, FALLS, GAINS_BITS, LOSES_BITS, DIRECTION_COUNT } Direction;

/* Where a push moves its flag. The stretches of a run that are of one kind never overlap, so no
 * move counts for two pushes of one kind. */
typedef enum Payment {
    PAYS_BEFORE, /* on the way to it */
    PAYS_AFTER,  /* in its first state, before that does anything but compute */
    PAYMENT_COUNT
} Payment;

/* A variable, taken to move in one direction. */
typedef struct Flag {
    uint32_t var;
    Direction direction;
    bool is_studied;
    Indices resets; /* the assignments that may move it the other way */
    Known moved_to; /* by the others, if `has_moves` */
    bool has_moves;
    uint32_t quotas[PAYMENT_COUNT];
} Flag;

typedef struct FlagSearch {
    Arena *arena;
    const FlatProgram *program;
    Approaches approaches;
    Indices *assignments; /* by variable */
    Flag **flags;         /* by variable and direction */
    bool *is_raised;      /* by state: it may begin in an interrupt or a branch */
    FlagQuotas found;
    /* For a push that uses up now one bool and now another: all that could serve, by variable. */
    Flag **pool;
    uint32_t pool_size, pool_quotas[PAYMENT_COUNT];
} FlagSearch;

/* ---- Claims ---- */

typedef struct Question {
    Flag *flag; /* NULL for any of `pool` */
    const FlatOp *op;
    Flag *const *pool; /* by variable */
    Known moved_to;
    bool has_moves;
} Question;

/* With ORDER_GREATER for the flag's own direction. */
static Orders move_of(const Flag *flag, Path *path, uint32_t before, uint32_t after) {
    bool is_of_bits = flag->direction == GAINS_BITS || flag->direction == LOSES_BITS;
    Orders orders = (is_of_bits ? order_of_bits : order_of_symbols)(&path->symbols, after, before);
    return flag->direction == FALLS || flag->direction == LOSES_BITS ? orders_mirrored(orders)
                                                                     : orders;
}

/* It notes the values moved to. A number must stay small, or it has too many moves to count. */
static bool keeps_direction(void *self, Path *path) {
    Question *question = self;
    uint32_t before = path_read(path, question->flag->var);
    uint32_t after = path_evaluate(path, question->op->left);
    Orders move = move_of(question->flag, path, before, after);
    if (path->symbols.is_impossible || move == ORDER_EQUAL) {
        return true;
    }
    Symbol symbol = symbol_at(&path->symbols, after);
    Known known = symbol.known;
    if (symbol.op == IR_BIT_OR ||
        symbol.op == IR_BIT_AND) { /* only the other operand's bits change */
        Known changed = symbol_at(&path->symbols, symbol.a == before ? symbol.b : symbol.a).known;
        bool is_of_bits =
            question->flag->direction == (symbol.op == IR_BIT_OR ? GAINS_BITS : LOSES_BITS);
        known = is_of_bits && (symbol.a == before || symbol.b == before) ? changed : known;
    }
    Direction direction = question->flag->direction;
    if ((move & ~(Orders)(ORDER_EQUAL | ORDER_GREATER)) ||
        (direction == RISES && known.range.high > IR_MAX_DEPTH) ||
        (direction == FALLS && known.range.low < -IR_MAX_DEPTH)) {
        return false;
    }
    question->moved_to = question->has_moves ? known_join(question->moved_to, known) : known;
    question->has_moves = true;
    return true;
}

static bool assignment_moves(void *self, Path *path) {
    const Question *question = self;
    uint32_t before = path_read(path, question->flag->var);
    uint32_t after = path_evaluate(path, question->op->left);
    return move_of(question->flag, path, before, after) == ORDER_GREATER ||
           path->symbols.is_impossible;
}

static const Flag *flag_asked(const Question *question, uint32_t var) {
    return question->pool               ? question->pool[var]
           : question->flag->var == var ? question->flag
                                        : NULL;
}

static bool has_paid(void *self, Path *path) {
    VEC_EACH (const PathValue, value, path->values) {
        const Flag *flag = flag_asked(self, value->var);
        if (flag && value->first != NONE && value->first != value->symbol &&
            value->symbol != NONE &&
            move_of(flag, path, value->first, value->symbol) == ORDER_GREATER) {
            return true;
        }
    }
    return false;
}

/* Hooks run between the push and its state, and may change anything. If they change a flag, they
 * have moved it, as no reset that is allowed is in a hook that runs then. */
static bool will_pay(void *self, Path *path) {
    const Question *question = self;
    const FlatProgram *program = path->program;
    const FlatSequence *sequence = &program->sequences.items[question->op->sequence];
    const FlatState *state = &program->states.items[sequence->entries.items[0].state];
    Indices arguments = {0};
    for (uint32_t i = 0; i < state->declared->param_count; i++) {
        uint32_t argument = path_evaluate(path, sequence->arguments.items[i]);
        VEC_PUSH(path->symbols.arena, arguments, argument);
    }
    VEC_EACH (PathValue, value, path->values) {
        bool stays = flag_asked(question, value->var) ||
                     program->vars.items[value->var].kind == VAR_CONST_FIELD;
        value->first = value->symbol = stays ? value->symbol : NONE;
    }
    for (uint32_t i = 0; i < arguments.count; i++) {
        path_write(path, state->first_var + i, arguments.items[i]);
    }
    for (uint32_t at = state->entry, steps = 0; steps < LONGEST_OPENING; steps++) {
        const FlatOp *op = &program->ops.items[at];
        if (!op_is_plain(op) || path->symbols.is_impossible) {
            break;
        }
        at = path_run(path, at);
        if (op->kind == OP_ASSIGN && flag_asked(question, op->var) && has_paid(self, path)) {
            return true;
        }
    }
    return path->symbols.is_impossible;
}

/* ---- A flag ---- */

static bool proves(FlagSearch *search, Question *question, Claim *claim) {
    return approach_proves(&search->approaches,
                           (uint32_t)(question->op - search->program->ops.items),
                           question->pool ? APPROACH_LONG : APPROACH_SHORT, claim, question);
}

static Flag *flag_of(FlagSearch *search, uint32_t var, Direction direction) {
    Flag **known = &search->flags[var * DIRECTION_COUNT + direction];
    if (!*known) {
        *known = ARENA_NEW(search->arena, Flag);
        **known = (Flag){.var = var, .direction = direction, .quotas = {NONE, NONE}};
    }
    return *known;
}

static void study(FlagSearch *search, Flag *flag) {
    for (uint32_t i = 0; !flag->is_studied && i < search->assignments[flag->var].count; i++) {
        uint32_t at = search->assignments[flag->var].items[i];
        Question question = {flag, &search->program->ops.items[at], NULL, flag->moved_to,
                             flag->has_moves};
        if (question.op->kind != OP_ASSIGN || !proves(search, &question, keeps_direction)) {
            VEC_PUSH(search->arena, flag->resets, at);
        } else {
            flag->moved_to = question.moved_to;
            flag->has_moves = question.has_moves;
        }
    }
    flag->is_studied = true;
}

static uint32_t count_bits(uint32_t bits) {
    uint32_t count = 0;
    for (; bits != 0; bits &= bits - 1) {
        count++;
    }
    return count;
}

/* The values that it has at first, or after a reset. */
static ValueRange range_before_moves(const FlatProgram *program, const Flag *flag) {
    const FlatVar *var = &program->vars.items[flag->var];
    bool is_param = var->kind == VAR_LOCAL &&
                    var->declared->slot < program->states.items[var->state].declared->param_count;
    ValueRange range =
        is_param ? var_range(var)
                 : range_of_value(var->type,
                                  var->kind == VAR_LOCAL ? (IrValue){0} : var->declared->first);
    VEC_EACH (uint32_t, reset, flag->resets) {
        uint32_t value = program->ops.items[*reset].left;
        bool is_constant = value != NONE && program->exprs.items[value].op == FLAT_CONSTANT;
        range = range_join(range, is_constant
                                      ? range_of_value(var->type, program->exprs.items[value].value)
                                      : var_range(var));
    }
    return range;
}

/* Between two resets, and at most IR_MAX_DEPTH. Each move of a number ends on another value. */
static uint32_t count_moves(const FlatProgram *program, const Flag *flag) {
    Known to = flag->moved_to;
    ValueRange from = range_before_moves(program, flag);
    int64_t count = (int64_t)to.range.high - to.range.low + 1;
    int64_t way = flag->direction == RISES ? (int64_t)to.range.high - from.low
                                           : (int64_t)from.high - to.range.low;
    switch (flag->direction) {
    case RISES:
    case FALLS:
        count = way < count ? way : count;
        return count < 0 ? 0 : count < IR_MAX_DEPTH ? (uint32_t)count : IR_MAX_DEPTH;
    case GAINS_BITS: return count_bits(~to.zeros);
    case LOSES_BITS: return count_bits(~to.ones);
    case DIRECTION_COUNT: break;
    }
    UNREACHABLE();
}

/* The flags that the code just before an operation reads, the nearest first. */
static Indices find_candidates(FlagSearch *search, uint32_t at) {
    const FlatProgram *program = search->program;
    const FlatOp *ops = program->ops.items;
    Indices candidates = {0};
    Indices reads = {0};
    for (uint32_t test = at; test-- > 0 && at - test < FURTHEST_TEST &&
                             ops[test].state == ops[at].state &&
                             ops[test].handler == ops[at].handler;) {
        reads.count = 0;
        op_add_reads(search->arena, program, &ops[test], &reads);
        VEC_EACH (uint32_t, read, reads) {
            const FlatVar *var = &program->vars.items[*read];
            bool is_new = candidates.count < MOST_TRIED && var->type != &ir_float &&
                          (var->kind == VAR_MACHINE ||
                           (var->is_shared && var->kind == VAR_LOCAL && var->declared));
            VEC_EACH (uint32_t, other, candidates) {
                is_new = is_new && *other != *read;
            }
            if (is_new) {
                VEC_PUSH(search->arena, candidates, *read);
            }
        }
    }
    return candidates;
}

static uint32_t direction_count(const FlagSearch *search, uint32_t var) {
    return search->program->vars.items[var].type == &ir_int ? DIRECTION_COUNT : GAINS_BITS;
}

/* ---- Within one call ---- */

/* The first operation from `op` on at which a run can do anything but go on to the next. */
static const FlatOp *straight_on(const FlatOp *op) {
    while (op->kind == OP_ASSIGN || op->kind == OP_CALL || op->kind == OP_NOTE ||
           op->kind == OP_REGION) {
        op++;
    }
    return op;
}

/* Whether it runs at most once for each wait or input: it leads straight to a wait, or lies in no
 * loop and just after one, or in an input's handler. */
static bool is_beside_wait(const FlagSearch *search, uint32_t at) {
    const FlatOp *ops = search->program->ops.items;
    const IrHandler *handler = ops[at].handler;
    uint32_t first_source = at;
    uint32_t back = at;
    for (; ops[back].handler == handler && ops[back].kind != OP_CUTPOINT &&
           (handler || op_is_plain(&ops[back]) || ops[back].kind == OP_KEEP_WAITING ||
            ops[back].kind == OP_TAKE);
         back--) {
        uint32_t source = search->approaches.first_source[back];
        first_source = source < first_source ? source : first_source;
    }
    if (handler) {
        return ops[back].handler != handler && ir_trigger_has(handler->trigger, IR_INTERRUPTS);
    }
    /* A branch's wait does not end the call. */
    return (straight_on(&ops[at])->kind == OP_WAIT && search->program->forks.count == 0) ||
           (ops[back].kind == OP_WAIT && first_source > back);
}

static bool lasts_for_call(FlagSearch *search, Flag *flag) {
    study(search, flag);
    VEC_EACH (uint32_t, reset, flag->resets) {
        if (!is_beside_wait(search, *reset)) {
            return false;
        }
    }
    return true;
}

static bool pays_in_call(FlagSearch *search, const FlatOp *op, uint32_t var, Claim *claim) {
    for (uint32_t direction = 0; direction < direction_count(search, var) &&
                                 search->program->vars.items[var].kind == VAR_MACHINE;
         direction++) {
        Question question = {.flag = flag_of(search, var, (Direction)direction), .op = op};
        if (proves(search, &question, claim) && lasts_for_call(search, question.flag)) {
            return true;
        }
    }
    return false;
}

static bool is_finite(FlagSearch *search, uint32_t at) {
    const FlatOp *op = &search->program->ops.items[at];
    if (op->kind == OP_ASSIGN) {
        return op->instr && search->program->vars.items[op->var].type != &ir_float &&
               pays_in_call(search, op, op->var, assignment_moves);
    }
    Indices candidates =
        op->kind == OP_PUSH || op->kind == OP_GOTO ? find_candidates(search, at) : (Indices){0};
    VEC_EACH (uint32_t, var, candidates) {
        if (pays_in_call(search, op, *var, will_pay)) {
            return true;
        }
    }
    return false;
}

/* ---- On the stack ---- */

static bool is_interrupt(const FlatOp *op) {
    return op->kind == OP_PUSH && op->handler &&
           ir_trigger_has(op->handler->trigger, IR_INTERRUPTS);
}

static void find_raised(FlagSearch *search) {
    const FlatProgram *program = search->program;
    uint32_t outside = program->states.count;
    VEC(Arc) arcs = {0};
    VEC_EACH (const FlatOp, op, program->ops) {
        for (uint32_t i = 0; (op->kind == OP_PUSH || op->kind == OP_GOTO) &&
                             i < program->sequences.items[op->sequence].entries.count;
             i++) {
            uint32_t to = program->sequences.items[op->sequence].entries.items[i].state;
            bool is_in_branch = op->state >= program->machine->declared_state_count;
            VEC_PUSH(search->arena, arcs,
                     (Arc){is_interrupt(op) || is_in_branch ? outside : op->state, to});
        }
    }
    Adjacency from = adjacency_of(search->arena, outside + 1, arcs.items, arcs.count);
    search->is_raised = ARENA_ARRAY(search->arena, bool, outside);
    for (uint32_t state = program->machine->declared_state_count; state < outside; state++) {
        search->is_raised[state] = true;
    }
    Indices pending = {0};
    VEC_PUSH(search->arena, pending, outside);
    while (pending.count > 0) {
        uint32_t state = pending.items[--pending.count];
        for (uint32_t i = from.first[state]; i < from.first[state + 1]; i++) {
            uint32_t to = arcs.items[from.order[i]].to;
            if (!search->is_raised[to]) {
                search->is_raised[to] = true;
                VEC_PUSH(search->arena, pending, to);
            }
        }
    }
}

static bool is_in_exit_hook(const FlatOp *op) {
    return op->handler && op->handler->trigger == IR_ON_EXIT;
}

/* Such a condition is tried while its state is frozen too. */
static bool is_in_kept_await(const FlatOp *op) {
    while (op_is_plain(op) || op->kind == OP_FAIL) {
        op++;
    }
    return op->kind == OP_TAKE;
}

/* Whether every way on from a handler's operation only computes, and then removes its state. */
static bool surely_leaves(FlagSearch *search, const FlatOp *from) {
    const FlatOp *ops = search->program->ops.items;
    Arena scratch = arena_scratch(search->arena);
    Map seen = {0};
    Indices pending = {0};
    VEC_PUSH(&scratch, pending, (uint32_t)(from - ops));
    bool leaves = true;
    while (leaves && pending.count > 0) {
        uint32_t at = pending.items[--pending.count];
        const FlatOp *op = &ops[at];
        bool is_new = false;
        map_add(&scratch, &seen, &at, sizeof at, &is_new);
        search->approaches.path.symbols.work++;
        if (!is_new || op->kind == OP_GOTO || op->kind == OP_POP || op->kind == OP_THROW) {
            continue;
        }
        leaves = op_is_plain(op) && seen.keys.count < LONGEST_OPENING;
        if (op->kind == OP_TEST || op->kind == OP_JUMP) {
            VEC_PUSH(&scratch, pending, op->jump);
        }
        if (op->kind != OP_JUMP) {
            VEC_PUSH(&scratch, pending, at + 1);
        }
    }
    arena_free(&scratch);
    return leaves;
}

/* A body and an exit hook run only on top, and a handler that leaves takes all above it along. So
 * if their state is never raised, no interrupt stands by the time of the next push. */
static bool runs_with_no_interrupt(FlagSearch *search, const FlatOp *op) {
    return !search->is_raised[op->state] && !is_in_kept_await(op) &&
           (!op->handler || is_in_exit_hook(op) || surely_leaves(search, op));
}

static bool runs_as_state_leaves(const FlatOp *op) {
    const FlatOp *next = straight_on(op);
    return is_in_exit_hook(op) || next->kind == OP_POP || next->kind == OP_THROW;
}

/* Whether the state stands only as the whole of a push that pays with the flag, and takes that push
 * with it as it leaves. */
static bool is_owned(FlagSearch *search, uint32_t state, Flag *flag, Claim *payment) {
    const FlatProgram *program = search->program;
    VEC_EACH (const FlatEntry, entry, program->sequences.items[START_SEQUENCE].entries) {
        if (entry->state == state) {
            return false;
        }
    }
    search->approaches.path.symbols.work += program->ops.count / 4;
    VEC_EACH (const FlatOp, op, program->ops) {
        if (op->kind != OP_PUSH && op->kind != OP_GOTO) {
            continue;
        }
        const FlatSequence *sequence = &program->sequences.items[op->sequence];
        bool enters = false;
        VEC_EACH (const FlatEntry, entry, sequence->entries) {
            enters = enters || entry->state == state;
        }
        if ((op->kind == OP_GOTO && op->state == state) ||
            (enters && !(is_interrupt(op) && sequence->entries.count == 1 &&
                         proves(search, &(Question){.flag = flag, .op = op}, payment)))) {
            return false;
        }
    }
    return state < program->machine->declared_state_count;
}

/* A reset does no harm where none of the flag's pushes stands. Nor does it if the flag is a bool,
 * and the one push that has taken it is leaving: that is a lock, and needs `payment`. */
static bool lasts_on_stack(FlagSearch *search, Flag *flag, Claim *payment) {
    const FlatVar *var = &search->program->vars.items[flag->var];
    study(search, flag);
    VEC_EACH (uint32_t, reset, flag->resets) {
        const FlatOp *op = &search->program->ops.items[*reset];
        if (!runs_with_no_interrupt(search, op) &&
            !(payment && var->type == &ir_bool && var->kind == VAR_MACHINE &&
              runs_as_state_leaves(op) && is_owned(search, op->state, flag, payment))) {
            return false;
        }
    }
    return flag->has_moves;
}

/* A state that is never raised stands only once, unless its body's pushes lead back to it. */
static bool can_pay_with(const FlagSearch *search, uint32_t index, Payment payment) {
    const FlatVar *var = &search->program->vars.items[index];
    return var->kind == VAR_MACHINE ||
           (payment == PAYS_BEFORE && !search->is_raised[var->state] &&
            search->program->states.items[var->state].declared->forks.count == 0);
}

static uint32_t quota_of_flag(FlagSearch *search, const FlatOp *push, Flag *flag, Payment payment) {
    Claim *claim = payment == PAYS_BEFORE ? has_paid : will_pay;
    if (!can_pay_with(search, flag->var, payment) ||
        !proves(search, &(Question){.flag = flag, .op = push}, claim)) {
        return NONE;
    }
    if (flag->quotas[payment] == NONE && lasts_on_stack(search, flag, claim)) {
        flag->quotas[payment] = search->found.quotas.count;
        VEC_PUSH(search->arena, search->found.quotas, count_moves(search->program, flag));
    }
    return flag->quotas[payment];
}

static void fill_pool(FlagSearch *search) {
    const FlatProgram *program = search->program;
    search->pool = ARENA_ARRAY(search->arena, Flag *, program->vars.count);
    for (uint32_t index = 0; index < program->vars.count; index++) {
        const FlatVar *var = &program->vars.items[index];
        if (var->kind != VAR_MACHINE || var->type != &ir_bool) {
            continue;
        }
        Flag *flag = flag_of(search, index, var->declared->first.i ? FALLS : RISES);
        if (lasts_on_stack(search, flag, NULL)) {
            search->pool[index] = flag;
            search->pool_size++;
        }
    }
}

static uint32_t quota_of_pool(FlagSearch *search, const FlatOp *push, Payment payment) {
    if (!search->pool) {
        fill_pool(search);
    }
    if (search->pool_size < 2 || !proves(search, &(Question){.op = push, .pool = search->pool},
                                         payment == PAYS_BEFORE ? has_paid : will_pay)) {
        return NONE;
    }
    if (search->pool_quotas[payment] == NONE) {
        search->pool_quotas[payment] = search->found.quotas.count;
        VEC_PUSH(search->arena, search->found.quotas, search->pool_size);
    }
    return search->pool_quotas[payment];
}

static uint32_t find_quota(FlagSearch *search, uint32_t at) {
    Indices candidates = find_candidates(search, at);
    uint32_t quota = NONE;
    VEC_EACH (uint32_t, var, candidates) {
        /* Bits come first, as they make the fewer moves. */
        for (uint32_t i = direction_count(search, *var) * PAYMENT_COUNT;
             i-- > 0 && quota == NONE;) {
            quota = quota_of_flag(search, &search->program->ops.items[at],
                                  flag_of(search, *var, (Direction)(i / PAYMENT_COUNT)),
                                  i % PAYMENT_COUNT ? PAYS_BEFORE : PAYS_AFTER);
        }
    }
    for (Payment payment = 0; payment < PAYMENT_COUNT && quota == NONE; payment++) {
        quota = quota_of_pool(search, &search->program->ops.items[at], payment);
    }
    return quota;
}

/* ---- The whole ---- */

static FlagSearch begin_search(Arena *arena, const FlatProgram *program, uint64_t work) {
    FlagSearch search = {
        .arena = arena,
        .program = program,
        .pool_quotas = {NONE, NONE},
        .approaches = approaches_new(arena, program, work),
        .assignments = ARENA_ARRAY(arena, Indices, program->vars.count),
        .flags = ARENA_ARRAY(arena, Flag *, (size_t)program->vars.count * DIRECTION_COUNT)};
    for (uint32_t at = 0; at < program->ops.count; at++) {
        const FlatOp *op = &program->ops.items[at];
        if ((op->kind == OP_ASSIGN || op->kind == OP_TURN || op->kind == OP_CALL) &&
            op->var != NONE) {
            VEC_PUSH(arena, search.assignments[op->var], at);
        }
    }
    return search;
}

const bool *flags_find_finite(Arena *arena, const FlatProgram *program, uint64_t work) {
    FlagSearch search = begin_search(arena, program, work);
    bool *finite = ARENA_ARRAY(arena, bool, program->ops.count);
    for (uint32_t at = 0; at < program->ops.count && search.approaches.path.symbols.work < work;
         at++) {
        finite[at] = is_finite(&search, at);
    }
    return finite;
}

FlagQuotas flags_find_quotas(Arena *arena, const FlatProgram *program, uint64_t work) {
    FlagSearch search = begin_search(arena, program, work);
    search.found.quota_of = indices_of_none(arena, program->ops.count);
    find_raised(&search);
    for (uint32_t at = 0; at < program->ops.count && search.approaches.path.symbols.work < work;
         at++) {
        if (is_interrupt(&program->ops.items[at])) {
            search.found.quota_of[at] = find_quota(&search, at);
        }
    }
    return search.found;
}
