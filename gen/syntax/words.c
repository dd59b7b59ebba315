#include "syntax/words.h"

#include <string.h>

static const char *const declaration_words[WORD_NONE] = {
    [WORD_STATE] = "state",     [WORD_MODAL] = "modal",     [WORD_TRAIT] = "trait",
    [WORD_EVENT] = "event",     [WORD_SIGNAL] = "signal",   [WORD_ACTION] = "action",
    [WORD_QUERY] = "query",     [WORD_FIELD] = "field",     [WORD_CONST] = "const",
    [WORD_ENUM] = "enum",       [WORD_TYPE] = "type",       [WORD_START] = "start",
    [WORD_LIMIT] = "limit",     [WORD_MACHINE] = "machine", [WORD_IMPORT] = "import",
    [WORD_INCLUDE] = "include", [WORD_CONTEXT] = "context"};

static const char *const hook_names[] = {
    [AST_ON_EXIT] = "exit",       [AST_ON_TICK] = "tick",
    [AST_ON_DRAW] = "draw",       [AST_ON_INTERRUPTED] = "interrupted",
    [AST_ON_RESUMED] = "resumed", [AST_ON_LOADED] = "loaded",
};

DeclarationWord declaration_word(Token token) {
    for (DeclarationWord word = 0; token.kind == TOKEN_NAME && word < WORD_NONE; word++) {
        if (token_is_word(token, declaration_words[word])) {
            return word;
        }
    }
    return WORD_NONE;
}

bool is_declaration_word(Token token) {
    return declaration_word(token) != WORD_NONE;
}

void consider_declaration_words(Suggestion *nearest) {
    for (DeclarationWord word = 0; word < WORD_NONE; word++) {
        suggestion_consider(nearest, declaration_words[word]);
    }
}

const char *hook_name(AstTrigger trigger) {
    return hook_names[trigger];
}

AstTrigger trigger_named(const char *name) {
    for (AstTrigger trigger = 0; trigger < COUNT_OF(hook_names); trigger++) {
        if (hook_names[trigger] && trigger != AST_ON_LOADED &&
            strcmp(name, hook_names[trigger]) == 0) {
            return trigger;
        }
    }
    return AST_ON_NAME;
}

void consider_hook_names(Suggestion *nearest) {
    for (AstTrigger trigger = 0; trigger < COUNT_OF(hook_names); trigger++) {
        if (hook_names[trigger]) {
            suggestion_consider(nearest, hook_names[trigger]);
        }
    }
}
