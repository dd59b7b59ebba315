/* The server against the protocol's specification: framing, life cycle, errors, URIs and columns.
 */
#include "editor/lsp/uri.h"
#include "editor/lsp_client.h"
#include "support/files.h"
#include "support/suite.h"

#include <string.h>

#define HEAD "machine m; start A; "

static json_int_t error_code(const json_t *reply) {
    return json_integer_value(json_at(reply, "error.code"));
}

static json_t *post(TestClient *client, const char *body) {
    client_post(client, body);
    return client_flush(client);
}

START_TEST(a_session_has_a_beginning_and_an_end) {
    TestClient *client = client_new(NULL);
    ck_assert_int_eq(error_code(client_request(client, "shutdown", NULL)), -32002);
    client_open(client, "a.fsm", "dropped");
    ck_assert_uint_eq(json_array_size(client->received), 1);
    json_t *reply = client_request(client, "initialize", json_of("{'capabilities': {}}"));
    ck_assert_str_eq(shown(json_at(reply, "result.capabilities.positionEncoding")), "'utf-16'");
    ck_assert_str_eq(shown(json_at(reply, "result.capabilities.renameProvider")), "true");
    ck_assert_int_eq(error_code(client_request(client, "initialize", NULL)), -32600);
    client_open(client, "a.fsm", HEAD "state A { stay; }");
    ck_assert_ptr_nonnull(client->job);
    ck_assert_str_eq(shown(json_at(client_request(client, "shutdown", NULL), "result")), "null");
    ck_assert_ptr_null(client->job);
    ck_assert_int_eq(error_code(client_request(client, "textDocument/hover", NULL)), -32600);
    ck_assert_int_eq(client->status, LSP_SERVING);
    client_notify(client, "exit", NULL);
    ck_assert_int_eq(client->status, LSP_EXITED);
    client_free(client);

    client = client_new("{}");
    client_notify(client, "exit", NULL);
    ck_assert_int_eq(client->status, LSP_ABANDONED);
    client_free(client);
}
END_TEST

static const struct {
    const char *body, *id;
    int code;
} bad_messages[] = {
    {"{\"id\": 1, ", "null", -32700},
    {"", "null", -32700},
    {"\xFF", "null", -32700},
    {"[]", "null", -32600},
    {"7", "null", -32600},
    {"{\"id\": 4}", "4", -32600},
    {"{\"id\": \"x\", \"method\": 5}", "'x'", -32600},
    {"{\"id\": {}, \"method\": \"shutdown\"}", "null", -32600},
    {"{\"id\": \"\", \"method\": \"dance\"}", "''", -32601},
    {"{\"id\": 0, \"method\": \"$/dance\"}", "0", -32601},
    {"{\"id\": 5, \"method\": \"textDocument/hover\", \"params\": []}", "5", -32602},
    {"{\"id\": 5, \"method\": \"textDocument/hover\", \"params\": {\"textDocument\": {\"uri\": "
     "\"a\"}, \"position\": {\"line\": -1, \"character\": 0}}}",
     "5", -32602},
    {"{\"id\": 5, \"method\": \"textDocument/formatting\", \"params\": {\"textDocument\": "
     "{\"uri\": \"file:///closed.fsm\"}}}",
     "5", -32803},
};

START_TEST(a_bad_message_gets_an_error_and_the_session_goes_on) {
    TestClient *client = client_new("{}");
    json_t *reply = post(client, bad_messages[_i].body);
    ck_assert_int_eq(error_code(reply), bad_messages[_i].code);
    ck_assert_str_eq(shown(json_at(reply, "id")), bad_messages[_i].id);
    ck_assert_int_eq(error_code(client_request(client, "shutdown", NULL)), 0);
    client_free(client);
}
END_TEST

START_TEST(notifications_and_replies_get_no_reply) {
    static const char *const methods[] = {"dance",
                                          "$/setTrace",
                                          "$/cancelRequest",
                                          "textDocument/didOpen",
                                          "textDocument/didChange",
                                          "textDocument/didSave",
                                          "textDocument/didClose",
                                          "workspace/didChangeWatchedFiles",
                                          "workspace/didChangeWorkspaceFolders"};
    TestClient *client = client_new("{}");
    for (size_t i = 0; i < COUNT_OF(methods); i++) {
        client_notify(client, methods[i], NULL);
        client_notify(client, methods[i], json_of("{'textDocument': 1, 'changes': [2], 'id': 9}"));
    }
    post(client, "{\"id\": \"watch\", \"result\": null}");
    ck_assert_uint_eq(json_array_size(client->received), 1);
    client_free(client);
}
END_TEST

