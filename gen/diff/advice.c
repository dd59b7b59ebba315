/* Advice is never reasoned out. Likely edits are made to the text, the versions are compared again,
 * and an edit is offered for a loss that has then gone. Renames come first, since one can cost many
 * places, and then labels for what is still lost. */
#include "diff/differ.h"
#include "diff/labels.h"
#include "diff/renames.h"

#include <ctype.h>
#include <string.h>

/* ---- Trying edits ---- */

typedef VEC(DiffEdit) Edits;

typedef struct Adviser {
    Arena *arena; /* for the advice */
    Arena *scratch;
    Diff *diff;
    Edits edits;       /* those being tried, in both versions */
    const Diff *tried; /* with the last that compiled; its indices are those of `diff` */
    Map remaining;     /* the keys of its findings */
} Adviser;

static void take_trial(Adviser *adviser, const Diff *tried) {
    adviser->tried = tried;
    adviser->remaining = (Map){0};
    VEC_EACH (const DiffFinding, finding, tried->findings) {
        FindingKey key = finding_key(finding);
        map_add(adviser->scratch, &adviser->remaining, &key, sizeof key, NULL);
    }
}

static bool try_edits(Adviser *adviser) {
    DiffVersion old = adviser->diff->old;
    DiffVersion now = adviser->diff->now;
    Edits edits = adviser->edits;
    old.machine = diff_apply(adviser->scratch, old.machine, edits.items, edits.count);
    now.machine = diff_apply(adviser->scratch, now.machine, edits.items, edits.count);
    if (old.machine && now.machine) {
        take_trial(adviser, diff_versions(adviser->scratch, old, now, adviser->diff->format));
    }
    return old.machine && now.machine;
}

/* A finding also goes if all around it is lost, or has been all along. */
static bool is_mended(const Adviser *adviser, const DiffFinding *finding) {
    FindingKey key = finding_key(finding);
    if (!diff_is_loss(finding->kind) ||
        map_find(&adviser->remaining, &key, sizeof key) != MAP_ABSENT) {
        return false;
    }
    const DiffState *state = finding->state ? &adviser->tried->states[key.state] : NULL;
    return !state || (finding->kind == DIFF_LOST_PLACE   ? state->points[key.index] != DIFF_NONE
                      : finding->kind == DIFF_LOST_TIMER ? state->timers[key.index] != DIFF_NONE
                                                         : true);
}

static DiffEdit lasting(const Adviser *adviser, DiffEdit edit) {
    edit.text = edit.text ? arena_string(adviser->arena, edit.text, strlen(edit.text)) : NULL;
    return edit;
}

/* ---- Renames ---- */

static bool is_in_name(char letter) {
    return isalnum((unsigned char)letter) || letter == '_';
}

static bool mentions(Span span, const char *name) {
    const char *text = span.source->text;
    size_t length = strlen(name);
    for (size_t at = span.offset; at + length <= span.offset + span.length; at++) {
        if (text[at] == name[0] && strncmp(text + at, name, length) == 0 &&
            !is_in_name(text[at + length]) && (at == 0 || !is_in_name(text[at - 1]))) {
            return true;
        }
    }
    return false;
}

static bool is_at(Span a, Span b) {
    return a.source == b.source && a.offset == b.offset;
}

/* From the nearest to the loss to the farthest. */
typedef enum Reach { REACH_NAME, REACH_LINE, REACH_STATE, REACH_ANY, REACH_COUNT } Reach;

static bool concerns(const Rename *rename, const DiffFinding *finding, Reach reach) {
    const IrState *holder = finding->state ? ir_holder(finding->state) : NULL;
    if (reach == REACH_NAME || (rename->state && rename->state != holder)) {
        return is_at(rename->old->span, finding->span) ||
               (finding->kind == DIFF_LOST_STATE && rename->state == holder);
    }
    if (reach == REACH_LINE) {
        return mentions(span_whole_line(finding->span), rename->old->text);
    }
    return reach == REACH_ANY || (holder && mentions(holder->span, rename->old->text));
}

