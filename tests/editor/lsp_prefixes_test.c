/* Each prefix of each file in specs/ is opened where that file is, completed at its end, and
 * hovered over. The quick tier takes a sample; PREFIX_STEP=1 takes all. */
#include "diag/unicode.h"
#include "editor/lsp/uri.h"
#include "editor/lsp_client.h"
#include "support/files.h"
#include "support/suite.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

enum { QUICK_STEP = 41 };

static Paths all_specs(void) {
    Paths paths = find_files("specs/*.fsm");
    Paths deeper = find_files("specs/*/*.fsm");
    VEC_EACH (const char *, path, deeper) {
        VEC_PUSH(test_arena(), paths, *path);
    }
    return paths;
}

static json_t *ask_at(TestClient *client, const char *method, const char *text, size_t offset) {
    json_decref(client->position);
    client->position = position_in(text, offset);
    json_t *answer = client_ask(client, method, NULL);
    if (json_at(answer, "code")) {
        ck_abort_msg("%s failed at %zu: %s", method, offset, shown(answer));
    }
    return answer;
}

START_TEST(every_prefix_is_served) {
    const char *setting = getenv("PREFIX_STEP");
    size_t step = setting ? strtoul(setting, NULL, 10) : QUICK_STEP;
    char *path = realpath(all_specs().items[_i], NULL);
    const char *text = read_text(path);
    const char *uri = uri_of_path(test_arena(), path);
    free(path);
    TestClient *client = client_new(FULL_CAPABILITIES);
    size_t items = 0;
    for (size_t length = (size_t)_i % step; length <= strlen(text); length += step) {
        if (utf8_continues(text[length])) {
            continue;
        }
        Arena scratch = {0};
        client_open_uri(client, uri, arena_string(&scratch, text, length));
        client_check(client);
        items += json_array_size(ask_at(client, "completion", text, length));
        ask_at(client, "signatureHelp", text, length);
        ask_at(client, "hover", text, length);
        size_t word_end = length * 7 / 8;
        while (word_end > 0 && !isalpha((unsigned char)text[word_end - 1])) {
            word_end--;
        }
        ask_at(client, "hover", text, word_end);
        ask_at(client, length % 2 ? "documentSymbol" : "references", text, word_end);
        json_array_clear(client->received);
        arena_free(&scratch);
    }
    client_open_uri(client, uri, text);
    items += json_array_size(ask_at(client, "completion", text, strlen(text)));
    ck_assert_uint_gt(items, 0);
    client_free(client);
}
END_TEST

Suite *test_suite(void) {
    Suite *suite = suite_create("lsp prefixes");
    TCase *cases = suite_add_case(suite, "prefixes");
    tcase_add_loop_test(cases, every_prefix_is_served, 0, (int)all_specs().count);
    return suite;
}
