#include "editor/lsp/place.h"

#include "syntax/lexer.h"
#include "syntax/words.h"

#include <string.h>

#define TYPE_WORDS "bool int float string "
#define WIDTH_WORDS "int8_t uint8_t int16_t uint16_t uint32_t "
#define FLOW_WORDS "if else while loop repeat for break continue assert "
#define STACK_WORDS "push goto pop throw pass yield wait await stay together race "
#define HOOK_WORDS "if else repeat for break continue assert "
#define HANDLER_WORDS "on when after "

static const char DECLARATION_WORDS[] =
    "machine import include context field const action query event kept signal enum type start "
    "state modal trait limit reserve goal void " TYPE_WORDS;
static const char VALUE_WORDS[] = "true false dt abs min max int float ";

static const Fit NOTHING = {0};

typedef enum Braces { NO_BRACES, BODY_BRACES, ENUM_BRACES, TABLE_BRACES } Braces;

typedef enum Hook { NO_HOOK, EXIT_HOOK, OTHER_HOOK } Hook;

/* The tokens of the statement or declaration at the cursor, up to there. */
typedef struct Prefix {
    Arena *arena;
    VEC(Token) tokens;
    Braces braces;
    uint32_t depth;
    bool is_in_text;  /* a comment, a string or a number */
    bool starts_line; /* the cursor's word does */
    NameKind owner;
    Hook hook; /* that the last open brace of a state or a trait belongs to */
} Prefix;

static bool is_word(Token token) {
    return token.kind == TOKEN_NAME || token_is_reserved(token.kind);
}

/* The gap is between two tokens. */
static bool ends_in_comment(const char *gap, const char *end) {
    while (gap < end - 1) {
        if (gap[0] != '/' || (gap[1] != '/' && gap[1] != '*')) {
            gap++;
            continue;
        }
        const char *closer = gap[1] == '/' ? "\n" : "*/";
        gap = strstr(gap + 2, closer);
        if (!gap || (gap += strlen(closer)) > end) {
            return true;
        }
    }
    return false;
}

static Hook hook_at(const Prefix *prefix) {
    static const char *const others[] = {"tick", "draw", "interrupted", "resumed", "loaded"};
    if (prefix->depth > 1) {
        return prefix->hook;
    }
    if (prefix->tokens.count < 2 || prefix->tokens.items[0].kind != TOKEN_ON) {
        return NO_HOOK;
    }
    for (size_t i = 0; i < COUNT_OF(others); i++) {
        if (token_is_word(prefix->tokens.items[1], others[i])) {
            return OTHER_HOOK;
        }
    }
    return token_is_word(prefix->tokens.items[1], "exit") ? EXIT_HOOK : NO_HOOK;
}

/* Where a '}' or a ';' is missing, the layout tells that something new begins. */
static void take_token(Prefix *prefix, Token token, Lexer ahead) {
    Token next = lexer_next(&ahead);
    bool is_declaration = token.starts_line && token.indent == 0 && is_declaration_word(token) &&
                          (is_word(next) || next.kind == TOKEN_TEXT || next.starts_line);
    bool continues = prefix->tokens.count > 0 && token.kind == TOKEN_PUSH &&
                     VEC_LAST(prefix->tokens).kind == TOKEN_ASSIGN;
    if (is_declaration) {
        prefix->depth = 0;
    }
    if (is_declaration || (token.starts_line && token_begins_statement(token.kind) && !continues)) {
        prefix->tokens.count = 0;
    }
    prefix->hook = hook_at(prefix);
    if (token.kind == TOKEN_OPEN_BRACE && prefix->depth++ == 0) {
        bool has_head = prefix->tokens.count > 0;
        prefix->braces = has_head && token_is_word(prefix->tokens.items[0], "enum")  ? ENUM_BRACES
                         : has_head && VEC_LAST(prefix->tokens).kind == TOKEN_ASSIGN ? TABLE_BRACES
                                                                                     : BODY_BRACES;
    }
    prefix->depth -= token.kind == TOKEN_CLOSE_BRACE && prefix->depth > 0;
    prefix->braces = prefix->depth > 0 ? prefix->braces : NO_BRACES;
    VEC_PUSH(prefix->arena, prefix->tokens, token);
    if (token.kind == TOKEN_SEMICOLON || token.kind == TOKEN_OPEN_BRACE ||
        token.kind == TOKEN_CLOSE_BRACE) {
        prefix->tokens.count = 0;
    }
}

