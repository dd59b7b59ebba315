/* The words that the editors' packages colour, against those that the lexer and the parser know. */
#include "support/files.h"
#include "support/suite.h"
#include "syntax/lexer.h"
#include "syntax/words.h"

#include <string.h>

/* Each command prints the words that a package takes for reserved, and then all of its patterns. */
static const struct {
    const char *reserved, *patterns;
} packages[] = {
    {"sed -n '/\"reserved\": {/,/^    }/s/.*\"match\": \"\\\\\\\\b(\\(.*\\)).*/\\1/p' "
     "gen/editor/vscode/fsm.tmLanguage.json",
     "grep -oE '\"(match|begin|end)\": .*' gen/editor/vscode/fsm.tmLanguage.json"},
    {"sed -n '/contained/d; s/^syntax keyword [A-Za-z]*//p' gen/editor/vim/syntax/fsm.vim",
     "grep -E '^(call s:Word| +\\\\)' gen/editor/vim/syntax/fsm.vim"},
};

typedef VEC(Token) Tokens;

/* The words that a command prints, as the lexer reads them. An escape such as \s parts words. */
static Tokens words_of(const char *command) {
    const char *text = run_shell("%s | sed -E 's/\\\\+[a-z]/ /g; s/[^A-Za-z]+/ /g'", command).out;
    Lexer lexer = {.source = source_new(test_arena(), "words", text, strlen(text))};
    Tokens words = {0};
    for (Token word = lexer_next(&lexer); word.kind != TOKEN_END; word = lexer_next(&lexer)) {
        VEC_PUSH(test_arena(), words, word);
    }
    ck_assert_msg(words.count > 0, "no word came from: %s", command);
    return words;
}

static void assert_has_word(Tokens words, const char *wanted) {
    bool is_there = false;
    VEC_EACH (const Token, word, words) {
        is_there |= token_is_word(*word, wanted);
    }
    ck_assert_msg(is_there, "'%s' is missing", wanted);
}

START_TEST(the_reserved_words_are_the_lexers) {
    bool is_listed[TOKEN_KIND_COUNT] = {0};
    Tokens words = words_of(packages[_i].reserved);
    VEC_EACH (const Token, word, words) {
        ck_assert_msg(token_is_reserved(word->kind), "'%s' is not reserved",
                      span_text(test_arena(), word->span));
        is_listed[word->kind] = true;
    }
    for (TokenKind kind = 0; kind < TOKEN_KIND_COUNT; kind++) {
        ck_assert_msg(is_listed[kind] == token_is_reserved(kind), "'%s' is missing",
                      token_spellings[kind]);
    }
}
END_TEST

START_TEST(every_contextual_word_has_a_pattern) {
    Tokens words = words_of(packages[_i].patterns);
    bool is_listed[WORD_NONE + 1] = {0};
    VEC_EACH (const Token, word, words) {
        is_listed[declaration_word(*word)] = true;
    }
    for (DeclarationWord word = 0; word < WORD_NONE; word++) {
        ck_assert_msg(is_listed[word], "word %d of DeclarationWord is missing", (int)word);
    }
    for (AstTrigger trigger = AST_ON_EXIT; trigger <= AST_ON_LOADED; trigger++) {
        assert_has_word(words, hook_name(trigger));
    }
    Tokens accepted = words_of(
        "sed -n 's/.*parser_accept_word(parser, \"\\([a-z]*\\)\").*/\\1/p' gen/syntax/*.c");
    VEC_EACH (const Token, word, accepted) {
        assert_has_word(words, span_text(test_arena(), word->span));
    }
    /* These are known only by what stands around them. */
    Tokens others = words_of("echo assert goal kept loading race reserve second seconds tick ticks "
                             "together until");
    VEC_EACH (const Token, word, others) {
        assert_has_word(words, span_text(test_arena(), word->span));
    }
}
END_TEST

Suite *test_suite(void) {
    Suite *suite = suite_create("editor/keywords");
    TCase *cases = suite_add_case(suite, "keywords");
    tcase_add_loop_test(cases, the_reserved_words_are_the_lexers, 0, COUNT_OF(packages));
    tcase_add_loop_test(cases, every_contextual_word_has_a_pattern, 0, COUNT_OF(packages));
    return suite;
}
