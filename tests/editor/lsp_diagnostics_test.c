/* What is underlined, when, and with which fixes. */
#include "editor/lsp_client.h"
#include "support/files.h"
#include "support/suite.h"

#include <string.h>

/* From the sanitizers' library. gcc installs no header for it. */
/* NOLINTNEXTLINE(bugprone-reserved-identifier) */
size_t __sanitizer_get_current_allocated_bytes(void);

#define PILES_UP                                                                                   \
    "machine m; event hit, idle;\r\nstart A;\r\nstate A {\r\n    on hit $push B;\r\n    stay;\r\n" \
    "}\r\nstate B {\r\n    wait 2 seconds;\r\n}\r\n"

static const char *without_cursor(const char *text) {
    size_t cursor = strcspn(text, "$");
    return arena_printf(test_arena(), "%.*s%s", (int)cursor, text, text + cursor + 1);
}

START_TEST(warnings_come_at_once_and_findings_after_the_check) {
    TestClient *client = client_new(FULL_CAPABILITIES);
    client_open(client, "a.fsm", PILES_UP);
    ck_assert_str_eq(client_marks(client, "a.fsm"), "0:22 unused");
    client_check(client);
    ck_assert_str_eq(client_marks(client, "a.fsm"), "0:22 unused, 3:11 growth");
    json_t *diagnostics = client_diagnostics(client, client_uri(client, "a.fsm"));
    ck_assert_str_eq(joined(diagnostics, "severity"), "2 1");
    json_t *related = json_at(json_array_get(diagnostics, 1), "relatedInformation");
    assert_contains(joined(related, "message"), "this input leads there: send hit");
    assert_contains(joined(related, "message"), "A  on hit A  push B; B  wait 2 seconds;");
    assert_contains(joined(related, "location.range.start.line"), "3 3 7");
    client_free(client);
}
END_TEST

START_TEST(a_plain_client_gets_it_all_as_text) {
    TestClient *client = client_new("{}");
    client_open(client, "a.fsm", PILES_UP);
    client_check(client);
    const char *text = joined(client_diagnostics(client, client_uri(client, "a.fsm")), "message");
    assert_contains(text, "note: this input leads there:\n  send hit\n");
    assert_contains(text, "make it modal");
    ck_assert_str_eq(shown(client_ask(client, "codeAction", NULL)), "[]");
    client_free(client);
}
END_TEST

START_TEST(each_fix_of_a_finding_mends_it) {
    TestClient *client = client_new(FULL_CAPABILITIES);
    client_open(client, "a.fsm", PILES_UP);
    client_check(client);
    ck_assert_str_eq(shown(client_ask(client, "codeAction", "{'context': {'only': ['source']}}")),
                     "[]");
    json_t *actions = client_ask(client, "codeAction", NULL);
    ck_assert_uint_ge(json_array_size(actions), 3);
    for (size_t i = 0; i < json_array_size(actions); i++) {
        json_t *edit = json_at(json_array_get(actions, i), "edit");
        assert_contains(shown(edit), "'version':1");
        const char *mended =
            with_edits(without_cursor(PILES_UP), edits_for(edit, client_uri(client, "a.fsm")));
        for (const char *end = mended; (end = strchr(end + 1, '\n')) != NULL;) {
            ck_assert_int_eq(end[-1], '\r');
        }
        client_change(client, 2 + (int)i, NULL, mended);
        client_check(client);
        json_t *left = client_diagnostics(client, client_uri(client, "a.fsm"));
        ck_assert_msg(!strchr(joined(left, "severity"), '1'), "%s", mended);
        ck_assert_str_eq(shown(client_ask(client, "codeAction", NULL)), "[]");
    }
    client_free(client);
}
END_TEST

