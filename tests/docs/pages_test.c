/* Every spec, command and printed output in the README and the manual is true. PAGE=docs/NAME.md
 * follows that page alone, and UPDATE_EXPECTED=1 rewrites the outputs that differ. */
#include "docs/follow.h"
#include "support/files.h"
#include "support/suite.h"

#include <stdlib.h>

#define PREFIX TEST_BUILD_DIR "/docs-install"

static Paths pages;

START_TEST(page_is_true) {
    const char *faults = follow_page(pages.items[_i], updates_expected());
    ck_assert_msg(!*faults, "\n%.3500s", faults);
}
END_TEST

START_TEST(readme_leads_to_every_page) {
    Paths manual = find_files("docs/*.md");
    for (uint32_t i = 0; i < manual.count; i++) {
        const char *row_start = arena_printf(test_arena(), "](%s) |", manual.items[i]);
        ck_assert_msg(strstr(read_text("README.md"), row_start), "no row for %s", manual.items[i]);
    }
}
END_TEST

#define IDLE "machine m;\nstart A;\nstate A { stay; }\n"

static const struct {
    const char *page, *fault;
} FALSE_PAGES[] = {
    {"```fsm\nmachine m;\nstart A;\nstate A { push A; }\n```\n", "another verdict"},
    {"```fsm growth\n" IDLE "```\n", "another verdict"},
    {"```fsm\n" IDLE "state Unused { stay; }\n```\n", "this spec warns"},
    {"```fsm warns\n" IDLE "```\n", "should warn"},
    {"```fsm\nstay;\n```\n", "needs a `machine` line"},
    {"```fsm\n" IDLE "```\n```diff m.fsm\n start B;\n+stay;\n```\n", "does not fit"},
    {"```fsm\n" IDLE "```\n```diff m.fsm\n-start A;\n+start B;\n```\n", "another verdict"},
    {"```fsm specs/blink.fsm\nmachine wink;\n```\n", "not in the file"},
    {"```console\n$ echo a\nb\n```\n", "prints something else"},
    {"```console\n$ echo a\n```\n", "prints something else"},
    {"```console\n$ echo ab\na\n```\n", "prints something else"},
    {"```console\n$ seq 4\n1\n...\n3\n```\n", "prints something else"},
    {"```console\n$ false\n```\n", "this fails"},
    {"```console fails\n$ true\n```\n", "should fail"},
    {"```console\noutput alone\n```\n", "begins with a command"},
    {"```text\n$ echo a\n```\n", "belongs in a console block"},
    {"\n```c\n\n```\nSee [this](gone.md).\n", "page.md:5: this link leads nowhere"},
    {"## A `b`, c\n[One](#a-b-c)\n[two](page.md#a-b)\n", "page.md:3: this link leads nowhere"},
    {"```c\n" IDLE "```\n", "belongs in an fsm block"},
    {"```text\nm.fsm:1:1: error: no [such]\n```\n", "belongs under its command"},
};

static const char *write_page(const char *text) {
    const char *path = arena_printf(test_arena(), "%s/page.md", scratch_folder());
    write_text(path, text);
    return path;
}

START_TEST(false_page_is_caught) {
    assert_contains(follow_page(write_page(FALSE_PAGES[_i].page), false), FALSE_PAGES[_i].fault);
}
END_TEST

START_TEST(update_rewrites_only_what_differs) {
    const char *path = write_page("Text\n```console\n$ seq 3\n...\n3\n$ echo new\nold\n```\n");
    ck_assert_str_eq(follow_page(path, true), "");
    ck_assert_str_eq(read_text(path), "Text\n```console\n$ seq 3\n...\n3\n$ echo new\nnew\n```\n");
}
END_TEST

Suite *test_suite(void) {
    setenv("PATH", arena_printf(test_arena(), "%s/bin:%s", PREFIX, getenv("PATH")), 1);
    setenv("PKG_CONFIG_PATH", PREFIX "/share/pkgconfig", 1);
    setenv("T2GEN_PREFIX", PREFIX, 1);
    /* Make and CMake would take these from the build that runs this test. */
    unsetenv("CC");
    unsetenv("CFLAGS");

    const char *only = getenv("PAGE");
    pages = find_files(only ? only : "docs/*.md");
    if (!only) {
        VEC_PUSH(test_arena(), pages, "README.md");
    }
    Suite *suite = suite_create("docs/pages");
    TCase *manual = suite_add_case(suite, "pages");
    tcase_add_loop_test(manual, page_is_true, 0, (int)pages.count);
    tcase_add_test(manual, readme_leads_to_every_page);
    TCase *follower = suite_add_case(suite, "follower");
    tcase_add_loop_test(follower, false_page_is_caught, 0, (int)COUNT_OF(FALSE_PAGES));
    tcase_add_test(follower, update_rewrites_only_what_differs);
    return suite;
}
