#include "soak/edit.h"

#include "base/text.h"

#include <ctype.h>
#include <string.h>

Texts split_lines(Arena *arena, const char *text) {
    Texts lines = {0};
    while (*text) {
        size_t length = strcspn(text, "\n");
        VEC_PUSH(arena, lines, arena_string(arena, text, length));
        text += length + (text[length] == '\n');
    }
    return lines;
}

const char *join_lines(Arena *arena, Texts lines, uint32_t begin, uint32_t end) {
    Text text = {.arena = arena};
    for (uint32_t at = begin; at < end && at < lines.count; at++) {
        text_add(&text, lines.items[at]);
        text_add_char(&text, '\n');
    }
    return text_string(&text);
}

static const char *with_lines_replaced(Arena *arena, Texts lines, uint32_t begin, uint32_t end,
                                       const char *replacement) {
    return arena_printf(arena, "%s%s%s", join_lines(arena, lines, 0, begin), replacement,
                        join_lines(arena, lines, end, lines.count));
}

/* ---- Blocks ---- */

static bool opens_block(const char *line) {
    return line[0] != '\0' && line[strlen(line) - 1] == '{';
}

static bool closes_block(const char *line) {
    return line[strspn(line, " ")] == '}';
}

/* The line that closes the block which line `at` opens; it may open an `else`. */
static uint32_t closing_line(Texts lines, uint32_t at) {
    for (uint32_t open = 1; ++at < lines.count; open += opens_block(lines.items[at])) {
        if (closes_block(lines.items[at]) && --open == 0) {
            return at;
        }
    }
    return lines.count - 1;
}

/* Just past the statement that begins at line `at`. */
static uint32_t statement_end(Texts lines, uint32_t at) {
    while (at + 1 < lines.count && opens_block(lines.items[at])) {
        at = closing_line(lines, at);
    }
    return at + 1;
}

static const char *block_contents(Arena *arena, Texts lines, uint32_t at) {
    Text text = {.arena = arena};
    for (uint32_t end = closing_line(lines, at); ++at < end;) {
        const char *line = lines.items[at];
        text_printf(&text, "%s\n", strspn(line, " ") >= 4 ? line + 4 : line);
    }
    return text_string(&text);
}

/* ---- Within a line ---- */

typedef struct LineEditor {
    Arena *arena;
    const char *line;
    Texts results;
} LineEditor;

static void offer(LineEditor *editor, const char *begin, const char *end, const char *replacement,
                  size_t length) {
    if (length < (size_t)(end - begin)) {
        const char *edited =
            arena_printf(editor->arena, "%.*s%.*s%s\n", (int)(begin - editor->line), editor->line,
                         (int)length, replacement, end);
        VEC_PUSH(editor->arena, editor->results, edited);
    }
}

static bool is_word_character(char character) {
    return isalnum((unsigned char)character) || character == '_' || character == '.';
}

/* Just past a word, a group in parentheses, or a word and its group. */
static const char *term_end(const char *at) {
    while (is_word_character(*at)) {
        at++;
    }
    for (int open = 0; *at == '(' || (open > 0 && *at != '\0');) {
        open += (*at == '(') - (*at == ')');
        at++;
    }
    return at;
}

static void offer_parts_of_group(LineEditor *editor, const char *group) {
    const char *end = term_end(group);
    bool is_operation = group == editor->line || !is_word_character(group[-1]);
    for (const char *part = group + 1; part + 1 < end; part++) {
        const char *part_end = term_end(part);
        if (part_end > part) {
            if (is_operation) {
                offer(editor, group, end, part, (size_t)(part_end - part));
            }
            offer(editor, group + 1, end - 1, part, (size_t)(part_end - part));
            part = part_end - 1;
        }
    }
    offer(editor, group, end, "0", 1);
    offer(editor, group, end, "", 0);
    offer(editor, group + 1, end - 1, "0", 1);
}

