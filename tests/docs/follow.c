#include "docs/follow.h"

#include "support/files.h"
#include "support/suite.h"

#include <ctype.h>
#include <string.h>

typedef struct Page {
    const char *path, *folder;
    bool update;
    Text faults;
    Text updated; /* the page so far, with its outputs mended */
} Page;

typedef struct Block {
    int line;
    const char *language, *file, *verdict, *body;
    bool warns, fails;
} Block;

static bool starts_with(const char *text, const char *start) {
    return strncmp(text, start, strlen(start)) == 0;
}

static const char *next_line(const char *text) {
    text += strcspn(text, "\n");
    return text + (*text == '\n');
}

static const char *between(const char *begin, const char *end) {
    return arena_string(test_arena(), begin, (size_t)(end - begin));
}

/* The first line that begins with `start`, or the end of the text. */
static const char *find_line(const char *text, const char *start) {
    while (*text && !starts_with(text, start)) {
        text = next_line(text);
    }
    return text;
}

static void fault(Page *page, int line, const char *what, const char *detail) {
    text_printf(&page->faults, "%s:%d: %s\n%.900s\n", page->path, line, what, detail);
}

/* A `...` first takes no line, and one more each time that what follows it does not fit. */
static bool output_matches(const char *actual, const char *expected) {
    const char *after_gap = NULL;
    const char *gap_end = NULL;
    while (*actual || *expected) {
        if (starts_with(expected, "...\n")) {
            after_gap = expected = next_line(expected);
            gap_end = actual;
        } else if (*expected && starts_with(actual, between(expected, next_line(expected)))) {
            actual = next_line(actual);
            expected = next_line(expected);
        } else if (after_gap && *gap_end) {
            actual = gap_end = next_line(gap_end);
            expected = after_gap;
        } else {
            return false;
        }
    }
    return true;
}

static Outcome run_in_folder(const Page *page, const char *command) {
    Outcome outcome = run_shell("cd '%s' && exec 2>&1 && %s", page->folder, command);
    size_t length = strlen(outcome.out);
    if (length > 0 && outcome.out[length - 1] != '\n') {
        outcome.out = arena_printf(test_arena(), "%s\n", outcome.out);
    }
    return outcome;
}

static void follow_console(Page *page, const Block *block) {
    if (!starts_with(block->body, "$ ")) {
        fault(page, block->line, "a console block begins with a command", block->body);
        text_add(&page->updated, block->body);
        return;
    }
    for (const char *at = block->body; *at;) {
        const char *command = between(at + 2, next_line(at));
        const char *end = find_line(next_line(at), "$ ");
        const char *expected = between(next_line(at), end);
        at = end;

        Outcome outcome = run_in_folder(page, command);
        const char *shown = arena_printf(test_arena(), "$ %s%s", command, outcome.out);
        bool must_fail = block->fails && !*at;
        bool matches = output_matches(outcome.out, expected);
        if ((outcome.status != 0) != must_fail) {
            fault(page, block->line, must_fail ? "this should fail" : "this fails", shown);
        } else if (!matches && !page->update) {
            fault(page, block->line, "this prints something else", shown);
        }
        text_printf(&page->updated, "$ %s%s", command, matches ? expected : outcome.out);
    }
}

static void check_spec(Page *page, const Block *block, const char *file) {
    const char *said = run_in_folder(page, arena_printf(test_arena(), "t2gen check %s", file)).out;
    const char *verdict = arena_printf(test_arena(), "%s: %s", file, block->verdict);
    if (!*find_line(said, verdict)) {
        fault(page, block->line, "this spec has another verdict", said);
    } else if ((strstr(said, ": warning: ") != NULL) != block->warns) {
        fault(page, block->line, block->warns ? "this spec should warn" : "this spec warns", said);
    }
}

static bool is_quote(const Block *block) {
    return block->file &&
           (starts_with(block->file, "specs/") || starts_with(block->file, "examples/") ||
            starts_with(block->file, "runtime/"));
}

/* A diff's lines as they are before or after it, which is without those marked `other`. */
static const char *diff_side(const char *diff, char other) {
    Text side = {.arena = test_arena()};
    for (; *diff; diff = next_line(diff)) {
        if (*diff != other) {
            text_add(&side, between(diff + (*diff != '\n'), next_line(diff)));
        }
    }
    return text_string(&side);
}

static void follow_diff(Page *page, const Block *block) {
    const char *path = arena_printf(test_arena(), "%s/%s", page->folder, block->file);
    const char *text = read_text(path);
    const char *old = diff_side(block->body, '+');
    const char *place = strstr(text, old);
    if (!place) {
        fault(page, block->line, "this diff does not fit its file", old);
        return;
    }
    write_text(path, arena_printf(test_arena(), "%s%s%s", between(text, place),
                                  diff_side(block->body, '-'), place + strlen(old)));
    if (strstr(block->file, ".fsm")) {
        check_spec(page, block, block->file);
    }
}

