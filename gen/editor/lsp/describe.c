#include "editor/lsp/describe.h"

#include "diag/unicode.h"
#include "syntax/lexer.h"

#include <ctype.h>
#include <string.h>

enum { LONGEST_LINE = 100, MOST_COMMENT_LINES = 40, LONGEST_LEXED_LINE = 1000 };

const KindInfo name_kinds[NAME_KIND_COUNT] = {
    [NAME_MACHINE] = {"machine ", 2, 9},         /* Module */
    [NAME_STATE] = {"state ", 5, 7},             /* Class */
    [NAME_TRAIT] = {"trait ", 11, 8},            /* Interface */
    [NAME_ENUM] = {"enum ", 10, 13},             /* Enum */
    [NAME_C_TYPE] = {"type ", 23, 22},           /* Struct */
    [NAME_MEMBER] = {"", 22, 20},                /* EnumMember */
    [NAME_EVENT] = {"event ", 24, 23},           /* Event */
    [NAME_SIGNAL] = {"signal ", 24, 23},         /* Event */
    [NAME_ACTION] = {"action ", 12, 3},          /* Function */
    [NAME_QUERY] = {"query ", 12, 3},            /* Function */
    [NAME_FUNCTION] = {"", 12, 3},               /* Function */
    [NAME_FIELD] = {"field ", 8, 5},             /* Field */
    [NAME_CONST_FIELD] = {"const field ", 8, 5}, /* Field */
    [NAME_CONSTANT] = {"const ", 14, 21},        /* Constant */
    [NAME_TABLE] = {"const ", 14, 21},           /* Constant */
    [NAME_MACHINE_VARIABLE] = {"", 13, 6},       /* Variable, as are the rest */
    [NAME_PARAMETER] = {"", 13, 6},
    [NAME_VARIABLE] = {"", 13, 6},
    [NAME_INDEX] = {"", 13, 6},
    [NAME_BINDING] = {"", 13, 6},
    [NAME_AWAITED] = {"", 13, 6},
    [NAME_LABEL] = {"", 13, 6},
};

const char *one_line(Arena *arena, Span span) {
    Text line = {.arena = arena};
    const char *text = span.source->text + span.offset;
    for (uint32_t at = 0; at < span.length; at++) {
        if (line.length >= LONGEST_LINE && !utf8_continues(text[at])) {
            text_add(&line, "...");
            break;
        }
        if (!isspace((unsigned char)text[at])) {
            text_add_char(&line, text[at]);
        } else if (at > 0 && !isspace((unsigned char)text[at - 1])) {
            text_add_char(&line, ' ');
        }
    }
    return text_string(&line);
}

const char *parameter_text(Arena *arena, const AstVariable *parameter) {
    const char *name = parameter->name.text;
    return name ? arena_printf(arena, "%s %s", parameter->type.text, name) : parameter->type.text;
}

static void add_parameters(Text *text, const Declared *declared) {
    const AstVariables *params = parameters_of(declared);
    if (params && (params->count > 0 || (KIND(declared->kind) & KINDS_OF_CALLEES))) {
        text_add_char(text, '(');
        for (uint32_t i = 0; i < params->count; i++) {
            text_printf(text, "%s%s", i > 0 ? ", " : "",
                        parameter_text(text->arena, &params->items[i]));
        }
        text_add_char(text, ')');
    }
}

/* What follows the name and the parameters. */
static void add_tail(Text *text, const Declared *declared) {
    const AstDecl *decl = declared->decl;
    NameKind kind = declared->kind;
    Arena *arena = text->arena;
    if ((kind == NAME_CONSTANT || kind == NAME_MACHINE_VARIABLE) && decl->variable.value) {
        text_printf(text, " = %s", one_line(arena, decl->variable.value->span));
    } else if (kind == NAME_TABLE) {
        AstExprs items = decl->table->items;
        text_printf(text, "[%s] = {%s}",
                    decl->table->size ? one_line(arena, decl->table->size->span) : "",
                    one_line(arena, span_join(items.items[0]->span, VEC_LAST(items)->span)));
    } else if (kind == NAME_ENUM) {
        Span members = span_join(decl->members.items[0].span, VEC_LAST(decl->members).span);
        text_printf(text, " { %s }", one_line(arena, members));
    } else if (kind == NAME_C_TYPE && decl->text.value) {
        text_printf(text, " = %s", one_line(arena, decl->text.span));
    } else if (kind == NAME_STATE && decl->definition->traits.count > 0) {
        AstCalls traits = decl->definition->traits;
        text_printf(text, " with %s",
                    one_line(arena, span_join(traits.items[0].span, VEC_LAST(traits).span)));
    } else if (kind == NAME_LABEL) {
        text_add_char(text, ':');
    }
}

