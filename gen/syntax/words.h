/* The contextual words that begin a declaration or name a hook. */
#ifndef T2GEN_SYNTAX_WORDS_H
#define T2GEN_SYNTAX_WORDS_H

#include "diag/suggest.h"
#include "syntax/ast.h"
#include "syntax/token.h"

typedef enum DeclarationWord {
    WORD_STATE,
    WORD_MODAL,
    WORD_TRAIT,
    WORD_EVENT,
    WORD_SIGNAL,
    WORD_ACTION,
    WORD_QUERY,
    WORD_FIELD,
    WORD_CONST,
    WORD_ENUM,
    WORD_TYPE,
    WORD_START,
    WORD_LIMIT,
    WORD_MACHINE,
    WORD_IMPORT,
    WORD_INCLUDE,
    WORD_CONTEXT,
    WORD_NONE
} DeclarationWord;

DeclarationWord declaration_word(Token token);
bool is_declaration_word(Token token);
void consider_declaration_words(Suggestion *nearest);

/* The word after `on`, or NULL for a trigger that is no hook. */
const char *hook_name(AstTrigger trigger);
/* What `on NAME` is: a hook whose name no event may have, or else AST_ON_NAME. */
AstTrigger trigger_named(const char *name);
void consider_hook_names(Suggestion *nearest);

#endif