static Prefix read_prefix(Arena *arena, Span cursor) {
    Prefix prefix = {.arena = arena, .owner = NAME_STATE};
    const char *text = cursor.source->text;
    Lexer lexer = {.source = cursor.source};
    uint32_t gap = 0;
    uint32_t start = cursor.offset;
    for (Token token = lexer_next(&lexer); token.kind != TOKEN_END && token.span.offset < start;
         token = lexer_next(&lexer)) {
        uint32_t end = span_end(token.span).offset;
        if (end >= cursor.offset && is_word(token)) {
            start = token.span.offset;
            break;
        }
        if (end > cursor.offset || (end == cursor.offset && token.kind <= TOKEN_TEXT)) {
            prefix.is_in_text = true;
            return prefix;
        }
        take_token(&prefix, token, lexer);
        gap = end;
    }
    prefix.is_in_text = start > gap && ends_in_comment(text + gap, text + start);
    prefix.starts_line = memchr(text + gap, '\n', start - gap) != NULL;
    return prefix;
}

/* ---- Within a statement or a declaration. `at` is a token's index. ---- */

static TokenKind kind_at(const Prefix *prefix, uint32_t at) {
    return at < prefix->tokens.count ? prefix->tokens.items[at].kind : TOKEN_END;
}

static bool has_word(const Prefix *prefix, uint32_t at, const char *word) {
    return at < prefix->tokens.count && token_is_word(prefix->tokens.items[at], word);
}

static bool ends_operand(TokenKind kind) {
    return (kind >= TOKEN_NAME && kind <= TOKEN_TEXT) || kind == TOKEN_TRUE ||
           kind == TOKEN_FALSE || kind == TOKEN_DT || kind == TOKEN_CLOSE_PAREN ||
           kind == TOKEN_CLOSE_BRACKET || kind == TOKEN_INCREMENT || kind == TOKEN_DECREMENT;
}

static Fit narrow(uint32_t kinds, const char *words) {
    return (Fit){.kinds = kinds, .words = words, .is_narrow = true};
}

static Fit values(const char *more_words) {
    return (Fit){.kinds = KINDS_OF_VALUES | KIND(NAME_QUERY) | KIND(NAME_FUNCTION) |
                          KIND(NAME_ENUM) | KIND(NAME_MEMBER),
                 .words = VALUE_WORDS,
                 .more_words = more_words,
                 .needs_result = true};
}

/* The index of the last '(' or '[' before `end` that is still open there, or MAP_ABSENT. */
static uint32_t open_before(const Prefix *prefix, uint32_t end, uint32_t *commas) {
    uint32_t closed = 0;
    *commas = 0;
    for (uint32_t at = end; at-- > 0;) {
        TokenKind kind = kind_at(prefix, at);
        if ((kind == TOKEN_OPEN_PAREN || kind == TOKEN_OPEN_BRACKET) && closed-- == 0) {
            return at;
        }
        closed += kind == TOKEN_CLOSE_PAREN || kind == TOKEN_CLOSE_BRACKET;
        *commas += kind == TOKEN_COMMA && closed == 0;
    }
    return MAP_ABSENT;
}

static uint32_t open_at_end(const Prefix *prefix) {
    uint32_t commas = 0;
    return open_before(prefix, prefix->tokens.count, &commas);
}

/* The index past the parentheses that open at `at`; `at` if none do; MAP_ABSENT if they are open.
 */
static uint32_t skip_parentheses(const Prefix *prefix, uint32_t at) {
    for (uint32_t open = kind_at(prefix, at) == TOKEN_OPEN_PAREN, next = at + 1; open > 0; next++) {
        TokenKind kind = kind_at(prefix, next);
        open += kind == TOKEN_OPEN_PAREN;
        open -= kind == TOKEN_CLOSE_PAREN;
        if (kind == TOKEN_END || open == 0) {
            return kind == TOKEN_END ? MAP_ABSENT : next + 1;
        }
    }
    return at;
}