static void offer_renames(const Adviser *adviser, Renames renames, DiffFinding *finding) {
    for (Reach reach = 0; reach < REACH_COUNT && finding->advice.count == 0; reach++) {
        VEC_EACH (const Rename, rename, renames) {
            if (concerns(rename, finding, reach)) {
                const char *text = arena_printf(adviser->arena, "if '%s' is now '%s', say so",
                                                rename->old->text, rename->now->text);
                VEC_PUSH(adviser->arena, finding->advice,
                         (DiffAdvice){text, .in_new = lasting(adviser, rename->edit)});
            }
        }
    }
}

static void advise_renames(Adviser *adviser) {
    Diff *diff = adviser->diff;
    Renames renames = guess_renames(adviser->scratch, diff->old.machine, diff->now.machine);
    VEC_EACH (const Rename, rename, renames) {
        VEC_PUSH(adviser->scratch, adviser->edits, rename->edit);
    }
    if (renames.count == 0 || !try_edits(adviser)) {
        adviser->edits.count = 0;
        return;
    }
    VEC_EACH (DiffFinding, finding, diff->findings) {
        if (is_mended(adviser, finding)) {
            offer_renames(adviser, renames, finding);
        }
    }
}

/* ---- Labels ---- */

static const DiffAdvice *guesses_for(const Adviser *adviser, const DiffFinding *finding) {
    const DiffState *tried = &adviser->tried->states[finding->state->index];
    const IrState *heir = adviser->diff->now.machine->states.items[tried->heir->index];
    return guess_labels(adviser->arena, finding->state, heir, finding->kind,
                        finding->kind == DIFF_LOST_PLACE ? tried->points : tried->timers);
}

static void advise_labels(Adviser *adviser) {
    Diff *diff = adviser->diff;
    const DiffAdvice **by_state = (const DiffAdvice **)arena_alloc(
        adviser->scratch, 2 * (size_t)diff->old.machine->states.count, sizeof *by_state);
    DiffAdvice *guesses = ARENA_ARRAY(adviser->scratch, DiffAdvice, diff->findings.count);
    uint32_t edit_count = adviser->edits.count;
    for (uint32_t i = 0; i < diff->findings.count; i++) {
        const DiffFinding *finding = &diff->findings.items[i];
        bool is_timer = finding->kind == DIFF_LOST_TIMER;
        if ((!is_timer && finding->kind != DIFF_LOST_PLACE) ||
            !adviser->tried->states[finding->state->index].heir) {
            continue;
        }
        const DiffAdvice **own = &by_state[2 * finding->state->index + is_timer];
        *own = *own ? *own : guesses_for(adviser, finding);
        guesses[i] = (*own)[finding->index];
        if (guesses[i].text) {
            VEC_PUSH(adviser->scratch, adviser->edits, guesses[i].in_new);
        }
        if (guesses[i].in_old.text) {
            VEC_PUSH(adviser->scratch, adviser->edits, guesses[i].in_old);
        }
    }
    if (adviser->edits.count == edit_count || !try_edits(adviser)) {
        return;
    }
    for (uint32_t i = 0; i < diff->findings.count; i++) {
        if (guesses[i].text && is_mended(adviser, &diff->findings.items[i])) {
            VEC_PUSH(adviser->arena, diff->findings.items[i].advice, guesses[i]);
        }
    }
}

void diff_advise(Arena *arena, Diff *diff) {
    if (diff->loss_count == 0) {
        return;
    }
    Arena scratch = arena_scratch(arena);
    Adviser adviser = {.arena = arena, .scratch = &scratch, .diff = diff};
    take_trial(&adviser, diff);
    advise_renames(&adviser);
    advise_labels(&adviser);
    arena_free(&scratch);
}
