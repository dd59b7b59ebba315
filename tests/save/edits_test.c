/* Each kind of edit in edits.cases, on the simulator and in C. */
#include "save/playing.h"
#include "support/files.h"
#include "support/spec.h"
#include "support/suite.h"
#include "t2save.h"

#include <string.h>

typedef struct Case {
    const char *title, *spec, *script, *trace;
} Case;

static VEC(Case) cases;

/* The text up to `end`, or all of it. `*text` moves past both. */
static const char *take_until(const char **text, const char *end) {
    const char *found = strstr(*text, end);
    const char *part =
        arena_string(test_arena(), *text, found ? (size_t)(found - *text) : strlen(*text));
    *text += strlen(part) + (found ? strlen(end) : 0);
    return part;
}

static void read_cases(void) {
    const char *path = find_files("tests/save/edits.cases").items[0];
    FileContents file = disk_reader.read(disk_reader.context, test_arena(), path);
    const char *text = arena_string(test_arena(), file.bytes, file.length);
    take_until(&text, "\n== ");
    while (*text) {
        Case next = {.title = take_until(&text, "\n")};
        next.spec = take_until(&text, "--\n");
        next.script = take_until(&text, "--\n");
        next.trace = take_until(&text, "\n== ");
        VEC_PUSH(test_arena(), cases, next);
    }
}

static const char *resolved(const char *text, const char *open, const char *close, bool is_kept) {
    Text result = {.arena = test_arena()};
    while (*text) {
        text_add(&result, take_until(&text, open));
        const char *marked = take_until(&text, close);
        text_add(&result, is_kept ? marked : "");
    }
    return text_string(&result);
}

static const IrMachine *version_of(const char *spec, bool is_new) {
    return spec_from_text(
        arena_printf(test_arena(),
                     "machine m; action a(), b(), c(), show(int), measure(float), say(string);\n%s",
                     resolved(resolved(spec, "[-", "-]", !is_new), "{+", "+}", is_new)));
}

static const char *trace_after_edit(const Case *edit, CompiledSpec spec, const PlayTarget *target) {
    const char *script = edit->script;
    Text save = {0};
    play_with_save((CompiledSpec){.machine = version_of(edit->spec, false)}, NULL,
                   arena_printf(test_arena(), "%ssave s", take_until(&script, "save\n")), &save);
    const char *preparation = strstr(script, "load\n") ? take_until(&script, "load\n") : "";
    const char *trace = play_with_save(
        spec, target, arena_printf(test_arena(), "%sload s\n%s", preparation, script), &save);
    take_until(&trace, "> load s\n");
    return trace;
}

START_TEST(the_simulator_reports_what_it_keeps) {
    const Case *edit = &cases.items[_i];
    assert_same_text(edit->title,
                     trace_after_edit(edit, checked(version_of(edit->spec, true)), NULL),
                     edit->trace);
}
END_TEST

START_TEST(the_c_does_the_same) {
    CompiledSpec *specs = ARENA_ARRAY(test_arena(), CompiledSpec, cases.count);
    for (uint32_t i = 0; i < cases.count; i++) {
        specs[i] = checked(version_of(cases.items[i].spec, true));
    }
    CompiledUnit *unit = build_with_saves(specs, cases.count, PLAIN_BUILD);
    for (uint32_t i = 0; i < cases.count; i++) {
        const Case *edit = &cases.items[i];
        assert_same_text(edit->title, trace_after_edit(edit, specs[i], compiled_target(unit, i)),
                         without_report(edit->trace));
    }
}
END_TEST

static const struct {
    int lines;
    const char *edit, *report;
} long_edits[] = {
    {1500, "[-c();-]{+b();+}", "  kept A\n"},
    {T2_SAVE_MAX_COMPARED / 2, "{+/* a comment */+} c();", "  kept A\n"},
    {T2_SAVE_MAX_COMPARED / 2, "{+b();+}", "  began again A"},
};

START_TEST(a_very_long_body_must_be_the_same) {
    Text spec = {.arena = test_arena()};
    text_printf(&spec, "start A; state A { %s", long_edits[_i].edit);
    for (int i = 0; i < long_edits[_i].lines; i++) {
        text_add(&spec, "a(); yield;");
    }
    text_add(&spec, "}");
    Case edit = {.spec = text_string(&spec), .script = "tick 1200\nsave\n"};
    assert_contains(trace_after_edit(&edit, checked(version_of(edit.spec, true)), NULL),
                    long_edits[_i].report);
}
END_TEST

/* Among so many, short hashes would make some new line seem to be an old one. */
START_TEST(a_long_script_may_be_translated) {
    Text spec = {.arena = test_arena()};
    text_add(&spec, "start A; state A {");
    for (int i = 0; i < 800; i++) {
        text_printf(&spec, "say([-\"line %d\"-]{+\"Zeile %d\"+}); yield;", i, i);
    }
    text_add(&spec, "}");
    Case edit = {.spec = text_string(&spec), .script = "tick 400\nsave\ntick\n"};
    ck_assert_str_eq(trace_after_edit(&edit, checked(version_of(edit.spec, true)), NULL),
                     "  kept A\n= A [migrated]\n> tick\n  say(\"Zeile 401\")\n= A\n");
}
END_TEST

Suite *test_suite(void) {
    read_cases();
    Suite *suite = suite_create("save/edits");
    TCase *tests = suite_add_case(suite, "edits");
    tcase_add_loop_test(tests, the_simulator_reports_what_it_keeps, 0, (int)cases.count);
    tcase_add_loop_test(tests, a_very_long_body_must_be_the_same, 0, COUNT_OF(long_edits));
    tcase_add_test(tests, a_long_script_may_be_translated);
    tcase_add_test(tests, the_c_does_the_same);
    return suite;
}
