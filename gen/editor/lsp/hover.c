/* A declaration with its comment; for a state, where it can stand; for the machine, its verdict. */
#include "editor/lsp/describe.h"
#include "editor/lsp/positions.h"
#include "editor/lsp/request.h"
#include "editor/lsp/standing.h"
#include "sema/compile.h"

#include <string.h>

enum { MOST_INTERRUPTERS = 12 };

typedef struct Hover {
    Text text;
    bool is_markdown;
} Hover;

static void add_prose(Hover *hover, const char *prose) {
    for (const char *at = prose; *at; at++) {
        bool begins_word = at == prose || at[-1] == ' ' || at[-1] == '\n';
        if (hover->is_markdown &&
            (strchr("\\`*[<&~", *at) || (begins_word && strchr("_#>", *at)))) {
            text_add_char(&hover->text, '\\');
        }
        text_add_char(&hover->text, *at);
    }
}

static void add_code(Hover *hover, const char *code) {
    text_printf(&hover->text, hover->is_markdown ? "```fsm\n%s\n```" : "%s", code);
}

/* One line for a trait's handler, however many states have it. */
static void add_interrupters(Hover *hover, const Standing *standing) {
    Arena *arena = hover->text.arena;
    Text lines = {.arena = arena};
    Map seen = {0};
    VEC_EACH (const Interrupter, interrupter, standing->interrupters) {
        const IrHandler *handler = interrupter->handler;
        const IrName *owner = handler->trait ? handler->trait : &interrupter->owner->name;
        const char *line =
            arena_printf(arena, "%s  // of %s", one_line(arena, handler->span), owner->text);
        bool is_new = false;
        if (map_add(arena, &seen, line, strlen(line), &is_new) < MOST_INTERRUPTERS && is_new) {
            text_printf(&lines, "%s%s", lines.length > 0 ? "\n" : "", line);
        }
    }
    if (seen.keys.count > MOST_INTERRUPTERS) {
        text_printf(&lines, "\n// and %u more", (unsigned)seen.keys.count - MOST_INTERRUPTERS);
    }
    text_add(&hover->text,
             lines.length > 0 ? " These may interrupt it:\n\n" : " Nothing can interrupt it.");
    if (lines.length > 0) {
        add_code(hover, text_string(&lines));
    }
}

static void add_standing(Hover *hover, const Request *request, const File *root, const char *name) {
    Diagnostics ignored = {.arena = request->arena};
    const IrMachine *machine =
        compile_spec(request->arena, &ignored, &request->workspace->reader, root->path).machine;
    const IrState *state = NULL;
    for (uint32_t i = 0; machine && i < machine->declared_state_count; i++) {
        state = strcmp(machine->states.items[i]->name.text, name) == 0 ? machine->states.items[i]
                                                                       : state;
    }
    if (!state) {
        return;
    }
    const json_t *proved = json_at(root->judgement, "depth");
    uint32_t bound = proved ? (uint32_t)json_integer_value(proved) : IR_MAX_DEPTH;
    Standing standing = find_standing(request->arena, machine, state, bound);
    if (!standing.is_known) {
        return;
    }
    text_add(&hover->text, "\n\n");
    if (standing.level == 0) {
        text_printf(&hover->text, "'%s' never reaches it.", machine->name.text);
        return;
    }
    if (!proved && standing.level == bound) {
        text_add(&hover->text, "No bound on its depth is known.");
    } else {
        text_printf(&hover->text, "It stands at depth %u%s", (unsigned)standing.level,
                    standing.level > 1 ? " at most" : "");
        text_printf(&hover->text, proved ? "; the stack of '%s' has depth %u." : ".",
                    machine->name.text, (unsigned)bound);
    }
    add_interrupters(hover, &standing);
}

static void add_verdict(Hover *hover, const File *root) {
    const char *verdict = json_string_value(json_at(root->judgement, "verdict"));
    const json_t *depth = json_at(root->judgement, "depth");
    if (verdict) {
        text_printf(&hover->text, depth ? "\n\nThe verdict: %s, depth %d." : "\n\nThe verdict: %s.",
                    verdict, (int)json_integer_value(depth));
    }
}

json_t *answer_hover(Request *request) {
    Arena *arena = request->arena;
    Cursor cursor = request_cursor(request);
    const Mention *mention = index_mention_at(cursor.index, cursor.place);
    if (!mention) {
        return NULL;
    }
    const Declared *declared = mention->of;
    Hover hover = {{.arena = arena}, request->workspace->client.shows_markdown};
    add_code(&hover, declaration_text(arena, declared));
    const char *comment = comment_of(arena, declared);
    text_add(&hover.text, *comment ? "\n\n" : "");
    add_prose(&hover, comment);
    judge_changes(request->publisher, arena); /* so that no verdict is of an older text */
    if (declared->kind == NAME_STATE) {
        add_standing(&hover, request, cursor.root, declared->name->text);
    } else if (declared->kind == NAME_MACHINE) {
        add_verdict(&hover, cursor.root);
    }
    return json_pack("{s{ss so} so}", "contents", "kind",
                     hover.is_markdown ? "markdown" : "plaintext", "value",
                     json_text(arena, text_string(&hover.text)), "range",
                     range_of(request->workspace, arena, mention->span));
}
