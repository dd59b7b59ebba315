/* The keywords, types and hooks that people bring from C and from other tools. Each gets a message
 * that says how a spec does it. */
#include "syntax/habits.h"

#include "syntax/parsing.h"

#include <ctype.h>
#include <string.h>

const char state_is_no_value[] = "a state is not a value: let the pusher run the next one, as in "
                                 "'push Fade, Next;', or pass an enum and choose with 'if'";

typedef struct ForeignWord {
    const char *words;       /* each between spaces */
    const char *replacement; /* NULL if no other word will do */
    const char *advice;
} ForeignWord;

static const ForeignWord foreign_words[] = {
    {" switch case default match ", NULL, "write a chain of 'if' and 'else if'"},
    {" do ", NULL, "write 'loop { ... if (!condition) break; }'"},
    {" return ", NULL,
     "only a function returns: 'pop;' leaves a state, and 'pop VALUE;' one that has a result"},
    {" elif elsif elseif ", "else if", "write it as in C"},
    {" forever ", "loop", "a loop with no end is 'loop'"},
    {" foreach ", NULL, "write 'for (i in 0..n)'"},
    {" until ", NULL, "write 'wait until (condition);', or 'while' with the opposite condition"},
    {" unless ", NULL, "write 'if' with the opposite condition"},
    {" spawn fork async parallel ", NULL,
     "to run things at the same time, write 'together { push A; push B; }', or 'race' to go on "
     "after the first"},
    {" sleep delay ", "wait", "write 'wait 2 seconds;' or 'wait 2 ticks;'"},
    {" every ", NULL, "write 'loop { wait 2 seconds; ... }'"},
    {" raise ", "throw", "a signal is thrown"},
    {" try catch ", NULL, "a state beneath takes a signal with 'on NAME'"},
    {" send emit ", NULL,
     "the game sends events; a state can 'throw' a signal, or call an action that sends"},
    {" transition ", "goto", "'goto' changes the state"},
    {" initial ", "start", "'start NAME;' names the first state"},
    {" enter entry ", NULL, "a state's body runs as the state begins, so put the statements there"},
    {" function func fn def ", "void",
     "a function begins with its result's type or with 'void', and one of the game is an 'action' "
     "or a 'query'"},
    {" void ", NULL, "only a function is declared 'void'; a state with no result has no type"},
    {" State ", NULL, state_is_no_value},
    {" struct typedef class union ", NULL,
     "define the type in C, and declare it here with 'type NAME;'"},
    {" static extern ", NULL,
     "a variable outside the states lasts as long as the machine, and a 'field' is the game's"},
    {" var let auto ", NULL, "a variable begins with its type: 'bool', 'int', 'float' or 'string'"},
    {" double real f32 f64 ", "float", "every real number is a 32-bit 'float'"},
    {" unsigned signed long short size_t uint integer i32 u32 int32_t int64_t uint64_t ", "int",
     "every whole number is a 32-bit 'int'"},
    {" int8_t uint8_t int16_t uint16_t uint32_t ", "int",
     "only a 'field' has that type, and any other whole number is an 'int'"},
    {" char ", NULL, "a character is an 'int', and text is a 'string'"},
    {" boolean _Bool BOOL ", "bool", "the type is 'bool'"},
    {" str String ", "string", "the type is 'string'"},
};

static bool is_among(const char *words, const char *word) {
    size_t length = strlen(word);
    for (const char *at = strstr(words, word); at; at = strstr(at + 1, word)) {
        if (at[-1] == ' ' && at[length] == ' ') {
            return true;
        }
    }
    return false;
}

static const ForeignWord *find_foreign_word(const char *word) {
    for (size_t i = 0; i < COUNT_OF(foreign_words); i++) {
        if (is_among(foreign_words[i].words, word)) {
            return &foreign_words[i];
        }
    }
    return NULL;
}

static void advise(Diagnostic *error, Span word, const ForeignWord *foreign) {
    if (foreign->replacement) {
        diag_fix(error, word, foreign->replacement, "%s", foreign->advice);
    } else {
        diag_help(error, "%s", foreign->advice);
    }
}

/* All of `unsigned long int`, from its first word. */
static Span with_further_type_words(const Parser *parser, Token word) {
    static const char further[] = " long short int char double ";
    Lexer ahead = {.source = word.span.source, .offset = span_end(word.span).offset};
    Span span = word.span;
    for (Token next = lexer_next(&ahead);
         next.kind != TOKEN_END && is_among(further, parser_text(parser, next.span));
         next = lexer_next(&ahead)) {
        span = span_join(span, next.span);
    }
    return span;
}

