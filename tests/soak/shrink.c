#include "soak/shrink.h"

#include "base/text.h"
#include "soak/edit.h"

/* Tries the edits of one line, and keeps the first that leaves the flaw. */
static bool simplify_line(Arena *arena, Case *test, FlawTest flaw_test, uint32_t at) {
    Arena scratch = arena_scratch(arena);
    Texts lines = split_lines(&scratch, test->spec);
    Texts specs = at < lines.count ? simpler_specs(&scratch, lines, at) : (Texts){0};
    bool is_simpler = false;
    for (uint32_t i = 0; i < specs.count && !is_simpler; i++) {
        Case simpler = *test;
        simpler.spec = specs.items[i];
        is_simpler = flaw_test.has_flaw(flaw_test.self, &simpler);
        if (is_simpler) {
            test->spec = arena_printf(arena, "%s", simpler.spec);
        }
    }
    arena_free(&scratch);
    return is_simpler;
}

static bool shrink_spec(Arena *arena, Case *test, FlawTest flaw_test) {
    bool has_shrunk = false;
    for (uint32_t at = 0; at < split_lines(arena, test->spec).count; at++) {
        while (simplify_line(arena, test, flaw_test, at)) {
            has_shrunk = true;
        }
    }
    return has_shrunk;
}

/* Takes out runs of lines, ever shorter. */
static bool shrink_script(Arena *arena, Case *test, FlawTest flaw_test) {
    bool has_shrunk = false;
    Texts lines = split_lines(arena, test->script);
    for (uint32_t run = (lines.count + 1) / 2; run > 0; run /= 2) {
        for (uint32_t end = lines.count; end > 0; end = end > run ? end - run : 0) {
            Case shorter = *test;
            shorter.script =
                arena_printf(arena, "%s%s", join_lines(arena, lines, 0, end > run ? end - run : 0),
                             join_lines(arena, lines, end, lines.count));
            if (flaw_test.has_flaw(flaw_test.self, &shorter)) {
                *test = shorter;
                lines = split_lines(arena, test->script);
                has_shrunk = true;
            }
        }
    }
    return has_shrunk;
}

Case shrink(Arena *arena, Case test, FlawTest flaw_test) {
    for (bool has_shrunk = true; has_shrunk;) {
        has_shrunk = test.script && shrink_script(arena, &test, flaw_test);
        has_shrunk |= shrink_spec(arena, &test, flaw_test);
    }
    return test;
}