static void offer_removals(LineEditor *editor, const char *at) {
    static const char *const prefixes[] = {", ", " when ", " with ", " limit ", " = "};
    for (size_t i = 0; i < COUNT_OF(prefixes); i++) {
        size_t length = strlen(prefixes[i]);
        if (strncmp(at, prefixes[i], length) == 0) {
            offer(editor, at, term_end(at + length), "", 0);
        }
    }
    const char *end = term_end(at);
    bool begins_term = end > at && (at == editor->line || !is_word_character(at[-1]));
    if (begins_term && (strncmp(end, ", ", 2) == 0 || strncmp(end, ": ", 2) == 0)) {
        offer(editor, at, end + 2, "", 0);
    }
    if (strncmp(at, "modal ", 6) == 0 || strncmp(at, "kept ", 5) == 0) {
        offer(editor, at, strchr(at, ' ') + 1, "", 0);
    }
    if (strncmp(at, "= push ", 7) == 0) {
        offer(editor, editor->line + strspn(editor->line, " "), at + 2, "", 0);
    }
    if (strncmp(at, "int8_t", 6) == 0 || strncmp(at, "int16_t", 7) == 0 ||
        strncmp(at, "int32_t", 7) == 0) {
        offer(editor, at - (at > editor->line && at[-1] == 'u'), term_end(at), "int", 3);
    }
    if (strncmp(at, "wait ", 5) == 0 || strncmp(at, "await ", 6) == 0) {
        offer(editor, at, at + strlen(at), "yield;", 6);
    }
}

/* The state at line `at` with no result: its type and its pops' values can only go together. NULL
 * if it is no such state. */
static const char *without_result(Arena *arena, Texts lines, uint32_t at) {
    const char *line = lines.items[at];
    const char *type = strstr(line, "state ");
    const char *name = type ? strchr(type + 6, ' ') : NULL;
    if (!name || !isupper((unsigned char)name[1])) {
        return NULL;
    }
    Text text = {.arena = arena};
    text_printf(&text, "%.*sstate%s\n", (int)(type - line), line, name);
    while (++at < lines.count && lines.items[at][0] == ' ') {
        const char *pop = strstr(lines.items[at], " pop ");
        if (pop) {
            text_printf(&text, "%.*s pop;\n", (int)(pop - lines.items[at]), lines.items[at]);
        } else {
            text_printf(&text, "%s\n", lines.items[at]);
        }
    }
    text_add(&text, "}\n");
    return text_string(&text);
}

Texts simpler_specs(Arena *arena, Texts lines, uint32_t at) {
    Texts specs = {0};
    const char *line = lines.items[at];
    uint32_t end = statement_end(lines, at);
    if (closes_block(line)) {
        if (opens_block(line)) {
            VEC_PUSH(arena, specs, with_lines_replaced(arena, lines, at, end - 1, ""));
        }
        return specs;
    }
    VEC_PUSH(arena, specs, with_lines_replaced(arena, lines, at, end, ""));
    for (uint32_t head = at; head + 1 < end; head = closing_line(lines, head)) {
        const char *contents = block_contents(arena, lines, head);
        VEC_PUSH(arena, specs, with_lines_replaced(arena, lines, at, end, contents));
    }
    const char *plain_state = without_result(arena, lines, at);
    if (plain_state) {
        VEC_PUSH(arena, specs, with_lines_replaced(arena, lines, at, end, plain_state));
    }
    LineEditor editor = {.arena = arena, .line = line};
    for (const char *character = line; *character; character++) {
        offer_removals(&editor, character);
        if (*character == '(') {
            offer_parts_of_group(&editor, character);
        }
    }
    for (uint32_t i = 0; i < editor.results.count; i++) {
        VEC_PUSH(arena, specs,
                 with_lines_replaced(arena, lines, at, at + 1, editor.results.items[i]));
    }
    return specs;
}

/* ---- An author's edits ---- */

static const char *with_digit_changed(Arena *arena, Random *random, const char *line) {
    char *changed = arena_string(arena, line, strlen(line));
    char *picked = NULL;
    uint32_t seen = 0;
    for (char *character = changed; *character; character++) {
        if (isdigit((unsigned char)*character) && random_below(random, ++seen) == 0) {
            picked = character;
        }
    }
    if (picked) {
        *picked = (char)('0' + random_below(random, 4));
    }
    return arena_printf(arena, "%s\n", changed);
}