START_TEST(no_stale_finding_is_shown) {
    TestClient *client = client_new(FULL_CAPABILITIES);
    client_open(client, "a.fsm", PILES_UP);
    const char *stale = lsp_run_check(test_arena(), &disk_reader, json_string_value(client->job));
    client_check(client);
    client_change(client, 2, "0:0-0:0", "\n");
    ck_assert_str_eq(client_marks(client, "a.fsm"), "1:22 unused");

    /* A result that is ready just as a change arrives. */
    client_post(client, arena_printf(test_arena(),
                                     "{\"method\": \"textDocument/didChange\", \"params\": "
                                     "{\"textDocument\": {\"uri\": \"%s\", \"version\": 3}, "
                                     "\"contentChanges\": [{\"text\": \"machine\"}]}}",
                                     client_uri(client, "a.fsm")));
    size_t count = json_array_size(client->received);
    json_decref(client->job);
    client->job = NULL;
    lsp_finish_check(client->server, stale);
    client_flush(client);
    ck_assert_uint_eq(json_array_size(client->received), count + 1);
    ck_assert_str_eq(client_marks(client, "a.fsm"), "0:7 syntax");
    ck_assert_ptr_null(client->job);
    client_free(client);
}
END_TEST

START_TEST(a_check_that_gives_no_verdict_is_reported) {
    TestClient *client = client_new("{}");
    client_open(client, "a.fsm", "machine m; start A; state A { stay; }");
    json_decref(client->job);
    client->job = NULL;
    lsp_finish_check(client->server, "{\"messages\": [");
    client_flush(client);
    ck_assert_str_eq(client_marks(client, "a.fsm"), "0:8 unchecked");
    ck_assert_ptr_null(client->job);
    client->refuses_checks = true;
    client_change(client, 2, "0:0-0:0", " ");
    ck_assert_str_eq(client_marks(client, "a.fsm"), "0:9 unchecked");
    client_free(client);
}
END_TEST

START_TEST(the_file_being_edited_is_checked_first) {
    TestClient *client = client_new("{}");
    client_open(client, "a.fsm", PILES_UP);
    client_open(client, "b.fsm", "machine b; start A; state A { loop { } }");
    assert_contains(json_string_value(client->job), "machine b");
    client_check(client);
    ck_assert_str_eq(client_marks(client, "a.fsm"), "0:22 unused, 3:11 growth");
    ck_assert_str_eq(client_marks(client, "b.fsm"), "0:30 hang");
    client_free(client);
}
END_TEST

START_TEST(an_import_is_judged_through_each_machine) {
    TestClient *client = client_new(FULL_CAPABILITIES);
    client_write(client, "ai/shared/part.fsm", "state Spin { stay; }");
    client_write(client, "ai/all.fsm", "import \"shared/part.fsm\";");
    client_write(client, "one.fsm",
                 "machine one; import \"ai/all.fsm\"; const int N = 0; start Spin;");
    client_write(client, "two/two.fsm",
                 "machine two; import \"../ai/shared/part.fsm\"; start Spin;");
    client_open(client, "ai/shared/part.fsm", "state Spin {\nloop { repeat (N) yield; } }");
    ck_assert_str_eq(client_marks(client, "ai/shared/part.fsm"), "1:15 unknown-name");
    client_check(client);
    ck_assert_str_eq(client_marks(client, "ai/shared/part.fsm"), "1:0 hang, 1:15 unknown-name");
    client_change(client, 2, NULL, "state Spin { goto Gone; }");
    ck_assert_str_eq(client_marks(client, "ai/shared/part.fsm"), "0:18 unknown-name");
    client_change(client, 3, NULL, "state Turn { stay; }");
    ck_assert_str_eq(client_marks(client, "ai/shared/part.fsm"), "");
    assert_contains(client_marks(client, "two/two.fsm"), "unknown-name");
    client_close(client, "ai/shared/part.fsm");
    ck_assert_str_eq(client_marks(client, "two/two.fsm"), "");
    ck_assert_str_eq(client_marks(client, "one.fsm"), "");
    client_free(client);
}
END_TEST

