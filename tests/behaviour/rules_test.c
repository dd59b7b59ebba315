/* Each rule of the language, on the simulator and on compiled C. */
#include "support/compiled.h"
#include "support/files.h"
#include "support/rules.h"
#include "support/spec.h"
#include "support/suite.h"

static Rules rules;
static const IrMachine **machines;
static CompiledUnit *unit;

START_TEST(the_simulator_keeps_the_rule) {
    const Rule *rule = &rules.items[_i];
    const char *trace =
        trace_of(test_arena(), spec_from_text(rule_spec(rule)), NULL, text_string(&rule->script),
                 (TraceOptions){.has_exact_floats = true}, NULL);
    ck_assert_msg(rule->trace.length > 0, "%s has no trace", rule->title);
    assert_same_text(rule->title, trace, text_string(&rule->trace));
}
END_TEST

static void compile_all(void) {
    Arena *arena = test_arena();
    machines = ARENA_ARRAY(arena, const IrMachine *, rules.count);
    CompiledSpec *specs = ARENA_ARRAY(arena, CompiledSpec, rules.count);
    for (uint32_t i = 0; i < rules.count; i++) {
        const Rule *rule = &rules.items[i];
        machines[i] = spec_from_text(rule_spec(rule));
        /* No room to spare, and no help from the check. */
        PlayResult played =
            play_text(arena, machines[i], text_string(&rule->script), (PlayOptions){0});
        /* A push needs its room before the hooks that it sets off can fault. */
        bool may_abandon_push =
            machines[i]->assertions.count > 0 && !machines[i]->depth_limit.value;
        specs[i] = (CompiledSpec){machines[i], played.greatest_depth + may_abandon_push, NULL};
    }
    const char *error = NULL;
    /* UBSan's traps compile in less than half the time of the full sanitizers. */
    CompiledOptions options = {.flags = "-fsanitize=undefined -fsanitize-undefined-trap-on-error"};
    unit = compiled_build(arena, specs, rules.count, options, &error);
    ck_assert_msg(unit, "%.3000s", error);
}

/* A game cannot see each write to a field, so the C is held to the simulator's trace of what it
 * can see. That also has the queries. */
START_TEST(compiled_c_keeps_the_rule) {
    const Rule *rule = &rules.items[_i];
    const char *script = text_string(&rule->script);
    const char *expected = trace_of(test_arena(), machines[_i], NULL, script, TRACE_EXACT, NULL);
    for (int is_batched = 0; is_batched <= 1; is_batched++) {
        compiled_use_tick_all(unit, is_batched);
        const PlayTarget *target = compiled_target(unit, (uint32_t)_i);
        assert_same_text(rule->title,
                         trace_of(test_arena(), machines[_i], target, script, TRACE_EXACT, NULL),
                         expected);
    }
}
END_TEST

Suite *test_suite(void) {
    Paths paths = find_files("tests/behaviour/*.rules");
    for (uint32_t i = 0; i < paths.count; i++) {
        read_rules(test_arena(), &rules, paths.items[i]);
    }
    Suite *suite = suite_create("behaviour/rules");
    tcase_add_loop_test(suite_add_case(suite, "simulator"), the_simulator_keeps_the_rule, 0,
                        (int)rules.count);
    TCase *compiled = suite_add_case(suite, "compiled");
    tcase_add_unchecked_fixture(compiled, compile_all, NULL);
    tcase_add_loop_test(compiled, compiled_c_keeps_the_rule, 0, (int)rules.count);
    return suite;
}
