/* Each rule of the language, on the simulator and on compiled C.
 *
 * In a .rules file, `=== TITLE` begins a case: a spec, and then its trace. Derive that from
 * docs/language.md, never from a run. The trace is also the script: its `> ` lines are the calls,
 * and the lines that say what the game does stand between them. Each spec has the declarations of
 * PRELUDE, and starts in Main unless it says otherwise. */
#include "support/compiled.h"
#include "support/files.h"
#include "support/spec.h"
#include "support/suite.h"

#include <string.h>

#define PRELUDE                                                                                    \
    "machine rule; action say(string text); action num(int n); action real(float x); "             \
    "action flag(bool b); context Game;"

typedef struct Rule {
    const char *title;
    Text spec, script, trace;
    bool has_start;
    const IrMachine *machine;
} Rule;

static VEC(Rule) rules;
static CompiledUnit *unit;

static bool begins_with(const char *line, const char *start) {
    return strncmp(line, start, strlen(start)) == 0;
}

static bool is_for_the_game(const char *line) {
    return begins_with(line, "set ") || begins_with(line, "answer ") ||
           begins_with(line, "change ") || begins_with(line, "during ") ||
           begins_with(line, "repeat ");
}

static void add_line(Rule *rule, const char *line, size_t length) {
    if (is_for_the_game(line)) {
        text_add_bytes(&rule->script, line, length);
    } else if (begins_with(line, "> ")) {
        text_add_bytes(&rule->script, line + 2, length - 2);
        text_add_bytes(&rule->trace, line, length);
    } else if (length > 1) {
        rule->has_start |= begins_with(line, "start ");
        text_add_bytes(rule->trace.length > 0 ? &rule->trace : &rule->spec, line, length);
    }
}

static void read_rules(const char *path) {
    Arena *arena = test_arena();
    const char *text = disk_reader.read(NULL, arena, path).bytes; /* no test is running yet */
    for (const char *line = strstr(text, "\n=== ") + 1; *line;) {
        size_t length = strcspn(line, "\n");
        if (begins_with(line, "=== ")) {
            const char *title = arena_printf(arena, "%s: %.*s", path, (int)length - 4, line + 4);
            VEC_PUSH(
                arena, rules,
                (Rule){title, .spec.arena = arena, .script.arena = arena, .trace.arena = arena});
        } else {
            add_line(&VEC_LAST(rules), line, length + 1);
        }
        line += length + (line[length] == '\n');
    }
}

static const IrMachine *machine_of(const Rule *rule) {
    return spec_from_text(arena_printf(test_arena(), PRELUDE "%s\n%s",
                                       rule->has_start ? "" : " start Main;",
                                       text_string(&rule->spec)));
}

START_TEST(the_simulator_keeps_the_rule) {
    const Rule *rule = &rules.items[_i];
    const char *trace = trace_of(test_arena(), machine_of(rule), NULL, text_string(&rule->script),
                                 (TraceOptions){.has_exact_floats = true}, NULL);
    ck_assert_msg(rule->trace.length > 0, "%s has no trace", rule->title);
    assert_same_text(rule->title, trace, text_string(&rule->trace));
}
END_TEST

static void compile_all(void) {
    Arena *arena = test_arena();
    CompiledSpec *specs = ARENA_ARRAY(arena, CompiledSpec, rules.count);
    for (uint32_t i = 0; i < rules.count; i++) {
        Rule *rule = &rules.items[i];
        rule->machine = machine_of(rule);
        /* No room to spare, and no help from the check. */
        PlayResult played =
            play_text(arena, rule->machine, text_string(&rule->script), (PlayOptions){0});
        specs[i] = (CompiledSpec){rule->machine, played.greatest_depth};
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
    const char *expected = trace_of(test_arena(), rule->machine, NULL, script, TRACE_EXACT, NULL);
    for (int is_batched = 0; is_batched <= 1; is_batched++) {
        compiled_use_tick_all(unit, is_batched);
        const PlayTarget *target = compiled_target(unit, (uint32_t)_i);
        assert_same_text(rule->title,
                         trace_of(test_arena(), rule->machine, target, script, TRACE_EXACT, NULL),
                         expected);
    }
}
END_TEST

Suite *test_suite(void) {
    Paths paths = find_files("tests/behaviour/*.rules");
    for (uint32_t i = 0; i < paths.count; i++) {
        read_rules(paths.items[i]);
    }
    Suite *suite = suite_create("behaviour/rules");
    tcase_add_loop_test(suite_add_case(suite, "simulator"), the_simulator_keeps_the_rule, 0,
                        (int)rules.count);
    TCase *compiled = suite_add_case(suite, "compiled");
    tcase_add_unchecked_fixture(compiled, compile_all, NULL);
    tcase_add_loop_test(compiled, compiled_c_keeps_the_rule, 0, (int)rules.count);
    return suite;
}
