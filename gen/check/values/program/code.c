#include "check/values/program/code.h"

#include "base/unreachable.h"
#include "check/values/program/forks.h"

enum { MOST_CHOICES_AS_TESTS = 3, BITS_OF_INT = 32 };

/* The code being translated, with a label for the start of each of its instructions. */
typedef struct FlatRoutine {
    const IrCode *code;
    FlatLabel *labels;
    FlatLabel *region_ends; /* like `labels`, but for regions that end with that instruction */
    uint32_t *starts;       /* the first operation of each instruction */
    bool *is_returned_from; /* by instruction: an IF or a LOOP that a function's RETURN leaves */
} FlatRoutine;

uint32_t translate_sequence(FlatBuilder *builder, const IrSequence *written) {
    FlatSequence sequence = {0};
    VEC_EACH (const IrEntry, entry, *written) {
        VEC_PUSH(builder->arena, sequence.entries,
                 (FlatEntry){entry->state->index, sequence.arguments.count});
        VEC_EACH (const IrExpr *, argument, entry->arguments) {
            VEC_PUSH(builder->arena, sequence.arguments, build_expr(builder, *argument));
        }
    }
    VEC_PUSH(builder->arena, builder->program->sequences, sequence);
    return builder->program->sequences.count - 1;
}

/* Goes on if the condition holds, and else to `otherwise`, with a note of which it was. */
static void add_branch(FlatBuilder *builder, const IrInstr *instr, FlatLabel *otherwise) {
    FlatLabel holds = NEW_LABEL;
    build_test(builder, build_expr(builder, instr->value), false, &holds);
    build_jump(builder, OP_JUMP, otherwise)->instr = instr;
    build_label(builder, holds);
    build_op(builder, OP_NOTE, instr)->holds = true;
}

/* ---- Waits and timers ---- */

uint32_t countdown_new(FlatBuilder *builder, bool is_seconds, bool is_shared) {
    return build_var(builder, (FlatVar){.kind = VAR_LOCAL,
                                        .type = is_seconds ? &ir_float : &ir_int,
                                        .is_timer = true,
                                        .is_seconds = is_seconds,
                                        .is_shared = is_shared});
}

static bool counts_seconds(const FlatBuilder *builder, uint32_t left) {
    return builder->program->vars.items[left].is_seconds;
}

static void countdown_start(FlatBuilder *builder, uint32_t left, const IrExpr *time,
                            uint32_t overshoot) {
    uint32_t length = build_expr(builder, time);
    build_assign(builder, left,
                 counts_seconds(builder, left)
                     ? build_binary(builder, FLAT_START_SECONDS, &ir_float, length, overshoot)
                     : build_binary(builder, FLAT_MAX, &ir_int, length,
                                    build_constant(builder, &ir_int, 1)));
}

void countdown_count(FlatBuilder *builder, uint32_t left) {
    uint32_t before = build_read(builder, left);
    if (counts_seconds(builder, left)) {
        uint32_t dt = build_read(builder, THE_DT);
        build_assign(builder, left,
                     build_binary(builder, FLAT_COUNT_SECONDS, &ir_float, before, dt));
        return;
    }
    uint32_t one = build_constant(builder, &ir_int, 1);
    uint32_t at_least_one = build_binary(builder, FLAT_MAX, &ir_int, before, one);
    build_assign(builder, left, build_binary(builder, FLAT_SUBTRACT, &ir_int, at_least_one, one));
}

uint32_t countdown_is_running(FlatBuilder *builder, uint32_t left) {
    return build_binary(builder, counts_seconds(builder, left) ? FLAT_TIME_IS_LEFT : FLAT_GREATER,
                        &ir_bool, build_read(builder, left), build_constant(builder, &ir_int, 0));
}

