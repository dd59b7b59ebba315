/* Completion and signature help, in files that are broken at the cursor. */
#include "editor/lsp_client.h"
#include "support/files.h"
#include "support/suite.h"

#include <string.h>

static const char NAMES[] =
    "machine m; event hit(int force, Side from), go; signal lost; enum Side { Left, Right }\n"
    "action say(string), jump(int, int); query int roll(int sides); field float speed.x, speed.y;\n"
    "const int MAX = 3; int hp; void reset() { } trait Hurts(int by) { int count; }\n"
    "// Walks about.\nstate Walk(int steps, Side to) { int secret; stay; }\n";

/* The text; then all the labels, or else those that must be among them (+) and those that must not
 * (-). */
static const char *const cases[][2] = {
    {"state A { push $", "Walk A"},
    {"state A { push $ }", "Walk A"},
    {"state A { goto Wa$lk; }\nstate B { }", "Walk A B"},
    {"state A { push Walk(1, Side.Left),\n    $", "Walk A"},
    {"state A { on hit when (hp > 0) push $\n    stay; }\nstate B { }", "Walk A B"},
    {"state A { if (!push $", "Walk A"},
    {"state A { int row = push Walk, $", "Walk A"},
    {"state A { say(\"a\")\n    push $", "Walk A"},
    {"state A { together { push $ } }", "Walk A"},
    {"start $", "Walk"},
    {"goal Walk, $", "Walk"},
    {"state A { on $", "hit go lost exit tick draw interrupted resumed loaded"},
    {"state A { await $\n}", "hit go"},
    {"state A { throw l$", "lost"},
    {"state A(int n) with $ { }", "Hurts"},
    {"modal state A with Hurts(1), $", "Hurts"},
    {"state A $", "with was"},
    {"state A { wait MAX * 2 $", "seconds ticks"},
    {"state A { after roll(2) se$", "seconds ticks"},
    {"state A { if (hp == int(Side.$", "Left Right"},
    {"state A { speed.$", "x y"},
    {"state A { for (i $", "in"},
    {"state A { await hit(a, b) $", "when"},
    {"limit $", "depth steps queue"},
    {"action fire(int n, $", "Side bool int float string"},
    {"trait T { $", "Side on when after bool int float string"},
    /* where a new name is given, or there is no code */
    {"state $", ""},
    {"event a, $", ""},
    {"enum E { A, $", ""},
    {"state A { int $", ""},
    {"state A { Side a, $", ""},
    {"state A { on hit($", ""},
    {"state A { // push $\n}", ""},
    {"state A { /* push $ */ }", ""},
    {"state A { /* push $", ""},
    {"state A { say(\"push $\"); }", ""},
    {"state A { hp = 1.$", ""},
    {"state A { /* x */ push /* y */ $", "Walk A"},
    /* scopes */
    {"state A(int n) { int a; { int b; } hp = $; int c; }",
     "+n +a +hp +MAX +roll +speed.x +Side.Left +true +push -b -c -secret -say -reset -Walk -count"},
    {"state A { on hit(force, _) hp -= $\n    on go { } }", "+force -_"},
    {"state A { on hit(force, _) { }\n    on go hp -= $ }", "+hp -force"},
    {"state A { for (i in 0..3) jump(1, $\n}", "+i -push"},
    {"state A { loop { int a; if (a > 0) { int b; hp = $", "+a +b"},
    {"state A { loop { int a; hp = $\nstate B { int c; }", "+a -c"},
    {"state A { int a = ; await hit(b, c); hp = 1 + $ }", "+a +b +c -push"},
    {"state A with Hurts(1) { hp = $", "+count -by"},
    {"trait U { int count; } state A with Hurts(1), U { hp = $", "+hp -count"},
    {"state A { wait $", "+until +MAX -push"},
    {"const int T[] = {1, $", "+MAX -say"},
    {"const int N = $", "+MAX -push"},
    /* statements and declarations */
    {"state A { $", "+on +push +wait +say +reset +hp +int +Side -roll -MAX -return -state"},
    {"state A { loop { ju$", "+jump +break -on"},
    {"state A { on go $", "+when +goto +say -int"},
    {"state A { on exit { if (hp > 0) { $", "+say +if -wait -push -while"},
    {"state A { on tick $", "+say -yield"},
    {"state A { on exit if (!$", "+loading +hp -push"},
    {"state A { on draw { hp = $", "+hp -loading -push"},
    {"state A { on exit { } loop { $", "+wait +push"},
    {"state A { after 2 ticks $", "+goto -when"},
    {"state A { while (hp > 0) limit 3 $", "+yield -limit"},
    {"state A { if (hp > 0) pop; else $", "+goto"},
    {"int twice(int n) { $", "+return +n -push -on"},
    {"int twice(int n) { return $", "+n +roll -return"},
    {"state A { stay; }\n$", "+state +event +Side -push"},
    {"state A { if (hp > 0) {\nstate B { }\n$", "+state -push"},
};

