/* Text in, syntax tree out. */
#ifndef T2GEN_SYNTAX_PARSER_H
#define T2GEN_SYNTAX_PARSER_H

#include "diag/diagnostics.h"
#include "syntax/ast.h"

/* Never NULL. The tree and its strings are in `arena`. Errors and `allow` comments go to
 * `diagnostics`. The source must have passed source_from_bytes. `*token_count` adds up the tokens
 * of all the files of one spec. */
const AstFile *parse_file(Arena *arena, const Source *source, Diagnostics *diagnostics,
                          uint32_t *token_count);

/* As it is written: "+", "&&". */
const char *ast_operator_spelling(AstOperator op);

#endif
