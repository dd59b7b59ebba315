/* `t2gen lsp` as a process: its check in another, its search of folders, and its ends. */
#include "editor/lsp/uri.h"
#include "editor/lsp_client.h"
#include "editor/lsp_process.h"
#include "support/files.h"
#include "support/suite.h"

#include <signal.h>
#include <stdlib.h>
#include <string.h>

#define SERVER "exec '" T2GEN "' lsp"

static void open_text(ServerProcess *server, const char *uri, const char *text) {
    process_send(
        server, 0, "textDocument/didOpen",
        json_pack("{s{ss si ss}}", "textDocument", "uri", uri, "version", 1, "text", text));
}

/* One string of each diagnostic, from the next notification that has any. */
static const char *await_marks(ServerProcess *server, const char *path) {
    for (;;) {
        json_t *message = process_receive(server);
        json_t *diagnostics = json_at(message, "params.diagnostics");
        const char *marks = json_array_size(diagnostics) > 0 ? joined(diagnostics, path) : NULL;
        json_decref(message);
        if (marks) {
            return marks;
        }
    }
}

static int shut_down(ServerProcess *server) {
    process_send(server, 99, "shutdown", NULL);
    json_decref(process_await_reply(server, 99));
    process_send(server, 0, "exit", NULL);
    return process_end(server);
}

START_TEST(findings_come_through_a_machine_found_in_the_folder) {
    const char *folder = scratch_folder();
    run_shell("cd '%s' && mkdir -p 'a b/c' parts .git && ln -s .. 'a b/loop' && mkfifo pipe.fsm &&"
              "echo 'machine m; start A; import \"../../parts/p.fsm\";' > 'a b/c/m.fsm'",
              folder);
    ServerProcess server = process_start(SERVER " --stdio", uri_of_path(test_arena(), folder));
    const char *uri =
        uri_of_path(test_arena(), arena_printf(test_arena(), "%s/parts/p.fsm", folder));
    open_text(&server, uri, "state A { loop { } }");
    ck_assert_str_eq(await_marks(&server, "code"), "hang");
    open_text(&server, uri, "import \"../pipe.fsm\";");
    assert_contains(await_marks(&server, "message"), "it is no plain file");
    ck_assert_int_eq(shut_down(&server), 0);
}
END_TEST

START_TEST(warnings_follow_the_options) {
    ServerProcess server = process_start(SERVER " -Wno-unused -Werror=unreachable-state", NULL);
    open_text(&server, "untitled:1", "machine m; start A; event e; state A { stay; } state B { }");
    ck_assert_str_eq(await_marks(&server, "severity"), "1");
    ck_assert_int_eq(process_end(&server), 1);
}
END_TEST

/* Starts the check of a spec that is large enough to be caught at it, and stops its process. */
static pid_t halt_a_check(ServerProcess *server) {
    Text spec = {.arena = test_arena()};
    text_add(&spec, "machine m; event e; start S0; state S4000 { on e pop; stay; }\n");
    for (int i = 0; i < 4000; i++) {
        text_printf(&spec, "state S%d { await e; goto S%d; }\n", i, i + 1);
    }
    open_text(server, "untitled:1", text_string(&spec));
    for (int id = 1; id <= 2; id++) { /* the first may be answered before the check starts */
        process_send(server, id, "nothing", NULL);
        json_decref(process_await_reply(server, id));
    }
    const char *children = read_text(
        arena_printf(test_arena(), "/proc/%d/task/%d/children", (int)server->id, (int)server->id));
    pid_t worker = (pid_t)strtol(children, NULL, 10);
    ck_assert_int_gt(worker, 0);
    ck_assert_int_eq(kill(worker, SIGSTOP), 0);
    return worker;
}

START_TEST(a_check_that_stalls_or_dies_holds_nothing_up) {
    ServerProcess server = process_start(SERVER, NULL);
    pid_t worker = halt_a_check(&server);
    process_send(&server, 3, "textDocument/completion",
                 json_of("{'textDocument': {'uri': 'untitled:1'},"
                         " 'position': {'line': 0, 'character': 42}}"));
    json_t *reply = process_await_reply(&server, 3);
    assert_contains(joined(json_at(reply, "result"), "label"), "with");
    json_decref(reply);
    kill(worker, SIGKILL);
    ck_assert_str_eq(await_marks(&server, "code"), "unchecked");

    worker = halt_a_check(&server);
    open_text(&server, "untitled:1", "machine m; start A; state A { loop { } }");
    ck_assert_str_eq(await_marks(&server, "code"), "hang");
    ck_assert_int_eq(kill(worker, 0), -1);
    worker = halt_a_check(&server);
    ck_assert_int_eq(shut_down(&server), 0);
    ck_assert_int_eq(kill(worker, 0), -1);
}
END_TEST

START_TEST(a_worker_reads_its_job) {
    Outcome outcome =
        run_shell("echo '{\"root\": \"u:1\", \"texts\": {\"u:1\": \"machine m; start A; "
                  "state A { stay; }\"}}' | '%s' lsp --worker",
                  T2GEN);
    assert_contains(outcome.out, "\"verdict\":\"safe\",\"depth\":1");
    ck_assert_int_eq(run_shell("'%s' lsp --worker", T2GEN).status, 2);
    assert_contains(run_shell("'%s' lsp a.fsm", T2GEN).err, "'a.fsm' is one file too many");
}
END_TEST

START_TEST(a_spec_named_lsp_still_compiles) {
    const char *folder = scratch_folder();
    Outcome outcome =
        run_shell("cd '%s' && cp \"$OLDPWD/specs/blink.fsm\" lsp && '%s' lsp -o out && "
                  "ls out && '%s' lsp --stdio",
                  folder, T2GEN, T2GEN);
    assert_contains(outcome.out, "lsp_fsm.c");
    ck_assert_int_eq(outcome.status, 1);
    ck_assert_str_eq(outcome.err, "");
}
END_TEST

Suite *test_suite(void) {
    Suite *suite = suite_create("lsp command");
    TCase *cases = suite_add_case(suite, "command");
    tcase_add_test(cases, findings_come_through_a_machine_found_in_the_folder);
    tcase_add_test(cases, warnings_follow_the_options);
    tcase_add_test(cases, a_check_that_stalls_or_dies_holds_nothing_up);
    tcase_add_test(cases, a_worker_reads_its_job);
    tcase_add_test(cases, a_spec_named_lsp_still_compiles);
    return suite;
}
