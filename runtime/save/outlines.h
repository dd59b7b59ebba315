/* ---- Finding an old statement or timer among the new ---- */
#ifndef T2SAVE_OUTLINES_H
#define T2SAVE_OUTLINES_H

#include "save/bytes.h"

/* Beside T2_SAVE_NONE: statements have changed places, or come and gone both. */
#define T2_SAVE_SHUFFLED (T2_SAVE_NONE - 1)

/* An outline without the items that the other one lacks. */
typedef struct t2_save_sifted {
    t2_save_outline outline;
    uint32_t kept;
    unsigned char is_left_out[T2_SAVE_MAX_SIFTED / 8];
} t2_save_sifted;

static inline bool t2_save_alike(t2_save_outline a, uint32_t in_a, t2_save_outline b, uint32_t in_b,
                                 size_t view) {
    return in_a < a.count && in_b < b.count &&
           t2_save_same(a.bytes + (size_t)in_a * T2_SAVE_EXACT,
                        b.bytes + (size_t)in_b * T2_SAVE_EXACT, view);
}

/* The first item of `b`, from `first` on, that is like that of `a`. */
static inline uint32_t t2_save_first_alike(t2_save_outline a, uint32_t in_a, t2_save_outline b,
                                           uint32_t first, size_t view) {
    while (first < b.count && !t2_save_alike(a, in_a, b, first, view)) {
        first++;
    }
    return first < b.count ? first : T2_SAVE_NONE;
}

static inline uint32_t t2_save_only_alike(t2_save_outline a, uint32_t in_a, t2_save_outline b,
                                          size_t view) {
    uint32_t first = t2_save_first_alike(a, in_a, b, 0, view);
    return first == T2_SAVE_NONE || t2_save_first_alike(a, in_a, b, first + 1, view) == T2_SAVE_NONE
               ? first
               : T2_SAVE_NONE;
}

/* A landmark is an item that each outline has exactly once. Returns where `b` has this one. */
static inline uint32_t t2_save_landmark(t2_save_outline a, uint32_t in_a, t2_save_outline b,
                                        size_t view) {
    return t2_save_only_alike(a, in_a, a, view) == in_a ? t2_save_only_alike(a, in_a, b, view)
                                                        : T2_SAVE_NONE;
}

/* Longer outlines are compared whole, which takes linear time and no memory. */
static inline bool t2_save_can_sift(t2_save_outline a, t2_save_outline b) {
    return a.count <= T2_SAVE_MAX_SIFTED && b.count <= T2_SAVE_MAX_SIFTED;
}

static inline void t2_save_sift(t2_save_sifted *sifted, t2_save_outline outline,
                                t2_save_outline other, size_t view) {
    t2_clear(sifted, sizeof *sifted);
    sifted->outline = outline;
    sifted->kept = outline.count;
    for (uint32_t i = 0; i < outline.count && t2_save_can_sift(outline, other); i++) {
        if (t2_save_first_alike(outline, i, other, 0, view) == T2_SAVE_NONE) {
            sifted->is_left_out[i / 8] = (unsigned char)(sifted->is_left_out[i / 8] | 1U << i % 8);
            sifted->kept--;
        }
    }
}

static inline bool t2_save_is_kept(const t2_save_sifted *sifted, uint32_t at) {
    return at >= T2_SAVE_MAX_SIFTED || !((unsigned)sifted->is_left_out[at / 8] >> at % 8 & 1U);
}

/* Pairs each item of the shorter outline with the first that will do in the longer, going from the
 * front or from the back. Returns the partner of the old item `at`. */