static Fit after_dot(const Prefix *prefix) {
    const char *path = "";
    for (uint32_t at = prefix->tokens.count;
         at >= 2 && kind_at(prefix, at - 1) == TOKEN_DOT && kind_at(prefix, at - 2) == TOKEN_NAME;
         at -= 2) {
        path = arena_printf(prefix->arena, "%s.%s",
                            span_text(prefix->arena, prefix->tokens.items[at - 2].span), path);
    }
    return *path ? (Fit){.kinds = KINDS_OF_FIELDS | KIND(NAME_MEMBER), .path = path} : NOTHING;
}

/* A comma belongs to a sequence, to arguments, or to a list of variables. */
static Fit after_comma(const Prefix *prefix) {
    uint32_t open = open_at_end(prefix);
    for (uint32_t at = open == MAP_ABSENT ? 0 : open; at < prefix->tokens.count; at++) {
        if (kind_at(prefix, at) == TOKEN_PUSH || kind_at(prefix, at) == TOKEN_GOTO) {
            return narrow(KIND(NAME_STATE), NULL);
        }
    }
    return open == MAP_ABSENT ? NOTHING : values(NULL);
}

static Fit new_statement(const Prefix *prefix, const char *more_words, bool is_governed) {
    Fit fit = {
        .kinds = KIND(NAME_ACTION) | KIND(NAME_FUNCTION) | KIND(NAME_FIELD) |
                 KIND(NAME_MACHINE_VARIABLE) | KINDS_OF_LOCALS | (is_governed ? 0 : KINDS_OF_TYPES),
        .words = prefix->owner == NAME_FUNCTION ? FLOW_WORDS "return " : FLOW_WORDS STACK_WORDS,
        .more_words = is_governed ? more_words : TYPE_WORDS};
    if (hook_at(prefix) != NO_HOOK) {
        fit.words = HOOK_WORDS;
    }
    if (!is_governed && prefix->depth == 1 && prefix->owner == NAME_TRAIT) {
        return (Fit){.kinds = KINDS_OF_TYPES, .words = HANDLER_WORDS TYPE_WORDS};
    }
    if (!is_governed && prefix->depth == 1 && prefix->owner == NAME_STATE) {
        fit.more_words = HANDLER_WORDS TYPE_WORDS;
    }
    return fit;
}

static Fit in_expression(const Prefix *prefix) {
    uint32_t last = prefix->tokens.count - 1;
    TokenKind kind = kind_at(prefix, last);
    if (kind == TOKEN_PUSH || kind == TOKEN_GOTO) {
        return narrow(KIND(NAME_STATE), NULL);
    }
    if (kind == TOKEN_DOT) {
        return after_dot(prefix);
    }
    if (kind == TOKEN_COMMA) {
        return after_comma(prefix);
    }
    if (ends_operand(kind) && prefix->starts_line && prefix->braces == BODY_BRACES) {
        return new_statement(prefix, NULL, false);
    }
    if (ends_operand(kind) || token_is_type(kind)) {
        return NOTHING;
    }
    if (hook_at(prefix) != NO_HOOK) {
        return values(hook_at(prefix) == EXIT_HOOK ? "loading " : NULL);
    }
    last -= kind == TOKEN_NOT && last > 0;
    TokenKind before = last > 0 ? kind_at(prefix, last - 1) : TOKEN_END;
    bool may_push =
        kind_at(prefix, last) == TOKEN_ASSIGN || (kind_at(prefix, last) == TOKEN_OPEN_PAREN &&
                                                  (before == TOKEN_IF || before == TOKEN_WHILE));
    return values(may_push && prefix->braces == BODY_BRACES && prefix->owner == NAME_STATE ? "push "
                                                                                           : NULL);
}

/* The index past the unit of the duration that begins at `at`, or MAP_ABSENT. */
static uint32_t skip_duration(const Prefix *prefix, uint32_t at) {
    while (++at < prefix->tokens.count) {
        if (kind_at(prefix, at) == TOKEN_NAME && ends_operand(kind_at(prefix, at - 1))) {
            return at + 1;
        }
    }
    return MAP_ABSENT;
}

static Fit in_duration(const Prefix *prefix) {
    bool is_whole =
        ends_operand(VEC_LAST(prefix->tokens).kind) && open_at_end(prefix) == MAP_ABSENT;
    return is_whole ? narrow(0, "seconds ticks ") : in_expression(prefix);
}

