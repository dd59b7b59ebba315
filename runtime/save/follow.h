/* ---- Finding an old wait or push among the new statements ----
 *
 * A state stands in the *gap* after its wait or push; gap n has n items before it. A statement has
 * *crossed* if the edit has left fewer like it on one side of the gap, and more on the other. Each
 * statement thus rules out some gaps of the new outline. If just one of the rest follows the same
 * wait, and the search from there leads back, that is the place. */
#ifndef T2SAVE_FOLLOW_H
#define T2SAVE_FOLLOW_H

#include "save/outlines.h"

/* The gaps from `first` to `last`, or the items between those two. */
typedef struct t2_save_gaps {
    uint32_t first, last;
} t2_save_gaps;

/* A part of each outline, and the gap that is looked for. */
typedef struct t2_save_search_area {
    t2_save_outline old, now;
    uint32_t gap;
    t2_save_gaps in_old, in_now;
} t2_save_search_area;

static inline t2_save_outline t2_save_within(t2_save_outline outline, t2_save_gaps gaps) {
    return t2_save_part(outline, gaps.first, gaps.last);
}

static inline void t2_save_raise(uint32_t *bound, uint32_t least) {
    *bound = least > *bound ? least : *bound;
}

static inline void t2_save_lower(uint32_t *bound, uint32_t most) {
    *bound = most < *bound ? most : *bound;
}

/* Takes from `open` the gaps that items like this one would have crossed, within the area. */
static inline void t2_save_rule_out(const t2_save_search_area *area, uint64_t item, uint64_t view,
                                    t2_save_gaps *open) {
    t2_save_outline now = t2_save_within(area->now, area->in_now);
    uint32_t count = t2_save_count(now, item, view);
    if (count == 0) {
        return;
    }
    uint32_t before =
        t2_save_count(t2_save_part(area->old, area->in_old.first, area->gap), item, view);
    uint32_t after =
        t2_save_count(t2_save_part(area->old, area->gap, area->in_old.last), item, view);
    uint32_t least = count > after ? count - after : 0;
    uint32_t most = least;
    t2_save_lower(&least, before);
    t2_save_raise(&most, before);
    if (least > 0) {
        t2_save_raise(&open->first,
                      area->in_now.first + t2_save_find(now, item, view, least - 1) + 1);
    }
    t2_save_lower(&open->last, area->in_now.first + t2_save_find(now, item, view, most));
}

/* Format 1 has no letter for an `await`, but the one that is looked for is known to be a wait. */
static inline bool t2_save_is_wait(const t2_save_search_area *area, uint64_t item) {
    uint64_t letter = item & T2_SAVE_LETTER;
    return letter == T2_SAVE_YIELD || letter == T2_SAVE_TICKS || letter == T2_SAVE_SECONDS ||
           letter == T2_SAVE_AWAIT || letter == T2_SAVE_UNTIL ||
           (letter != T2_SAVE_PUSH && item == t2_save_item(area->old, area->gap - 1));
}

/* A *landmark* is an item that each outline has just once. Returns where the new one has it. */
static inline uint32_t t2_save_landmark(const t2_save_search_area *area, uint64_t item,
                                        uint64_t view) {
    return t2_save_count(area->now, item, view) == 1 && t2_save_count(area->old, item, view) == 1
               ? t2_save_find(area->now, item, view, 0)
               : T2_SAVE_NONE;
}

/* The gaps that nothing has crossed. It narrows the area to the nearest landmarks outside the
 * statement that begins at `start`. A repeated wait or form counts only there: beyond them, one
 * that was cut and one that was added are two edits, such as of two lines of a script. */
