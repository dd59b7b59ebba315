/* typist SPEC: what someone who types in that spec waits for, and the server's memory meanwhile.
 * It starts `t2gen lsp` and talks to it as an editor does. */
#include "bench/timing.h"
#include "editor/lsp_process.h"

#include <stdbool.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

enum { ROUNDS = 101, EDITS = 10000, LONGEST_SPEC = 1 << 20, PATIENCE_SECONDS = 60 };

static const char URI[] = "untitled:quest";

typedef struct Editor {
    ServerProcess server;
    int version, request;
    int line; /* the one that is typed on: it is empty at first */
} Editor;

static double now(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec * 1e3 + (double)time.tv_nsec / 1e6;
}

static json_t *position(const Editor *editor, size_t column) {
    return json_pack("{si si}", "line", editor->line, "character", (int)column);
}

static void type_line(Editor *editor, const char *text) {
    process_send(&editor->server, 0, "textDocument/didChange",
                 json_pack("{s{ss si} s[{s{so so} ss}]}", "textDocument", "uri", URI, "version",
                           ++editor->version, "contentChanges", "range", "start",
                           position(editor, 0), "end", position(editor, 999), "text", text));
}

/* With no `code`, any diagnostics of the present text will do. */
static void await_diagnostic(Editor *editor, const char *code) {
    for (bool has_come = false; !has_come;) {
        json_t *message = process_receive(&editor->server);
        json_t *params = json_object_get(message, "params");
        json_t *diagnostics = json_object_get(params, "diagnostics");
        has_come = !code;
        for (size_t i = 0; code && i < json_array_size(diagnostics); i++) {
            json_t *found = json_object_get(json_array_get(diagnostics, i), "code");
            has_come |= strcmp(json_string_value(found), code) == 0;
        }
        has_come &= json_integer_value(json_object_get(params, "version")) == editor->version;
        json_decref(message);
    }
}

static void ask(Editor *editor, const char *method, size_t column) {
    process_send(
        &editor->server, ++editor->request, method,
        json_pack("{s{ss} so}", "textDocument", "uri", URI, "position", position(editor, column)));
    json_t *reply = process_await_reply(&editor->server, editor->request);
    json_t *result = json_object_get(reply, "result");
    if (json_array_size(result) + json_object_size(result) == 0) {
        fprintf(stderr, "%s gave nothing\n", method);
        exit(1);
    }
    json_decref(reply);
}

typedef struct Step {
    const char *title, *typed;
    const char *code;   /* of the diagnostic to wait for, */
    const char *method; /* or the request to make at the end of what is typed */
} Step;

static const Step STEPS[] = {
    {"an error", "push Nowhere;", "unknown-name", NULL},
    {"completion of states", "push ", NULL, "textDocument/completion"},
    {"completion of values", "act(", NULL, "textDocument/completion"},
    {"a hover on a state", "if (flag1) push Task1", NULL, "textDocument/hover"},
    {"a finding: a loop that hangs", "while (flag1) act(1);", "hang", NULL},
    {"a finding: an endless push", "await next; push Room60;", "growth", NULL},
};

static void take_step(Editor *editor, const Step *step) {
    bool is_hover = step->method && strstr(step->method, "hover");
    alarm(PATIENCE_SECONDS); /* should the awaited diagnostic never come */
    char typed[100];
    snprintf(typed, sizeof typed, "%s%s", step->typed, is_hover ? ";" : "");
    type_line(editor, typed);
    if (step->method) {
        ask(editor, step->method, strlen(step->typed));
    } else {
        await_diagnostic(editor, step->code);
    }
}

/* Of the server and of the checks that have ended: fields 14 to 17 of its stat. */
static double processor_milliseconds(const Editor *editor) {
    char line[1024];
    snprintf(line, sizeof line, "/proc/%d/stat", (int)editor->server.id);
    FILE *stat = fopen(line, "r");
    char *at = stat && fgets(line, sizeof line, stat) ? strrchr(line, ')') : NULL;
    double ticks = 0;
    for (int field = 3; at && field <= 17 && (at = strchr(at + 1, ' ')) != NULL; field++) {
        ticks += field >= 14 ? strtod(at, NULL) : 0;
    }
    if (stat) {
        fclose(stat);
    }
    return ticks * 1e3 / (double)sysconf(_SC_CLK_TCK);
}

static void time_step(Editor *editor, const Step *step) {
    double times[ROUNDS];
    double work = 0;
    for (int i = 0; i < ROUNDS; i++) {
        type_line(editor, ""); /* so that a check is running, as it is between two keys */
        await_diagnostic(editor, NULL);
        work -= processor_milliseconds(editor);
        double start = now();
        take_step(editor, step);
        times[i] = now() - start;
        work += processor_milliseconds(editor);
    }
    double middle = median(times, ROUNDS);
    printf("| %s | %.0f ms | %.0f ms | %.0f ms |\n", step->title, work / ROUNDS, middle,
           times[ROUNDS * 95 / 100]);
    fflush(stdout);
}

static double resident_megabytes(const Editor *editor) {
    char line[256];
    double kilobytes = 0;
    snprintf(line, sizeof line, "/proc/%d/status", (int)editor->server.id);
    FILE *status = fopen(line, "r");
    while (status && fgets(line, sizeof line, status)) {
        if (strncmp(line, "VmHWM:", strlen("VmHWM:")) == 0) {
            kilobytes = strtod(line + strlen("VmHWM:"), NULL);
        }
    }
    if (status) {
        fclose(status);
    }
    return kilobytes / 1024;
}

static void watch_memory(Editor *editor) {
    printf("\n| edits | the most memory so far |\n| ---: | ---: |\n");
    for (int edit = 1, shown = 100; edit <= EDITS; edit++) {
        take_step(editor, &STEPS[edit % 100 == 50 ? 4 : edit % 4]);
        if (edit == shown) {
            printf("| %d | %.1f MB |\n", edit, resident_megabytes(editor));
            shown *= 10;
        }
    }
    printf("\n");
}

int main(int count, char **arguments) {
    static char spec[LONGEST_SPEC];
    FILE *file = count == 2 ? fopen(arguments[1], "r") : NULL;
    const char *gap = file && fread(spec, 1, sizeof spec - 1, file) ? strstr(spec, "\n\n") : NULL;
    if (!gap) {
        fputs("usage: typist SPEC, where SPEC has an empty line within a state\n", stderr);
        return 2;
    }
    fclose(file);
    Editor editor = {.server = process_start("exec t2gen lsp", NULL), .version = 1};
    int lines = 0;
    for (const char *at = spec; *at; at++) {
        lines += *at == '\n';
        editor.line = at == gap ? lines : editor.line;
    }
    process_send(
        &editor.server, 0, "textDocument/didOpen",
        json_pack("{s{ss si ss}}", "textDocument", "uri", URI, "version", 1, "text", spec));
    printf("| from a change in %d lines to | processor | clock, median | 95th percentile |\n"
           "| --- | ---: | ---: | ---: |\n",
           lines);
    for (size_t i = 0; i < sizeof STEPS / sizeof *STEPS; i++) {
        time_step(&editor, &STEPS[i]);
    }
    watch_memory(&editor);
    process_send(&editor.server, ++editor.request, "shutdown", NULL);
    return process_end(&editor.server);
}
