#include "diff/diff.h"

static const char *const names[DIFF_KIND_COUNT] = {
    [DIFF_LOST_MACHINE] = "lost-machine", [DIFF_LOST_DEPTH] = "lost-depth",
    [DIFF_LOST_STATE] = "lost-state",     [DIFF_LOST_PLACE] = "lost-place",
    [DIFF_LOST_TURNS] = "lost-turns",     [DIFF_LOST_VALUE] = "lost-value",
    [DIFF_LOST_WORD] = "lost-value",      [DIFF_LOST_TIMER] = "lost-timer",
    [DIFF_EDITED_PLACE] = "edited-place", [DIFF_EDITED_TIMER] = "edited-timer",
    [DIFF_EXIT_HOOK] = "exit-on-load"};

/* Two edits that work only together are no fixes, which would be alternatives. */
static void add_advice(Diagnostic *message, const DiffAdvice *advice) {
    if (!advice->in_old.text) {
        diag_fix(message, advice->in_new.at, advice->in_new.text, "%s", advice->text);
        return;
    }
    diag_note(message, advice->in_new.at, "it may now be this one");
    diag_help(message, "%s", advice->text);
    diag_help(message, "for later saves, first ship the old spec with '%s' there, and keep it here",
              advice->in_old.text);
}

void diff_report(Diagnostics *list, const Diff *diff) {
    VEC_EACH (const DiffFinding, finding, diff->findings) {
        Diagnostics own = {.arena = list->arena};
        Diagnostic *message =
            diff_is_loss(finding->kind)
                ? diag_error(&own, finding->span, names[finding->kind], "%s", finding->text)
                : diag_remark(&own, finding->span, names[finding->kind], "%s", finding->text);
        if (finding->other.source) {
            diag_note(message, finding->other, "%s", finding->other_text);
        }
        if (finding->help) {
            diag_help(message, "%s", finding->help);
        }
        VEC_EACH (const DiffAdvice, advice, finding->advice) {
            add_advice(message, advice);
        }
        VEC_PUSH(list->arena, list->items, message);
    }
}
