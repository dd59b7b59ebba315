/* The language's reference cases. Each spec begins `// expect: VERDICT [DEPTH]`, and those in run/
 * have a script and its trace beside them. */
#include "check/check.h"
#include "support/compiled.h"
#include "support/files.h"
#include "support/spec.h"
#include "support/suite.h"

#include <string.h>

static Paths specs, runs;
static CompiledSpec *machines;
static CompiledUnit *traced_unit, *optimised_unit;

static CheckResult check(const IrMachine *machine) {
    Diagnostics unread = {.arena = test_arena()};
    return check_machine(test_arena(), &unread, machine, (CheckOptions){0});
}

static void assert_witness_replays(const char *spec, Verdict verdict) {
    const char *witness = arena_printf(test_arena(), "%s/witness.script", scratch_folder());
    ck_assert_int_eq(run_shell("'" T2GEN "' check --witness '%s' %s", witness, spec).status, 1);
    Outcome replay = run_shell("'" T2GEN "' run %s '%s'", spec, witness);
    ck_assert_msg(replay.status == 1, "%s: its witness ends with status %d", spec, replay.status);
    assert_contains(replay.err, arena_printf(test_arena(), "[%s]", verdict_name(verdict)));
}

START_TEST(the_verdict_is_right_and_its_witness_replays) {
    const char *spec = specs.items[_i];
    CheckResult result = check(spec_from_file(spec));
    const char *found = arena_printf(
        test_arena(), verdict_passes(result.verdict) ? "// expect: %s %u" : "// expect: %s",
        verdict_name(result.verdict), (unsigned)result.depth);
    const char *text = read_text(spec);
    assert_same_text(spec, found, arena_string(test_arena(), text, strcspn(text, "\n")));
    if (!verdict_passes(result.verdict)) {
        assert_witness_replays(spec, result.verdict);
    }
}
END_TEST

START_TEST(the_simulator_prints_the_trace) {
    const char *spec = runs.items[_i];
    Outcome run = run_shell("'" T2GEN "' run %s %s", spec, with_extension(spec, ".script"));
    ck_assert_msg(run.status == 0, "%s: %.3000s", spec, run.err);
    assert_same_text(spec, run.out, read_text(with_extension(spec, ".trace")));
}
END_TEST

static CompiledUnit *build(CompiledOptions options) {
    const char *error = NULL;
    CompiledUnit *unit = compiled_build(test_arena(), machines, runs.count, options, &error);
    ck_assert_msg(unit, "%.3000s", error);
    return unit;
}

static void compile_all(void) {
    machines = ARENA_ARRAY(test_arena(), CompiledSpec, runs.count);
    for (uint32_t i = 0; i < runs.count; i++) {
        const IrMachine *machine = spec_from_file(runs.items[i]);
        CheckResult result = check(machine);
        machines[i] = (CompiledSpec){machine, result.depth, result.proved_assertions};
    }
    traced_unit = build((CompiledOptions){.has_trace_hook = true});
    optimised_unit = build((CompiledOptions){.flags = "-O2"});
}

static const char *play(uint32_t index, CompiledUnit *unit, TraceOptions style) {
    const char *script = read_text(with_extension(runs.items[index], ".script"));
    return trace_of(test_arena(), machines[index].machine,
                    unit ? compiled_target(unit, index) : NULL, script, style, NULL);
}

START_TEST(compiled_c_prints_the_trace) {
    uint32_t index = (uint32_t)_i;
    const char *spec = runs.items[index];
    assert_same_text(spec, play(index, traced_unit, (TraceOptions){0}),
                     read_text(with_extension(spec, ".trace")));
    assert_same_text(spec, play(index, optimised_unit, TRACE_EXACT),
                     play(index, NULL, TRACE_EXACT));
}
END_TEST

Suite *test_suite(void) {
    specs = find_files("tests/behaviour/conformance/*/*.fsm");
    runs = find_files("tests/behaviour/conformance/run/*.fsm");
    Suite *suite = suite_create("behaviour/conformance");
    tcase_add_loop_test(suite_add_case(suite, "verdicts"),
                        the_verdict_is_right_and_its_witness_replays, 0, (int)specs.count);
    tcase_add_loop_test(suite_add_case(suite, "simulator"), the_simulator_prints_the_trace, 0,
                        (int)runs.count);
    TCase *compiled = suite_add_case(suite, "compiled");
    tcase_add_unchecked_fixture(compiled, compile_all, NULL);
    tcase_add_loop_test(compiled, compiled_c_prints_the_trace, 0, (int)runs.count);
    return suite;
}
