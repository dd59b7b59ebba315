/* Each fact of gen/analysis, on specs small enough to work it out by hand. */
#include "analysis/analysis.h"
#include "support/spec.h"
#include "support/suite.h"

#include <string.h>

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

static const IrVar *variable_x(const IrMachine *machine) {
    VEC_EACH (const IrState *const, state, machine->states) {
        VEC_EACH (const IrVar *const, var, (*state)->variables) {
            if (strcmp((*var)->name.text, "x") == 0) {
                return *var;
            }
        }
    }
    return machine->variables.items[0];
}

static const struct {
    bool is_brief;
    const char *states;
} lifetimes[] = {
    {true, "state A { push B(1); } state B(int x) { repeat (x) { yield; } }"},
    {true, "state A { push B(1); } state B(int x) { if (c) { wait x ticks; } else push B(x); }"},
    {true, "state A { loop { yield; int x = c ? 1 : 2; wait x ticks; } }"},
    {false, "state A { push B(1); } state B(int x) { loop { wait x ticks; } }"},
    {false, "state A { push B(1), B(2); } state B(int x) { wait x ticks; }"},
    {false, "state A { push B(1); } state B(int x) { on hit when (x > 0) pop; stay; }"},
    {false, "state A { yield; int x = c ? 1 : 2; loop { wait x ticks; } }"},
    {false, "state A { int x = c ? 1 : 2; together { wait x ticks; yield; } }"},
};

START_TEST(a_variable_is_brief_if_no_point_comes_before_its_last_use) {
    const IrMachine *machine = machine_of(lifetimes[_i].states);
    ck_assert_int_eq(find_brief_variables(test_arena(), machine)[variable_x(machine)->id],
                     lifetimes[_i].is_brief);
}
END_TEST

static const struct {
    int32_t low, high;
    const char *states;
} bounds[] = {
    {-3, 300, "state A { push B(-3), B(300); } state B(int x) { yield; }"},
    {0, 256, "state A { for (x in 0..256) { yield; } }"},
    {0, INT8_MAX, "int x = 0; state A { on hit x = (x + 1) % 100; stay; }"},
    {0, 7, "int x = 7; state A { on hit x = 2; stay; }"},
    {0, 10, "int twice(int n) { return 2 * n; } int x = 0; state A { x = twice(c ? 5 : 1); }"},
    {0, 9, "state A { int x = push B; stay; } state int B { pop 9; }"},
    {INT32_MIN, INT32_MAX, "int x = 0; state A { on hit x += 1; stay; }"},
    {INT32_MIN, INT32_MAX, "event told(int n); state A { await told(x); yield; }"},
    {INT32_MIN, INT32_MAX, "query int ask(); state A { int x = ask(); yield; }"},
};

START_TEST(a_bound_holds_every_value) {
    const IrMachine *machine = machine_of(bounds[_i].states);
    ValueRange range = find_bounds(test_arena(), machine)[variable_x(machine)->id];
    ck_assert_int_eq(range.low, bounds[_i].low);
    ck_assert_int_eq(range.high, bounds[_i].high);
}
END_TEST

static const struct {
    uint32_t count;
    const char *body;
} laps[] = {
    {1, "repeat (n) { step(); yield; }"},
    {1, "for (i in 0..n) { wait 1 tick; if (i % 2 == 0) step(); else n += 1; }"},
    {1, "while (n > 0) { n -= 1; yield; }"},
    {1, "loop { repeat (3) { step(); } yield; }"},
    {2, "loop { repeat (n) { yield; } repeat (2) { yield; } yield; }"},
    {0, "while (n > 0) { yield; n -= 1; }"},
    {0, "repeat (n) { if (c) yield; }"},
    {0, "repeat (n) { if (c) break; yield; }"},
    {0, "repeat (n) { yield; yield; }"},
    {0, "repeat (n) { wait 2 ticks; }"},
    {0, "while (c) limit 2 { yield; }"},
};

START_TEST(a_lap_always_comes_back_to_its_wait) {
    const IrMachine *machine = machine_of(
        arena_printf(test_arena(), "action step(); int n = 3; state A { %s }", laps[_i].body));
    Omissions none = {0};
    LapRules rules = {.omissions = &none};
    ck_assert_uint_eq(find_laps(test_arena(), machine->states.items[0], rules).count,
                      laps[_i].count);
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
    tcase_add_loop_test(facts, a_variable_is_brief_if_no_point_comes_before_its_last_use, 0,
                        COUNT_OF(lifetimes));
    tcase_add_loop_test(facts, a_bound_holds_every_value, 0, COUNT_OF(bounds));
    tcase_add_loop_test(facts, a_lap_always_comes_back_to_its_wait, 0, COUNT_OF(laps));
    return suite;
}
