/* `// t2gen: allow NAME[, NAME]` silences warnings on its own line or, if it stands alone, on the
 * next. Any text may follow the names, to give the reason. */
#include "diag/suggest.h"
#include "syntax/lexer.h"

#include <string.h>

static const char blanks[] = " \t";

/* Moves `*at` past blanks and `word`, if that is what follows. */
static bool skip_word(const char **at, const char *word) {
    const char *next = *at + strspn(*at, blanks);
    if (strncmp(next, word, strlen(word)) != 0) {
        return false;
    }
    *at = next + strlen(word);
    return true;
}

static void report_unknown(Diagnostics *list, Span span, const char *name) {
    Diagnostic *error =
        span.length == 0
            ? diag_error(list, span, "unknown-warning", "expected the name of a warning to allow")
            : diag_error(list, span, "unknown-warning", "no warning is named '%.64s'", name);
    Suggestion nearest = {.typed = name};
    Text names = {.arena = list->arena};
    for (Warning warning = 0; warning < WARNING_COUNT; warning++) {
        suggestion_consider(&nearest, warning_names[warning]);
        text_printf(&names, "%s%s", warning > 0 ? ", " : "", warning_names[warning]);
    }
    if (!diag_suggest(error, span, &nearest)) {
        diag_help(error, "the warnings are %s", text_string(&names));
    }
}

void lexer_read_comment(const Lexer *lexer, Span comment) {
    Diagnostics *list = lexer->diagnostics;
    const char *text = lexer->source->text;
    const char *at = text + comment.offset + strlen("//");
    if (!list || !skip_word(&at, "t2gen:") || !skip_word(&at, "allow") || !strchr(" \t\n", *at)) {
        return;
    }
    uint32_t line = span_line(comment) + !lexer->is_mid_line;
    do {
        at += strspn(at, blanks);
        Span span = {lexer->source, (uint32_t)(at - text), (uint32_t)strcspn(at, " \t\n,:;.(")};
        const char *name = span_text(list->arena, span);
        Warning warning = warning_named(name);
        if (warning != WARNING_COUNT) {
            diag_allow(list, lexer->source, line, warning);
        } else if (!diag_is_full(list)) {
            report_unknown(list, span, name);
        }
        at += span.length;
    } while (skip_word(&at, ","));
}