static inline t2_save_gaps t2_save_open_gaps(t2_save_search_area *area, uint32_t start) {
    t2_save_search_area close = *area;
    t2_save_gaps open = area->in_now;
    for (uint32_t i = 0; i < area->old.count; i++) {
        uint64_t item = t2_save_item(area->old, i);
        if (t2_save_find(area->old, item, T2_SAVE_EXACT, 0) < i) {
            continue;
        }
        uint32_t landmark = t2_save_landmark(area, item, T2_SAVE_EXACT);
        if (landmark != T2_SAVE_NONE && i < start) {
            t2_save_raise(&close.in_old.first, i + 1);
            t2_save_raise(&close.in_now.first, landmark + 1);
        } else if (landmark != T2_SAVE_NONE && i >= area->gap) {
            t2_save_lower(&close.in_old.last, i);
            t2_save_lower(&close.in_now.last, landmark);
        } else if (landmark != T2_SAVE_NONE || !t2_save_is_wait(area, item)) {
            t2_save_rule_out(area, item, T2_SAVE_EXACT, &open);
        }
        if (landmark == T2_SAVE_NONE &&
            t2_save_landmark(area, item, T2_SAVE_FORM) != T2_SAVE_NONE) {
            t2_save_rule_out(area, item, T2_SAVE_FORM, &open);
        }
    }
    *area = close;
    t2_save_raise(&open.first, close.in_now.first);
    t2_save_lower(&open.last, close.in_now.last);
    t2_save_outline old = t2_save_within(close.old, close.in_old);
    for (uint32_t i = 0; i < old.count && open.first <= open.last; i++) {
        uint64_t item = t2_save_item(old, i);
        if (t2_save_find(old, item, T2_SAVE_EXACT, 0) == i) {
            t2_save_rule_out(area, item, T2_SAVE_EXACT, &open);
            t2_save_rule_out(area, item, T2_SAVE_FORM, &open);
        }
    }
    return open;
}

/* Whether `other` has fewer of each item of the run than `own` has. Only such an item can have been
 * edited: any other has an identical one to be paired with. */
static inline bool t2_save_is_spare(t2_save_outline run, t2_save_outline own,
                                    t2_save_outline other) {
    for (uint32_t i = 0; i < run.count; i++) {
        uint64_t item = t2_save_item(run, i);
        if (t2_save_count(other, item, T2_SAVE_EXACT) >= t2_save_count(own, item, T2_SAVE_EXACT)) {
            return false;
        }
    }
    return true;
}

/* How many statements are identical with the run. */
static inline uint32_t t2_save_count_copies(t2_save_outline outline, t2_save_outline run) {
    uint32_t count = 0;
    for (uint32_t i = 0; i + run.count <= outline.count; i++) {
        count += t2_save_same_outline(t2_save_part(outline, i, i + run.count), run) &&
                 t2_save_run_start(outline, i) == i;
    }
    return count;
}

/* Each beats those before it. */
enum { T2_SAVE_UNLIKE, T2_SAVE_EDITED, T2_SAVE_PARTLY_SAME, T2_SAVE_IDENTICAL };

static inline uint32_t t2_save_likeness(t2_save_outline old_run, bool is_spare,
                                        t2_save_outline new_run, const t2_save_search_area *area) {
    if (t2_save_same_outline(old_run, new_run)) {
        return T2_SAVE_IDENTICAL;
    }
    if (!t2_save_keeps_forms(old_run, new_run)) {
        return T2_SAVE_UNLIKE;
    }
    if (t2_save_count_shared(old_run, new_run, T2_SAVE_EXACT) > 0) {
        return T2_SAVE_PARTLY_SAME;
    }
    return is_spare && t2_save_is_spare(new_run, area->now, area->old) ? T2_SAVE_EDITED
                                                                       : T2_SAVE_UNLIKE;
}

/* What an item adds to the count of the open blocks. */
static inline int32_t t2_save_nesting(t2_save_outline outline, uint32_t at) {
    uint32_t letter = t2_save_letter(outline, at);
    return (letter == T2_SAVE_IF || letter == T2_SAVE_LOOP || letter == T2_SAVE_REPEAT ||
            t2_save_is_fork(letter)) -
           (letter == T2_SAVE_END_FORK || letter == T2_SAVE_END_IF || letter == T2_SAVE_END_LOOP);
}

