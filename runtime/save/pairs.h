/* ---- Pairing old timers, or uses of traits, with the new ----
 *
 * Each is a run: its *body*, and then one item, its *head*. A timer's head is its time. The body of
 * a use is its trait, and the head its arguments. The closest are paired first. */
#ifndef T2SAVE_PAIRS_H
#define T2SAVE_PAIRS_H

#include "save/outlines.h"

/* With more than this many on either side, none is paired unless all are the same. */
enum { T2_SAVE_MAX_PAIRED = 64 };

/* All zero pairs nothing. */
typedef struct t2_save_pairing {
    bool is_unchanged;
    unsigned char old_of[T2_SAVE_MAX_PAIRED], new_of[T2_SAVE_MAX_PAIRED]; /* plus 1, or 0 */
} t2_save_pairing;

/* One version's runs, and its half of a pairing. */
typedef struct t2_save_runs {
    t2_save_outline outline;
    uint32_t count;
    uint16_t starts[T2_SAVE_MAX_PAIRED + 1];
    unsigned char *partners;
} t2_save_runs;

static inline uint32_t t2_save_old_of(const t2_save_pairing *pairing, uint32_t index) {
    if (pairing->is_unchanged) {
        return index;
    }
    return index < T2_SAVE_MAX_PAIRED ? pairing->old_of[index] - 1U : T2_SAVE_NONE;
}

static inline void t2_save_join(t2_save_pairing *pairing, uint32_t in_old, uint32_t in_now) {
    if (in_old < T2_SAVE_MAX_PAIRED && in_now < T2_SAVE_MAX_PAIRED && !pairing->new_of[in_old] &&
        !pairing->old_of[in_now]) {
        pairing->new_of[in_old] = (unsigned char)(in_now + 1);
        pairing->old_of[in_now] = (unsigned char)(in_old + 1);
    }
}

/* Returns false if they are too many. */
static inline bool t2_save_list_runs(t2_save_runs *runs, t2_save_outline outline,
                                     unsigned char *partners) {
    t2_clear(runs, sizeof *runs);
    runs->outline = outline;
    runs->partners = partners;
    for (uint32_t i = 0; i < outline.count; i++) {
        if (!t2_save_is_continued(outline, i)) {
            if (runs->count == T2_SAVE_MAX_PAIRED) {
                return false;
            }
            runs->starts[++runs->count] = (uint16_t)(i + 1);
        }
    }
    return true;
}

/* Each beats those before it. All but the first keep the forms of the body. */
enum { T2_SAVE_APART, T2_SAVE_SAME_FORMS, T2_SAVE_SAME_HEAD, T2_SAVE_SAME_BODY, T2_SAVE_SAME_RUN };

static inline uint32_t t2_save_closeness(const t2_save_runs *a, uint32_t in_a,
                                         const t2_save_runs *b, uint32_t in_b) {
    t2_save_outline body_a = t2_save_part(a->outline, a->starts[in_a], a->starts[in_a + 1] - 1U);
    t2_save_outline body_b = t2_save_part(b->outline, b->starts[in_b], b->starts[in_b + 1] - 1U);
    uint64_t head_a = t2_save_item(a->outline, a->starts[in_a + 1] - 1U);
    uint64_t head_b = t2_save_item(b->outline, b->starts[in_b + 1] - 1U);
    if (!t2_save_alike(head_a, head_b, T2_SAVE_FORM)) {
        return T2_SAVE_APART;
    }
    if (t2_save_same_outline(body_a, body_b) && (head_a == head_b || body_a.count > 0)) {
        return head_a == head_b ? T2_SAVE_SAME_RUN : T2_SAVE_SAME_BODY;
    }
    if (!t2_save_keeps_forms(body_a, body_b)) {
        return T2_SAVE_APART;
    }
    return head_a == head_b ? T2_SAVE_SAME_HEAD : T2_SAVE_SAME_FORMS;
}

/* Whether a pair stands before one of the two and after the other. */
static inline bool t2_save_is_across(const t2_save_runs *a, uint32_t in_a, uint32_t in_b) {
    for (uint32_t i = 0; i < a->count; i++) {
        if (a->partners[i] && (i < in_a) != (a->partners[i] - 1U < in_b)) {
            return true;
        }
    }
    return false;
}

/* How many free runs of `b` are just that close to one of `a`, and the first; 0 if one is closer.
 * Only an identical run may be across a pair, or the only one with an identical body. */
static inline uint32_t t2_save_count_suitors(const t2_save_runs *a, uint32_t in_a,
                                             const t2_save_runs *b, uint32_t closeness,
                                             uint32_t *first) {
    uint32_t same_bodies = 0;
    for (uint32_t i = 0; i < b->count && closeness == T2_SAVE_SAME_BODY; i++) {
        same_bodies += t2_save_closeness(a, in_a, b, i) >= T2_SAVE_SAME_BODY;
    }
    bool may_cross = closeness == T2_SAVE_SAME_RUN || same_bodies == 1;
    uint32_t count = 0;
    for (uint32_t i = b->count; i-- > 0;) {
        uint32_t own = b->partners[i] ? (uint32_t)T2_SAVE_APART : t2_save_closeness(a, in_a, b, i);
        if (own > closeness) {
            return 0;
        }
        if (own == closeness && (may_cross || !t2_save_is_across(a, in_a, i))) {
            *first = i;
            count++;
        }
    }
    return count;
}

/* Adds to the pairs that labels have made. Several that are equally close are paired in order, if
 * both versions have as many. */
static inline void t2_save_pair_off(t2_save_pairing *pairing, t2_save_outline old_outline,
                                    t2_save_outline new_outline) {
    t2_save_runs old;
    t2_save_runs now;
    pairing->is_unchanged = t2_save_same_outline(old_outline, new_outline);
    if (pairing->is_unchanged || !t2_save_can_compare(old_outline, new_outline) ||
        !t2_save_list_runs(&old, old_outline, pairing->new_of) ||
        !t2_save_list_runs(&now, new_outline, pairing->old_of)) {
        return;
    }
    for (uint32_t closeness = T2_SAVE_SAME_RUN; closeness > T2_SAVE_APART; closeness--) {
        for (uint32_t i = 0; i < old.count; i++) {
            uint32_t found = 0;
            uint32_t back = 0;
            uint32_t count =
                old.partners[i] ? 0 : t2_save_count_suitors(&old, i, &now, closeness, &found);
            if (count > 0 && t2_save_count_suitors(&now, found, &old, closeness, &back) == count &&
                back == i) {
                t2_save_join(pairing, i, found);
            }
        }
    }
}

/* Whether a new use of a trait is unpaired, while an old use of that trait is too. */
static inline bool t2_save_is_use_in_doubt(const t2_save_pairing *pairing, t2_save_outline old,
                                           t2_save_outline now, uint32_t index) {
    if (t2_save_old_of(pairing, index) != T2_SAVE_NONE) {
        return false;
    }
    for (uint32_t i = 0; i < old.count / 2; i++) {
        if ((i >= T2_SAVE_MAX_PAIRED || !pairing->new_of[i]) &&
            t2_save_item(old, 2 * i) == t2_save_item(now, 2 * index)) {
            return true;
        }
    }
    return false;
}

#endif