static inline uint32_t t2_save_pair_off(const t2_save_sifted *old, uint32_t at,
                                        const t2_save_sifted *now, size_t view, bool is_backward) {
    uint32_t partner = T2_SAVE_NONE;
    uint32_t pairs = 0;
    for (uint32_t i = 0, j = 0; i < old->outline.count && j < now->outline.count;) {
        uint32_t in_old = is_backward ? old->outline.count - 1 - i : i;
        uint32_t in_now = is_backward ? now->outline.count - 1 - j : j;
        if (!t2_save_is_kept(old, in_old)) {
            i++;
        } else if (!t2_save_is_kept(now, in_now)) {
            j++;
        } else {
            bool is_pair = t2_save_alike(old->outline, in_old, now->outline, in_now, view);
            partner = is_pair && in_old == at ? in_now : partner;
            pairs += is_pair;
            i += is_pair || old->kept > now->kept;
            j += is_pair || old->kept <= now->kept;
        }
    }
    return pairs == old->kept || pairs == now->kept ? partner : T2_SAVE_SHUFFLED;
}

/* Every way to pair them lies between those two, so if they agree the partner is certain. */
static inline uint32_t t2_save_line_up(t2_save_outline old, uint32_t at, t2_save_outline now,
                                       size_t view) {
    t2_save_sifted sifted_old;
    t2_save_sifted sifted_now;
    t2_save_sift(&sifted_old, old, now, view);
    t2_save_sift(&sifted_now, now, old, view);
    uint32_t found = t2_save_pair_off(&sifted_old, at, &sifted_now, view, false);
    if (found >= now.count) {
        return found;
    }
    /* Where statements were replaced, what is left may agree by chance. */
    bool has_witness = sifted_old.kept == old.count || sifted_now.kept == now.count ||
                       t2_save_alike(old, at - 1, now, found - 1, T2_SAVE_SHAPE) ||
                       t2_save_alike(old, at + 1, now, found + 1, T2_SAVE_SHAPE);
    return has_witness && found == t2_save_pair_off(&sifted_old, at, &sifted_now, view, true)
               ? found
               : T2_SAVE_NONE;
}

/* The same for the same items in any order. */
static inline uint64_t t2_save_sum(t2_save_outline outline) {
    uint64_t sum = 0;
    for (uint32_t i = 0; i < outline.count; i++) {
        sum += t2_save_hash(outline.bytes + (size_t)i * T2_SAVE_EXACT, T2_SAVE_EXACT);
    }
    return sum;
}

/* A landmark, wherever it has moved to. Its numbers tell only if none has changed. */
static inline uint32_t t2_save_find_unique(t2_save_outline old, uint32_t at, t2_save_outline now) {
    uint32_t found = t2_save_landmark(old, at, now, T2_SAVE_SHAPE);
    if (found == T2_SAVE_NONE) {
        found = t2_save_landmark(old, at, now, T2_SAVE_WORDS);
    }
    if (found == T2_SAVE_NONE && t2_save_sum(old) == t2_save_sum(now)) {
        found = t2_save_landmark(old, at, now, T2_SAVE_EXACT);
    }
    return found;
}

/* The items of an outline from `first` to `last`. */
typedef struct t2_save_stretch {
    uint32_t first, last;
} t2_save_stretch;

static inline t2_save_outline t2_save_part(t2_save_outline outline, t2_save_stretch stretch) {
    t2_save_outline part = {outline.bytes + (size_t)stretch.first * T2_SAVE_EXACT,
                            stretch.last + 1 - stretch.first};
    return part;
}

/* Narrows both stretches to the nearest landmarks around `at`. Returns false if those have changed
 * places, or another has come between them. */
static inline bool t2_save_enclose(t2_save_outline old, uint32_t at, t2_save_outline now,
                                   t2_save_stretch *in_old, t2_save_stretch *in_now) {
    uint32_t landmarks = 0;
    for (uint32_t i = at; i-- > 0;) {
        uint32_t found = t2_save_landmark(old, i, now, T2_SAVE_WORDS);
        if (found != T2_SAVE_NONE) {
            in_old->first = i;
            in_now->first = found;
            landmarks++;
            break;
        }
    }
    for (uint32_t i = at + 1; i < old.count; i++) {
        uint32_t found = t2_save_landmark(old, i, now, T2_SAVE_WORDS);
        if (found != T2_SAVE_NONE) {
            in_old->last = i;
            in_now->last = found;
            landmarks++;
            break;
        }
    }
    uint32_t enclosed = 0;
    for (uint32_t i = in_now->first; i <= in_now->last; i++) {
        enclosed += t2_save_landmark(now, i, old, T2_SAVE_WORDS) != T2_SAVE_NONE;
    }
    return in_now->first <= in_now->last && enclosed == landmarks;
}

