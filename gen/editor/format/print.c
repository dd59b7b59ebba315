/* Writes the pieces, and indents each line. A line that continues a statement hangs under the start
 * of what it continues:
 *
 *     push Fade(1),                 speed = slow ? min(speed,
 *          Say("Keeper",                               WALK)
 *              "Hello.");                        : RUN;
 */
#include "diag/input.h"
#include "editor/format/margin.h"
#include "editor/format/spacing.h"

#include <string.h>

/* A statement, or brackets within one. Its members are columns, of which 0 is none yet. */
typedef struct Hanging {
    uint32_t indent; /* of the line on which it began */
    uint32_t list, value, question;
    uint32_t open_questions;
    bool is_empty_bracket;
} Hanging;

typedef struct Printer {
    Text text;
    const Piece *end;
    uint32_t column, indent;
    VEC(Hanging) hangings; /* the statement, then each open bracket */
    MarginNotes notes;
    const Piece *next_token; /* the first that is not yet written, or `end` */
} Printer;

static void put(Printer *printer, const char *bytes, size_t length) {
    text_add_bytes(&printer->text, bytes, length);
    printer->column = column_after(printer->column, bytes, length);
}

static void put_spaces(Printer *printer, uint32_t count) {
    text_printf(&printer->text, "%*s", (int)count, "");
    printer->column += count;
}

static bool opens(const Piece *piece) {
    return piece->kind == TOKEN_OPEN_PAREN || piece->kind == TOKEN_OPEN_BRACKET ||
           (piece->kind == TOKEN_OPEN_BRACE && !piece->has_level);
}

static bool closes(const Piece *piece) {
    return piece->kind == TOKEN_CLOSE_PAREN || piece->kind == TOKEN_CLOSE_BRACKET ||
           (piece->kind == TOKEN_CLOSE_BRACE && !piece->has_level);
}

/* ---- Indentation ---- */

/* `last` is the token before it. */
static uint32_t indent_of_token(const Printer *printer, const Piece *token, const Piece *last) {
    const Hanging *hanging = &VEC_LAST(printer->hangings);
    if (token->has_level) {
        return token->level * (uint32_t)INDENT_WIDTH;
    }
    if (closes(token) || token->kind == TOKEN_OPEN_BRACE) {
        return hanging->indent;
    }
    if (token->kind == TOKEN_COLON && hanging->open_questions > 0) {
        return hanging->question;
    }
    bool is_item = token->kind == TOKEN_COMMA || last->kind == TOKEN_COMMA;
    uint32_t start = is_item || hanging->value == 0 ? hanging->list : hanging->value;
    if (token->kind == TOKEN_QUESTION && start > 0) {
        return start + INDENT_WIDTH;
    }
    return start > 0 ? start : hanging->indent + INDENT_WIDTH;
}

/* A comment stands as the token after it, but one before a closing bracket is still inside. */
static uint32_t indent_of(const Printer *printer, const Piece *piece, const Piece *last) {
    const Piece *token = printer->next_token;
    if (token == printer->end) {
        return 0;
    }
    if (token != piece && closes(token) && VEC_LAST(printer->hangings).list > 0) {
        return VEC_LAST(printer->hangings).list;
    }
    bool is_inside = token != piece && (closes(token) || token->kind == TOKEN_CLOSE_BRACE);
    return indent_of_token(printer, token, last) + (is_inside ? INDENT_WIDTH : 0);
}

/* Notes what later lines may hang under. The token is about to be written. */
static void follow_token(Printer *printer, const Piece *token) {
    printer->hangings.count -= closes(token);
    Hanging *hanging = &VEC_LAST(printer->hangings);
    if (token->has_level) {
        *hanging = (Hanging){.indent = printer->indent};
    }
    if (token->begins_list || hanging->is_empty_bracket) {
        hanging->list = printer->column;
        hanging->is_empty_bracket = false;
    }
    if (token->begins_value) {
        hanging->value = printer->column;
    }
    if (token->kind == TOKEN_COMMA) {
        hanging->value = hanging->question = 0;
    } else if (token->kind == TOKEN_QUESTION) {
        /* The arms of a chain all hang under its first '?'. */
        hanging->question = hanging->question > 0 ? hanging->question : printer->column;
        hanging->open_questions++;
    } else if (token->kind == TOKEN_COLON && hanging->open_questions > 0) {
        hanging->open_questions--;
    } else if (opens(token)) {
        Hanging bracket = {.indent = printer->indent, .is_empty_bracket = true};
        VEC_PUSH(printer->text.arena, printer->hangings, bracket);
    }
}

