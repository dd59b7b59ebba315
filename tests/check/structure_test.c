/* The first pass by itself: on the cases in structure.cases, on the conformance specs, and on
 * specs that are large. */
#include "check/structure/limits.h"
#include "support/cases.h"
#include "support/files.h"
#include "support/spec.h"
#include "support/suite.h"

#include <string.h>

static SpecCases cases;
static Paths conformance;

static const char *outcome_of(const IrMachine *machine) {
    Structure structure = structure_check(test_arena(), machine);
    if (structure.out_of_budget) {
        return "out of budget";
    }
    if (structure.endless.count > 0) {
        return structure.endless.items[0].kind == FINDING_ENDLESS_PUSH ? "endless push" : "hang";
    }
    if (structure.growth.count > 0) {
        return structure.depth == DEPTH_UNBOUNDED ? "growth" : "too deep";
    }
    uint32_t limit = (uint32_t)machine->depth_limit.value;
    bool is_guarded = limits_in_reach(test_arena(), &structure, structure.depth).count > 0;
    return arena_printf(test_arena(), "%s %u", is_guarded ? "guarded" : "safe",
                        limit > 0 && limit < structure.depth ? limit : structure.depth);
}

START_TEST(a_case_has_its_outcome) {
    const SpecCase *one = &cases.items[_i];
    const char *outcome = outcome_of(spec_from_text(one->spec));
    ck_assert_msg(strcmp(outcome, one->outcome) == 0, "%s: got %s", one->title, outcome);
}
END_TEST

/* It is exact where no values matter, and elsewhere passes nothing that it should not. */
START_TEST(a_conformance_spec_is_judged_soundly) {
    const char *path = conformance.items[_i];
    const char *expected = read_text(path) + strlen("// expect: ");
    expected = arena_string(test_arena(), expected, strcspn(expected, "\n"));
    const char *outcome = outcome_of(spec_from_file(path));
    outcome = strcmp(outcome, "endless push") == 0 ? "hang" : outcome;
    bool is_rejected = strcmp(outcome, "hang") == 0 || strcmp(outcome, "growth") == 0;
    ck_assert_msg(strcmp(outcome, expected) == 0 || (is_rejected && strstr(path, "/values/")),
                  "%s: got %s", path, outcome);
}
END_TEST

/* `head`, then `each` for 0 to `count` - 1 with @ as that number and $ as the next, then `last`. */
typedef struct Shape {
    const char *outcome;
    uint32_t count;
    const char *head, *each, *last;
} Shape;

static const Shape shapes[] = {
    {"safe 10001", 10000, "", "state S@ { push S$; }", "state S@ { stay; }"},
    {"hang", 10000, "", "state S@ { goto S$; }", "state S@ { goto S0; }"},
    {"growth", 10000, "", "state S@ { yield; goto S$; }", "state S@ { push S0; }"},
    {"safe 3", 10000,
     "event hit; trait Hurts { on hit push Stun; } state Stun { on hit { } yield; }"
     "state Work { yield; }",
     "state S@ with Hurts { push Work; goto S$; }", "state S@ { goto S0; }"},
    /* Spelt out in full, the round would have 2^60 steps. */
    {"hang", 60, "", "state S@ { push S$, S$; if (@ == 0) goto S0; }", "state S@ { }"},
    {"safe 65535", 32767, "state P { }", "state S@ { goto S$, P, P; }", "state S@ { }"},
    {"too deep", 32767, "state P { }", "state S@ { goto S$, P, P; }", "state S@ { push P; }"},
    /* Each state can throw the signals of all that follow it. */
    {"out of budget", 4000, "query bool q();",
     "signal s@; state S@ { if (q()) throw s@; push S$; }", "state S@ { }"},
};

static void add_numbered(Text *text, const char *pattern, uint32_t number) {
    for (; *pattern; pattern++) {
        if (*pattern == '@' || *pattern == '$') {
            text_printf(text, "%u", number + (*pattern == '$'));
        } else {
            text_add_char(text, *pattern);
        }
    }
    text_add_char(text, '\n');
}

START_TEST(a_large_spec_has_its_outcome) {
    const Shape *shape = &shapes[_i];
    Text text = {.arena = test_arena()};
    text_printf(&text, "machine m; start S0; %s\n", shape->head);
    for (uint32_t i = 0; i < shape->count; i++) {
        add_numbered(&text, shape->each, i);
    }
    add_numbered(&text, shape->last, shape->count);
    ck_assert_str_eq(outcome_of(spec_from_text(text_string(&text))), shape->outcome);
}
END_TEST

START_TEST(each_problem_is_reported_once) {
    const IrMachine *machine =
        spec_from_text("machine m; query bool q(); event a; start A;"
                       "trait Spins { on a while (q()) { } }"
                       "state A with Spins { if (q()) yield; while (q()) { } yield; goto B; }"
                       "state B with Spins { yield; }");
    ck_assert_uint_eq(structure_check(test_arena(), machine).endless.count, 2);
}
END_TEST

Suite *test_suite(void) {
    cases = read_spec_cases("tests/check/structure.cases");
    conformance = find_files("tests/behaviour/conformance/*/*.fsm");
    Suite *suite = suite_create("check/structure");
    TCase *tests = suite_add_case(suite, "structure");
    tcase_add_loop_test(tests, a_case_has_its_outcome, 0, (int)cases.count);
    tcase_add_loop_test(tests, a_conformance_spec_is_judged_soundly, 0, (int)conformance.count);
    tcase_add_loop_test(tests, a_large_spec_has_its_outcome, 0, COUNT_OF(shapes));
    tcase_add_test(tests, each_problem_is_reported_once);
    return suite;
}