static void add_timed_wait(FlatBuilder *builder, const IrInstr *instr) {
    uint32_t left = countdown_new(builder, instr->op == IR_WAIT_SECONDS, false);
    countdown_start(builder, left, instr->value, build_read(builder, THE_OVERSHOOT));
    uint32_t point = build_position(builder);
    build_op(builder, OP_WAIT, instr);
    countdown_count(builder, left);
    FlatLabel over = NEW_LABEL;
    build_test(builder, countdown_is_running(builder, left), true, &over);
    build_op(builder, OP_KEEP_WAITING, NULL)->jump = point;
    build_label(builder, over);
    if (instr->op == IR_WAIT_SECONDS) {
        build_assign(builder, THE_OVERSHOOT,
                     build_binary(builder, FLAT_OVERSHOOT, &ir_float, build_read(builder, left),
                                  build_read(builder, THE_DT)));
    }
}

/* ---- An event's values ---- */

/* Until bind_values, a handler's names for the event's values stand for those values themselves,
 * so that what one handler's condition learns of them holds for the next. */
static void alias_values(FlatBuilder *builder, const IrHandler *handler) {
    for (uint32_t i = 0; i < handler->bindings.count; i++) {
        const IrVar *binding = handler->bindings.items[i];
        if (binding) {
            builder->var_of[binding->id] =
                builder->program->first_value_of_event[handler->event->index] + i;
        }
    }
}

static bool assigns(const IrCode *code, const IrVar *var) {
    VEC_EACH (const IrInstr, instr, code->instrs) {
        if (instr->target == var) {
            return true;
        }
    }
    return false;
}

/* Copies the values to the bindings that outlive the event or are assigned. */
static void bind_values(FlatBuilder *builder, const IrHandler *handler) {
    const FlatState *state = &builder->program->states.items[builder->state];
    for (uint32_t i = 0; i < handler->bindings.count; i++) {
        const IrVar *binding = handler->bindings.items[i];
        if (binding && (handler->trigger == IR_ON_AWAITED || assigns(&handler->code, binding))) {
            uint32_t value = build_read(builder, builder->var_of[binding->id]);
            builder->var_of[binding->id] =
                binding->storage == IR_IN_FRAME ? state->first_var + binding->slot : NONE;
            build_assign(builder, build_declared(builder, binding), value);
        }
    }
}

static void add_await(Translator *translator, const IrInstr *instr) {
    FlatBuilder *builder = &translator->builder;
    uint32_t point = build_position(builder);
    build_op(builder, OP_WAIT, instr);
    FlatLabel declined = NEW_LABEL;
    FlatLabel taken = NEW_LABEL;
    translate_code(translator, &instr->handler->code, instr->handler, &declined);
    if (instr->handler->event->is_kept) {
        build_op(builder, OP_TAKE, NULL);
    }
    build_jump(builder, OP_JUMP, &taken);
    build_label(builder, declined);
    build_op(builder, OP_KEEP_WAITING, NULL)->jump = point;
    build_label(builder, taken);
}

/* ---- Loops ---- */

static bool is_counted(const IrLoop *loop) {
    switch (loop->kind) {
    case IR_LOOP_REPEAT:
    case IR_LOOP_FOR: return true;
    case IR_LOOP_FOREVER:
    case IR_LOOP_WHILE: return false;
    }
    UNREACHABLE();
}

static void enter_loop(FlatBuilder *builder, FlatRoutine *routine, const IrLoop *loop) {
    if (!is_counted(loop)) {
        return;
    }
    if (!routine->is_returned_from[loop->begin_at]) {
        build_jump(builder, OP_REGION, &routine->region_ends[loop->end_at]);
    }
    /* A constant count settles the first test, whether or not the counter is tracked. */
    if (loop->turns != IR_UNKNOWN_TURNS) {
        uint32_t past_test = loop->begin_at + 2;
        build_jump(builder, OP_JUMP,
                   &routine->labels[loop->turns == 0 ? loop->end_at + 1 : past_test]);
    }
}