/* ---- Comments ---- */

/* Whether each later line of the comment is empty or begins with `indent`. */
static bool is_indented_throughout(const char *text, const char *end, Span indent) {
    for (; (text = memchr(text, '\n', (size_t)(end - text))) != NULL; text++) {
        if (text[1] != '\n' &&
            strncmp(text + 1, indent.source->text + indent.offset, indent.length) != 0) {
            return false;
        }
    }
    return true;
}

/* The later lines of a comment that begins a line move with its first. */
static void put_leading_comment(Printer *printer, Span comment) {
    const char *text = comment.source->text + comment.offset;
    const char *end = text + comment.length;
    Span indent = span_indent(comment);
    bool can_move = is_indented_throughout(text, end, indent);
    for (const char *line_end; can_move && printer->text.length <= INPUT_MAX_BYTES &&
                               (line_end = memchr(text, '\n', (size_t)(end - text))) != NULL;) {
        put(printer, text, (size_t)(line_end + 1 - text));
        text = line_end + 1;
        if (*text != '\n') {
            put_spaces(printer, printer->indent);
            text += indent.length;
        }
    }
    put(printer, text, (size_t)(end - text));
}

static bool is_in_margin(const Printer *printer, const Piece *piece) {
    if (piece->breaks == 0) {
        return piece_is_comment(piece) && (piece + 1 == printer->end || piece[1].breaks > 0);
    }
    /* It continues the one above. */
    return piece->breaks == 1 && piece_is_line_comment(piece) && piece_is_line_comment(piece - 1) &&
           printer->notes.count > 0 && VEC_LAST(printer->notes).comment == piece - 1 &&
           piece->column == piece[-1].column;
}

/* ---- The file ---- */

/* `last` is the token before it, if there is one. */
static void print_piece(Printer *printer, const Piece *piece, const Piece *last) {
    bool is_first = printer->text.length == 0;
    for (uint32_t i = 0; !is_first && i < piece->breaks; i++) {
        put(printer, "\n", 1);
    }
    if (!is_first && is_in_margin(printer, piece)) {
        MarginNote note = {piece, printer->text.length, printer->column};
        VEC_PUSH(printer->text.arena, printer->notes, note);
    } else if (is_first || piece->breaks > 0) {
        printer->indent = indent_of(printer, piece, last);
        put_spaces(printer, printer->indent);
        if (piece_is_comment(piece)) {
            put_leading_comment(printer, piece->span);
            return;
        }
    } else if (piece_needs_space(piece, VEC_LAST(printer->hangings).open_questions > 0)) {
        put_spaces(printer, 1);
    }
    if (!piece_is_comment(piece)) {
        follow_token(printer, piece);
    }
    put(printer, piece->span.source->text + piece->span.offset, piece->span.length);
}

bool pieces_print(Text *out, Pieces pieces) {
    if (pieces.count == 0) {
        return true;
    }
    Printer printer = {.text = {.arena = out->arena},
                       .end = pieces.items + pieces.count,
                       .next_token = pieces.items};
    VEC_PUSH(out->arena, printer.hangings, (Hanging){0});
    const Piece *last = pieces.items;
    for (const Piece *piece = pieces.items; piece != printer.end; piece++) {
        while (printer.next_token != printer.end &&
               (printer.next_token < piece || piece_is_comment(printer.next_token))) {
            printer.next_token++;
        }
        print_piece(&printer, piece, last);
        last = piece_is_comment(piece) ? last : piece;
        if (printer.text.length > INPUT_MAX_BYTES) {
            return false;
        }
    }
    put(&printer, "\n", 1);
    return margin_align(out, &printer.text, printer.notes);
}
