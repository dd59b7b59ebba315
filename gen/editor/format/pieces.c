/* The lexer skips comments, so they are found in the gaps between its tokens. */
#include "editor/format/pieces.h"

#include "diag/unicode.h"
#include "syntax/lexer.h"

#include <string.h>

typedef struct PieceReader {
    Arena *arena;
    const Source *source;
    Pieces pieces;
    uint32_t offset, column; /* just past the last piece */
    bool line_has_token;
    uint32_t pinned_line; /* the one beneath the last `allow` comment that stood alone */
} PieceReader;

uint32_t column_after(uint32_t column, const char *bytes, size_t length) {
    for (size_t at = 0; at < length;) {
        Character character = utf8_decode(bytes + at, length - at);
        column = character.code == '\n'   ? 0
                 : character.code == '\t' ? column + INDENT_WIDTH - column % INDENT_WIDTH
                                          : column + unicode_width(character.code);
        at += character.size;
    }
    return column;
}

static void add_piece(PieceReader *reader, TokenKind kind, Span span) {
    const char *text = reader->source->text;
    Piece piece = {.span = span, .kind = kind};
    for (uint32_t at = reader->offset; at < span.offset; at++) {
        piece.breaks += text[at] == '\n';
    }
    piece.column =
        column_after(reader->column, text + reader->offset, span.offset - reader->offset);
    piece.gap = piece.breaks > 0 ? piece.column : piece.column - reader->column;
    piece.is_pinned = span_line(span) == reader->pinned_line;
    VEC_PUSH(reader->arena, reader->pieces, piece);
    reader->line_has_token = kind != TOKEN_END || (reader->line_has_token && piece.breaks == 0);
    reader->offset = span.offset + span.length;
    reader->column = column_after(piece.column, text + span.offset, span.length);
}

/* The last piece is a line comment. */
static void pin_if_directive(PieceReader *reader) {
    static const char directive[] = "t2gen:";
    Span comment = VEC_LAST(reader->pieces).span;
    const char *words = comment.source->text + comment.offset + strlen("//");
    if (strncmp(words + strspn(words, " \t"), directive, strlen(directive)) != 0) {
        return;
    }
    if (!reader->line_has_token) {
        reader->pinned_line = span_line(comment) + 1;
        return;
    }
    for (uint32_t i = reader->pieces.count;
         i-- > 0 && span_line(reader->pieces.items[i].span) == span_line(comment);) {
        reader->pieces.items[i].is_pinned = true;
    }
}

static void read_comments(PieceReader *reader, uint32_t end) {
    static const char blanks[] = " \t\f\v\n";
    const char *text = reader->source->text;
    for (;;) {
        uint32_t start = reader->offset + (uint32_t)strspn(text + reader->offset, blanks);
        if (start >= end) {
            return;
        }
        bool is_line = text[start + 1] == '/';
        uint32_t length = 2;
        if (is_line) {
            length = (uint32_t)strcspn(text + start, "\n");
            while (strchr(blanks, text[start + length - 1])) {
                length--;
            }
        } else {
            while (strncmp(text + start + length, "*/", 2) != 0) {
                length++;
            }
            length += 2;
        }
        add_piece(reader, TOKEN_END, (Span){reader->source, start, length});
        if (is_line) {
            pin_if_directive(reader);
        }
    }
}

Pieces pieces_read(Arena *arena, const AstFile *file) {
    PieceReader reader = {.arena = arena, .source = file->source};
    Lexer lexer = {.source = file->source};
    uint32_t decl = 0;
    for (;;) {
        Token token = lexer_next(&lexer);
        read_comments(&reader, token.span.offset);
        if (token.kind == TOKEN_END) {
            return reader.pieces;
        }
        while (decl + 1 < file->decls.count &&
               file->decls.items[decl + 1]->span.offset <= token.span.offset) {
            decl++;
        }
        /* Only the parser knows that <sys/types.h> is one token. */
        if (token.kind == TOKEN_LESS && file->decls.items[decl]->kind == AST_DECL_INCLUDE) {
            token = (Token){.kind = TOKEN_TEXT, .span = file->decls.items[decl]->text.span};
            lexer.offset = span_end(token.span).offset;
        }
        add_piece(&reader, token.kind, token.span);
    }
}