START_TEST(frames_may_arrive_in_any_pieces) {
    static const char stream[] =
        "Content-Type: application/vscode-jsonrpc; charset=utf-8\r\ncontent-length:21\r\n\r\n"
        "{\"id\":1,\"method\":\"a\"}"
        "Length: 2\r\n\r\n{}"
        "Content-Length: 21\r\n\r\n{\"id\":2,\"method\":\"b\"}";
    TestClient *client = client_new("{}");
    json_array_clear(client->received);
    size_t step = _i == 0 ? 1 : sizeof stream - 1;
    for (size_t at = 0; at < sizeof stream - 1; at += step) {
        lsp_receive(client->server, stream + at, step);
        client_flush(client);
    }
    ck_assert_str_eq(joined(client->received, "id"), "1 null 2");
    static const char too_long[] = "Content-Length: 99999999999999999999999\r\n\r\n{";
    lsp_receive(client->server, too_long, sizeof too_long - 1);
    assert_contains(shown(client_flush(client)), "longer than");
    client_free(client);
}
END_TEST

START_TEST(a_cancelled_request_is_still_answered) {
    TestClient *client = client_new("{}");
    json_array_clear(client->received);
    client_post(client, "{\"id\": 7, \"method\": \"a\"}");
    client_post(client, "{\"id\": \"7\", \"method\": \"a\"}");
    post(client, "{\"method\": \"$/cancelRequest\", \"params\": {\"id\": 7}}");
    ck_assert_str_eq(joined(client->received, "error.code"), "-32800 -32601");
    client_free(client);
}
END_TEST

static const char *const uris[][3] = {
    {"file:///a/b.fsm", "/a/b.fsm", "file:///a/b.fsm"},
    {"FILE:/a/./x/../b.fsm", "/a/b.fsm", "file:///a/b.fsm"},
    {"file://localhost/a.fsm", "/a.fsm", "file:///a.fsm"},
    {"file:///my%20game/%e6%97%A5%23%25+.fsm", "/my game/日#%+.fsm",
     "file:///my%20game/%E6%97%A5%23%25%2B.fsm"},
    {"file:///100%/a%2", "/100%/a%2", "file:///100%25/a%252"},
    {"file:///C%3A/a.fsm", "/c:/a.fsm", "file:///c:/a.fsm"},
    {"file://C:/../a.fsm", "/c:/a.fsm", "file:///c:/a.fsm"},
    {"file://host/share/a.fsm", "//host/share/a.fsm", "file://host/share/a.fsm"},
    {"untitled:Untitled-1", "untitled:Untitled-1", "untitled:Untitled-1"},
    {"git:/a/b.fsm?%7B", "git:/a/b.fsm?%7B", "git:/a/b.fsm?%7B"},
};

START_TEST(a_uri_leads_to_a_plain_path_and_back) {
    ck_assert_str_eq(path_of_uri(test_arena(), uris[_i][0]), uris[_i][1]);
    ck_assert_str_eq(uri_of_path(test_arena(), uris[_i][1]), uris[_i][2]);
}
END_TEST

START_TEST(the_client_gets_its_own_spelling_back) {
    TestClient *client = client_new("{}");
    client_open_uri(client, "file:///C%3A/my%20game/part.fsm", "state A { goto B; }");
    client_open_uri(client, "file:///c:/my game/m.fsm", HEAD "import \"part.fsm\";");
    ck_assert_str_eq(joined(client_diagnostics(client, "file:///C%3A/my%20game/part.fsm"), "code"),
                     "unknown-name");
    ck_assert_str_eq(joined(client_diagnostics(client, "file:///c:/my game/m.fsm"), "code"), "");
    client_open_uri(client, "untitled:1", HEAD "state A { loop { } }");
    client_check(client);
    ck_assert_str_eq(joined(client_diagnostics(client, "untitled:1"), "code"), "hang");
    client_free(client);
}
END_TEST

