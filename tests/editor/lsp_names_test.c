/* Definitions, references, renames, hovers, the outline and formatting. */
#include "editor/lsp_client.h"
#include "support/files.h"
#include "support/suite.h"

#include <string.h>

#define HEAD "machine m; start A; "

static const char *without(const char *text, char mark) {
    Text kept = {.arena = test_arena()};
    for (; *text; text++) {
        text_add_bytes(&kept, text, *text != mark);
    }
    return text_string(&kept);
}

/* An '@' stands before each mention of the name at the cursor, and the first is its declaration. */
static const char *const mentions[] = {
    "state @A { goto @$A; } action A(); trait A { } start @A; goal @A;",
    "enum goal { X } goal @$A; state A { @A = goal.X; }",
    "event @hit; state A { on @hit$ pop; await @hit; int hit; }",
    "signal @loaded; state A { on @$loaded pop; throw @loaded; }",
    "enum @$E { X } const int T[@E] = {1}; @E a = @E.X, b = @E(0); query @E q(@E); state @E S { }",
    "enum E { @X } enum F { X } state A { if (E.@$X == F.X) pop; }",
    "field float @speed.x, speed.y; state A { @speed.$x = speed.y + @speed . x; }",
    "const int @N = 1; const int T[@$N] = {@N}; limit depth @N;",
    "const int @N = 1; state A { loop limit @$N wait @N ticks; }",
    "const int @T[] = {1}; int f(int n) { return @$T[n]; }",
    "state A { { int @$x; @x++; } { int x; x++; } }",
    "state A(int @n) with T(@$n) { after @n ticks pop @n; } trait T(int n) { on tick f(n); }",
    "trait T { int @c; on tick @c++; } state A with T { @$c = 0; } state B { int c; c++; }",
    "state A { on a(@$x) when (@x > 0) f(@x); on b(x) f(x); }",
    "state A { await a(@x); await b(_, @x) when (@x > 1); f(@$x); }",
    "state A { for (@i in 0..3) f(@$i); for (i in 0..3) f(i); }",
    "state A { race { { await a(@x); f(@$x); } { await a(x); f(x); } } }",
    "int @f(int n) { return n; } state A { if (@$f(1) > ) { @f(2) } x = @f(3) + ; }",
};

START_TEST(every_mention_is_found) {
    const char *marked = without(mentions[_i], '$');
    Text columns = {.arena = test_arena()};
    for (int at = 0, column = 0; marked[at]; column += marked[at++] != '@') {
        if (marked[at] == '@') {
            text_printf(&columns, "%s%d", columns.length > 0 ? " " : "", column);
        }
    }
    const char *all = text_string(&columns);
    TestClient *client = client_new("{}");
    client_open(client, "a.fsm", without(mentions[_i], '@'));
    json_t *found = client_ask(client, "references", "{'context': {'includeDeclaration': true}}");
    ck_assert_str_eq(joined(found, "range.start.character"), all);
    ck_assert(json_equal(client_ask(client, "definition", NULL), json_array_get(found, 0)));
    ck_assert_str_eq(joined(client_ask(client, "references", NULL), "range.start.character"),
                     strchr(all, ' ') + 1);
    ck_assert_uint_eq(json_array_size(client_ask(client, "documentHighlight", NULL)),
                      json_array_size(found));
    client_free(client);
}
END_TEST

static const char *renamed(const TestClient *client, const json_t *edit, const char *name,
                           const char *text) {
    return with_edits(without(text, '$'), edits_for(edit, client_uri(client, name)));
}

START_TEST(a_rename_reaches_every_machine_that_shares_the_name) {
    static const char part[] = "state A { wait PACE ticks; }";
    static const char one[] = HEAD "import \"part.fsm\"; const int $PACE = 1;";
    static const char two[] = HEAD "import \"../part.fsm\";\r\n/* 😀 */ const int PACE = 2;";
    TestClient *client = client_new(_i ? FULL_CAPABILITIES : "{}");
    client_write(client, "part.fsm", part);
    client_write(client, "sub/two.fsm", two);
    client_write(client, "other.fsm", HEAD "const int PACE = 3; state A { wait PACE ticks; }");
    client_open(client, "one.fsm", one);
    ck_assert_str_eq(shown(json_at(client_ask(client, "prepareRename", NULL), "end.character")),
                     "53");
    json_t *edit = client_ask(client, "rename", "{'newName': 'RATE'}");
    ck_assert_str_eq(renamed(client, edit, "part.fsm", part), "state A { wait RATE ticks; }");
    assert_contains(renamed(client, edit, "one.fsm", one), "const int RATE = 1;");
    assert_contains(renamed(client, edit, "sub/two.fsm", two), "const int RATE = 2;");
    ck_assert_ptr_null(edits_for(edit, client_uri(client, "other.fsm")));
    client_open(client, "one.fsm", HEAD "import \"pa$rt.fsm\";");
    ck_assert_str_eq(json_string_value(json_at(client_ask(client, "definition", NULL), "uri")),
                     client_uri(client, "part.fsm"));
    client_free(client);
}
END_TEST

