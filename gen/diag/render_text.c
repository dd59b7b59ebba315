/* A message's first line stands alone, in the form that editors match. Below it come the source
 * line with a caret, and then the details:
 *
 *     door.fsm:7:11: error: 'wait' needs a unit: 'seconds' or 'ticks' [missing-unit]
 *         7 |     wait 2;
 *           |           ^
 *       help: to count time
 *         7 |     wait 2 seconds;
 *           |            +++++++
 *
 * Tabs become spaces and widths are counted, so the marks line up on any terminal. */
#include "diag/render.h"

#include "diag/unicode.h"

#include <string.h>

enum {
    TAB_WIDTH = 4,
    WINDOW = 160,     /* the most characters shown of one line */
    WINDOW_LEAD = 40, /* how many of them come before the mark, if the line's start is cut */
    MOST_FIX_LINES = 12
};

static const char bold[] = "\033[1m";
static const char red[] = "\033[1;31m";
static const char green[] = "\033[1;32m";
static const char magenta[] = "\033[1;35m";
static const char cyan[] = "\033[1;36m";
static const char plain[] = "\033[0m";

typedef struct Printer {
    Text *out;
    bool use_colour;
} Printer;

/* One line to show, and the bytes of it to mark. */
typedef struct Excerpt {
    const char *text;
    size_t length;
    uint32_t number; /* 0 for a line that a fix adds */
    size_t mark_start, mark_end;
    const char *marks; /* the first mark and the one that continues it; NULL for none */
    const char *colour;
} Excerpt;

static void set_colour(const Printer *printer, const char *colour) {
    if (printer->use_colour) {
        text_add(printer->out, colour);
    }
}

/* Returns the columns that it took. */
static uint32_t add_character(Text *out, const char *bytes, Character character) {
    if (character.is_valid && unicode_is_printable(character.code)) {
        text_add_bytes(out, bytes, character.size);
        return unicode_width(character.code);
    }
    size_t before = out->length;
    text_printf(out, character.is_valid ? "<U+%04X>" : "<%02X>", (unsigned)character.code);
    return (uint32_t)(out->length - before);
}

void text_add_printable(Text *out, const char *bytes, size_t length) {
    for (size_t at = 0; at < length;) {
        Character character = utf8_decode(bytes + at, length - at);
        add_character(out, bytes + at, character);
        at += character.size;
    }
}

/* The offset that is `count` characters before `at`, or 0. */
static size_t step_back(const char *text, size_t at, uint32_t count) {
    for (; at > 0 && count > 0; count--) {
        size_t end = at--;
        while (at > 0 && end - at < 4 && utf8_continues(text[at])) {
            at--;
        }
    }
    return at;
}

static void add_marks(const Printer *printer, const Excerpt *excerpt, int gutter, uint32_t first,
                      uint32_t end) {
    text_printf(printer->out, "%*s | %*s", gutter, "", (int)first, "");
    set_colour(printer, excerpt->colour);
    text_add_char(printer->out, excerpt->marks[0]);
    for (uint32_t column = first + 1; column < end; column++) {
        text_add_char(printer->out, excerpt->marks[1]);
    }
    set_colour(printer, plain);
    text_add_char(printer->out, '\n');
}

static void add_excerpt(const Printer *printer, const Excerpt *excerpt) {
    Text *out = printer->out;
    size_t line_start = out->length;
    /* With a precision of 0, the number 0 prints as nothing. */
    text_printf(out, "%5.0u", (unsigned)excerpt->number);
    int gutter = (int)(out->length - line_start);
    text_add(out, excerpt->length > 0 ? " | " : " |");

    size_t at = 0;
    uint32_t column = 0;
    if (step_back(excerpt->text, excerpt->mark_start, WINDOW - WINDOW_LEAD) > 0) {
        at = step_back(excerpt->text, excerpt->mark_start, WINDOW_LEAD);
        text_add(out, "...");
        column = 3;
    }
    uint32_t first_marked = column;
    uint32_t marked_end = column;
    for (uint32_t shown = 0; at < excerpt->length && shown < WINDOW; shown++) {
        Character character = utf8_decode(excerpt->text + at, excerpt->length - at);
        if (character.code == '\t') {
            uint32_t width = TAB_WIDTH - column % TAB_WIDTH;
            text_printf(out, "%*s", (int)width, "");
            column += width;
        } else {
            column += add_character(out, excerpt->text + at, character);
        }
        at += character.size;
        first_marked = at <= excerpt->mark_start ? column : first_marked;
        marked_end = at <= excerpt->mark_end ? column : marked_end;
    }
    text_add(out, at < excerpt->length ? "...\n" : "\n");
    if (excerpt->marks) {
        add_marks(printer, excerpt, gutter, first_marked, marked_end);
    }
}

static void add_source_line(const Printer *printer, Span span, const char *colour) {
    Span line = span_whole_line(span);
    size_t start = span.offset - line.offset;
    Excerpt excerpt = {.text = span.source->text + line.offset,
                       .length = line.length,
                       .number = span_line(span),
                       .mark_start = start,
                       .mark_end = start + span.length,
                       .marks = "^~",
                       .colour = colour};
    add_excerpt(printer, &excerpt);
}

