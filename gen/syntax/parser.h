/* Text in, syntax tree out. A re2c lexer feeds a recursive-descent parser, which reports each slip
 * with its fix and then reads on, so that one run shows all of them:
 *
 *     state Idle { wait 2; }     AST_DECL_STATE "Idle"
 *                                error: 'wait' needs a unit: 'seconds' or 'ticks'
 *
 * ast.h is the tree, and parsing.h the parser's inside. */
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