/* Where statements were replaced on both sides, two waits may line up by chance. So on one side, up
 * to the landmark, they must have been only added or only cut, or else the neighbour is still
 * there. */
static inline bool t2_save_has_witness(const t2_save_search_area *area, uint32_t start,
                                       uint32_t found) {
    uint32_t new_start = t2_save_run_start(area->now, found);
    t2_save_outline old_before = t2_save_part(area->old, area->in_old.first, start);
    t2_save_outline old_after = t2_save_part(area->old, area->gap, area->in_old.last);
    t2_save_outline new_after = t2_save_part(area->now, found + 1, area->in_now.last);
    t2_save_raise(&new_start, area->in_now.first);
    t2_save_outline new_before = t2_save_part(area->now, area->in_now.first, new_start);
    return t2_save_keeps_forms(old_before, new_before) ||
           t2_save_keeps_forms(old_after, new_after) ||
           t2_save_alike(t2_save_item(old_before, old_before.count - 1),
                         t2_save_item(new_before, new_before.count - 1), T2_SAVE_FORM) ||
           t2_save_alike(t2_save_item(old_after, 0), t2_save_item(new_after, 0), T2_SAVE_FORM);
}

/* The one statement that is most like the old one, ends at an open gap and is as deep in blocks. */
static inline uint32_t t2_save_best_match(t2_save_outline old, uint32_t at, t2_save_outline now) {
    uint32_t start = t2_save_run_start(old, at);
    t2_save_search_area area = {old, now, at + 1, {0, old.count}, {0, now.count}};
    t2_save_gaps open = t2_save_open_gaps(&area, start);
    t2_save_outline run = t2_save_part(old, start, at + 1);
    bool is_spare = t2_save_is_spare(run, old, now);
    int32_t deeper = 0;
    for (uint32_t i = 0; i <= at; i++) {
        deeper -= t2_save_nesting(old, i);
    }
    uint32_t found = T2_SAVE_NONE;
    uint32_t best = T2_SAVE_UNLIKE;
    for (uint32_t i = 0; i < open.last; i++) {
        deeper += t2_save_nesting(now, i);
        if (i + 1 >= open.first && deeper == 0 && !t2_save_is_continued(now, i)) {
            t2_save_outline other = t2_save_part(now, t2_save_run_start(now, i), i + 1);
            uint32_t likeness = t2_save_likeness(run, is_spare, other, &area);
            found = likeness > best ? i : likeness == best ? T2_SAVE_NONE : found;
            t2_save_raise(&best, likeness);
        }
    }
    if (best == T2_SAVE_PARTLY_SAME &&
        t2_save_count_copies(now, run) >= t2_save_count_copies(old, run)) {
        return T2_SAVE_NONE; /* it has not been edited, but moved */
    }
    return found != T2_SAVE_NONE && t2_save_has_witness(&area, start, found) ? found : T2_SAVE_NONE;
}

/* ---- The blocks around it ---- */

/* The `if`, `else` or loop that the item stands in; an `else` stands in its `if`. With a letter
 * other than 0, the nearest of that kind. */
static inline uint32_t t2_save_enclosing(t2_save_outline outline, uint32_t at, uint32_t letter) {
    for (int32_t closed = 0; at-- > 0;) {
        int32_t nesting = t2_save_nesting(outline, at);
        uint32_t own = t2_save_letter(outline, at);
        if (closed > 0 || nesting < 0) {
            closed -= nesting;
        } else if ((nesting > 0 || own == T2_SAVE_ELSE) && (letter == 0 || own == letter)) {
            return at;
        }
    }
    return T2_SAVE_NONE;
}