/* Steps that differ only in their numbers line up even if they have moved. The sign of that is that
 * those around `at` are found elsewhere, numbers and all. Once may be chance, if a number is new.
 */
static inline bool t2_save_seems_moved(t2_save_outline old, uint32_t at, t2_save_outline now) {
    uint32_t moved = 0;
    for (uint32_t i = at - (at > 0); i <= at + 1 && i < old.count; i++) {
        uint32_t exact = t2_save_landmark(old, i, now, T2_SAVE_EXACT);
        if (exact != T2_SAVE_NONE) {
            uint32_t lined_up = t2_save_line_up(old, i, now, T2_SAVE_WORDS);
            if (lined_up == exact) {
                return false;
            }
            moved += lined_up < now.count;
        }
    }
    return moved > 1 || (moved == 1 && t2_save_sum(old) == t2_save_sum(now));
}

/* With numbers ignored, and then with everything compared. */
static inline uint32_t t2_save_line_up_words(t2_save_outline old, uint32_t at,
                                             t2_save_outline now) {
    uint32_t found = t2_save_line_up(old, at, now, T2_SAVE_WORDS);
    if (found < now.count) {
        return t2_save_seems_moved(old, at, now) ? T2_SAVE_SHUFFLED : found;
    }
    uint32_t exact = t2_save_line_up(old, at, now, T2_SAVE_EXACT);
    return exact < now.count ? exact : found;
}

/* Looks only between the nearest landmarks, so that edits elsewhere neither hinder nor mislead. */
static inline uint32_t t2_save_follow_nearby(t2_save_outline old, uint32_t at,
                                             t2_save_outline now) {
    t2_save_stretch in_old = {0, old.count - 1};
    t2_save_stretch in_now = {0, now.count - 1};
    bool can_sift = t2_save_can_sift(old, now);
    if (now.count == 0 || (can_sift && !t2_save_enclose(old, at, now, &in_old, &in_now))) {
        return T2_SAVE_NONE;
    }
    t2_save_outline old_part = t2_save_part(old, in_old);
    t2_save_outline new_part = t2_save_part(now, in_now);
    uint32_t found = t2_save_line_up_words(old_part, at - in_old.first, new_part);
    if (found == T2_SAVE_NONE || (found == T2_SAVE_SHUFFLED && !can_sift)) {
        found = t2_save_line_up(old_part, at - in_old.first, new_part, T2_SAVE_SHAPE);
    }
    if (found >= new_part.count) {
        return T2_SAVE_NONE;
    }
    /* It may have new words, but not those of another old item. */
    found += in_now.first;
    return t2_save_alike(old, at, now, found, T2_SAVE_WORDS) ||
                   t2_save_first_alike(now, found, old, 0, T2_SAVE_WORDS) == T2_SAVE_NONE
               ? found
               : T2_SAVE_NONE;
}

/* Where the item `at` of the old outline is now, or T2_SAVE_NONE if that is not certain. */
static inline uint32_t t2_save_follow(t2_save_outline old, uint32_t at, t2_save_outline now) {
    uint32_t found = t2_save_line_up_words(old, at, now);
    if (found >= now.count && t2_save_landmark(old, at, now, T2_SAVE_WORDS) == T2_SAVE_NONE) {
        found = t2_save_follow_nearby(old, at, now);
    }
    return found < now.count ? found : t2_save_find_unique(old, at, now);
}

#endif