static FlatOp *add_turn(FlatBuilder *builder, const IrInstr *instr, const IrVar *counter,
                        int32_t step) {
    uint32_t var = build_declared(builder, counter);
    builder->program->vars.items[var].is_counter = true;
    FlatOp *turn = build_op(builder, OP_TURN, instr);
    turn->var = var;
    turn->step = step;
    return turn;
}

static void end_loop(FlatBuilder *builder, const FlatRoutine *routine, const IrInstr *instr) {
    const IrLoop *loop = instr->loop;
    if (is_counted(loop)) {
        uint32_t next = build_expr(builder, instr->value);
        add_turn(builder, NULL, loop->counter, loop->kind == IR_LOOP_FOR ? 1 : -1)->left = next;
    }
    if (!is_counted(loop) || loop->turns != 1) {
        build_op(builder, OP_JUMP, instr)->jump = routine->starts[instr->jump];
    }
}

/* ---- Code ---- */

static void add_transition(FlatBuilder *builder, const IrInstr *instr) {
    /* A signal's handler that pushes is a way round that passes no loop. */
    if (instr->op == IR_PUSH && builder->handler && builder->handler->trigger == IR_ON_SIGNAL) {
        build_op(builder, OP_CUTPOINT, NULL);
    }
    uint32_t sequence = translate_sequence(builder, &instr->sequence);
    build_op(builder, instr->op == IR_PUSH ? OP_PUSH : OP_GOTO, instr)->sequence = sequence;
}

/* At most `tests` choices on each way through it become tests. */
static void add_chosen(FlatBuilder *builder, uint32_t target, uint32_t value, const IrInstr *instr,
                       uint32_t tests) {
    uint32_t choice = tests > 0 ? build_find_choice(builder, value) : NONE;
    if (choice == NONE) {
        build_assign(builder, target, value)->instr = instr;
        return;
    }
    FlatExpr select = builder->program->exprs.items[choice];
    FlatLabel end = NEW_LABEL;
    FlatLabel fails = NEW_LABEL;
    build_jump(builder, OP_REGION, &end);
    build_test(builder, select.operands[0], true, &fails);
    add_chosen(builder, target, build_replaced(builder, value, choice, select.operands[1]), instr,
               tests - 1);
    build_jump(builder, OP_JUMP, &end);
    build_label(builder, fails);
    add_chosen(builder, target, build_replaced(builder, value, choice, select.operands[2]), instr,
               tests - 1);
    build_label(builder, end);
}

static void take_values_apart(FlatBuilder *builder, const IrExpr *read) {
    const IrType *type = read->type;
    uint32_t count = type->kind == IR_TYPE_ENUM ? type->members.count : BITS_OF_INT + 1;
    FlatLabel end = NEW_LABEL;
    for (int32_t least = 0; least < (int32_t)count && least <= BITS_OF_INT; least++) {
        build_test(builder,
                   build_binary(builder, FLAT_GREATER_EQUAL, &ir_bool, build_expr(builder, read),
                                build_constant(builder, type, least)),
                   true, &end);
    }
    build_label(builder, end);
}

/* For each variable that picks a bit: by a shift's count or, as a table of masks does, by an index.
 * Recurses as deep as the expression, which the front end caps. */
static void take_bits_apart(FlatBuilder *builder, const IrExpr *expr, bool picks_bit) {
    if (picks_bit && expr->op == IR_READ &&
        (expr->type == &ir_int || expr->type->kind == IR_TYPE_ENUM)) {
        take_values_apart(builder, expr);
    }
    bool is_shift = expr->op == IR_SHIFT_LEFT || expr->op == IR_SHIFT_RIGHT;
    for (uint32_t i = 0; i < ir_operand_count(expr->op); i++) {
        take_bits_apart(builder, expr->operands[i],
                        picks_bit || (is_shift && i == 1) ||
                            (expr->op == IR_LOOKUP && expr->type == &ir_int));
    }
}