static void consider_statement_words(Suggestion *nearest, Span word) {
    for (TokenKind kind = TOKEN_AFTER; kind <= TOKEN_ELSE; kind++) {
        suggestion_consider(nearest, token_spellings[kind]);
    }
    suggestion_consider(nearest, "together");
    Lexer ahead = {.source = word.source, .offset = span_end(word).offset};
    if (lexer_next(&ahead).kind == TOKEN_OPEN_BRACE) {
        suggestion_consider(nearest, "race");
    }
}

/* A word that is a keyword only in its own form, which this is not. */
static void explain_own_word(Parser *parser, Token word, bool is_in_state) {
    const char *text = parser_text(parser, word.span);
    bool is_goal = token_is_word(word, "goal");
    bool is_setting = is_goal || token_is_word(word, "reserve");
    bool is_fork = token_is_word(word, "together") || token_is_word(word, "race");
    if (is_setting && is_in_state) {
        diag_help(parser_fail(parser, word.span, "misplaced-declaration",
                              "'%s' cannot stand inside a state", text),
                  "it holds for the whole machine, so move it outside the states");
    } else if (is_goal) {
        diag_help(parser_fail(parser, word.span, "syntax", "a goal is a list of states' names"),
                  "write 'goal Won;' or, if either will do, 'goal Won, Lost;'");
    } else if (is_setting) {
        diag_help(parser_fail(parser, word.span, "syntax", "only depth can be reserved"),
                  "write 'reserve depth 8;'");
    } else if (is_fork && is_in_state) {
        diag_help(parser_fail(parser, word.span, "syntax", "the branches of a '%s' stand in braces",
                              text),
                  "write '%s { push A; push B; }'", text);
    } else if (is_fork) {
        diag_help(parser_fail(parser, word.span, "misplaced-statement",
                              "a '%s' cannot stand outside a state", text),
                  "put it in the body of one");
    } else if (token_is_word(word, "assert") && is_in_state) {
        diag_help(parser_fail(parser, word.span, "missing-parentheses",
                              "the condition of an 'assert' needs parentheses"),
                  "write 'assert(condition);'");
    }
}

void explain_c_string(Parser *parser) {
    bool is_const = parser_at_word(parser, "const");
    if (!is_const && !parser_at_word(parser, "char")) {
        return;
    }
    Lexer ahead = parser_look_ahead(parser);
    bool is_char = !is_const || token_is_word(lexer_next(&ahead), "char");
    Token star = lexer_next(&ahead);
    if (is_char && star.kind == TOKEN_STAR) {
        Span type = span_join(parser->current.span, star.span);
        bool is_spaced = type.source->text[span_end(type).offset] == ' ';
        diag_fix(parser_fail(parser, type, "no-pointers", "a spec has no pointers"), type,
                 is_spaced ? "string" : "string ",
                 "text is a 'string', which C gets as 'const char *'");
    }
}

void explain_foreign_word(Parser *parser, Token word) {
    bool is_in_state = parser->is_damaged != &parser->file->is_damaged;
    explain_c_string(parser);
    explain_own_word(parser, word, is_in_state);
    if (parser->has_failed) {
        return;
    }
    const char *text = parser_text(parser, word.span);
    const ForeignWord *foreign = find_foreign_word(text);
    Suggestion nearest = {.typed = text};
    if (is_in_state) {
        consider_statement_words(&nearest, word.span);
    } else if (!is_declaration_word(word)) {
        consider_declaration_words(&nearest);
    }
    if (token_is_word(word, "const")) {
        Diagnostic *error =
            parser_fail(parser, word.span, "foreign-word", "'const' cannot stand here");
        diag_help(error, "declare a constant outside the states");
    } else if (token_is_word(word, "return") && parser_peek(parser).kind == TOKEN_SEMICOLON) {
        Diagnostic *error =
            parser_fail(parser, word.span, "foreign-word", "only a function has a 'return'");
        if (parser->is_in_handler) {
            diag_help(error, "a handler ends at its last statement, so put the rest under 'else'; "
                             "'pop;' leaves the state");
        } else {
            diag_fix(error, word.span, "pop", "'pop' leaves the state");
        }
    } else if (foreign) {
        advise(parser_fail(parser, word.span, "foreign-word", "a spec has no '%s'", text),
               with_further_type_words(parser, word), foreign);
    } else if (nearest.best) {
        Diagnostic *error =
            parser_fail(parser, word.span, "unknown-keyword", "no %s begins with '%s'",
                        is_in_state ? "statement" : "declaration", text);
        diag_suggest(error, word.span, &nearest);
    }
}