/* Neither a label nor a head governs what begins at `at`. */
static Fit in_simple_statement(const Prefix *prefix, uint32_t at) {
    TokenKind kind = kind_at(prefix, at);
    bool is_last = at + 1 == prefix->tokens.count;
    if (kind == TOKEN_THROW) {
        return is_last ? narrow(KIND(NAME_SIGNAL), NULL) : NOTHING;
    }
    if (is_last && (kind == TOKEN_WAIT || kind == TOKEN_POP || has_word(prefix, at, "return"))) {
        return values(kind == TOKEN_WAIT ? "until " : NULL);
    }
    if (kind == TOKEN_WAIT && !has_word(prefix, at + 1, "until") &&
        skip_duration(prefix, at + 1) == MAP_ABSENT) {
        return in_duration(prefix);
    }
    bool is_complete = kind == TOKEN_YIELD || kind == TOKEN_STAY || kind == TOKEN_PASS ||
                       kind == TOKEN_BREAK || kind == TOKEN_CONTINUE;
    return is_complete && is_last ? NOTHING : in_expression(prefix);
}

/* The cursor is within the head that begins at `at`. */
static Fit in_head(const Prefix *prefix, uint32_t at) {
    TokenKind kind = kind_at(prefix, at);
    uint32_t length = prefix->tokens.count - at;
    if (kind == TOKEN_ON && length == 1) {
        return narrow(KINDS_OF_TRIGGERS, "exit tick draw interrupted resumed loaded ");
    }
    if (kind == TOKEN_ON || kind == TOKEN_AWAIT) {
        return length == 1 ? narrow(KIND(NAME_EVENT), NULL) : NOTHING;
    }
    if (kind == TOKEN_FOR && length <= 4) {
        return length == 4 ? values(NULL) : length == 3 ? narrow(0, "in ") : NOTHING;
    }
    return kind == TOKEN_AFTER ? in_duration(prefix) : in_expression(prefix);
}

/* The index past the label or the head that begins at `at`; `at` if none does; or MAP_ABSENT. */
static uint32_t skip_head(const Prefix *prefix, uint32_t at) {
    TokenKind kind = kind_at(prefix, at);
    if (kind == TOKEN_ELSE || kind == TOKEN_LOOP) {
        return at + 1;
    }
    if (kind == TOKEN_ON || kind == TOKEN_AWAIT) {
        return at + 1 == prefix->tokens.count ? MAP_ABSENT : skip_parentheses(prefix, at + 2);
    }
    if (kind == TOKEN_IF || kind == TOKEN_WHILE || kind == TOKEN_REPEAT || kind == TOKEN_FOR ||
        kind == TOKEN_WHEN) {
        return kind_at(prefix, at + 1) == TOKEN_OPEN_PAREN ? skip_parentheses(prefix, at + 1)
                                                           : MAP_ABSENT;
    }
    if (kind == TOKEN_AFTER) {
        return skip_duration(prefix, at + 1);
    }
    if (has_word(prefix, at, "limit") && at > 0) {
        return at + 1 == prefix->tokens.count          ? MAP_ABSENT
               : ends_operand(kind_at(prefix, at + 1)) ? at + 2
                                                       : at;
    }
    return kind == TOKEN_NAME && kind_at(prefix, at + 1) == TOKEN_COLON ? at + 2 : at;
}

static Fit in_statement(const Prefix *prefix) {
    TokenKind head = TOKEN_END;
    bool is_awaiting = false;
    for (uint32_t at = 0; at < prefix->tokens.count;) {
        uint32_t next = skip_head(prefix, at);
        if (next == MAP_ABSENT && kind_at(prefix, at) == TOKEN_NAME) {
            return values(NULL);
        }
        if (next == MAP_ABSENT || next == at) {
            return next == at ? in_simple_statement(prefix, at) : in_head(prefix, at);
        }
        head = kind_at(prefix, at);
        is_awaiting |= head == TOKEN_AWAIT;
        at = next;
    }
    if (is_awaiting) {
        return head == TOKEN_AWAIT ? (Fit){.words = "when "} : NOTHING;
    }
    const char *more_words = head == TOKEN_ON                            ? "when "
                             : head == TOKEN_LOOP || head == TOKEN_WHILE ? "limit "
                             : head == TOKEN_NAME                        ? "after "
                                                                         : NULL;
    return new_statement(prefix, more_words, head != TOKEN_END);
}