/* A bool is set by a test, so that its value stays tied to what that test has learnt. */
static void add_assignment(FlatBuilder *builder, uint32_t target, const IrInstr *instr) {
    uint32_t value = build_stored(builder, instr->target, build_expr(builder, instr->value));
    if (instr->value->type != &ir_bool || instr->value->op == IR_CONSTANT) {
        add_chosen(builder, target, value, instr,
                   builder->form >= FORM_CHOICES_AS_TESTS ? MOST_CHOICES_AS_TESTS : 0);
        return;
    }
    FlatLabel end = NEW_LABEL;
    FlatLabel fails = NEW_LABEL;
    FlatOp *region = build_jump(builder, OP_REGION, &end);
    region->var = target;
    region->left = value;
    build_test(builder, value, true, &fails);
    build_assign(builder, target, build_constant(builder, &ir_bool, true));
    build_jump(builder, OP_JUMP, &end);
    build_label(builder, fails);
    build_assign(builder, target, build_constant(builder, &ir_bool, false));
    build_label(builder, end);
    build_op(builder, OP_NOTE, instr);
}

static void add_if(FlatBuilder *builder, FlatRoutine *routine, const IrInstr *instr) {
    const IrInstr *before_target = &routine->code->instrs.items[instr->jump - 1];
    bool has_else = before_target->op == IR_ELSE;
    if (!routine->is_returned_from[instr - routine->code->instrs.items]) {
        build_jump(builder, OP_REGION,
                   &routine->region_ends[has_else ? before_target->jump : instr->jump]);
    }
    add_branch(builder, instr, &routine->labels[instr->jump]);
}

/* A run ends where an assertion fails, so what follows may assume it. But a sweep takes the hooks
 * that only look in another order than the machine does, so there only that hook ends. */
static void add_assertion(Translator *translator, const IrInstr *instr) {
    FlatBuilder *builder = &translator->builder;
    FlatLabel holds = NEW_LABEL;
    FlatLabel end = NEW_LABEL;
    build_jump(builder, OP_REGION, &end);
    build_test(builder, build_expr(builder, instr->value), false, &holds);
    if (translator->abandoned) {
        build_jump(builder, OP_FAIL, translator->abandoned)->instr = instr;
    } else {
        build_op(builder, OP_FAIL, instr)->jump = NONE;
    }
    build_label(builder, holds);
    build_label(builder, end);
}

static void add_instr(Translator *translator, FlatRoutine *routine, const IrInstr *instr) {
    FlatBuilder *builder = &translator->builder;
    uint32_t target = instr->target ? build_declared(builder, instr->target) : NONE;
    switch (instr->op) {
    case IR_ASSIGN: add_assignment(builder, target, instr); break;
    case IR_CALL: build_op(builder, OP_CALL, instr)->var = target; break;
    case IR_INVOKE:
        build_op(builder, OP_NOTE, instr);
        build_jump(builder, OP_REGION, &routine->region_ends[instr->jump]);
        break;
    case IR_RETURN:
        build_jump(builder, OP_JUMP, &routine->labels[instr->jump])->instr = instr;
        break;
    case IR_ARM: {
        FlatTimer timer = translator->timers[instr->handler->timer];
        build_assign(builder, timer.armed, build_constant(builder, &ir_bool, true));
        countdown_start(builder, timer.left, instr->value, build_constant(builder, &ir_float, 0));
        break;
    }
    case IR_ASSERT: add_assertion(translator, instr); break;
    case IR_IF: add_if(builder, routine, instr); break;
    case IR_ELSE: build_jump(builder, OP_JUMP, &routine->labels[instr->jump]); break;
    case IR_LOOP:
        build_op(builder, OP_NOTE, instr);
        enter_loop(builder, routine, instr->loop);
        break;
    case IR_WHILE: add_branch(builder, instr, &routine->labels[instr->jump]); break;
    case IR_TURN: add_turn(builder, instr, instr->loop->limited_turns, 1); break;
    case IR_END_LOOP: end_loop(builder, routine, instr); break;
    case IR_BREAK:
    case IR_CONTINUE: {
        FlatOp *jump = build_jump(builder, OP_JUMP, &routine->labels[instr->jump]);
        jump->instr = instr;
        jump->leaves_block = true;
        break;
    }
    case IR_YIELD:
    case IR_STAY: build_op(builder, OP_WAIT, instr); break;
    case IR_WAIT_TICKS:
    case IR_WAIT_SECONDS: add_timed_wait(builder, instr); break;
    case IR_AWAIT: add_await(translator, instr); break;
    case IR_FORK: forks_translate(builder, instr, routine->labels); break;
    case IR_LEAVE: build_op(builder, OP_LEAVE, instr); break;
    case IR_PUSH:
    case IR_GOTO: add_transition(builder, instr); break;
    case IR_POP: build_op(builder, OP_POP, instr); break;
    case IR_THROW: build_op(builder, OP_THROW, instr); break;
    case IR_PASS: build_op(builder, OP_PASS, instr); break;
    case IR_LEFT:
    case IR_END_IF:
    case IR_END: break;
    case IR_GUARD: UNREACHABLE();
    }
}

