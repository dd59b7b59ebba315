/* Each script in sessions/ is played on game.fsm. Its trace and messages are in NAME.expected. */
#include "support/files.h"
#include "support/suite.h"

#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static Paths scripts;

START_TEST(a_script_prints_what_is_expected) {
    const char *path = scripts.items[_i];
    const char *name = strrchr(path, '/') + 1;
    Outcome run = run_shell("cd tests/script && '" T2GEN "' run %s game.fsm sessions/%s",
                            strstr(name, "verbose") ? "-v" : "", name);
    assert_matches_file(arena_printf(test_arena(), "%s%sstatus %d\n", run.out, run.err, run.status),
                        with_extension(path, ".expected"));
}
END_TEST

/* Control-D ends the input. */
static Outcome type_at_terminal(const char *spec, const char *keys) {
    int terminal = posix_openpt(O_RDWR | O_NOCTTY);
    ck_assert(terminal >= 0 && grantpt(terminal) == 0 && unlockpt(terminal) == 0);
    int held_open = open(ptsname(terminal), O_RDWR | O_NOCTTY);
    ck_assert(held_open >= 0 && write(terminal, keys, strlen(keys)) == (ssize_t)strlen(keys));
    Outcome run = run_shell("'" T2GEN "' run %s < %s 2>&1", spec, ptsname(terminal));
    close(held_open);
    close(terminal);
    return run;
}

START_TEST(a_terminal_prompts_helps_and_survives_mistakes) {
    Outcome run = type_at_terminal("tests/script/game.fsm", " help \n"
                                                            "set hp = 3\n"
                                                            "sned look\n"
                                                            "send \xFF\n"
                                                            "\n"
                                                            "send look\n"
                                                            "repeat 2 { # }\n"
                                                            "send hit(5)\n"
                                                            "}\n"
                                                            "forever { draw }\n"
                                                            "tick\n"
                                                            "quit\n"
                                                            "stop\n\4");
    ck_assert_int_eq(run.status, 0);
    assert_matches_file(run.out, "tests/script/sessions/terminal.expected");
}
END_TEST

START_TEST(the_end_of_input_leaves_a_terminal) {
    Outcome run = type_at_terminal("tests/script/game.fsm", "repeat 2 {\n\4");
    ck_assert_int_eq(run.status, 0);
    assert_contains(run.out, "(game) ... \n");
}
END_TEST

START_TEST(a_hang_ends_the_session_at_a_terminal) {
    Outcome run =
        type_at_terminal("tests/behaviour/conformance/check/goto_ring.fsm", "tick\nhelp\n\4");
    ck_assert_int_eq(run.status, 1);
    assert_contains(run.out, "A goes to B, B goes to A [hang]");
    ck_assert_ptr_null(strstr(run.out, "Calls"));
}
END_TEST

Suite *test_suite(void) {
    scripts = find_files("tests/script/sessions/*.script");
    Suite *suite = suite_create("script/sessions");
    tcase_add_loop_test(suite_add_case(suite, "scripts"), a_script_prints_what_is_expected, 0,
                        (int)scripts.count);
    TCase *terminal = suite_add_case(suite, "terminal");
    tcase_add_test(terminal, a_terminal_prompts_helps_and_survives_mistakes);
    tcase_add_test(terminal, the_end_of_input_leaves_a_terminal);
    tcase_add_test(terminal, a_hang_ends_the_session_at_a_terminal);
    return suite;
}
