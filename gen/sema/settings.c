#include "sema/settings.h"

#include "cnames/text.h"
#include "sema/declare.h"
#include "sema/expr.h"
#include "sema/limits.h"
#include "sema/names.h"

#include <string.h>

enum { DEFAULT_QUEUE = 8 };

typedef struct Settings {
    const AstDecl *machine, *start, *depth, *steps, *queue, *reserve;
    Map includes;
} Settings;

static bool set_once(Sema *sema, const AstDecl **setting, const char *what) {
    if (*setting) {
        diag_note(
            sema_error(sema, sema->decl->span, "redefinition", "a spec has only one '%s'", what),
            (*setting)->span, "the first is here");
        return false;
    }
    *setting = sema->decl;
    return true;
}

static bool check_not_imported(Sema *sema, const SpecFiles *files, const char *what) {
    bool is_own = sema->decl->span.source == files->spec->source;
    if (!is_own) {
        diag_help(sema_error(sema, sema->decl->span, "misplaced",
                             "an imported file cannot have a '%s'", what),
                  "move what the machines share into a file of its own, and import that");
    }
    return is_own;
}

static void lower_machine(Sema *sema, const SpecFiles *files, Settings *settings) {
    const AstDecl *decl = sema->decl;
    if (!check_not_imported(sema, files, "machine") ||
        !set_once(sema, &settings->machine, "machine")) {
        return;
    }
    sema->machine->name = lower_name(sema, &decl->name);
    if (decl != files->spec->decls.items[0]) {
        diag_note(sema_error(sema, decl->span, "misplaced", "'machine' must come first"),
                  span_start(files->spec->decls.items[0]->span), "move it up to here");
    }
}

static void lower_start(Sema *sema, const SpecFiles *files, Settings *settings) {
    if (check_not_imported(sema, files, "start") && set_once(sema, &settings->start, "start")) {
        sema->here.constant_for = "an argument of 'start'";
        sema->machine->start = lower_sequence(sema, sema->decl->sequence);
        sema->machine->start_span = sema->decl->span;
        sema->here.constant_for = NULL;
    }
}

/* Two files of a spec may both name the context, if they agree. */
static void lower_context(Sema *sema) {
    const AstDecl *decl = sema->decl;
    if (sema->context && strcmp(sema->context->text.value, decl->text.value) == 0) {
        return;
    }
    set_once(sema, &sema->context, "context");
}

static void lower_include(Sema *sema, Settings *settings) {
    const AstDecl *decl = sema->decl;
    const char *key =
        arena_printf(sema->scratch, "%c%s", decl->text.is_system ? '<' : '"', decl->text.value);
    bool is_new = false;
    map_add(sema->scratch, &settings->includes, key, strlen(key), &is_new);
    const char *fault = include_fault(decl->text.value);
    if (fault) {
        sema_error(sema, decl->text.span, "bad-include", "C cannot include this file: %s", fault);
    } else if (is_new) {
        VEC_PUSH(sema->arena, sema->machine->includes,
                 (IrInclude){decl->text.value, decl->text.is_system});
    }
}

static IrLimit lower_bound(Sema *sema, const AstDecl **setting, const char *what, int32_t most) {
    set_once(sema, setting, what);
    return (IrLimit){lower_limit(sema, sema->decl->limit, most), sema->decl->span};
}

/* The states of one goal are declarations with one span. */
static void lower_goal(Sema *sema) {
    const AstDecl *decl = sema->decl;
    IrMachine *machine = sema->machine;
    if (machine->goals.count == 0 || VEC_LAST(machine->goals).span.source != decl->span.source ||
        VEC_LAST(machine->goals).span.offset != decl->span.offset) {
        VEC_PUSH(sema->arena, machine->goals, (IrGoal){.span = decl->span});
    }
    const Symbol *state =
        resolve_name(sema, SPACE_STATES, (AstName){decl->name.text, decl->name.span}, "state");
    if (state) {
        VEC_PUSH(sema->arena, VEC_LAST(machine->goals).states, state->state);
    }
}

static void check_reserve(Sema *sema) {
    const IrMachine *machine = sema->machine;
    if (machine->depth_limit.value > 0 &&
        machine->reserved_depth.value > machine->depth_limit.value) {
        diag_note(sema_error(sema, machine->reserved_depth.span, "bad-limit",
                             "this reserves more depth than the limit allows"),
                  machine->depth_limit.span, "raise this, or reserve less");
    }
}

static void report_missing(Sema *sema, const SpecFiles *files, const Settings *settings) {
    if (is_keyword_misspelt(sema, settings->machine ? "start" : "machine")) {
        return;
    }
    if (!settings->machine) {
        Span first = span_start(files->spec->decls.items[0]->span);
        Diagnostic *error =
            sema_error(sema, first, "missing-machine", "the spec does not name its machine");
        diag_fix(error, first, "machine example;\n", "begin with the prefix for its C names");
        if (!settings->start) {
            diag_help(error, "if this file is meant to be imported, give t2gen the spec that does");
        }
    } else if (!settings->start) {
        const IrMachine *machine = sema->machine;
        Diagnostic *error = sema_error(sema, settings->machine->span, "missing-start",
                                       "'%s' has no 'start'", machine->name.text);
        const char *first = machine->states.count ? machine->states.items[0]->name.text : "Idle";
        diag_fix(error, span_end(settings->machine->span),
                 arena_printf(sema->scratch, "\nstart %s;", first), "name the first state");
    }
}

void lower_settings(Sema *sema, const SpecFiles *files) {
    IrMachine *machine = sema->machine;
    Settings settings = {0};
    machine->queue_limit = DEFAULT_QUEUE;
    for (uint32_t i = 0; i < files->decls.count; i++) {
        sema->decl = files->decls.items[i];
        switch (sema->decl->kind) {
        case AST_DECL_MACHINE: lower_machine(sema, files, &settings); break;
        case AST_DECL_START: lower_start(sema, files, &settings); break;
        case AST_DECL_CONTEXT: lower_context(sema); break;
        case AST_DECL_INCLUDE: lower_include(sema, &settings); break;
        case AST_DECL_VARIABLE:
            if (is_goal(sema, sema->decl)) {
                lower_goal(sema);
            }
            break;
        case AST_DECL_RESERVE:
            machine->reserved_depth =
                lower_bound(sema, &settings.reserve, "reserve depth", IR_MAX_DEPTH);
            break;
        case AST_DECL_LIMIT_DEPTH:
            machine->depth_limit = lower_bound(sema, &settings.depth, "limit depth", IR_MAX_DEPTH);
            break;
        case AST_DECL_LIMIT_STEPS:
            machine->steps_limit = lower_bound(sema, &settings.steps, "limit steps", INT32_MAX);
            break;
        case AST_DECL_LIMIT_QUEUE:
            machine->queue_limit =
                lower_bound(sema, &settings.queue, "limit queue", SEMA_MAX_QUEUE).value;
            break;
        case AST_DECL_IMPORT:
        case AST_DECL_FIELD:
        case AST_DECL_CONST_FIELD:
        case AST_DECL_CONSTANT:
        case AST_DECL_ACTION:
        case AST_DECL_QUERY:
        case AST_DECL_EVENT:
        case AST_DECL_SIGNAL:
        case AST_DECL_ENUM:
        case AST_DECL_TYPE:
        case AST_DECL_STATE:
        case AST_DECL_TABLE:
        case AST_DECL_FUNCTION:
        case AST_DECL_TRAIT: break;
        }
    }
    check_reserve(sema);
    report_missing(sema, files, &settings);
}
