#include "diff/labels.h"

#include "diff/renames.h"

#include <ctype.h>

/* A place or a timer. */
typedef struct Spot {
    Span span;
    const IrName *label;
    bool is_paired;
    uint32_t partner; /* a guess, for an old one */
} Spot;

typedef VEC(Spot) Spots;

static Spots spots_of(Arena *arena, const IrState *state, DiffKind kind) {
    Spots spots = {0};
    for (uint32_t i = 0; kind == DIFF_LOST_PLACE && i < state->points.count; i++) {
        VEC_PUSH(arena, spots,
                 (Spot){ir_point_instr(state, i)->span, &state->points.items[i].label,
                        .partner = DIFF_NONE});
    }
    for (uint32_t i = 0; kind == DIFF_LOST_TIMER && i < state->timers.count; i++) {
        const IrHandler *timer = state->timers.items[i];
        VEC_PUSH(arena, spots, (Spot){timer->span, &timer->label, .partner = DIFF_NONE});
    }
    return spots;
}

/* Its whole text, or else its first word. */
static uint32_t likeness(Arena *arena, Map *texts, Span span, bool is_whole) {
    const char *text = span.source->text + span.offset;
    uint32_t length = is_whole ? span.length : 0;
    while (length < span.length && isalpha((unsigned char)text[length])) {
        length++;
    }
    return map_add(arena, texts, text, length, NULL);
}

/* Pairs those that are the only ones of their like on both sides. */
static void pair_spots(Arena *arena, Spots old, Spots now, bool is_whole) {
    Map texts = {0};
    uint32_t most = old.count + now.count;
    uint32_t *old_counts = ARENA_ARRAY(arena, uint32_t, most);
    uint32_t *new_counts = ARENA_ARRAY(arena, uint32_t, most);
    uint32_t *last_new = ARENA_ARRAY(arena, uint32_t, most);
    for (uint32_t i = 0; i < now.count; i++) {
        uint32_t like = likeness(arena, &texts, now.items[i].span, is_whole);
        new_counts[like] += !now.items[i].is_paired;
        last_new[like] = now.items[i].is_paired ? last_new[like] : i;
    }
    VEC_EACH (const Spot, spot, old) {
        old_counts[likeness(arena, &texts, spot->span, is_whole)] += !spot->is_paired;
    }
    VEC_EACH (Spot, spot, old) {
        uint32_t like = likeness(arena, &texts, spot->span, is_whole);
        if (!spot->is_paired && old_counts[like] == 1 && new_counts[like] == 1) {
            spot->partner = last_new[like];
            spot->is_paired = now.items[spot->partner].is_paired = true;
        }
    }
}

static DiffEdit label_edit(Arena *arena, const Spot *spot, const char *label) {
    return (DiffEdit){span_start(spot->span), arena_printf(arena, "%s: ", label)};
}

static DiffAdvice label_advice(Arena *arena, const Spot *old, const Spot *now) {
    if (old->label->text && now->label->text) {
        return (DiffAdvice){"if it is now this one, give its old label too",
                            .in_new = rename_edit(arena, old->label, now->label)};
    }
    if (old->label->text) {
        return (DiffAdvice){"if it is now this one, give it its label",
                            .in_new = label_edit(arena, now, old->label->text)};
    }
    const char *label = now->label->text
                            ? now->label->text
                            : arena_printf(arena, "at_%u_%u", (unsigned)span_line(old->span),
                                           (unsigned)span_column(old->span));
    return (DiffAdvice){
        "a label keeps it only in saves that hold the label, so no edit helps those made so far",
        now->label->text ? (DiffEdit){span_start(now->span), ""} : label_edit(arena, now, label),
        label_edit(arena, old, label)};
}

const DiffAdvice *guess_labels(Arena *arena, const IrState *state, const IrState *heir,
                               DiffKind kind, const uint32_t *heirs) {
    Spots old = spots_of(arena, state, kind);
    Spots now = spots_of(arena, heir, kind);
    for (uint32_t i = 0; i < old.count && now.count > 0; i++) {
        if (heirs[i] != DIFF_NONE) {
            old.items[i].is_paired = now.items[heirs[i]].is_paired = true;
        }
    }
    /* A label that both have names one spot, and the loss has another cause. */
    VEC_EACH (Spot, was, old) {
        for (uint32_t i = 0; !was->is_paired && was->label->text && i < now.count; i++) {
            if (answers_to(now.items[i].label, was->label->text)) {
                was->is_paired = now.items[i].is_paired = true;
            }
        }
    }
    pair_spots(arena, old, now, true);
    pair_spots(arena, old, now, false);
    DiffAdvice *guesses = ARENA_ARRAY(arena, DiffAdvice, old.count);
    for (uint32_t i = 0; i < old.count && now.count > 0; i++) {
        if (old.items[i].partner != DIFF_NONE) {
            guesses[i] = label_advice(arena, &old.items[i], &now.items[old.items[i].partner]);
        }
    }
    return guesses;
}
