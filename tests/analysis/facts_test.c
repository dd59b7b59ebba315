/* Each fact of gen/analysis, on specs small enough to work it out by hand. */
#include "analysis/analysis.h"
#include "support/spec.h"
#include "support/suite.h"

enum { DEPTH = 8 };

static const IrMachine *machine_of(const char *states) {
    return spec_from_text(arena_printf(
        test_arena(),
        "machine m; context Body; event hit, talk; signal oops; const field bool c; start A;\n%s",
        states));
}

static const uint32_t *levels_of(const IrMachine *machine) {
    return find_levels(test_arena(), machine, DEPTH);
}

START_TEST(a_state_has_one_level_only_if_every_way_to_it_agrees) {
    const uint32_t *levels =
        levels_of(machine_of("state A { on hit push F; push B, C; push D; }"
                             "state B { goto G; } state C { goto D, E; } state D { } state E { }"
                             "state F { goto H; } state G { } state H { } state I { push E; }"));
    const uint32_t expected[] = {
        1, 3, 2, LEVEL_VARIES, 2, LEVEL_VARIES, 3, LEVEL_VARIES, LEVEL_UNREACHED};
    for (size_t i = 0; i < COUNT_OF(expected); i++) {
        ck_assert_uint_eq(levels[i], expected[i]);
    }
}
END_TEST

START_TEST(a_push_that_never_fits_reaches_nothing) {
    const IrMachine *machine = machine_of("state A { push B; } state B { }");
    ck_assert_uint_eq(find_levels(test_arena(), machine, 1)[1], LEVEL_UNREACHED);
    ck_assert_uint_eq(find_levels(test_arena(), machine, 2)[1], 2);
    ck_assert_uint_eq(unknown_levels(test_arena(), machine)[1], LEVEL_VARIES);
}
END_TEST

START_TEST(only_a_push_for_an_event_or_a_tick_interrupts) {
    IrHandlers handlers =
        machine_of("state A { on hit push B; when (c) push B; after 1 tick push B;"
                   "on talk goto B; on oops push B; on exit { } stay; } state B { throw oops; }")
            ->states.items[0]
            ->handlers;
    ck_assert_uint_eq(handlers.count, 6);
    for (uint32_t i = 0; i < handlers.count; i++) {
        ck_assert_int_eq(handler_interrupts(handlers.items[i]), i < 3);
    }
}
END_TEST

#define ON_HIT "state A { on hit push B; stay; }"

static const struct {
    bool can_nest;
    const char *states;
} nestings[] = {
    {false, ON_HIT "state B { on hit { } stay; }"},
    {false, ON_HIT "state B { on hit goto B; push C; } state C { stay; }"},
    {false, "state A { when (c) push B; stay; } modal state B { stay; }"},
    {true, ON_HIT "state B { stay; }"},
    {true, ON_HIT "state B { on hit when (c) { } stay; }"},
    {true, ON_HIT "modal state B { on hit pass; stay; }"},
    {true, ON_HIT "modal state B { goto C; } state C { stay; }"},
    {true, ON_HIT "modal state B { push C; } modal state C { on talk push B; stay; }"},
    {true, "state A { on hit push B; on talk push B; stay; } state B { on hit { } stay; }"},
    {true, "state A { after 1 tick push B; on hit push B; stay; } state B { on hit { } stay; }"},
    {true, "state A { on hit push B; on oops push C; stay; } modal state B { throw oops; }"
           "state C { stay; }"},
};

START_TEST(interrupts_nest_unless_they_are_shielded) {
    const IrMachine *machine = machine_of(nestings[_i].states);
    ck_assert_int_eq(interrupts_can_nest(test_arena(), machine, levels_of(machine)),
                     nestings[_i].can_nest);
}
END_TEST

START_TEST(usage_counts_all_reachable_code_and_no_other) {
    const IrMachine *machine =
        machine_of("int told = 0; int passed = 0; int awaited = 0; int set = 0; int far = 0; "
                   "action say(int n); action never();"
                   "state A { on draw say(told); push B(passed); }"
                   "state B(int n) { await hit when (awaited > 0); set = 1; }"
                   "state C { on exit never(); far += 1; wait 1.5 seconds; }");
    Usage usage = find_usage(test_arena(), machine, levels_of(machine), (Omissions){0});
    for (uint32_t i = 0; i < machine->variables.count; i++) {
        ck_assert_int_eq(usage.is_read[machine->variables.items[i]->id], i < 3);
        ck_assert_int_eq(usage.is_written[machine->variables.items[i]->id], i == 3);
    }
    ck_assert(usage.is_called[0] && !usage.is_called[1]);
    ck_assert(usage.ops[IR_AWAIT] && !usage.ops[IR_WAIT_SECONDS]);
    ck_assert(usage.expr_ops[IR_GREATER] && !usage.expr_ops[IR_ADD]);
    ck_assert(usage.triggers[IR_ON_DRAW] && !usage.triggers[IR_ON_EXIT]);
    ck_assert(!usage.has_floats);
    ck_assert(
        find_usage(test_arena(), machine, unknown_levels(test_arena(), machine), (Omissions){0})
            .has_floats);
}
END_TEST

START_TEST(a_variable_steers_if_it_reaches_a_condition_or_a_wait) {
    const IrMachine *machine = machine_of(
        "int tested = 0; int copied = 0; int passed = 0; int told = 0; action say(int n);"
        "state A { tested = copied; if (tested > 0) say(told); push B(passed); }"
        "state B(int n) { wait n ticks; }");
    const bool *steers = ir_find_steering(test_arena(), machine);
    for (uint32_t i = 0; i < machine->variables.count; i++) {
        ck_assert_int_eq(steers[machine->variables.items[i]->id], i < 3);
    }
}
END_TEST

Suite *test_suite(void) {
    Suite *suite = suite_create("facts");
    TCase *facts = suite_add_case(suite, "facts");
    tcase_add_test(facts, a_state_has_one_level_only_if_every_way_to_it_agrees);
    tcase_add_test(facts, a_push_that_never_fits_reaches_nothing);
    tcase_add_test(facts, only_a_push_for_an_event_or_a_tick_interrupts);
    tcase_add_loop_test(facts, interrupts_nest_unless_they_are_shielded, 0, COUNT_OF(nestings));
    tcase_add_test(facts, usage_counts_all_reachable_code_and_no_other);
    tcase_add_test(facts, a_variable_steers_if_it_reaches_a_condition_or_a_wait);
    return suite;
}
