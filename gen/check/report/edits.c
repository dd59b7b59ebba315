#include "check/report/edits.h"

#include "base/text.h"

#include <stdbool.h>
#include <string.h>

static const char BLANKS[] = " \t\n";

static const char *start_of(Span span) {
    return span.source->text + span.offset;
}

static bool begins_line(Span span) {
    return span_end(span_indent(span)).offset == span.offset;
}

/* The line's indent, and one step more. */
static const char *indent_inside(Arena *arena, Span span) {
    const char *indent = span_text(arena, span_indent(span));
    return arena_printf(arena, "%s%s", indent, indent[0] == '\t' ? "\t" : "    ");
}

/* The last character of code on the line, before `end`; or 0 if there is none. */
static char last_of_line(Span end) {
    const char *text = end.source->text;
    char last = 0;
    for (uint32_t at = span_whole_line(end).offset;
         at < end.offset && strncmp(text + at, "//", 2) != 0; at++) {
        if (!strchr(BLANKS, text[at])) {
            last = text[at];
        }
    }
    return last;
}

/* Whether the statement is all that an `if`, an `else` or a loop governs. A block comment before it
 * misleads this, which costs only a needless pair of braces. A label goes to the new statement. */
static bool stands_alone(Span statement) {
    Span end = span_start(statement);
    while (last_of_line(end) == 0 && span_whole_line(end).offset > 0) {
        end.offset = span_whole_line(end).offset - 1;
    }
    return !strchr("{};:", last_of_line(end));
}

FixEdit edit_insert_before(Arena *arena, Span next, const char *text, const char *rewritten) {
    const char *gap =
        begins_line(next) ? arena_printf(arena, "\n%s", span_text(arena, span_indent(next))) : " ";
    if (rewritten && stands_alone(next)) {
        return (FixEdit){next, arena_printf(arena, "{ %s %s }", text, rewritten)};
    }
    if (rewritten) {
        return (FixEdit){next, arena_printf(arena, "%s%s%s", text, gap, rewritten)};
    }
    return (FixEdit){span_start(next), arena_printf(arena, "%s%s", text, gap)};
}

FixEdit edit_insert_after(Arena *arena, Span previous, const char *text) {
    Span end = span_end(previous);
    const char *rest = start_of(end);
    if (rest[strspn(rest, " \t")] != '\n') {
        return (FixEdit){end, arena_printf(arena, " %s", text)};
    }
    const char *indent =
        rest[-1] == '{' ? indent_inside(arena, end) : span_text(arena, span_indent(end));
    return (FixEdit){end, arena_printf(arena, "\n%s%s", indent, text)};
}

FixEdit edit_end_loop_with(Arena *arena, Span head, Span last, const char *text) {
    Span body = span_join(span_end(head), last);
    const char *first = start_of(body) + strspn(start_of(body), BLANKS);
    if (*first != '{') {
        return (FixEdit){body, arena_printf(arena, " {%s %s }", span_text(arena, body), text)};
    }
    if (begins_line(last)) {
        return (FixEdit){span_start(span_whole_line(last)),
                         arena_printf(arena, "%s%s\n", indent_inside(arena, last), text)};
    }
    return (FixEdit){span_start(last), arena_printf(arena, "%s ", text)};
}

const char *push_as_goto(Arena *arena, const IrInstr *push) {
    Span sequence = span_join(push->sequence.items[0].span, VEC_LAST(push->sequence).span);
    return arena_printf(arena, "goto %s;", span_text(arena, sequence));
}
