/* Text that is no token: what a word processor, an input method, a merge or a habit of C left in
 * the file. Each kind is named, with what to type instead, and where the meaning is plain the
 * lexer goes on as if that had been typed. */
#include "diag/lookalike.h"
#include "diag/unicode.h"
#include "syntax/lexer.h"

#include <ctype.h>
#include <string.h>

static Character character_at(const Lexer *lexer, uint32_t offset) {
    return utf8_decode(lexer->source->text + offset, lexer->source->length + 1 - offset);
}

static Span span_from(const Lexer *lexer, uint32_t start) {
    return (Span){lexer->source, start, lexer->offset - start};
}

static bool is_word_byte(char byte) {
    return (unsigned char)byte < 0x80 && (isalnum((unsigned char)byte) || byte == '_');
}

/* Takes the text up to the closing quote, curly or straight, and mends both ends at once. */
static TokenKind reject_quoted(Lexer *lexer, uint32_t start, Lookalike quote) {
    uint32_t inside = lexer->offset;
    uint32_t end = inside;
    bool is_closed = false;
    while (!is_closed && !strchr("\n", lexer->source->text[end = lexer->offset])) {
        Character next = character_at(lexer, end);
        lexer->offset += next.size;
        is_closed = next.code == (uint32_t)quote.meant[0] ||
                    find_lookalike(next.code).meant[0] == quote.meant[0];
    }
    lexer->has_lost_text |= !is_closed;
    Diagnostics *list = lexer->diagnostics;
    if (list) {
        Diagnostic *error = diag_error(list, (Span){lexer->source, start, inside - start},
                                       "stray-character", "%s (U+%04X) cannot stand in code",
                                       quote.name, (unsigned)character_at(lexer, start).code);
        const char *mended =
            arena_printf(list->arena, "%s%.*s%s", quote.meant, (int)(end - inside),
                         lexer->source->text + inside, is_closed ? quote.meant : "");
        diag_fix(error, span_from(lexer, start), mended, "type straight quotes (%s) instead",
                 quote.meant);
    }
    return TOKEN_INVALID;
}

static TokenKind token_spelt(const char *text) {
    for (TokenKind kind = TOKEN_ASSIGN; kind < TOKEN_KIND_COUNT; kind++) {
        if (strcmp(token_spellings[kind], text) == 0) {
            return kind;
        }
    }
    return TOKEN_INVALID;
}

/* A run of spaces, or of full-width letters and digits, is one mistake. */
static bool continues_run(Lookalike first, Lookalike next) {
    return next.name &&
           (is_word_byte(first.meant[0]) ? is_word_byte(next.meant[0])
                                         : first.meant[0] == ' ' && next.meant[0] == ' ');
}

static TokenKind reject_lookalike(Lexer *lexer, uint32_t start, Lookalike first) {
    Diagnostics *list = lexer->diagnostics;
    Text mended = {.arena = list ? list->arena : NULL};
    lexer->offset = start;
    for (Lookalike next = first; lexer->offset == start || continues_run(first, next);
         next = find_lookalike(character_at(lexer, lexer->offset).code)) {
        lexer->offset += character_at(lexer, lexer->offset).size;
        if (list) {
            text_add(&mended, next.meant);
        }
    }
    bool is_gap = first.meant[0] == ' ' || first.meant[0] == '\0';
    if (list) {
        Span span = span_from(lexer, start);
        const char *meant = text_string(&mended);
        Diagnostic *error =
            diag_error(list, span, "stray-character", "%s (U+%04X) cannot stand in code",
                       first.name, (unsigned)character_at(lexer, start).code);
        if (is_gap) {
            diag_fix(error, span, meant, "%s",
                     meant[0] ? "type a plain space instead" : "delete it");
        } else {
            diag_fix(error, span, meant, "type '%.64s' instead", meant);
        }
    }
    return is_gap ? TOKEN_END : token_spelt(first.meant);
}

static TokenKind reject_foreign_name(Lexer *lexer, uint32_t start) {
    const char *text = lexer->source->text;
    for (;;) {
        Character next = character_at(lexer, lexer->offset);
        if (next.code < 0x80 ? !is_word_byte((char)next.code) : !!find_lookalike(next.code).name) {
            break;
        }
        lexer->offset += next.size;
    }
    if (lexer->diagnostics) {
        Character first = character_at(lexer, start);
        Diagnostic *error =
            diag_error(lexer->diagnostics, span_from(lexer, start), "stray-character",
                       "'%.*s' (U+%04X) cannot stand in code: names are ASCII", (int)first.size,
                       text + start, (unsigned)first.code);
        diag_help(error, "other text can stand in a comment or a string");
    }
    return TOKEN_INVALID;
}

