/* The limits that semantic analysis sets, at each and just past it. tests/cli has the two that take
 * seconds to reach, and the time and the memory that a refusal may take. */
#include "sema/limits.h"
#include "support/files.h"
#include "support/spec.h"
#include "support/suite.h"

#include <stdlib.h>
#include <string.h>

typedef struct Dimension {
    const char *before, *after;
    const char *item_start, *item_end; /* each item is these, around its number */
    int most;
    const char *message;
} Dimension;

static const Dimension dimensions[] = {
    {"start A(0)", "; state A(int n) { }", ", A(", ")", SEMA_MAX_SEQUENCE - 1,
     "a sequence may hold at most 1000 states"},
    {"start A(0); state A(int n) {", "}", " int v", ";", SEMA_MAX_STATE_VARIABLES - 1,
     "a state, trait or function may have at most 1000 variables"},
    {"start A; state A { }", "", " int v", ";", SEMA_MAX_MACHINE_VARIABLES,
     "a machine may have at most 10000 variables"},
    /* "B0" to "B9", "B10" to "B99" and 122 more, with spaces between, are 999 characters. */
    {"start A; state A", "{ }", " was B", "", 222,
     "the former names of 'A' are longer than 1000 characters in all"},
    {"start A; state A { race {", "} }", " yield; /*", "*/", SEMA_MAX_BRANCHES,
     "this statement can run more branches at once than the limit of 1000"},
    {"start A; state B { race { yield; yield; } } state A { race { yield;", "} }", " push B; /*",
     "*/", SEMA_MAX_BRANCHES / 3,
     "this statement can run more branches at once than the limit of 1000"},
    /* The end of the body is an operation too. */
    {"start A; state A {", "}", " yield; /*", "*/", SEMA_MAX_STATE_SIZE - 1,
     "'A' has more than 200000 operations"},
};

static const char *spec_with(const Dimension *dimension, int count) {
    Text spec = {.arena = test_arena()};
    text_printf(&spec, "machine m; %s", dimension->before);
    for (int i = 0; i < count; i++) {
        text_printf(&spec, "%s%d%s\n", dimension->item_start, i, dimension->item_end);
    }
    text_add(&spec, dimension->after);
    return text_string(&spec);
}

static void assert_only_error(const Diagnostics *diagnostics, const char *text) {
    ck_assert_uint_eq(diagnostics->error_count, 1);
    ck_assert_str_eq(diagnostics->items.items[0]->text, text);
}

START_TEST(a_limit_can_be_reached_but_not_passed) {
    const Dimension *dimension = &dimensions[_i];
    spec_from_text(spec_with(dimension, dimension->most));
    Diagnostics diagnostics = {.arena = test_arena()};
    ck_assert_ptr_null(spec_try_text(&diagnostics, spec_with(dimension, dimension->most + 1)));
    assert_only_error(&diagnostics, dimension->message);
}
END_TEST

/* Each state's branches push the next: one of them, or all. */
static const char *nested_branches(int levels, bool doubles) {
    Text spec = {.arena = test_arena()};
    text_printf(&spec, "machine m; start S0; state S%d { stay; }", levels);
    for (int i = 0; i < levels; i++) {
        text_printf(&spec, "state S%d { race { push S%d; push S%d; } }\n", i, i + 1,
                    doubles ? i + 1 : levels);
    }
    return text_string(&spec);
}

START_TEST(branches_nest_up_to_their_limit_through_states) {
    spec_from_text(nested_branches(IR_MAX_FORK_NESTING, false));
    Diagnostics deep = {.arena = test_arena()};
    ck_assert_ptr_null(spec_try_text(&deep, nested_branches(IR_MAX_FORK_NESTING + 1, false)));
    assert_only_error(&deep, "branches lie within one another here deeper than the limit of 16");
    Diagnostics wide = {.arena = test_arena()};
    ck_assert_ptr_null(spec_try_text(&wide, nested_branches(1000, true)));
    assert_only_error(&wide, "this statement can run more branches at once than the limit of 1000");
}
END_TEST