/* Replaces every `from`, which is not empty. */
static const char *with_all_replaced(Arena *arena, const char *spec, const char *from,
                                     const char *to) {
    Text text = {.arena = arena};
    for (const char *found; (found = strstr(spec, from)); spec = found + strlen(from)) {
        text_add_bytes(&text, spec, (size_t)(found - spec));
        text_add(&text, to);
    }
    text_add(&text, spec);
    return text_string(&text);
}

static const char *with_declaration_changed(Arena *arena, Random *random, const char *spec) {
    static const char *const changes[][2] = {
        {"{ A, B, C }", "{ C, New, A, B }"},
        {"Mode.C", "Mode.A"},
        {"int ", "float "},
        {"\nstate S1", "\nmodal state S1"},
        {" ticks", " seconds"},
        {"\"a\"", "\"c\""},
        {"\nstart", "\nlimit depth 2;\nstart"},
        {"\nstart", "\nevent added;\nint more = 5;\nstart"},
        {"S1", "Renamed"},
        {"push ", "goto "},
        {"{ A, B, C }", "{ C, A, B }"},
        {"kept event", "event"},
        {"\nevent", "\nkept event"},
        {"T0", "Renamed"},
        {"T0, T1", "T1, T0"},
        {" with T0, ", " with "},
        {"\ntrait T0 {", "\ntrait T0 {\n    int fresh = 4;"},
        {"left", "charges"},
        {"\nstart", "\nint unneeded() { return 1; }\nstart"},
    };
    const char *const *change = RANDOM_PICK(random, changes);
    return with_all_replaced(arena, spec, change[0], change[1]);
}

/* Undoes the first `NAME was OLD`. */
static const char *with_former_name(Arena *arena, const char *spec) {
    const char *was = strstr(spec, " was ");
    if (!was) {
        return spec;
    }
    const char *name = was;
    while (is_word_character(name[-1])) {
        name--;
    }
    const char *clause = arena_string(arena, was, 5 + strspn(was + 5, "old0123456789"));
    return with_all_replaced(arena, with_all_replaced(arena, spec, clause, ""),
                             arena_string(arena, name, (size_t)(was - name)), clause + 5);
}

const char *randomly_edited(Arena *arena, Random *random, const char *spec) {
    static const char *const additions[] = {"yield;\n",
                                            "wait 2 ticks;\n",
                                            "put_int(77);\n",
                                            "int added = 3;\n",
                                            "repeat (2) yield;\n",
                                            "wait until (get_bool());\n",
                                            "on s0 put_int(81);\n",
                                            "after 2 ticks put_int(78);\n",
                                            "on exit put_int(79);\n",
                                            "on resumed put_int(80);\n"};
    Texts lines = split_lines(arena, spec);
    uint32_t at = random_between(random, 1, lines.count - 1); /* the machine keeps its name */
    uint32_t end = statement_end(lines, at);
    const char *statement = join_lines(arena, lines, at, end);
    switch (random_below(random, 7)) {
    case 0: {
        Texts simpler = simpler_specs(arena, lines, at);
        return simpler.count > 0 ? simpler.items[random_below(random, simpler.count)] : spec;
    }
    case 1:
        return with_lines_replaced(arena, lines, at, at + 1,
                                   with_digit_changed(arena, random, lines.items[at]));
    case 2: return with_lines_replaced(arena, lines, at, at, RANDOM_PICK(random, additions));
    case 3: return with_declaration_changed(arena, random, spec);
    case 4: return with_former_name(arena, spec);
    default: {
        /* Moves the statement, or copies it. */
        if (random_chance(random, 60)) {
            lines = split_lines(arena, with_lines_replaced(arena, lines, at, end, ""));
        }
        uint32_t to = random_between(random, 1, lines.count);
        return with_lines_replaced(arena, lines, to, to, statement);
    }
    }
}
