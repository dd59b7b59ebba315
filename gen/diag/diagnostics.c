#include "diag/diagnostics.h"

#include <string.h>

const char *const warning_names[WARNING_COUNT] = {
    [WARNING_UNUSED] = "unused",
    [WARNING_DEAD_CODE] = "dead-code",
    [WARNING_UNREACHABLE_STATE] = "unreachable-state",
    [WARNING_DEAD_HANDLER] = "dead-handler",
    [WARNING_UNHANDLED_SIGNAL] = "unhandled-signal",
    [WARNING_MISSED_EVENT] = "missed-event",
    [WARNING_EARLY_EVENT] = "early-event",
    [WARNING_ENDLESS_BRANCH] = "endless-branch",
    [WARNING_OUTPUT_CLASH] = "output-clash",
    [WARNING_LARGE_DIAGRAM] = "large-diagram",
    [WARNING_ENDLESS_INTERRUPT] = "endless-interrupt",
    [WARNING_FROZEN_WAIT] = "frozen-wait",
    [WARNING_IMPOSSIBLE_STATE] = "impossible-state",
};

/* The warnings of release 0.1. Add none: a build that passes with a plain -Werror must go on
 * passing. */
static const bool PLAIN_WERROR_COVERS[WARNING_COUNT] = {
    [WARNING_UNUSED] = true,
    [WARNING_DEAD_CODE] = true,
    [WARNING_UNREACHABLE_STATE] = true,
    [WARNING_DEAD_HANDLER] = true,
    [WARNING_UNHANDLED_SIGNAL] = true,
    [WARNING_MISSED_EVENT] = true,
};

const char *severity_name(Severity severity) {
    static const char *const names[] = {
        [SEVERITY_ERROR] = "error", [SEVERITY_WARNING] = "warning", [SEVERITY_NOTE] = "note"};
    return names[severity];
}

Warning warning_named(const char *name) {
    Warning warning = 0;
    while (warning < WARNING_COUNT && strcmp(warning_names[warning], name) != 0) {
        warning++;
    }
    return warning;
}

static const char *format_text(Arena *arena, const char *format, va_list arguments)
    PRINTF_LIKE(2, 0);

static const char *format_text(Arena *arena, const char *format, va_list arguments) {
    Text text = {.arena = arena};
    text_vprintf(&text, format, arguments);
    return text_string(&text);
}

static bool is_repeat(Diagnostics *list, const Diagnostic *message) {
    const char *key =
        arena_printf(list->arena, "%u %s %s\n%s", (unsigned)message->span.offset, message->name,
                     message->path ? message->path : "", message->text);
    bool is_new = false;
    map_add(list->arena, &list->seen, key, strlen(key), &is_new);
    return !is_new;
}

static Diagnostic *add(Diagnostics *list, Diagnostic message, const char *format, va_list arguments)
    PRINTF_LIKE(3, 0);

static Diagnostic *add(Diagnostics *list, Diagnostic message, const char *format,
                       va_list arguments) {
    uint32_t *count = message.severity == SEVERITY_ERROR     ? &list->error_count
                      : message.severity == SEVERITY_WARNING ? &list->warning_count
                                                             : &list->note_count;
    /* Past the cap a message must cost no memory, since a spec can draw millions. */
    if (*count > DIAG_MAX_KEPT) {
        ++*count;
        return &list->dropped;
    }
    if (message.span.source) {
        message.path = message.span.source->path;
    }
    message.text = format_text(list->arena, format, arguments);
    if (is_repeat(list, &message) || ++*count > DIAG_MAX_KEPT) {
        return &list->dropped;
    }
    message.arena = list->arena;
    Diagnostic *kept = arena_copy(list->arena, &message, 1, sizeof message);
    VEC_PUSH(list->arena, list->items, kept);
    return kept;
}

Diagnostic *diag_verror(Diagnostics *list, Span span, const char *name, const char *format,
                        va_list arguments) {
    return add(list, (Diagnostic){.severity = SEVERITY_ERROR, .name = name, .span = span}, format,
               arguments);
}