START_TEST(completion_fits_the_place) {
    TestClient *client = client_new(FULL_CAPABILITIES);
    client_open(client, "a.fsm", arena_printf(test_arena(), "%s%s", NAMES, cases[_i][0]));
    const char *labels = joined(client_ask(client, "completion", NULL), "label");
    const char *wanted = cases[_i][1];
    ck_assert_msg(wanted[0] == '+' || strcmp(labels, wanted) == 0, "%s: %s", cases[_i][0], labels);
    for (const char *at = wanted; wanted[0] == '+' && *at; at += strspn(at, " ")) {
        int length = (int)strcspn(at, " ");
        const char *word = arena_printf(test_arena(), " %.*s ", length - 1, at + 1);
        bool is_there = strstr(arena_printf(test_arena(), " %s ", labels), word) != NULL;
        ck_assert_msg(is_there == (*at == '+'), "%s: %.*s in %s", cases[_i][0], length, at, labels);
        at += length;
    }
    client_free(client);
}
END_TEST

START_TEST(a_space_opens_only_a_short_list) {
    static const char space[] = "{'context': {'triggerKind': 2, 'triggerCharacter': ' '}}";
    TestClient *client = client_new(FULL_CAPABILITIES);
    client_write(client, "names.fsm", NAMES + strlen("machine m;"));
    client_open(client, "a.fsm", "machine m; import \"names.fsm\"; state A { hp = $");
    ck_assert_str_eq(shown(client_ask(client, "completion", space)), "[]");
    client_open(client, "a.fsm", "machine m; import \"names.fsm\"; start $");
    ck_assert_str_eq(shown(client_ask(client, "completion", space)),
                     "[{'detail':'state Walk(int steps, Side to)','documentation':'Walks about.',"
                     "'kind':7,'label':'Walk','sortText':'1Walk'}]");
    client_free(client);
}
END_TEST

static const char *const calls[][2] = {
    {"state A { jump($", "action jump(int, int) 0 [12,15] [17,20]"},
    {"state A { jump(roll(6), (1 + $", "action jump(int, int) 1 [12,15] [17,20]"},
    {"state A { jump(1, roll(M$", "query int roll(int sides) 0 [15,24]"},
    {"state A { say(\"a, b$", "action say(string) 0 [11,17]"},
    {"action Walk(); state A { push Walk(1, $", "state Walk(int steps, Side to) 1 [11,20] [22,29]"},
    {"state A { on hit(a, $", "event hit(int force, Side from) 1 [10,19] [21,30]"},
    {"state A with Hurts($", "trait Hurts(int by) 0 [12,18]"},
    {"state A { jump(1, 2)$", "null"},
    {"state A { if ($", "null"},
    {"action jump($", "null"},
};

START_TEST(signature_help_knows_the_argument) {
    TestClient *client = client_new(FULL_CAPABILITIES);
    client_open(client, "a.fsm", arena_printf(test_arena(), "%s%s", NAMES, calls[_i][0]));
    json_t *help = client_ask(client, "signatureHelp", NULL);
    json_t *signature = json_array_get(json_at(help, "signatures"), 0);
    ck_assert_str_eq(signature ? arena_printf(test_arena(), "%s %s %s",
                                              json_string_value(json_at(signature, "label")),
                                              shown(json_at(help, "activeParameter")),
                                              joined(json_at(signature, "parameters"), "label"))
                               : shown(help),
                     calls[_i][1]);
    client_free(client);
}
END_TEST

Suite *test_suite(void) {
    Suite *suite = suite_create("lsp completion");
    TCase *test_case = suite_add_case(suite, "completion");
    tcase_add_loop_test(test_case, completion_fits_the_place, 0, COUNT_OF(cases));
    tcase_add_test(test_case, a_space_opens_only_a_short_list);
    tcase_add_loop_test(test_case, signature_help_knows_the_argument, 0, COUNT_OF(calls));
    return suite;
}
