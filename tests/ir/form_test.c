/* The dump shows the whole form, and the verifier refuses a form that breaks one of its rules. */
#include "ir/dump.h"
#include "ir/verify.h"
#include "ir/walk.h"
#include "support/files.h"
#include "support/spec.h"
#include "support/suite.h"

#define WHOLE "tests/ir/whole.fsm"

static void mark_op(void *seen, const IrInstr *instr) {
    ((bool *)seen)[instr->op] = true;
}

START_TEST(the_dump_shows_every_operation) {
    const IrMachine *machine = spec_from_file(WHOLE);
    bool seen[IR_OP_COUNT] = {0};
    ir_walk(machine, mark_op, seen);
    for (int op = 0; op < IR_OP_COUNT; op++) {
        ck_assert_msg(seen[op], WHOLE " has no %s", ir_ops[op].name);
    }
    Text dump = {.arena = test_arena()};
    ir_dump(&dump, machine);
    assert_matches_file(text_string(&dump), "tests/ir/whole.txt");
}
END_TEST

START_TEST(the_command_prints_the_dump_and_then_the_verdict) {
    Outcome run = run_shell("'" T2GEN "' check --dump-ir specs/blink.fsm");
    ck_assert_int_eq(run.status, 0);
    assert_contains(run.out, "machine blink\n");
    assert_contains(run.out, "\n\nspecs/blink.fsm: safe, depth ");
    ck_assert_int_eq(run_shell("'" T2GEN "' check --dump-ir --json specs/blink.fsm").status, 2);
}
END_TEST

/* ---- Damage to the first state ---- */

static IrInstr *find_in(const IrCode *code, IrOp op) {
    uint32_t at = 0;
    while (code->instrs.items[at].op != op) {
        at++;
        ck_assert_uint_lt(at, code->instrs.count);
    }
    return &code->instrs.items[at];
}

static IrInstr *find(const IrState *state, IrOp op) {
    return find_in(&state->body, op);
}

static void move_jump(IrState *state) {
    find(state, IR_IF)->jump++;
}

static void unclose_if(IrState *state) {
    find(state, IR_ELSE)->op = IR_END_IF;
    find(state, IR_IF)->jump--;
}

static void mistype_condition(IrState *state) {
    find(state, IR_IF)->value = find(state, IR_WAIT_TICKS)->value;
}

static void mistype_operand(IrState *state) {
    ((IrExpr *)find(state, IR_ARM)->value)->operands[0] = find(state, IR_IF)->value;
}

static void drop_point(IrState *state) {
    state->points.count--;
}

static void lengthen_head(IrState *state) {
    state->head_length = state->body.instrs.count;
}

static void shorten_head(IrState *state) {
    state->head_length = 0;
}

static void narrow_scope(IrState *state) {
    ((IrVar *)state->variables.items[0])->scope.to = 1;
}

static void read_across_point(IrState *state) {
    find(state, IR_WAIT_TICKS)->value = find(state, IR_CALL)[1].value;
}

static void assign_counter(IrState *state) {
    find(state, IR_CALL)[1].target = find(state, IR_LOOP)->loop->counter;
}

static void pass_in_body(IrState *state) {
    find(state, IR_CONTINUE)->op = IR_PASS;
}

static void pop_in_hook(IrState *state) {
    find_in(&state->handlers.items[1]->code, IR_CALL)->op = IR_POP;
}

static void assign_in_draw(IrState *state) {
    find_in(&state->handlers.items[1]->code, IR_ASSIGN)->target = state->variables.items[0];
}

static void drop_argument(IrState *state) {
    find_in(&state->handlers.items[0]->code, IR_GOTO)->sequence.items[0].arguments.count = 0;
}

static void drop_last(IrState *state) {
    state->body.instrs.count--;
}

static const struct {
    void (*damage)(IrState *state);
    const char *fault;
} damages[] = {
    {move_jump, "a jump goes astray"},
    {unclose_if, "an IF is not properly nested"},
    {mistype_condition, "of a wrong type"},
    {mistype_operand, "an operator has operands of a wrong type"},
    {drop_point, "a point is not listed"},
    {lengthen_head, "the head has a loop or a point"},
    {shorten_head, "a timer is armed out of its place"},
    {narrow_scope, "out of its scope"},
    {read_across_point, "across a point"},
    {assign_counter, "may not be assigned here"},
    {pass_in_body, "may not stand here"},
    {pop_in_hook, "state Root, on draw at 1: a hook changes the stack"},
    {assign_in_draw, "may not be assigned here"},
    {drop_argument, "a sequence does not fit its states"},
    {drop_last, "does not end as it must"},
};

START_TEST(the_verifier_names_the_broken_rule) {
    const IrMachine *machine = spec_from_file(WHOLE);
    ck_assert_ptr_null(ir_verify(test_arena(), machine));
    damages[_i].damage((IrState *)machine->states.items[0]);
    const char *fault = ir_verify(test_arena(), machine);
    ck_assert_ptr_nonnull(fault);
    assert_contains(fault, damages[_i].fault);
}
END_TEST

Suite *test_suite(void) {
    Suite *suite = suite_create("ir/form");
    TCase *tests = suite_add_case(suite, "form");
    tcase_add_test(tests, the_dump_shows_every_operation);
    tcase_add_test(tests, the_command_prints_the_dump_and_then_the_verdict);
    tcase_add_loop_test(tests, the_verifier_names_the_broken_rule, 0, COUNT_OF(damages));
    return suite;
}
