#include "syntax/parser.h"

#include "syntax/parsing.h"

/* file = { declaration } */
const AstFile *parse_file(Arena *arena, const Source *source, Diagnostics *diagnostics,
                          uint32_t *token_count) {
    AstFile *file = ARENA_NEW(arena, AstFile);
    file->source = source;
    Parser parser = {.arena = arena,
                     .diagnostics = diagnostics,
                     .file = file,
                     .token_count = *token_count,
                     .lexer = {.source = source, .diagnostics = diagnostics},
                     .current = {.kind = TOKEN_END, .span = {.source = source}},
                     .is_damaged = &file->is_damaged};
    parser_advance(&parser);
    while (parser.current.kind != TOKEN_END) {
        Token start = parser.current;
        parse_declaration(&parser);
        if (diagnostics->error_count > DIAG_MAX_KEPT) {
            parser_give_up(&parser);
        }
        if (parser.has_failed) {
            recover_in_file(&parser, start);
        }
    }
    file->is_damaged |= parser.lexer.has_lost_text;
    *token_count = parser.token_count;
    return file;
}