const char *declaration_text(Arena *arena, const Declared *declared) {
    NameKind kind = declared->kind;
    Text text = {.arena = arena};
    text_add(&text, kind == NAME_STATE && declared->decl->definition->is_modal ? "modal " : "");
    text_add(&text, kind == NAME_EVENT && declared->decl->signature.is_kept ? "kept " : "");
    text_add(&text, kind == NAME_FUNCTION && !declared->type ? "void " : name_kinds[kind].word);
    if (declared->type) {
        text_printf(&text, "%s%c", declared->type, kind == NAME_MEMBER ? '.' : ' ');
    }
    text_add(&text, declared->name->text);
    add_parameters(&text, declared);
    add_tail(&text, declared);
    return text_string(&text);
}

/* ---- Comments ---- */

static Span trimmed(Span span, const char *leading, const char *trailing) {
    const char *text = span.source->text;
    while (span.length > 0 && strchr(leading, text[span.offset])) {
        span.offset++;
        span.length--;
    }
    while (span.length > 0 && strchr(trailing, text[span.offset + span.length - 1])) {
        span.length--;
    }
    return span;
}

static bool begins(Span span, const char *prefix) {
    size_t length = strlen(prefix);
    return span.length >= length && memcmp(span.source->text + span.offset, prefix, length) == 0;
}

static bool ends_block_comment(Span line) {
    return line.length >= 2 && begins((Span){line.source, line.offset + line.length - 2, 2}, "*/");
}

static void add_comment_line(Text *comment, Span line) {
    line = trimmed(trimmed(line, "/*", ends_block_comment(line) ? "*/" : ""), " \t", " \t");
    if (!begins(line, "t2gen:") && (line.length > 0 || comment->length > 0)) {
        text_add(comment, comment->length > 0 ? "\n" : "");
        text_add_bytes(comment, line.source->text + line.offset, line.length);
    }
}

/* The lexer finds the last token of the line, as a string may hold two slashes. */
static void add_comment_beside(Text *comment, Span name) {
    Span line = span_whole_line(name);
    if (line.length > LONGEST_LEXED_LINE) {
        return; /* a list of all its names would lex it once for each */
    }
    uint32_t line_end = line.offset + line.length;
    Lexer lexer = {.source = name.source, .offset = name.offset};
    uint32_t end = name.offset;
    for (Token token = lexer_next(&lexer); token.kind != TOKEN_END && token.span.offset < line_end;
         token = lexer_next(&lexer)) {
        end = token.span.offset + token.span.length;
    }
    if (end < line_end) {
        add_comment_line(comment, trimmed((Span){name.source, end, line_end - end}, " \t", " \t"));
    }
}

/* Lines count from 1. */
static Span line_numbered(const Source *source, uint32_t number) {
    Span start = {source, source->line_starts.items[number - 1], 0};
    return trimmed(span_whole_line(start), " \t", " \t");
}

static void add_comment_above(Text *comment, Span place) {
    uint32_t below = span_line(place);
    uint32_t first = below;
    bool is_in_block = false;
    for (uint32_t number = below - 1; number > 0 && below - number <= MOST_COMMENT_LINES;
         number--) {
        Span line = line_numbered(place.source, number);
        is_in_block |= ends_block_comment(line);
        if (begins(line, is_in_block ? "/*" : "//")) {
            first = number;
            is_in_block = false;
        } else if (!is_in_block || strstr(span_text(comment->arena, line), "/*")) {
            break;
        }
    }
    for (uint32_t number = first; number < below; number++) {
        add_comment_line(comment, line_numbered(place.source, number));
    }
}

static bool begins_line(Span span) {
    return span.source && span_end(span_indent(span)).offset == span.offset;
}

const char *comment_of(Arena *arena, const Declared *declared) {
    Text comment = {.arena = arena};
    Span name = declared->name->span;
    Span start = begins_line(name) ? name : declared->statement;
    /* A comment beside a body's brace is more often about its first statement. */
    bool prefers_above = KIND(declared->kind) & KINDS_WITH_BODIES;
    if (start.source && !prefers_above) {
        add_comment_beside(&comment, name);
    }
    if (comment.length == 0 && begins_line(start)) {
        add_comment_above(&comment, start);
    }
    if (comment.length == 0 && prefers_above) {
        add_comment_beside(&comment, name);
    }
    while (comment.length > 0 && comment.bytes[comment.length - 1] == '\n') {
        text_truncate(&comment, comment.length - 1);
    }
    return text_string(&comment);
}