TokenKind lexer_reject_character(Lexer *lexer, uint32_t start) {
    Character character = character_at(lexer, start);
    Lookalike lookalike = find_lookalike(character.code);
    lexer->offset = start + character.size;
    TokenKind kind = TOKEN_INVALID;
    if (lexer->diagnostics && lexer->diagnostics->error_count > DIAG_MAX_KEPT) {
        lexer->offset = lexer->source->length; /* it is no spec, and nothing more would be shown */
    } else if (lookalike.meant[0] == '"' || lookalike.meant[0] == '\'') {
        kind = reject_quoted(lexer, start, lookalike);
    } else if (lookalike.name) {
        kind = reject_lookalike(lexer, start, lookalike);
    } else if (character.code >= 0x80) {
        kind = reject_foreign_name(lexer, start);
    } else {
        while (lexer->source->text[lexer->offset] == (char)character.code) {
            lexer->offset++;
        }
        if (lexer->diagnostics) {
            diag_error(lexer->diagnostics, span_from(lexer, start), "stray-character",
                       "'%c' cannot stand in code", (char)character.code);
        }
    }
    return kind;
}

static bool begins_with(const char *text, const char *prefix) {
    return strncmp(text, prefix, strlen(prefix)) == 0;
}

static void advise_on_directive(Diagnostic *error, Arena *arena, Span line) {
    const char *rest = span_text(arena, line) + 1;
    const char *word = rest + strspn(rest, " \t");
    if (begins_with(word, "include")) {
        const char *path = word + strlen("include");
        path += strspn(path, " \t");
        int length = path[0] ? (int)strcspn(path + 1, "\">") + 2 : 0;
        const char *keyword = strstr(path, ".fsm\"") ? "import" : "include";
        diag_fix(error, line, arena_printf(arena, "%s %.*s;", keyword, length, path),
                 "'%s' is a declaration", keyword);
    } else if (begins_with(word, "define")) {
        diag_help(error, "declare a constant: 'const int LIVES = 3;', or 'const int LIVES;' for "
                         "one that C defines");
    } else if (rest != word || !rest[0]) {
        diag_fix(error, (Span){line.source, line.offset, 1}, "//", "a comment begins with '//'");
    }
}

TokenKind lexer_reject_directive(Lexer *lexer, Span line) {
    Diagnostics *list = lexer->diagnostics;
    lexer->has_lost_text = true;
    if (list && !diag_is_full(list)) {
        Diagnostic *error = diag_error(list, (Span){line.source, line.offset, 1}, "preprocessor",
                                       "a spec has no preprocessor, so '#' cannot stand in code");
        advise_on_directive(error, list->arena, line);
    }
    return TOKEN_END;
}

/* The first side of a conflict is read as code and the others are skipped, so that each conflict
 * is one error. */
TokenKind lexer_reject_conflict(Lexer *lexer, Span line) {
    const char *text = lexer->source->text;
    lexer->has_lost_text = true;
    if (lexer->is_in_conflict) {
        const char *end = text + line.offset;
        while (*end && *end != '>') {
            end += strcspn(end, "\n");
            end += *end == '\n';
            end += *end == '>' && !begins_with(end, ">>>>>>>");
        }
        lexer->offset = (uint32_t)(end + strcspn(end, "\n") - text);
    } else if (lexer->diagnostics && !diag_is_full(lexer->diagnostics)) {
        Diagnostic *error = diag_error(lexer->diagnostics, line, "merge-conflict",
                                       "the file has a merge-conflict marker");
        diag_help(error, "keep the lines that you want, and delete the markers");
    }
    lexer->is_in_conflict = !lexer->is_in_conflict && text[line.offset] == '<';
    return TOKEN_END;
}

TokenKind lexer_reject_unclosed(Lexer *lexer, Span text) {
    Diagnostics *list = lexer->diagnostics;
    char opener = lexer->source->text[text.offset];
    lexer->has_lost_text = true;
    lexer->offset += lexer->source->text[lexer->offset] == '\\';
    if (list && opener == '/') {
        text.length = 2;
        diag_error(list, text, "unclosed-comment", "this comment is never closed: '*/' is missing");
    } else if (list) {
        diag_error(list, text, "unclosed-string",
                   "this %s is not closed on its line: a %c is missing",
                   opener == '"' ? "string" : "character", opener);
    }
    return TOKEN_INVALID;
}