static bool is_parameter(Span type) {
    uint32_t at = type.offset;
    while (at > 0 && isspace((unsigned char)type.source->text[at - 1])) {
        at--;
    }
    return at > 0 && strchr("(,", type.source->text[at - 1]);
}

bool explain_unknown_type(Diagnostics *diagnostics, AstName type) {
    const ForeignWord *foreign = find_foreign_word(type.text);
    if (foreign) {
        advise(diag_error(diagnostics, type.span, "foreign-word", "a spec has no '%s'", type.text),
               type.span, foreign);
        return true;
    }
    if (strcmp(type.text, "state") == 0 && is_parameter(type.span)) {
        diag_help(diag_error(diagnostics, type.span, "foreign-word", "'state' is not a type"), "%s",
                  state_is_no_value);
        return true;
    }
    if (strcmp(type.text, "kept") == 0) {
        diag_fix(diag_error(diagnostics, type.span, "syntax", "'kept' is not a type"),
                 span_end(type.span), " event", "if this is an event, say so");
        return true;
    }
    /* `event hit;` in a state and `gotto Idle;` both have the form of a variable. */
    if (is_declaration_word((Token){.kind = TOKEN_NAME, .span = type.span})) {
        Diagnostic *error = diag_error(diagnostics, type.span, "misplaced-declaration",
                                       "'%s' is not a type", type.text);
        diag_help(error,
                  "a declaration that begins with '%s' stands outside the states, and has no '='",
                  type.text);
        return true;
    }
    Suggestion nearest = {.typed = type.text};
    if (islower((unsigned char)type.text[0])) {
        consider_statement_words(&nearest, type.span);
        consider_declaration_words(&nearest);
    }
    if (nearest.best) {
        diag_suggest(diag_error(diagnostics, type.span, "unknown-keyword",
                                "'%s' is neither a type nor a keyword", type.text),
                     type.span, &nearest);
    }
    return nearest.best != NULL;
}

const char *gap_before(Arena *arena, Span place) {
    Span indent = span_indent(place);
    bool starts_line = span_end(indent).offset == place.offset;
    return starts_line ? arena_printf(arena, "\n%.80s", span_text(arena, indent)) : " ";
}

/* Moves the statements of `on enter` to the start of the body, below the state's handlers. */
static void advise_body(Diagnostic *error, Arena *arena, const AstHandler *handler) {
    static const char advice[] =
        "a state's body runs as the state begins, so put the statements there, below any handlers";
    Span whole = span_join(handler->head, handler->later_handlers);
    if (!handler->later_handlers.source || whole.length > LONGEST_MOVE) {
        diag_help(error, advice);
        return;
    }
    const char *later = span_text(arena, handler->later_handlers);
    Text text = {.arena = arena};
    text_add(&text, later + strspn(later, " \t\n"));
    bool is_block = handler->body->kind == AST_STMT_BLOCK;
    const AstStmt *const *statements = is_block ? handler->body->block.items : &handler->body;
    for (uint32_t i = 0; i < (is_block ? handler->body->block.count : 1); i++) {
        text_add(&text, text.length > 0 ? gap_before(arena, handler->head) : "");
        text_add(&text, span_text(arena, statements[i]->span));
    }
    diag_fix(error, whole, text_string(&text), advice);
}

bool explain_unknown_trigger(Diagnostics *diagnostics, const AstHandler *handler) {
    static const ForeignWord hooks[] = {
        {" enter entry entered begin init ", NULL, NULL},
        {" update step frame ", "tick", "the hook that runs on each frame is 'on tick'"},
        {" leave end exited ", "exit", "the hook that runs as a state leaves is 'on exit'"},
        {" render ", "draw", "the hook that draws is 'on draw'"},
        {" suspend suspended interrupt ", "interrupted", "the hook is 'on interrupted'"},
        {" resume ", "resumed", "the hook is 'on resumed'"},
    };
    AstName name = handler->pattern.name;
    for (const ForeignWord *hook = hooks; hook < hooks + COUNT_OF(hooks); hook++) {
        if (!is_among(hook->words, name.text)) {
            continue;
        }
        Diagnostic *error =
            diag_error(diagnostics, name.span, "unknown-hook",
                       "there is no 'on %s', and no event has that name", name.text);
        if (hook->replacement) {
            advise(error, name.span, hook);
        } else {
            advise_body(error, diagnostics->arena, handler);
        }
        return true;
    }
    return false;
}