static const char *const encodings[][3] = {
    {"{}", "1:25 unknown-name", "1:25-1:26"},
    {"{'general': {'positionEncodings': ['utf-8', 'utf-16']}}", "1:29 unknown-name", "1:29-1:30"},
    {"{'general': {'positionEncodings': ['ebcdic', 'utf-32']}}", "1:24 unknown-name", "1:24-1:25"},
};

START_TEST(columns_count_in_the_agreed_encoding) {
    TestClient *client = client_new(encodings[_i][0]);
    client_open(client, "a.fsm", HEAD "\r\n/* 日😀 */ state A { goto B; }\r\nstate C { stay; }");
    ck_assert_str_eq(client_marks(client, "a.fsm"), encodings[_i][1]);
    client_change(client, 2, encodings[_i][2], "C");
    ck_assert_str_eq(client_marks(client, "a.fsm"), "");
    client_free(client);
}
END_TEST

START_TEST(changes_follow_every_kind_of_line_end) {
    TestClient *client = client_new("{}");
    client_open(client, "a.fsm", "\xEF\xBB\xBF" HEAD "int x = y;\rstate A {\r\n  x++;\n}");
    ck_assert_str_eq(client_marks(client, "a.fsm"), "0:29 unknown-name");
    client_change(client, 2, "0:29-0:999", "1;");
    client_change(client, 3, "2:2-2:3", "z");
    ck_assert_str_eq(client_marks(client, "a.fsm"), "2:2 unknown-name");
    client_change(client, 4, "1:99-2:5", "stay");
    client_change(client, 5, "99:0-99:0", "\nstate A { }");
    ck_assert_str_eq(client_marks(client, "a.fsm"), "3:6 redefinition");
    ck_assert_str_eq(shown(json_at(client_flush(client), "params.version")), "5");
    client_free(client);
}
END_TEST

START_TEST(a_broken_character_does_not_cost_the_file) {
    static const char *const broken[] = {"\\ud83d", "\\uDE00", "\xE9", "\\u0000"};
    TestClient *client = client_new("{}");
    client_open(client, "a.fsm", "");
    post(client,
         arena_printf(test_arena(),
                      "{\"method\": \"textDocument/didChange\", \"params\": {\"textDocument\": "
                      "{\"uri\": \"%s\", \"version\": 2}, \"contentChanges\": [{\"text\": "
                      "\"//\\\\ud800\\ud83d\\ude00%s\\nint x = y;\"}]}}",
                      client_uri(client, "a.fsm"), broken[_i]));
    ck_assert_str_eq(client_marks(client, "a.fsm"), "0:10 encoding");
    ck_assert_str_eq(shown(client_ask(client, "formatting", NULL)), "null");
    ck_assert_str_eq(shown(client_ask(client, "completion", NULL)), "[]");
    client_change(client, 3, "0:10-0:11", "");
    ck_assert_str_eq(client_marks(client, "a.fsm"), "1:8 unknown-name");
    client_free(client);
}
END_TEST

Suite *test_suite(void) {
    Suite *suite = suite_create("lsp protocol");
    TCase *cases = suite_add_case(suite, "protocol");
    tcase_add_test(cases, a_session_has_a_beginning_and_an_end);
    tcase_add_loop_test(cases, a_bad_message_gets_an_error_and_the_session_goes_on, 0,
                        COUNT_OF(bad_messages));
    tcase_add_test(cases, notifications_and_replies_get_no_reply);
    tcase_add_loop_test(cases, frames_may_arrive_in_any_pieces, 0, 2);
    tcase_add_test(cases, a_cancelled_request_is_still_answered);
    tcase_add_loop_test(cases, a_uri_leads_to_a_plain_path_and_back, 0, COUNT_OF(uris));
    tcase_add_test(cases, the_client_gets_its_own_spelling_back);
    tcase_add_loop_test(cases, columns_count_in_the_agreed_encoding, 0, COUNT_OF(encodings));
    tcase_add_test(cases, changes_follow_every_kind_of_line_end);
    tcase_add_loop_test(cases, a_broken_character_does_not_cost_the_file, 0, 4);
    return suite;
}
