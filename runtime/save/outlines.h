/* ---- Finding an old statement or timer among the new ---- */
#ifndef T2SAVE_OUTLINES_H
#define T2SAVE_OUTLINES_H

#include "save/bytes.h"

/* Longer outlines are compared whole, which takes linear time and no memory. */
enum { T2_SAVE_MAX_SIFTED = 2048 };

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

/* An item that has no like in either outline, wherever it has moved to. Its numbers tell only if
 * none has changed. */
static inline uint32_t t2_save_find_unique(t2_save_outline old, uint32_t at, t2_save_outline now) {
    size_t last = t2_save_sum(old) == t2_save_sum(now) ? T2_SAVE_EXACT : T2_SAVE_WORDS;
    uint32_t found = T2_SAVE_NONE;
    for (size_t view = T2_SAVE_SHAPE; view <= last && found == T2_SAVE_NONE; view += 2) {
        if (t2_save_only_alike(old, at, old, view) == at) {
            found = t2_save_only_alike(old, at, now, view);
        }
    }
    return found;
}

/* Where the item `at` of the old outline is now, or T2_SAVE_NONE if that is not certain. */
static inline uint32_t t2_save_follow(t2_save_outline old, uint32_t at, t2_save_outline now) {
    uint32_t found = t2_save_line_up(old, at, now, T2_SAVE_WORDS);
    bool is_shuffled = found == T2_SAVE_SHUFFLED && t2_save_can_sift(old, now);
    if (found >= now.count) {
        found = t2_save_line_up(old, at, now, T2_SAVE_EXACT);
    }
    if (found >= now.count && !is_shuffled) {
        found = t2_save_line_up(old, at, now, T2_SAVE_SHAPE);
        /* It may have new words, but not those of another old item. */
        if (found < now.count && !t2_save_alike(old, at, now, found, T2_SAVE_WORDS) &&
            t2_save_first_alike(now, found, old, 0, T2_SAVE_WORDS) != T2_SAVE_NONE) {
            return T2_SAVE_NONE;
        }
    }
    return found < now.count ? found : t2_save_find_unique(old, at, now);
}

#endif
