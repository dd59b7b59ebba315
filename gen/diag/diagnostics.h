/* Messages as data. A phase adds them to a list; diag/render.h turns the list into text or JSON.
 *
 *     Diagnostic *error = diag_error(list, span, "redefinition", "'%s' is declared twice", name);
 *     diag_note(error, first_span, "the first is here");
 *
 * Adding a message never fails. One that repeats an earlier one (the same place, name and text), a
 * warning that is switched off and an error past the cap are dropped with all that is attached. */
#ifndef T2GEN_DIAG_DIAGNOSTICS_H
#define T2GEN_DIAG_DIAGNOSTICS_H

#include "base/map.h"
#include "base/text.h"
#include "diag/source.h"

/* A list keeps this many messages of each severity. It only counts the rest. */
enum { DIAG_MAX_KEPT = 100 };

typedef enum Severity { SEVERITY_ERROR, SEVERITY_WARNING, SEVERITY_NOTE } Severity;

/* "error", "warning" or "note". */
const char *severity_name(Severity severity);

typedef enum Warning {
    WARNING_UNUSED,
    WARNING_DEAD_CODE,
    WARNING_UNREACHABLE_STATE,
    WARNING_DEAD_HANDLER,
    WARNING_UNHANDLED_SIGNAL,
    WARNING_MISSED_EVENT,
    WARNING_EARLY_EVENT,
    WARNING_ENDLESS_BRANCH,
    WARNING_OUTPUT_CLASH,
    WARNING_LARGE_DIAGRAM,
    WARNING_ENDLESS_INTERRUPT,
    WARNING_FROZEN_WAIT,
    WARNING_IMPOSSIBLE_STATE,
    WARNING_COUNT
} Warning;

/* As in -Wno-NAME and `// t2gen: allow NAME`. */
extern const char *const warning_names[WARNING_COUNT];

/* WARNING_COUNT if no warning has that name. */
Warning warning_named(const char *name);

typedef struct WarningOptions {
    bool is_off[WARNING_COUNT];   /* -Wno-NAME, which wins over the others */
    bool is_error[WARNING_COUNT]; /* -Werror=NAME, or -Werror=all */
    bool are_errors;              /* -Werror, which covers only the warnings of release 0.1 */
} WarningOptions;

typedef enum DetailKind {
    DETAIL_NOTE, /* "note: text", with an excerpt if it has a span */
    DETAIL_LINE, /* the text alone, indented */
    DETAIL_HELP  /* "help: text", with the mended line if it has a replacement */
} DetailKind;

typedef struct Detail {
    DetailKind kind;
    Span span; /* may be no place */
    const char *text;
    const char *replacement; /* for the span's bytes; NULL unless this is a fix */
    Span subject;            /* of a line whose text names a place: that place, for an editor */
} Detail;

typedef struct Diagnostic {
    Severity severity;
    const char *name; /* in lower case with hyphens, such as "unknown-name" */
    const char *path; /* NULL if it concerns no file */
    Span span;        /* no place if it concerns the whole file */
    const char *text;
    VEC(Detail) details;
    Arena *arena; /* NULL if the message was dropped */
} Diagnostic;

/* Start one as `Diagnostics list = {.arena = arena};`. */
typedef struct Diagnostics {
    Arena *arena;
    WarningOptions warnings;
    VEC(Diagnostic *) items; /* in the order added */
    /* Those past the cap count too. Under -Werror a warning is an error. */
    uint32_t error_count, warning_count, note_count;

    Map seen;           /* what makes each message distinct */
    Map allowed;        /* each source, line and warning of an `allow` comment */
    Diagnostic dropped; /* stands in for every dropped message */
} Diagnostics;

/* ---- Messages. `name` must outlive the list; the text is copied. ---- */

Diagnostic *diag_error(Diagnostics *list, Span span, const char *name, const char *format, ...)
    PRINTF_LIKE(4, 5);
Diagnostic *diag_verror(Diagnostics *list, Span span, const char *name, const char *format,
                        va_list arguments) PRINTF_LIKE(4, 0);
/* An error about a file as a whole, such as one that cannot be read. */
Diagnostic *diag_file_error(Diagnostics *list, const char *path, const char *name,
                            const char *format, ...) PRINTF_LIKE(4, 5);
Diagnostic *diag_warning(Diagnostics *list, Span span, Warning warning, const char *format, ...)
    PRINTF_LIKE(4, 5);
/* A note that stands alone. */
Diagnostic *diag_remark(Diagnostics *list, Span span, const char *name, const char *format, ...)
    PRINTF_LIKE(4, 5);

/* Whether further errors would only be counted. A phase may then skip costly advice, or stop. */
bool diag_is_full(const Diagnostics *list);

/* Silences a warning whose span begins on that line. */
void diag_allow(Diagnostics *list, const Source *source, uint32_t line, Warning warning);

/* ---- Details, shown in the order attached ---- */

/* `span` may be no place: `(Span){0}`. */
void diag_note(Diagnostic *message, Span span, const char *format, ...) PRINTF_LIKE(3, 4);
void diag_line(Diagnostic *message, const char *format, ...) PRINTF_LIKE(2, 3);
/* Sets the subject of the line that was attached last. */
void diag_line_is_about(Diagnostic *message, Span subject);
/* Advice with no edit. */
void diag_help(Diagnostic *message, const char *format, ...) PRINTF_LIKE(2, 3);
/* Advice with an edit that replaces `span`. To insert, pass span_start or span_end of something.
 * The replacement is copied, and may hold newlines. */
void diag_fix(Diagnostic *message, Span span, const char *replacement, const char *format, ...)
    PRINTF_LIKE(4, 5);

#endif