Diagnostic *diag_error(Diagnostics *list, Span span, const char *name, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    Diagnostic *error = diag_verror(list, span, name, format, arguments);
    va_end(arguments);
    return error;
}

Diagnostic *diag_file_error(Diagnostics *list, const char *path, const char *name,
                            const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    path = arena_string(list->arena, path, strlen(path));
    Diagnostic *added =
        add(list, (Diagnostic){.severity = SEVERITY_ERROR, .name = name, .path = path}, format,
            arguments);
    va_end(arguments);
    return added;
}

/* Two words, so that the key has no padding. */
typedef struct Allowance {
    uint64_t source, line_and_warning;
} Allowance;

static Allowance allowance(const Source *source, uint32_t line, Warning warning) {
    return (Allowance){(uintptr_t)source, (uint64_t)line * WARNING_COUNT + warning};
}

void diag_allow(Diagnostics *list, const Source *source, uint32_t line, Warning warning) {
    Allowance key = allowance(source, line, warning);
    map_add(list->arena, &list->allowed, &key, sizeof key, NULL);
}

static bool is_allowed(const Diagnostics *list, Span span, Warning warning) {
    Allowance key = allowance(span.source, span.source ? span_line(span) : 0, warning);
    return map_find(&list->allowed, &key, sizeof key) != MAP_ABSENT;
}

static bool is_error(const WarningOptions *options, Warning warning) {
    return options->is_error[warning] || (options->are_errors && PLAIN_WERROR_COVERS[warning]);
}

Diagnostic *diag_warning(Diagnostics *list, Span span, Warning warning, const char *format, ...) {
    if (list->warnings.is_off[warning] || is_allowed(list, span, warning)) {
        return &list->dropped;
    }
    va_list arguments;
    va_start(arguments, format);
    Severity severity = is_error(&list->warnings, warning) ? SEVERITY_ERROR : SEVERITY_WARNING;
    Diagnostic *added =
        add(list, (Diagnostic){.severity = severity, .name = warning_names[warning], .span = span},
            format, arguments);
    va_end(arguments);
    return added;
}

Diagnostic *diag_remark(Diagnostics *list, Span span, const char *name, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    Diagnostic *added =
        add(list, (Diagnostic){.severity = SEVERITY_NOTE, .name = name, .span = span}, format,
            arguments);
    va_end(arguments);
    return added;
}

bool diag_is_full(const Diagnostics *list) {
    return list->error_count >= DIAG_MAX_KEPT;
}

static void attach(Diagnostic *message, Detail detail, const char *format, va_list arguments)
    PRINTF_LIKE(3, 0);

static void attach(Diagnostic *message, Detail detail, const char *format, va_list arguments) {
    Arena *arena = message->arena;
    if (!arena) {
        return;
    }
    detail.text = format_text(arena, format, arguments);
    if (detail.replacement) {
        detail.replacement = arena_string(arena, detail.replacement, strlen(detail.replacement));
    }
    VEC_PUSH(arena, message->details, detail);
}

void diag_note(Diagnostic *message, Span span, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    attach(message, (Detail){.kind = DETAIL_NOTE, .span = span}, format, arguments);
    va_end(arguments);
}

void diag_line(Diagnostic *message, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    attach(message, (Detail){.kind = DETAIL_LINE}, format, arguments);
    va_end(arguments);
}

void diag_line_is_about(Diagnostic *message, Span subject) {
    if (message->arena) {
        VEC_LAST(message->details).subject = subject;
    }
}

void diag_help(Diagnostic *message, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    attach(message, (Detail){.kind = DETAIL_HELP}, format, arguments);
    va_end(arguments);
}

void diag_fix(Diagnostic *message, Span span, const char *replacement, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    attach(message, (Detail){.kind = DETAIL_HELP, .span = span, .replacement = replacement}, format,
           arguments);
    va_end(arguments);
}
