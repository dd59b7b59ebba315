/* ---- Pairing the saved branches of a `together` or a `race` with the new ----
 *
 * The holder's outline has the statement, then each branch's items after a mark, then an end:
 *
 *     race { await skip; { push Walk; wait 9; } }      R  |  A  |  P  T  ]
 *
 * Labels are paired first, then identical branches. Any other must still be where it was. */
#ifndef T2SAVE_BRANCHES_H
#define T2SAVE_BRANCHES_H

#include "save/places.h"

/* The statement in both versions, and what a save has of the old one's branches. */
typedef struct t2_save_fork {
    const t2_save_spec *spec;
    const t2_save_record *holder;
    t2_save_outline now; /* of the new holder's body */
    const t2_save_branch *branches;
    uint32_t count;
} t2_save_fork;

static inline t2_save_outline t2_save_old_branch(const t2_save_fork *fork, uint32_t index) {
    t2_save_outline body = fork->holder->body;
    t2_save_outline branch = t2_save_part(body, 0, 0);
    uint32_t mark = fork->holder->item + 1;
    for (uint32_t i = 0; i <= index && mark < body.count; i++) {
        branch = t2_save_arm(body, mark);
        mark += 1 + branch.count;
    }
    return branch;
}

static inline const t2_save_state *t2_save_new_state(const t2_save_fork *fork, uint32_t index) {
    return &fork->spec->states[fork->branches[index].state];
}

static inline t2_save_outline t2_save_new_branch(const t2_save_fork *fork, uint32_t index) {
    return t2_save_new_state(fork, index)->body[T2_SAVE_FORMAT - 1];
}

static inline uint32_t t2_save_branch_labelled(const t2_save_fork *fork, t2_save_bytes label) {
    for (uint32_t i = 0; i < fork->count && label.size > 0; i++) {
        const t2_save_state *state = t2_save_new_state(fork, i);
        for (uint32_t j = 0; j < state->point_count; j++) {
            if (t2_save_is_named(state->points[j].names, label)) {
                return i;
            }
        }
    }
    return T2_SAVE_NONE;
}

/* Whether `other_branch` has fewer of some statement of `branch`, and the rest of its body more. */
static inline bool t2_save_gives_away(t2_save_outline branch, t2_save_outline body,
                                      t2_save_outline other_branch, t2_save_outline other_body) {
    for (uint32_t i = 0; i < 2 * branch.count; i++) {
        uint64_t item = t2_save_item(branch, i / 2);
        uint64_t view = i % 2 == 0 ? T2_SAVE_EXACT : T2_SAVE_FORM;
        uint32_t inside = t2_save_count(branch, item, view);
        uint32_t other_inside = t2_save_count(other_branch, item, view);
        if (inside > other_inside && t2_save_count(body, item, view) - inside <
                                         t2_save_count(other_body, item, view) - other_inside) {
            return true;
        }
    }
    return false;
}

/* A branch that has grown and kept none of its statements as they were may well be another. */
static inline bool t2_save_is_edited_branch(const t2_save_fork *fork, uint32_t index) {
    t2_save_outline old = t2_save_old_branch(fork, index);
    t2_save_outline now = t2_save_new_branch(fork, index);
    return t2_save_can_compare(fork->holder->body, fork->now) &&
           (t2_save_count_shared(old, now, T2_SAVE_EXACT) > 0 ||
            (now.count <= old.count && t2_save_keeps_forms(old, now))) &&
           !t2_save_gives_away(old, fork->holder->body, now, fork->now) &&
           !t2_save_gives_away(now, fork->now, old, fork->holder->body);
}

static inline void t2_save_pair_labelled(const t2_save_fork *fork, t2_save_pairing *pairs) {
    t2_save_reader stacks = fork->holder->branches;
    for (uint32_t i = 0; i < fork->count; i++) {
        t2_save_stack stack = t2_save_get_stack(&stacks);
        if (stack.count > 0) {
            t2_save_record own_text;
            t2_save_get_record(&stack.frames, &own_text);
            t2_save_join(pairs, i, t2_save_branch_labelled(fork, own_text.wait.label));
        }
    }
}

static inline bool t2_save_is_same_branch(const t2_save_fork *fork, uint32_t in_old,
                                          uint32_t in_now) {
    return t2_save_same_outline(t2_save_old_branch(fork, in_old), t2_save_new_branch(fork, in_now));
}

/* Returns false unless each branch has its partner. */
static inline bool t2_save_pair_branches(const t2_save_fork *fork, bool is_same_spec,
                                         t2_save_pairing *pairs) {
    if (fork->count != fork->holder->branch_count) {
        return false;
    }
    if (is_same_spec || fork->count > T2_SAVE_MAX_PAIRED) {
        pairs->is_unchanged = is_same_spec || t2_save_same_outline(fork->holder->body, fork->now);
        return pairs->is_unchanged;
    }
    t2_save_pair_labelled(fork, pairs);
    for (uint32_t i = 0; i < fork->count; i++) {
        t2_save_join(pairs, i, t2_save_is_same_branch(fork, i, i) ? i : T2_SAVE_NONE);
    }
    for (uint32_t i = 0; i < fork->count; i++) {
        for (uint32_t j = 0; j < fork->count && !pairs->new_of[i]; j++) {
            t2_save_join(pairs, i, t2_save_is_same_branch(fork, i, j) ? j : T2_SAVE_NONE);
        }
    }
    for (uint32_t i = 0; i < fork->count; i++) {
        if (!pairs->new_of[i] && (pairs->old_of[i] || !t2_save_is_edited_branch(fork, i))) {
            return false;
        }
        t2_save_join(pairs, i, i);
    }
    return true;
}

#endif