static const char *const refusals[][3] = {
    {"state $A { stay; } state B { }", "B", "already a state named"},
    {"int hp; state A { int $n; n = hp; }", "hp", "already a machine variable"},
    {"event $e; state A { on e pop; on loaded { } stay; }", "loaded", "means something else"},
    {"query int $f(int); state A { wait f(abs(1)) ticks; }", "abs", "means something else"},
    {"state $A { stay; }", "push", "cannot be a name"},
    {"state $A { stay; }", "a b", "cannot be a name"},
    {"state $A { stay; }", "a.b", "cannot be a name"},
    {"state $A { stay; }", "", "cannot be a name"},
    {"state A { st$ay; }", "B", "no name"},
    {"state $A { stay; } state B { if ( }", "C", "syntax error"},
};

START_TEST(a_harmful_rename_is_refused) {
    TestClient *client = client_new("{}");
    client_open(client, "a.fsm", arena_printf(test_arena(), HEAD "%s", refusals[_i][0]));
    const char *more = arena_printf(test_arena(), "{'newName': '%s'}", refusals[_i][1]);
    assert_contains(shown(json_at(client_ask(client, "rename", more), "message")), refusals[_i][2]);
    client_free(client);
}
END_TEST

START_TEST(a_rename_offers_was) {
    const char *text = "machine m; state $A was Old { stay; } start A;";
    TestClient *client = client_new(FULL_CAPABILITIES);
    client_open(client, "a.fsm", text);
    ck_assert_str_eq(
        renamed(client, client_ask(client, "rename", "{'newName': 'Z was A'}"), "a.fsm", text),
        "machine m; state Z was A was Old { stay; } start Z;");
    text = renamed(client, client_ask(client, "rename", "{'newName': 'B'}"), "a.fsm", text);
    ck_assert_str_eq(client_marks(client, "a.fsm"), "");
    client_change(client, 2, NULL, text);
    text = renamed(client, client_ask(client, "rename", "{'newName': 'C'}"), "a.fsm", text);
    client_change(client, 3, NULL, text);
    ck_assert_str_eq(client_marks(client, "a.fsm"), "0:17 renamed");
    json_t *action = json_array_get(client_ask(client, "codeAction", NULL), 0);
    text = renamed(client, json_at(action, "edit"), "a.fsm", text);
    ck_assert_str_eq(text, "machine m; state C was A was Old { stay; } start C;");
    client_change(client, 4, NULL, text);
    ck_assert_str_eq(client_marks(client, "a.fsm"), "");
    client_free(client);
}
END_TEST

#define PATROL                                                                                     \
    "event hit, pause; state A { on hit push Hurt; on pause push Paused; loop push Walk; }\n"      \
    "state Walk { when (false) push Paused; yield; } modal state Paused { await pause; }\n"        \
    "state Hurt { on hit { } wait 1 tick; } state Lost { }\n"

static const char *const hovers[][2] = {
    {"// Not this.\n\n// Two\n// lines.\n// t2gen: allow unused\nint $hp = 1 +\n  2;",
     "int hp = 1 + 2\n\nTwo\nlines."},
    {"// All.\naction a(), // The first.\n    $b(int, Side s); // The second.",
     "action b(int, Side s)\n\nThe second."},
    {"/**\n * Boxed.\n */\nkept event $e(int n);", "kept event e(int n)\n\nBoxed."},
    {"int a; /* Of a. */\nconst string $S = \"// no\";", "const string S = \"// no\""},
    {"enum E {\n    // Up.\n    $X,\n    Y\n}", "E.X\n\nUp."},
    {"enum $E { X, Y }", "enum E { X, Y }"},
    {"const int $T[2] = {1, 2};", "const int T[2] = {1, 2}"},
    {"type $P = \"Foo *\";", "type P = \"Foo *\""},
    {"// Of f.\nvoid f(int $n) { }", "int n"},
    {"void $f() { // Beside.\n}", "void f()\n\nBeside."},
    {"event e(float x); state B { on e(v) f($v); }", "float v"},
    {"state B { $nap: wait 1 tick; }", "nap:"},
    {"modal state int $B with T(1) { ? }", "modal state int B with T(1)"},
    {PATROL "state Z { goto $Walk; }",
     "state Walk\n\nIt stands at depth 2 at most; the stack of 'm' has depth 4."
     " These may interrupt it:\n\non hit  // of A\non pause  // of A\n"
     "when (false)  // of Walk"},
    {"state $A { yield; }",
     "state A\n\nIt stands at depth 1; the stack of 'm' has depth 1. Nothing can interrupt it."},
    {"state A { yield; } state $B { }", "state B\n\n'm' never reaches it."},
    {"state $A { yield; push A; }",
     "state A\n\nNo bound on its depth is known. Nothing can interrupt it."},
};

