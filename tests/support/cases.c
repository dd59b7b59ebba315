#include "support/cases.h"

#include "base/text.h"
#include "diag/input.h"
#include "support/suite.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char *up_to(const char *text, const char *end) {
    const char *found = strstr(text, end);
    return found ? arena_string(test_arena(), text, (size_t)(found - text)) : text;
}

SpecCases read_spec_cases(const char *path) {
    static const char mark[] = "\n## ";
    FileContents file = disk_reader.read(disk_reader.context, test_arena(), path);
    if (file.problem) {
        fprintf(stderr, "cannot read %s\n", path);
        exit(EXIT_FAILURE);
    }
    const char *text = arena_string(test_arena(), file.bytes, file.length);
    const char *declarations = up_to(text, mark);
    SpecCases cases = {0};
    for (const char *at = strstr(text, mark); at; at = strstr(at + 1, mark)) {
        const char *one = up_to(at + strlen(mark), mark);
        const char *spec = arena_printf(test_arena(), "%s%s", declarations, strchr(one, '\n'));
        VEC_PUSH(test_arena(), cases, (SpecCase){up_to(one, ":"), up_to(one, "\n"), spec});
    }
    /* A loop test over no cases would pass. */
    if (cases.count == 0) {
        fprintf(stderr, "%s holds no case\n", path);
        exit(EXIT_FAILURE);
    }
    return cases;
}