/* What a RETURN leaves can be no region, though its whole function is one. */
static bool *find_returned_from(Arena *arena, const IrCode *code) {
    bool *is_left = ARENA_ARRAY(arena, bool, code->instrs.count);
    Indices open = {0};
    for (uint32_t at = 0; at < code->instrs.count; at++) {
        IrOp op = code->instrs.items[at].op;
        if (op == IR_INVOKE || (open.count > 0 && (op == IR_IF || op == IR_LOOP))) {
            VEC_PUSH(arena, open, at);
        } else if (open.count > 0 && (op == IR_END_IF || op == IR_END_LOOP)) {
            open.count--;
        }
        for (uint32_t i = open.count;
             op == IR_RETURN && i-- > 0 && code->instrs.items[open.items[i]].op != IR_INVOKE;) {
            is_left[open.items[i]] = true;
        }
    }
    return is_left;
}

void translate_code(Translator *translator, const IrCode *code, const IrHandler *handler,
                    FlatLabel *declined) {
    FlatBuilder *builder = &translator->builder;
    uint32_t count = code->instrs.count;
    FlatRoutine routine = {code, ARENA_ARRAY(builder->arena, FlatLabel, count),
                           ARENA_ARRAY(builder->arena, FlatLabel, count),
                           ARENA_ARRAY(builder->arena, uint32_t, count),
                           find_returned_from(builder->arena, code)};
    for (uint32_t at = 0; at < count; at++) {
        routine.labels[at] = routine.region_ends[at] = NEW_LABEL;
    }
    if (handler) {
        alias_values(builder, handler);
        if (!handler->condition) {
            bind_values(builder, handler);
        }
    }
    for (uint32_t at = 0; at < count; at++) {
        const IrInstr *instr = &code->instrs.items[at];
        build_label(builder, routine.labels[at]);
        routine.starts[at] = build_position(builder);
        if (at > 0 && instr[-1].op == IR_LOOP) {
            build_op(builder, OP_CUTPOINT, NULL)->is_counted = is_counted(instr[-1].loop);
        }
        if (builder->form == FORM_BITS_APART && instr->value && ir_op_has(instr->op, IR_READS) &&
            !ir_is_point(instr->op)) {
            take_bits_apart(builder, instr->value, false);
        }
        if (instr->op == IR_GUARD) {
            add_branch(builder, instr, declined);
            bind_values(builder, handler);
        } else {
            add_instr(translator, &routine, instr);
        }
        build_label(builder, routine.region_ends[at]);
    }
}
