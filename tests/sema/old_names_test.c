/* A word that became a keyword after 0.1 is still a name wherever 0.1 took it for one. */
#include "sema/compile.h"
#include "support/files.h"
#include "support/suite.h"

#include <string.h>

static const char *const words[] = {
    "kept",   "until",   "return",  "void",      "restart",  "uint8_t", "spawn",  "or",
    "static", "State",   "result",  "signalled", "together", "race",    "assert", "goal",
    "loaded", "loading", "reserve", "depth",     "carried",  "parallel"};

/* With any of the words for each @, release 0.1.0 accepts these. */
static const char *const specs[] = {
    "int @; state S { @ = 1; @++; wait @ ticks; wait (@) ticks; wait @ + 1 ticks; }",
    "int @; state S { after @ ticks pop; repeat (@) yield; for (i in 0..(@)) yield; }",
    "query int @(int n); state S { @(1); wait @(1) ticks; wait @(1) + 2 seconds; }",
    "query int @(bool n); state S { after @(true) ticks pop; wait @(true) ticks; }",
    "action @(); event a; state S { on a @(); @(); stay; }",
    "event @ was old, b; state S { on @ pop; await @; }",
    "event @(int a, int b); state S { on @(a, _) pop; await @(c was d, e) when (c > e); }",
    "signal @; state S { on @ pop; push T; } state T { yield; throw @; }",
    "state S { push @(1), @(2); } state @(int @) with @ { yield; } trait @ { on tick { } }",
    "state S { goto @; } state @ was Old with T { stay; } trait T { on tick { } }",
    "enum @ { @ } @ @; @ event; @ signal; @ x = @.@; state S { @ y; @ z = @.@; y = z; }",
    "enum @ { A } @ event was e, b; @ void was v; state S { stay; }",
    "enum @ { A } @ event = @.A; const @ K = @.A; state S { stay; }",
    "enum @ { A } context B; field @ f; state S { f = @.A; }",
    "const int @ = 2; limit depth @; state S { loop limit @ yield; }",
    "state S { @: yield; for (@ in 0..2) yield; }",
    "enum @ { A } @ S; @ depth; state S { @ T; T = S; depth = T; }",
    "enum @ { A } @ depth was old, other; state S { stay; }",
    "enum @ { A } @ depth = @.A; state S { stay; }",
    "action @(bool b); query bool q(); state S { @(q()); }",
    "bool @; state S { on exit when (@) @ = false; stay; }",
    "state S { push T(true); } state T(bool @) { on exit { if (@) @ = false; } stay; }",
    "int n; event @; state S { on @ { n++; goto S; } stay; }",
    "int n; signal @; state S { on @ n++; push T; } state T { yield; throw @; }",
    "state S { int @ = 1; if (@ > 0) pop; @ = 2; }"};

START_TEST(a_new_word_is_still_a_name) {
    for (size_t i = 0; i < COUNT_OF(specs); i++) {
        Text text = {.arena = test_arena()};
        text_add(&text, "machine m; start S; ");
        for (const char *at = specs[i]; *at; at++) {
            if (*at == '@') {
                text_add(&text, words[_i]);
            } else {
                text_add_char(&text, *at);
            }
        }
        const char *spec = text_string(&text);
        Diagnostics list = {.arena = test_arena()};
        memset(list.warnings.is_off, true, sizeof list.warnings.is_off);
        compile_bytes(test_arena(), &list, &disk_reader, "test.fsm", spec, strlen(spec));
        ck_assert_msg(list.error_count == 0, "%s\n%s", spec,
                      list.error_count ? list.items.items[0]->text : "");
    }
}
END_TEST

Suite *test_suite(void) {
    Suite *suite = suite_create("sema/old_names");
    tcase_add_loop_test(suite_add_case(suite, "names"), a_new_word_is_still_a_name, 0,
                        (int)COUNT_OF(words));
    return suite;
}