/* The items of the arm that an `if`, an `else` or the mark of a branch opens. */
static inline t2_save_outline t2_save_arm(t2_save_outline outline, uint32_t opener) {
    uint32_t end = opener + 1;
    for (int32_t open = 0; end < outline.count; end++) {
        open += t2_save_nesting(outline, end);
        uint32_t letter = t2_save_letter(outline, end);
        if (open < 0 || (open == 0 && (letter == T2_SAVE_ELSE || letter == T2_SAVE_BRANCH))) {
            break;
        }
    }
    return t2_save_part(outline, opener + 1, end);
}

static inline t2_save_outline t2_save_else_arm(t2_save_outline outline, uint32_t opener) {
    uint32_t at = opener + 1 + t2_save_arm(outline, opener).count;
    return at < outline.count && t2_save_letter(outline, at) == T2_SAVE_ELSE
               ? t2_save_arm(outline, at)
               : t2_save_part(outline, 0, 0);
}

/* Whether a statement has gone from the first arm of `a`'s `if` to the `else` of `b`'s. */
static inline bool t2_save_changes_arm(t2_save_outline a, uint32_t in_a, t2_save_outline b,
                                       uint32_t in_b) {
    t2_save_outline then_a = t2_save_arm(a, in_a);
    t2_save_outline then_b = t2_save_arm(b, in_b);
    t2_save_outline else_a = t2_save_else_arm(a, in_a);
    t2_save_outline else_b = t2_save_else_arm(b, in_b);
    for (uint32_t i = 0; i < then_a.count && else_b.count > 0; i++) {
        uint64_t item = t2_save_item(then_a, i);
        if (t2_save_count(then_a, item, T2_SAVE_EXACT) >
                t2_save_count(then_b, item, T2_SAVE_EXACT) &&
            t2_save_count(else_a, item, T2_SAVE_EXACT) <
                t2_save_count(else_b, item, T2_SAVE_EXACT)) {
            return true;
        }
    }
    return false;
}

static inline bool t2_save_same_block(t2_save_outline old, uint32_t in_old, t2_save_outline now,
                                      uint32_t in_now) {
    uint64_t was = t2_save_item(old, in_old);
    uint64_t is = t2_save_item(now, in_now);
    bool is_edited = was != is;
    if (is_edited && !(t2_save_alike(was, is, T2_SAVE_FORM) &&
                       t2_save_is_spare(t2_save_part(old, in_old, in_old + 1), old, now) &&
                       t2_save_is_spare(t2_save_part(now, in_now, in_now + 1), now, old))) {
        return false;
    }
    return t2_save_letter(old, in_old) != T2_SAVE_IF ||
           !(t2_save_changes_arm(old, in_old, now, in_now) ||
             t2_save_changes_arm(now, in_now, old, in_old));
}

/* Whether two items stand in the same blocks, or in the same blocks of one kind. */
static inline bool t2_save_same_blocks(t2_save_outline old, uint32_t in_old, t2_save_outline now,
                                       uint32_t in_now, uint32_t letter) {
    do {
        in_old = t2_save_enclosing(old, in_old, letter);
        in_now = t2_save_enclosing(now, in_now, letter);
        if (in_old == T2_SAVE_NONE || in_now == T2_SAVE_NONE) {
            return in_old == in_now;
        }
    } while (t2_save_same_block(old, in_old, now, in_now));
    return false;
}

/* Where the statement that ends at the item `at` ends now, or T2_SAVE_NONE if that is in doubt. */
static inline uint32_t t2_save_follow(t2_save_outline old, uint32_t at, t2_save_outline now) {
    if (t2_save_same_outline(old, now)) {
        return at;
    }
    uint32_t found =
        t2_save_can_compare(old, now) ? t2_save_best_match(old, at, now) : T2_SAVE_NONE;
    return found != T2_SAVE_NONE && t2_save_best_match(now, found, old) == at &&
                   t2_save_same_blocks(old, at, now, found, 0)
               ? found
               : T2_SAVE_NONE;
}

#endif
