#include "syntax/token.h"

#include <string.h>

#define TOKEN_SPELLING(name, spelling) spelling,
const char *const token_spellings[TOKEN_KIND_COUNT] = {TOKEN_TABLE(TOKEN_SPELLING)};

bool token_is_word(Token token, const char *word) {
    const char *text = token.span.source->text + token.span.offset;
    return token.kind == TOKEN_NAME && text[0] == word[0] && strlen(word) == token.span.length &&
           memcmp(text, word, token.span.length) == 0;
}
