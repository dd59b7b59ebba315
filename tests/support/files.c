#include "support/files.h"

#include "support/suite.h"

#include <glob.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

Arena *test_arena(void) {
    static Arena arena;
    return &arena;
}

Paths find_files(const char *pattern) {
    glob_t matches;
    /* Suites call this while they are built, where Check cannot yet report a failure. */
    if (glob(pattern, 0, NULL, &matches) != 0) {
        fprintf(stderr, "no file matches %s\n", pattern);
        exit(EXIT_FAILURE);
    }
    Paths paths = {0};
    for (size_t i = 0; i < matches.gl_pathc; i++) {
        VEC_PUSH(test_arena(), paths, arena_printf(test_arena(), "%s", matches.gl_pathv[i]));
    }
    globfree(&matches);
    return paths;
}

bool file_exists(const char *path) {
    return access(path, F_OK) == 0;
}

static const char *read_rest(FILE *stream) {
    Text text = {.arena = test_arena()};
    char chunk[4096];
    for (size_t length; (length = fread(chunk, 1, sizeof chunk, stream)) > 0;) {
        text_add_bytes(&text, chunk, length);
    }
    return text_string(&text);
}

const char *read_text(const char *path) {
    FILE *file = fopen(path, "rb");
    ck_assert_msg(file, "cannot read %s", path);
    const char *text = read_rest(file);
    fclose(file);
    return text;
}

void write_text(const char *path, const char *text) {
    FILE *file = fopen(path, "wb");
    ck_assert_msg(file && fputs(text, file) >= 0 && fclose(file) == 0, "cannot write %s", path);
}

const char *with_extension(const char *path, const char *extension) {
    return arena_printf(test_arena(), "%.*s%s", (int)(strrchr(path, '.') - path), path, extension);
}

const char *scratch_folder(void) {
    const char *given = getenv("TEST_SCRATCH");
    const char *parent = given ? given : TEST_BUILD_DIR "/scratch";
    mkdir(parent, 0777);
    const char *pattern = arena_printf(test_arena(), "%s/XXXXXX", parent);
    const char *folder = mkdtemp(arena_string(test_arena(), pattern, strlen(pattern)));
    ck_assert_msg(folder, "cannot make %s", pattern);
    return folder;
}

Outcome run_shell(const char *format, ...) {
    Text command = {.arena = test_arena()};
    va_list arguments;
    va_start(arguments, format);
    text_vprintf(&command, format, arguments);
    va_end(arguments);

    FILE *out = tmpfile();
    FILE *err = tmpfile();
    ck_assert(out && err);
    pid_t child = fork();
    if (child == 0) {
        if (freopen("/dev/null", "r", stdin) && dup2(fileno(out), STDOUT_FILENO) >= 0 &&
            dup2(fileno(err), STDERR_FILENO) >= 0) {
            execl("/bin/sh", "sh", "-c", text_string(&command), (char *)NULL);
        }
        _exit(127);
    }
    int status = 0;
    ck_assert(child > 0 && waitpid(child, &status, 0) == child);
    rewind(out);
    rewind(err);
    Outcome outcome = {WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status),
                       read_rest(out), read_rest(err)};
    fclose(out);
    fclose(err);
    return outcome;
}

static int shown_length(const char *line) {
    size_t length = strcspn(line, "\n");
    return length < 500 ? (int)length : 500;
}

void assert_same_text(const char *what, const char *actual, const char *expected) {
    int line = 1;
    size_t line_start = 0;
    size_t at = 0;
    for (; actual[at] && actual[at] == expected[at]; at++) {
        if (actual[at] == '\n') {
            line++;
            line_start = at + 1;
        }
    }
    const char *got = actual + line_start;
    const char *wanted = expected + line_start;
    ck_assert_msg(actual[at] == expected[at], "%s: line %d differs\n     got: %.*s\nexpected: %.*s",
                  what, line, shown_length(got), got, shown_length(wanted), wanted);
}

bool updates_expected(void) {
    const char *value = getenv("UPDATE_EXPECTED");
    return value && strcmp(value, "1") == 0;
}

void assert_matches_file(const char *actual, const char *expected_path) {
    if (updates_expected()) {
        write_text(expected_path, actual);
    }
    assert_same_text(expected_path, actual, read_text(expected_path));
}

void assert_contains(const char *text, const char *part) {
    ck_assert_msg(*part, "there is nothing to look for");
    ck_assert_msg(strstr(text, part), "'%.500s' is not in:\n%.3000s", part, text);
}
