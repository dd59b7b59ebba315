#include "support/shell_cases.h"

#include "support/files.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct ShellCase {
    const char *script, *prefix, *name;
} ShellCase;

static VEC(ShellCase) cases;

START_TEST(shell_case) {
    enum { SHOWN_BYTES = 3000 };
    ShellCase chosen = cases.items[_i];
    Outcome outcome =
        run_shell("set -eu; exec 2>&1; TOP=$PWD; BUILT='%s';"
                  ". tests/support/shell_cases.sh; . %s; cd '%s'; %s%s",
                  TEST_BUILD_DIR, chosen.script, scratch_folder(), chosen.prefix, chosen.name);
    size_t length = strlen(outcome.out);
    ck_assert_msg(outcome.status == 0, "%s: status %d\n%s", chosen.script, outcome.status,
                  outcome.out + (length > SHOWN_BYTES ? length - SHOWN_BYTES : 0));
}
END_TEST

/* The shell would keep only the later of two functions with one name. */
static void refuse_if_defined(const char *script, uint32_t first, const char *name) {
    for (uint32_t i = first; i < cases.count; i++) {
        if (strcmp(cases.items[i].name, name) == 0) {
            fprintf(stderr, "%s defines case_%s twice\n", script, name);
            exit(EXIT_FAILURE);
        }
    }
}

static void add_cases(Suite *suite, const char *script) {
    FILE *file = fopen(script, "r");
    if (!file) {
        perror(script);
        exit(EXIT_FAILURE);
    }
    uint32_t first = cases.count;
    char line[256];
    char name[sizeof line];
    while (fgets(line, sizeof line, file)) {
        bool is_long = getenv("LONG_CASES") && sscanf(line, "long_case_%[a-z0-9_]", name) == 1;
        if (is_long || sscanf(line, "case_%[a-z0-9_]", name) == 1) {
            refuse_if_defined(script, first, name);
            int index = (int)cases.count;
            VEC_PUSH(test_arena(), cases,
                     (ShellCase){script, is_long ? "long_case_" : "case_",
                                 arena_printf(test_arena(), "%s", name)});
            tcase_add_loop_test(suite_add_case(suite, VEC_LAST(cases).name), shell_case, index,
                                index + 1);
        }
    }
    fclose(file);
}

Suite *shell_suite(const char *name, const char *pattern) {
    Suite *suite = suite_create(name);
    Paths scripts = find_files(pattern);
    VEC_EACH (const char *, script, scripts) {
        add_cases(suite, *script);
    }
    return suite;
}
