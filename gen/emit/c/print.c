#include "emit/c/print.h"

#include "emit/c/origin.h"
#include "emit/c/writer.h"

#include <string.h>

enum { WIDTH = 100, INDENT = 4, LEAST_ROOM = 50, USUAL_LINE = 48 };

typedef struct Printer {
    Text text;
    const char *path;
    uint32_t line_count;
    bool wants_gap;
    /* Where the C compiler takes the next line to be. A NULL source is the file itself. */
    const Source *presumed;
    uint32_t presumed_line;
} Printer;

static void add_line(Printer *printer, size_t column, const char *text, size_t length) {
    static const char spaces[] = "                                ";
    while (column > 0) {
        size_t count = column < strlen(spaces) ? column : strlen(spaces);
        text_add_bytes(&printer->text, spaces, count);
        column -= count;
    }
    text_add_bytes(&printer->text, text, length);
    text_add_char(&printer->text, '\n');
    printer->line_count++;
    printer->presumed_line++;
}

static void follow_origin(Printer *printer, const CLine *line) {
    const Source *origin = line->origin;
    if (!printer->path ||
        (origin == printer->presumed && (!origin || line->origin_line == printer->presumed_line))) {
        return;
    }
    uint32_t number = origin ? line->origin_line : printer->line_count + 2;
    text_printf(&printer->text, "#line %u", number);
    if (origin != printer->presumed) {
        text_add_char(&printer->text, ' ');
        text_add(&printer->text,
                 c_literal(printer->text.arena, origin ? origin->path : printer->path));
    }
    add_line(printer, 0, "", 0);
    printer->presumed = origin;
    printer->presumed_line = number;
}

/* ---- Wrapping ---- */

/* How much a break at the space `at` is to be avoided, or -1 if there can be none. */
static int break_cost(const char *at) {
    if (at[-1] == ';' || at[-1] == ',') {
        return starts_with(at, " /*") ? 0 : at[-1] == ',';
    }
    if (starts_with(at, " ? ") || starts_with(at, " : ")) {
        return 2;
    }
    if (at[-1] == '|' || at[-1] == '&') {
        return at[-2] != at[-1] ? 6 : at[-1] == '|' ? 3 : 4;
    }
    return at[-1] == '=' ? 5 : -1;
}

/* The space within the fewest brackets that leaves at most `room` characters before it, or else
 * the first; NULL if there is none. */
static const char *find_break(const char *text, size_t room) {
    enum { BRACKET_COST = 8 };
    const char *best = NULL;
    int best_cost = 0;
    int depth = 0;
    for (const char *at = text; *at && (!best || at <= text + room); at = skip_token(at)) {
        depth +=
            (*at == '(' || *at == '[' || *at == '{') - (*at == ')' || *at == ']' || *at == '}');
        if (*at != ' ' || at < text + 2 || break_cost(at) < 0) {
            continue;
        }
        int cost = depth * BRACKET_COST + break_cost(at);
        if (!best || cost <= best_cost || best < text + room / 4) {
            best = at;
            best_cost = cost;
        }
    }
    return best;
}

/* How far the text behind the innermost bracket that is open at `end` is from `text`, or 0. */
static size_t open_bracket(const char *text, const char *end) {
    size_t offset = 0;
    for (const char *at = text; at < end; at = skip_token(at)) {
        if (*at == '(' || *at == '{') {
            const char *close = end_of_item(at + 1);
            while (*close == ',' && close < end) {
                close = end_of_item(close + 1);
            }
            offset = close >= end ? (size_t)(at + 1 - text) : offset;
        }
    }
    return offset;
}

static size_t room_at(size_t column) {
    return column + LEAST_ROOM < WIDTH ? WIDTH - column : LEAST_ROOM;
}

static void add_wrapped(Printer *printer, size_t column, const char *text) {
    const char *end = text + strlen(text);
    for (bool is_first = true; (size_t)(end - text) > room_at(column); is_first = false) {
        const char *space = find_break(text, room_at(column));
        if (!space) {
            break;
        }
        add_line(printer, column, text, (size_t)(space - text));
        if (is_first) {
            size_t offset = open_bracket(text, space);
            bool aligns = offset > 0 && (column + offset + LEAST_ROOM <= WIDTH ||
                                         column + offset + (size_t)(end - space) <= WIDTH);
            column += aligns ? offset : (size_t)2 * INDENT;
        }
        text = space + 1;
    }
    add_line(printer, column, text, (size_t)(end - text));
}

/* What an `if`, a `for` or a `while` without braces governs, or NULL. */
static const char *governed_statement(const char *text) {
    if (!starts_with(text, "if (") && !starts_with(text, "for (") &&
        !starts_with(text, "while (")) {
        return NULL;
    }
    const char *close = end_of_item(strchr(text, '(') + 1);
    if (!starts_with(close, ") ") || !ends_with(close, ";")) {
        return NULL;
    }
    const char *end = close;
    while (*end != ';') {
        end = skip_token(end);
    }
    return end[1] ? NULL : close + 2;
}

static void add_long_line(Printer *printer, size_t column, const char *text) {
    const char *statement = strlen(text) > room_at(column) ? governed_statement(text) : NULL;
    if (!statement) {
        add_wrapped(printer, column, text);
        return;
    }
    add_wrapped(printer, column,
                arena_printf(printer->text.arena, "%.*s{", (int)(statement - text), text));
    add_long_line(printer, column + INDENT, statement);
    add_line(printer, column, "}", 1);
}

/* ---- Lines ---- */

static bool is_label(const char *text) {
    return starts_with(text, "case ") || starts_with(text, "default:") || *skip_token(text) == ':';
}

static void print_line(Printer *printer, const CLine *line) {
    const char *text = line->text;
    size_t length = strlen(text);
    size_t column = text[0] == '#' ? 0 : (size_t)(line->depth - is_label(text)) * INDENT;
    /* A brace within a function has no code, and so needs no place. */
    if (length > 1 || line->depth == 0) {
        follow_origin(printer, line);
    }
    if (column + length <= WIDTH || text[0] == '#' || is_comment(text) || holds_path(text) ||
        (printer->path && line->origin)) {
        add_line(printer, column, text, length);
    } else {
        add_long_line(printer, column, text);
    }
    for (const char *rest = line->sequel; rest && *rest; rest = strchr(rest, '\n') + 1) {
        follow_origin(printer, line);
        add_line(printer, column + (text[length - 1] == '{' ? INDENT : 0), rest,
                 strcspn(rest, "\n"));
    }
}

Text print_lines(Arena *arena, CLines lines, const char *path) {
    Printer printer = {.text.arena = arena, .path = path};
    printer.text.capacity = (size_t)lines.count * USUAL_LINE + 1;
    printer.text.bytes = arena_alloc(arena, printer.text.capacity, 1);
    VEC_EACH (const CLine, line, lines) {
        if (!line->text) {
            continue;
        }
        if (printer.wants_gap && *line->text) {
            add_line(&printer, 0, "", 0);
        }
        printer.wants_gap = !*line->text;
        if (*line->text) {
            print_line(&printer, line);
        }
    }
    return printer.text;
}