static void follow_file(Page *page, const Block *block) {
    const char *machine = find_line(block->body, "machine ");
    bool is_fsm = strcmp(block->language, "fsm") == 0;
    const char *file = block->file;
    if (is_quote(block)) {
        if (!file_exists(file) || !strstr(read_text(file), block->body)) {
            fault(page, block->line, "this is not in the file that it quotes", file);
        }
        return;
    }
    if (!file && is_fsm && *machine) {
        machine += strlen("machine ");
        file = arena_printf(test_arena(), "%.*s.fsm", (int)strcspn(machine, " ;\n"), machine);
    }
    if (file) {
        if (strchr(file, '/')) {
            run_shell("cd '%s' && mkdir -p \"$(dirname '%s')\"", page->folder, file);
        }
        write_text(arena_printf(test_arena(), "%s/%s", page->folder, file), block->body);
        if (is_fsm && *machine) {
            check_spec(page, block, file);
        }
    } else if (is_fsm) {
        fault(page, block->line, "an fsm block needs a `machine` line or a name", block->body);
    } else if (*find_line(block->body, "$ ")) {
        fault(page, block->line, "a command belongs in a console block", block->body);
    } else if (*machine || *find_line(block->body, "state ")) {
        fault(page, block->line, "a spec belongs in an fsm block", block->body);
    } else if (strstr(block->body, ": error: ") || *find_line(block->body, "> init")) {
        fault(page, block->line, "an output belongs under its command", block->body);
    }
}

static Block read_fence(const char *fence, int line) {
    Block block = {.line = line, .language = "", .verdict = "safe"};
    const char *at = fence + strspn(fence, "`");
    for (bool is_first = true; *at && *at != '\n'; is_first = false) {
        const char *word = between(at, at + strcspn(at, " \n"));
        at += strlen(word);
        at += strspn(at, " ");
        if (is_first) {
            block.language = word;
        } else if (strchr(word, '.') || strcmp(word, "Makefile") == 0) {
            block.file = word;
        } else if (strcmp(word, "warns") == 0) {
            block.warns = true;
        } else if (strcmp(word, "fails") == 0) {
            block.fails = true;
        } else {
            block.verdict = word;
        }
    }
    return block;
}

/* A heading's anchor is its letters, digits, `-` and `_` in lower case, with `-` for a space. */
static bool has_heading(const char *text, const char *anchor) {
    for (text = find_line(text, "#"); *text; text = find_line(next_line(text), "#")) {
        Text name = {.arena = test_arena()};
        for (const char *at = text + strspn(text, "# "); *at && *at != '\n'; at++) {
            if (isalnum((unsigned char)*at) || strchr(" -_", *at)) {
                text_printf(&name, "%c", *at == ' ' ? '-' : tolower((unsigned char)*at));
            }
        }
        if (strcmp(text_string(&name), anchor) == 0) {
            return true;
        }
    }
    return false;
}

static bool leads_somewhere(const Page *page, const char *target) {
    const char *slash = strrchr(page->path, '/');
    const char *folder = slash ? between(page->path, slash + 1) : "";
    const char *hash = target + strcspn(target, "#");
    const char *path = hash == target
                           ? page->path
                           : arena_printf(test_arena(), "%s%s", folder, between(target, hash));
    return file_exists(path) && (!*hash || has_heading(read_text(path), hash + 1));
}

static void follow_links(Page *page, const char *text, int line) {
    bool is_code = false;
    for (const char *at = text; *at; at++) {
        is_code ^= *at == '`';
        if (!is_code && starts_with(at, "](")) {
            const char *target = between(at + 2, at + 2 + strcspn(at + 2, ")"));
            if (!strstr(target, "://") && !leads_somewhere(page, target)) {
                fault(page, line, "this link leads nowhere", target);
            }
        }
    }
}

static int count_lines(const char *text) {
    int count = 0;
    for (; *text; text = next_line(text)) {
        count++;
    }
    return count;
}

const char *follow_page(const char *path, bool update) {
    Page page = {path, scratch_folder(), update, {.arena = test_arena()}, {.arena = test_arena()}};
    ck_assert_int_eq(run_shell("cp -R specs '%s'", page.folder).status, 0);
    const char *text = read_text(path);
    int line = 1;
    for (const char *at = text; *at; at = next_line(at), line++) {
        const char *here = between(at, next_line(at));
        text_add(&page.updated, here);
        if (!starts_with(here, "```")) {
            follow_links(&page, here, line);
            continue;
        }
        Block block = read_fence(here, line);
        const char *end = find_line(next_line(at), "```");
        block.body = between(next_line(at), end);
        if (strcmp(block.language, "console") == 0) {
            follow_console(&page, &block);
        } else {
            bool is_diff = block.file && strcmp(block.language, "diff") == 0;
            (is_diff ? follow_diff : follow_file)(&page, &block);
            text_add(&page.updated, block.body);
        }
        text_add(&page.updated, between(end, next_line(end)));
        line += count_lines(block.body) + 1;
        at = end;
    }
    if (update && strcmp(text, text_string(&page.updated)) != 0) {
        write_text(path, text_string(&page.updated));
    }
    return text_string(&page.faults);
}