/* What follows the words that begin a declaration, or NOTHING. */
static Fit after_declaration_word(const Prefix *prefix) {
    static const struct {
        const char *word;
        Fit fit;
    } rows[] = {
        {"modal", {.words = "state ", .is_narrow = true}},
        {"kept", {.words = "event ", .is_narrow = true}},
        {"limit", {.words = "depth steps queue ", .is_narrow = true}},
        {"reserve", {.words = "depth ", .is_narrow = true}},
        {"const", {.kinds = KINDS_OF_TYPES, .words = TYPE_WORDS "field "}},
        {"field", {.kinds = KINDS_OF_TYPES, .words = "bool int float " WIDTH_WORDS}},
        {"query", {.kinds = KINDS_OF_TYPES, .words = "bool int float "}},
    };
    uint32_t last = prefix->tokens.count - 1;
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        if (has_word(prefix, last, rows[i].word) &&
            (last == 0 || (last == 1 && has_word(prefix, 0, "const")))) {
            return rows[i].fit;
        }
    }
    bool is_bound = last == 1 && (has_word(prefix, 0, "limit") || has_word(prefix, 0, "reserve"));
    return is_bound ? values(NULL) : NOTHING;
}

static Fit in_declaration(const Prefix *prefix) {
    uint32_t count = prefix->tokens.count;
    if (count == 0) {
        return (Fit){.kinds = KINDS_OF_TYPES, .words = DECLARATION_WORDS};
    }
    TokenKind last = kind_at(prefix, count - 1);
    uint32_t open = open_at_end(prefix);
    uint32_t name = has_word(prefix, 0, "modal") ? 2 : 1;
    bool is_state = has_word(prefix, name - 1, "state");
    uint32_t list = has_word(prefix, 0, "start") || has_word(prefix, 0, "goal") ? 0 : MAP_ABSENT;
    bool has_values = false;
    for (uint32_t at = 1; at < count; at++) {
        list = is_state && at > name && has_word(prefix, at, "with") ? at : list;
        has_values |=
            kind_at(prefix, at) == TOKEN_ASSIGN || kind_at(prefix, at) == TOKEN_OPEN_BRACKET;
    }
    if (list != MAP_ABSENT && open == MAP_ABSENT) {
        bool is_at_name = list == count - 1 || last == TOKEN_COMMA;
        return is_at_name ? narrow(KIND(is_state ? NAME_TRAIT : NAME_STATE), NULL) : NOTHING;
    }
    if (list != MAP_ABSENT || (has_values && !has_word(prefix, 0, "type"))) {
        return in_expression(prefix);
    }
    if (open != MAP_ABSENT) {
        return last == TOKEN_OPEN_PAREN || last == TOKEN_COMMA
                   ? (Fit){.kinds = KINDS_OF_TYPES, .words = TYPE_WORDS}
                   : NOTHING;
    }
    return is_state && count > name && ends_operand(last) ? (Fit){.words = "with was "}
                                                          : after_declaration_word(prefix);
}

static Fit fit_after(const Prefix *prefix) {
    switch (prefix->braces) {
    case NO_BRACES: return in_declaration(prefix);
    case BODY_BRACES: return in_statement(prefix);
    case TABLE_BRACES:
        return prefix->tokens.count == 0 || VEC_LAST(prefix->tokens).kind == TOKEN_COMMA
                   ? values(NULL)
                   : in_expression(prefix);
    case ENUM_BRACES: break;
    }
    return NOTHING;
}

Fit fit_at(Arena *arena, Span cursor, const Declared *owner) {
    Prefix prefix = read_prefix(arena, cursor);
    prefix.owner = owner ? owner->kind : NAME_STATE;
    return prefix.is_in_text ? NOTHING : fit_after(&prefix);
}

OpenCall open_call_at(Arena *arena, Span cursor) {
    Prefix prefix = read_prefix(arena, cursor);
    uint32_t commas = 0;
    for (uint32_t open = prefix.tokens.count;
         (open = open_before(&prefix, open, &commas)) != MAP_ABSENT && open > 0;) {
        if (kind_at(&prefix, open) == TOKEN_OPEN_PAREN &&
            kind_at(&prefix, open - 1) == TOKEN_NAME) {
            const char *name = span_text(arena, prefix.tokens.items[open - 1].span);
            prefix.tokens.count = open - 1;
            prefix.starts_line = prefix.tokens.items[open - 1].starts_line;
            return (OpenCall){name, fit_after(&prefix).kinds, commas};
        }
    }
    return (OpenCall){0};
}
