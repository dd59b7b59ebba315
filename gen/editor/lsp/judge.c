#include "editor/lsp/judge.h"

#include "check/check.h"
#include "editor/lsp/positions.h"
#include "editor/lsp/uri.h"
#include "sema/compile.h"

#include <string.h>

enum { TAG_UNNECESSARY = 1 };

/* A message while its details are sorted into text, related places and fixes. */
typedef struct Translation {
    const Workspace *workspace;
    Arena *arena;
    json_t *location;
    Text text;
    json_t *related, *fixes;
} Translation;

static void add_related(Translation *translation, Span span, const char *text) {
    json_t *location = span.source ? location_of(translation->workspace, translation->arena, span)
                                   : json_incref(translation->location);
    json_array_append_new(
        translation->related,
        json_pack("{so so}", "location", location, "message", json_text(translation->arena, text)));
}

static void add_fix(Translation *translation, const Detail *fix) {
    Arena *arena = translation->arena;
    json_t *edit = edit_of(translation->workspace, arena, fix->span, fix->replacement);
    json_array_append_new(
        translation->fixes,
        json_pack("{so s{s[o]}}", "title", json_text(arena, fix->text), "changes",
                  workspace_uri(translation->workspace, arena, fix->span.source->path), edit));
}

/* A step of a cycle is "FILE:LINE: STATE  TEXT", in columns. A client shows the place itself. */
static const char *without_place(const Detail *line) {
    const char *end = line->subject.source ? strstr(line->text, ": ") : NULL;
    return end ? end + 1 + strspn(end + 1, " ") : line->text;
}

/* A note and the `count` lines under it: an input is one related place, and a cycle one a step. */
static void relate_note(Translation *translation, const Detail *note, uint32_t count) {
    bool has_places = false;
    Text joined = {.arena = translation->arena};
    text_add(&joined, note->text);
    for (uint32_t i = 1; i <= count; i++) {
        has_places |= note[i].subject.source != NULL;
        text_printf(&joined, "%s%s", i == 1 ? " " : "; ", note[i].text);
    }
    add_related(translation, note->span, has_places ? note->text : text_string(&joined));
    for (uint32_t i = 1; has_places && i <= count; i++) {
        add_related(translation, note[i].subject, without_place(&note[i]));
    }
}

static void translate_details(Translation *translation, const Diagnostic *message) {
    const Detail *details = message->details.items;
    for (uint32_t i = 0, lines = 0; i < message->details.count; i += 1 + lines) {
        const Detail *detail = &details[i];
        lines = 0;
        while (i + 1 + lines < message->details.count && detail[1 + lines].kind == DETAIL_LINE) {
            lines++;
        }
        if (detail->replacement) {
            add_fix(translation, detail);
        }
        if (detail->kind == DETAIL_NOTE && (detail->span.source || lines > 0) &&
            translation->workspace->client.shows_related) {
            relate_note(translation, detail, lines);
        } else if (!detail->replacement || !translation->workspace->client.takes_code_actions) {
            text_printf(&translation->text, "\n%s: %s",
                        detail->kind == DETAIL_HELP ? "help" : "note", detail->text);
            for (uint32_t j = 1; j <= lines; j++) {
                text_printf(&translation->text, "\n  %s", detail[j].text);
            }
        }
    }
}

static bool is_about_needless_text(const Diagnostic *message) {
    Warning warning = warning_named(message->name);
    return warning == WARNING_UNUSED || warning == WARNING_DEAD_CODE ||
           warning == WARNING_UNREACHABLE_STATE || warning == WARNING_DEAD_HANDLER;
}

json_t *judged_message(const Workspace *workspace, Arena *arena, const Diagnostic *message,
                       const char *path) {
    static const int severities[] = {
        [SEVERITY_ERROR] = 1, [SEVERITY_WARNING] = 2, [SEVERITY_NOTE] = 3};
    Span span = message->span;
    if (!span.source) {
        span.source = source_new(arena, message->path ? message->path : path, "", 0);
    }
    Translation translation = {workspace,        arena,        location_of(workspace, arena, span),
                               {.arena = arena}, json_array(), json_array()};
    text_add(&translation.text, message->text);
    translate_details(&translation, message);
    json_t *diagnostic =
        json_pack("{sO si ss ss so}", "range", json_at(translation.location, "range"), "severity",
                  severities[message->severity], "code", message->name, "source", "t2gen",
                  "message", json_text(arena, text_string(&translation.text)));
    if (json_array_size(translation.related) > 0) {
        json_object_set(diagnostic, "relatedInformation", translation.related);
    }
    if (is_about_needless_text(message)) {
        json_object_set_new(diagnostic, "tags", json_pack("[i]", TAG_UNNECESSARY));
    }
    json_t *judged = json_pack("{sO so so}", "uri", json_at(translation.location, "uri"),
                               "diagnostic", diagnostic, "fixes", translation.fixes);
    json_decref(translation.related);
    json_decref(translation.location);
    return judged;
}