START_TEST(a_hover_gives_the_declaration_and_its_comment) {
    TestClient *client = client_new("{}");
    client_open(client, "a.fsm", arena_printf(test_arena(), HEAD "\n%s", hovers[_i][0]));
    client_check(client);
    json_t *contents = json_at(client_ask(client, "hover", NULL), "contents");
    ck_assert_pstr_eq(json_string_value(json_at(contents, "value")), hovers[_i][1]);
    client_free(client);
}
END_TEST

START_TEST(a_hover_shows_no_stale_verdict) {
    TestClient *client = client_new(FULL_CAPABILITIES);
    client_open(client, "a.fsm", "// *Not* <b>_bold_a\nmachine $m; start A; state A { stay; }");
    client_check(client);
    ck_assert_str_eq(
        json_string_value(json_at(client_ask(client, "hover", NULL), "contents.value")),
        "```fsm\nmachine m\n```\n\n\\*Not\\* \\<b>_bold_a\n\nThe verdict: safe, depth 1.");
    client_change(client, 2, "0:0-0:99", "");
    ck_assert_str_eq(
        json_string_value(json_at(client_ask(client, "hover", NULL), "contents.value")),
        "```fsm\nmachine m\n```");
    client_free(client);
}
END_TEST

START_TEST(the_outline_nests_if_the_client_can) {
    TestClient *client = client_new(_i ? FULL_CAPABILITIES : "{}");
    client_write(client, "part.fsm", "event hit;");
    client_open(client, "a.fsm",
                HEAD
                "import \"part.fsm\"; enum E { X }\nstate A {\n int n;\n on  hit pop;\n goto }");
    json_t *outline = client_ask(client, "documentSymbol", NULL);
    if (_i) {
        ck_assert_str_eq(joined(outline, "name"), "m E A");
        json_t *state = json_array_get(outline, 2);
        ck_assert_str_eq(joined(json_at(state, "children"), "name"), "n on hit");
        ck_assert_str_eq(shown(json_at(state, "range.end")), "{'character':7,'line':4}");
    } else {
        ck_assert_str_eq(joined(outline, "name"), "m E X A n on hit");
        ck_assert_str_eq(joined(outline, "location.range.start.line"), "0 0 0 1 2 3");
    }
    client_free(client);
}
END_TEST

START_TEST(a_label_outside_a_body_is_not_in_the_outline) {
    TestClient *client = client_new("{}");
    client_open(client, "a.fsm", "int n = pick: push A;");
    ck_assert_str_eq(joined(client_ask(client, "documentSymbol", NULL), "name"), "n");
    client_free(client);
}
END_TEST

START_TEST(formatting_edits_only_the_gaps) {
    static const char messy[] = "machine m; // 日\r\nstart   A;state A{stay;} // 本\r\n";
    TestClient *client = client_new("{}");
    client_open(client, "a.fsm", messy);
    json_t *edits = client_ask(client, "formatting", NULL);
    ck_assert_str_eq(joined(edits, "range.start.character"), "5 10 17 18 23");
    const char *neat = with_edits(messy, edits);
    ck_assert_str_eq(neat, "machine m; // 日\r\nstart A;\r\nstate A { stay; } // 本\r\n");
    client_change(client, 2, NULL, neat);
    ck_assert_str_eq(shown(client_ask(client, "formatting", NULL)), "[]");
    client_change(client, 3, NULL, "state   A {");
    ck_assert_str_eq(shown(client_ask(client, "formatting", NULL)), "null");
    client_free(client);
}
END_TEST

Suite *test_suite(void) {
    Suite *suite = suite_create("lsp names");
    TCase *cases = suite_add_case(suite, "names");
    tcase_add_loop_test(cases, every_mention_is_found, 0, COUNT_OF(mentions));
    tcase_add_loop_test(cases, a_rename_reaches_every_machine_that_shares_the_name, 0, 2);
    tcase_add_loop_test(cases, a_harmful_rename_is_refused, 0, COUNT_OF(refusals));
    tcase_add_test(cases, a_rename_offers_was);
    tcase_add_loop_test(cases, a_hover_gives_the_declaration_and_its_comment, 0, COUNT_OF(hovers));
    tcase_add_test(cases, a_hover_shows_no_stale_verdict);
    tcase_add_loop_test(cases, the_outline_nests_if_the_client_can, 0, 2);
    tcase_add_test(cases, a_label_outside_a_body_is_not_in_the_outline);
    tcase_add_test(cases, formatting_edits_only_the_gaps);
    return suite;
}
