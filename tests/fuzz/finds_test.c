/* Runs the fuzzers' targets on their seeds, and on each input that once broke one. */
#include "fuzz/targets.h"
#include "support/files.h"
#include "support/suite.h"

#include <string.h>

static const struct {
    const char *name;
    bool (*run)(const char *bytes, size_t size);
    const char *valid_path;
} targets[] = {{"spec", fuzz_spec, FUZZ_SPEC_PATH},
               {"script", fuzz_script, "tests/fuzz/whole.script"},
               {"save", fuzz_save, "tests/fuzz/whole.save"},
               {"old_save", fuzz_old_save, "tests/fuzz/whole.save"}};

static Paths finds;

static FileContents contents_of(const char *path) {
    FileContents file = disk_reader.read(NULL, test_arena(), path);
    ck_assert_msg(!file.problem, "%s: %s", path, file.problem);
    return file;
}

START_TEST(a_target_tells_valid_input_from_invalid) {
    FileContents file = contents_of(targets[_i].valid_path);
    ck_assert(targets[_i].run(file.bytes, file.length));
    ck_assert(!targets[_i].run("}", 1));
}
END_TEST

/* A find is named TARGET-CAUSE. The target aborts if a promise is broken. */
START_TEST(a_find_breaks_no_promise) {
    const char *name = strrchr(finds.items[_i], '/') + 1;
    size_t target = 0;
    while (strncmp(name, targets[target].name, strcspn(name, "-")) != 0) {
        ck_assert_msg(++target < COUNT_OF(targets), "%s names no target", name);
    }
    FileContents file = contents_of(finds.items[_i]);
    targets[target].run(file.bytes, file.length);
}
END_TEST

static void build_whole_machine(void) {
    fuzz_save_prepare((CompiledOptions){.compiler = "gcc", .flags = GCC_SANITIZERS});
}

Suite *test_suite(void) {
    Suite *suite = suite_create("fuzz/finds");
    TCase *cases = suite_add_case(suite, "finds");
    tcase_add_unchecked_fixture(cases, build_whole_machine, NULL);
    finds = find_files("tests/fuzz/finds/*");
    tcase_add_loop_test(cases, a_target_tells_valid_input_from_invalid, 0, COUNT_OF(targets));
    tcase_add_loop_test(cases, a_find_breaks_no_promise, 0, (int)finds.count);
    return suite;
}