START_TEST(traits_count_in_every_state_that_has_them) {
    Text spec = {.arena = test_arena()};
    text_add(&spec, "machine m; action a(); start S0; trait Large { on tick {");
    for (int i = 0; i < 10000; i++) {
        text_add(&spec, "a();");
    }
    text_add(&spec, "} }");
    for (int i = 0; i < SEMA_MAX_MACHINE_SIZE / 10000; i++) {
        text_printf(&spec, "state S%d with Large { stay; }\n", i);
    }
    Diagnostics diagnostics = {.arena = test_arena()};
    ck_assert_ptr_null(spec_try_text(&diagnostics, text_string(&spec)));
    assert_only_error(&diagnostics, "the machine has more than 5000000 operations");
}
END_TEST

/* File "1" imports "2" and so on, up to the last. */
static FileContents read_chain(void *last, Arena *arena, const char *path) {
    long number = strtol(path, NULL, 10);
    const char *text =
        number < *(long *)last ? arena_printf(arena, "import \"%ld\";", number + 1) : "state A { }";
    return (FileContents){.bytes = text, .length = strlen(text)};
}

static const IrMachine *compile_chain(Diagnostics *diagnostics, long length) {
    static const char spec[] = "machine m; import \"1\"; start A;";
    FileReader reader = {read_chain, &length};
    return compile_bytes(test_arena(), diagnostics, &reader, "m.fsm", spec, strlen(spec));
}

START_TEST(imports_may_nest_up_to_their_limit) {
    Diagnostics diagnostics = {.arena = test_arena()};
    ck_assert_uint_eq(compile_chain(&diagnostics, SEMA_MAX_IMPORTS)->sources.count,
                      SEMA_MAX_IMPORTS + 1);
    ck_assert_ptr_null(compile_chain(&diagnostics, SEMA_MAX_IMPORTS + 1));
    assert_only_error(&diagnostics, "a spec may import at most 1000 files");
}
END_TEST

static FileContents read_largest_file(void *unused, Arena *arena, const char *path) {
    (void)unused;
    (void)path;
    char *spaces = memset(arena_alloc(arena, INPUT_MAX_BYTES, 1), ' ', INPUT_MAX_BYTES);
    return (FileContents){.bytes = spaces, .length = INPUT_MAX_BYTES};
}

START_TEST(imports_count_towards_the_size_of_a_spec) {
    static const char spec[] = "machine m; import \"large\"; start A;";
    FileReader reader = {read_largest_file, NULL};
    Diagnostics diagnostics = {.arena = test_arena()};
    compile_bytes(test_arena(), &diagnostics, &reader, "m.fsm", spec, strlen(spec));
    assert_only_error(&diagnostics,
                      "a spec and its imports may hold at most 33554432 bytes in all");
}
END_TEST

START_TEST(a_chain_of_constants_may_be_of_any_length) {
    enum { LENGTH = 50000 };
    Text spec = {.arena = test_arena()};
    text_printf(&spec, "machine m; int n = C0; start A; state A { } const int C%d = 0;", LENGTH);
    for (int i = 0; i < LENGTH; i++) {
        text_printf(&spec, "const int C%d = C%d + 1;\n", i, i + 1);
    }
    ck_assert_int_eq(spec_from_text(text_string(&spec))->variables.items[0]->first.i, LENGTH);
}
END_TEST

Suite *test_suite(void) {
    Suite *suite = suite_create("sema/sizes");
    TCase *tests = suite_add_case(suite, "sizes");
    tcase_add_loop_test(tests, a_limit_can_be_reached_but_not_passed, 0, COUNT_OF(dimensions));
    tcase_add_test(tests, branches_nest_up_to_their_limit_through_states);
    tcase_add_test(tests, traits_count_in_every_state_that_has_them);
    tcase_add_test(tests, imports_may_nest_up_to_their_limit);
    tcase_add_test(tests, imports_count_towards_the_size_of_a_spec);
    tcase_add_test(tests, a_chain_of_constants_may_be_of_any_length);
    return suite;
}