START_TEST(a_file_that_nothing_imports_is_judged_alone) {
    TestClient *client = client_new("{}");
    client_open(client, "part.fsm", "");
    ck_assert_str_eq(client_marks(client, "part.fsm"), "");
    client_change(client, 2, NULL, "state A { goto B; }");
    ck_assert_str_eq(client_marks(client, "part.fsm"), "0:15 unknown-name");
    client_change(client, 3, NULL, "start A; state A { stay; }");
    ck_assert_str_eq(client_marks(client, "part.fsm"), "0:0 missing-machine");
    client_free(client);
}
END_TEST

static void tell_of_disk(TestClient *client, bool watches, const char *name) {
    if (watches) {
        client_notify(
            client, "workspace/didChangeWatchedFiles",
            json_pack("{s[{ss si}]}", "changes", "uri", client_uri(client, name), "type", 2));
    } else {
        client_notify(client, "textDocument/didSave",
                      json_pack("{s{sO}}", "textDocument", "uri", client->uri));
    }
}

START_TEST(changes_on_disk_are_seen) {
    TestClient *client = client_new(_i ? FULL_CAPABILITIES : "{}");
    ck_assert_int_eq(strstr(shown(client->received), "**/*.fsm") != NULL, _i);
    client_open(client, "m.fsm", "machine m; start A; import \"part.fsm\";");
    ck_assert_str_eq(client_marks(client, "m.fsm"), "0:27 cannot-read");
    client_write(client, "part.fsm", "state A { goto B; }");
    tell_of_disk(client, _i, "part.fsm");
    ck_assert_str_eq(client_marks(client, "m.fsm"), "");
    ck_assert_str_eq(client_marks(client, "part.fsm"), "0:15 unknown-name");
    run_shell("rm '%s/part.fsm'", client->folder);
    tell_of_disk(client, _i, "part.fsm");
    ck_assert_str_eq(client_marks(client, "m.fsm"), "0:27 cannot-read");
    ck_assert_str_eq(client_marks(client, "part.fsm"), "");
    client_free(client);
}
END_TEST

static void edit_and_ask(TestClient *client, int version) {
    const char *forms[] = {"machine m; start A; state A { loop { } } // %d",
                           "machine m; start A; import \"part%d.fsm\";", "state A%d { push ",
                           "machine m; start A; state A { int x%d = 1; stay; }"};
    char text[100];
    const char *form = forms[version % 4];
    int before = (int)strcspn(form, "%");
    snprintf(text, sizeof text, "%.*s%d%s", before, form, version, form + before + 2);
    client_change(client, version, NULL, text);
    client_ask(client, version % 3 ? "hover" : "completion", NULL);
    if (version % 5 == 0) {
        client_check(client);
    }
    json_array_clear(client->received);
}

START_TEST(memory_is_flat_over_many_edits) {
    TestClient *client = client_new(FULL_CAPABILITIES);
    client_open(client, "a.fsm", "machine m; start $A;");
    size_t early = 0;
    for (int version = 2; version <= 10000; version++) {
        edit_and_ask(client, version);
        early = version == 1000 ? __sanitizer_get_current_allocated_bytes() : early;
    }
    ck_assert_uint_gt(early, 0);
    ck_assert_uint_le(__sanitizer_get_current_allocated_bytes(), early + 1000);
    client_free(client);
}
END_TEST

Suite *test_suite(void) {
    Suite *suite = suite_create("lsp diagnostics");
    TCase *cases = suite_add_case(suite, "diagnostics");
    tcase_add_test(cases, warnings_come_at_once_and_findings_after_the_check);
    tcase_add_test(cases, a_plain_client_gets_it_all_as_text);
    tcase_add_test(cases, each_fix_of_a_finding_mends_it);
    tcase_add_test(cases, no_stale_finding_is_shown);
    tcase_add_test(cases, a_check_that_gives_no_verdict_is_reported);
    tcase_add_test(cases, the_file_being_edited_is_checked_first);
    tcase_add_test(cases, an_import_is_judged_through_each_machine);
    tcase_add_test(cases, a_file_that_nothing_imports_is_judged_alone);
    tcase_add_loop_test(cases, changes_on_disk_are_seen, 0, 2);
    tcase_add_test(cases, memory_is_flat_over_many_edits);
    return suite;
}