/* A file with neither `machine` nor `start` is written to be imported, and a new one is empty. */
static bool blames_a_fragment(const Diagnostic *message, const File *root) {
    return strcmp(message->name, "empty-spec") == 0 ||
           (strcmp(message->name, "missing-machine") == 0 && !root->has_start);
}

static json_t *judge(const Workspace *workspace, Arena *arena, const File *root, bool checks) {
    Diagnostics diagnostics = {.arena = arena, .warnings = workspace->host->warnings};
    const IrMachine *machine =
        compile_spec(arena, &diagnostics, &workspace->reader, root->path).machine;
    json_t *messages = json_array();
    json_t *judgement = json_pack("{so}", "messages", messages);
    if (machine) {
        json_object_set_new(judgement, "name", range_of(workspace, arena, machine->name.span));
    }
    if (machine && checks) {
        CheckResult result = check_machine(arena, &diagnostics, machine, (CheckOptions){0});
        json_object_set_new(judgement, "verdict", json_string(verdict_name(result.verdict)));
        if (verdict_passes(result.verdict)) {
            json_object_set_new(judgement, "depth", json_integer(result.depth));
        }
    }
    VEC_EACH (Diagnostic *const, message, diagnostics.items) {
        if (!blames_a_fragment(*message, root)) {
            json_array_append_new(messages, judged_message(workspace, arena, *message, root->path));
        }
    }
    return judgement;
}

json_t *judge_root(const Workspace *workspace, Arena *arena, const File *root) {
    return judge(workspace, arena, root, false);
}

/* ---- The check, in another process ---- */

static json_t *names_of_warnings(const bool marks[WARNING_COUNT]) {
    json_t *names = json_array();
    for (Warning warning = 0; warning < WARNING_COUNT; warning++) {
        if (marks[warning]) {
            json_array_append_new(names, json_string(warning_names[warning]));
        }
    }
    return names;
}

const char *job_of_root(Workspace *workspace, Arena *arena, File *root) {
    json_t *texts = json_object();
    Files files = workspace_read_by(workspace, arena, root);
    VEC_EACH (File *const, file, files) {
        if ((*file)->uri) {
            json_object_set_new(texts, (*file)->uri, json_stringn((*file)->text, (*file)->length));
        }
    }
    const Client *client = &workspace->client;
    const WarningOptions *warnings = &workspace->host->warnings;
    return json_spell(arena, json_pack("{ss so si sb sb so so sb}", "root",
                                       workspace_uri(workspace, arena, root->path), "texts", texts,
                                       "encoding", (int)client->encoding, "related",
                                       client->shows_related, "actions", client->takes_code_actions,
                                       "off", names_of_warnings(warnings->is_off), "errors",
                                       names_of_warnings(warnings->is_error), "werror",
                                       warnings->are_errors));
}

static json_t *do_job(Arena *arena, const FileReader *reader, const json_t *job) {
    LspHost host = {.reader = reader, .warnings.are_errors = json_is_true(json_at(job, "werror"))};
    for (Warning warning = 0; warning < WARNING_COUNT; warning++) {
        host.warnings.is_off[warning] = json_lists(json_at(job, "off"), warning_names[warning]);
        host.warnings.is_error[warning] =
            json_lists(json_at(job, "errors"), warning_names[warning]);
    }
    Workspace workspace;
    workspace_init(&workspace, arena, &host);
    workspace.client = (Client){.encoding = (Encoding)json_integer_value(json_at(job, "encoding")),
                                .shows_related = json_is_true(json_at(job, "related")),
                                .takes_code_actions = json_is_true(json_at(job, "actions"))};
    const char *uri = NULL;
    json_t *text = NULL;
    json_object_foreach(json_at(job, "texts"), uri, text) {
        if (json_is_string(text)) {
            File *file = workspace_add(&workspace, arena, path_of_uri(arena, uri));
            workspace_set_text(&workspace, file, uri, json_string_value(text),
                               json_string_length(text));
        }
    }
    const char *path = path_of_uri(arena, json_string_value(json_at(job, "root")));
    json_t *judgement = judge(&workspace, arena, workspace_add(&workspace, arena, path), true);
    workspace_free(&workspace);
    return judgement;
}

const char *lsp_run_check(Arena *arena, const FileReader *reader, const char *job) {
    json_t *decoded = json_loads(job, JSON_ALLOW_NUL, NULL);
    const char *result = json_is_string(json_at(decoded, "root"))
                             ? json_spell(arena, do_job(arena, reader, decoded))
                             : NULL;
    json_decref(decoded);
    return result;
}