/* The lines that the fix touches, as they would be after it. */
static Text mended_text(Arena *arena, const Detail *fix, size_t *replacement_at) {
    enum { CONTEXT_BYTES = WINDOW * 4 + 4 }; /* more than a window can show */
    const char *source = fix->span.source->text;
    Span end = span_end(fix->span);
    size_t before = fix->span.offset - span_whole_line(fix->span).offset;
    size_t after = span_end(span_whole_line(end)).offset - end.offset;
    *replacement_at = before < CONTEXT_BYTES ? before : CONTEXT_BYTES;
    Text text = {.arena = arena};
    text_add_bytes(&text, source + fix->span.offset - *replacement_at, *replacement_at);
    text_add(&text, fix->replacement);
    text_add_bytes(&text, source + end.offset, after < CONTEXT_BYTES ? after : CONTEXT_BYTES);
    return text;
}

static void add_mended_lines(const Printer *printer, const Detail *fix) {
    Excerpt excerpt = {.number = span_line(fix->span), .colour = green};
    Text mended = mended_text(printer->out->arena, fix, &excerpt.mark_start);
    excerpt.mark_end = excerpt.mark_start + strlen(fix->replacement);
    excerpt.mark_start += strspn(fix->replacement, " ");
    if (excerpt.mark_start < excerpt.mark_end && !strchr(fix->replacement, '\n')) {
        excerpt.marks = fix->span.length == 0 ? "++" : "~~";
    }
    excerpt.text = text_string(&mended);
    for (uint32_t shown = 0; shown < MOST_FIX_LINES; shown++) {
        excerpt.length = strcspn(excerpt.text, "\n");
        excerpt.mark_start = excerpt.mark_start <= excerpt.length ? excerpt.mark_start : 0;
        add_excerpt(printer, &excerpt);
        if (excerpt.text[excerpt.length] == '\0') {
            return;
        }
        excerpt = (Excerpt){.text = excerpt.text + excerpt.length + 1};
    }
    text_add(printer->out, "      | ...\n");
}

static void add_place(const Printer *printer, const char *path, Span span) {
    set_colour(printer, bold);
    text_add_printable(printer->out, path, strlen(path));
    if (span.source) {
        text_printf(printer->out, ":%u:%u", (unsigned)span_line(span), (unsigned)span_column(span));
    }
    text_add(printer->out, ": ");
}

static void add_label(const Printer *printer, const char *label, const char *colour) {
    set_colour(printer, colour);
    text_printf(printer->out, "%s: ", label);
    set_colour(printer, plain);
}

static void add_detail(const Printer *printer, const Detail *detail) {
    bool has_excerpt = detail->kind == DETAIL_NOTE && detail->span.source;
    if (has_excerpt) {
        add_place(printer, detail->span.source->path, detail->span);
    } else {
        text_add(printer->out, detail->kind == DETAIL_LINE ? "    " : "  ");
    }
    if (detail->kind == DETAIL_NOTE) {
        add_label(printer, "note", cyan);
    } else if (detail->kind == DETAIL_HELP) {
        add_label(printer, "help", green);
    }
    text_add_printable(printer->out, detail->text, strlen(detail->text));
    text_add_char(printer->out, '\n');
    if (has_excerpt) {
        add_source_line(printer, detail->span, cyan);
    } else if (detail->replacement && detail->span.source) {
        add_mended_lines(printer, detail);
    }
}

static void add_message(const Printer *printer, const Diagnostic *message) {
    static const char *const colours[] = {
        [SEVERITY_ERROR] = red, [SEVERITY_WARNING] = magenta, [SEVERITY_NOTE] = cyan};
    const char *colour = colours[message->severity];
    add_place(printer, message->path ? message->path : "t2gen", message->span);
    add_label(printer, severity_name(message->severity), colour);
    set_colour(printer, bold);
    text_add_printable(printer->out, message->text, strlen(message->text));
    set_colour(printer, plain);
    text_printf(printer->out, " [%s]\n", message->name);
    if (message->span.source) {
        add_source_line(printer, message->span, colour);
    }
    VEC_EACH (const Detail, detail, message->details) {
        add_detail(printer, detail);
    }
}

static void add_omitted(const Printer *printer, Severity severity, uint32_t count) {
    if (count > DIAG_MAX_KEPT) {
        add_place(printer, "t2gen", (Span){0});
        add_label(printer, "note", cyan);
        text_printf(printer->out, "only the first %d %ss are shown [too-many-messages]\n",
                    DIAG_MAX_KEPT, severity_name(severity));
    }
}

void diag_render_text(Text *out, const Diagnostics *list, bool use_colour) {
    Printer printer = {out, use_colour};
    for (uint32_t i = 0; i < list->items.count; i++) {
        add_message(&printer, list->items.items[i]);
    }
    add_omitted(&printer, SEVERITY_ERROR, list->error_count);
    add_omitted(&printer, SEVERITY_WARNING, list->warning_count);
    add_omitted(&printer, SEVERITY_NOTE, list->note_count);
}
