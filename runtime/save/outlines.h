/* ---- Statements as hashes ----
 *
 * An outline has an item for each statement, in the order written. An item is a letter for its
 * kind, a hash of its *form*, and a hash of all of it. A mended text or a changed number leaves the
 * form.
 *
 *     if (hp > 0) { say("Hi"); await ok; }       ?  (  A  ;
 *     push Say("Hi"), Walk(3);                   P+ P
 *
 * A *run* is the items of one push, timer or use of a trait. All but its last are marked as
 * continued. */
#ifndef T2SAVE_OUTLINES_H
#define T2SAVE_OUTLINES_H

#include "save/bytes.h"

/* The letters that the rules look at, beside the kinds of place. */
enum {
    T2_SAVE_IF = '?',
    T2_SAVE_ELSE = ':',
    T2_SAVE_END_IF = ';',
    T2_SAVE_LOOP = '{',
    T2_SAVE_REPEAT = '*',
    T2_SAVE_END_LOOP = '}',
    T2_SAVE_BRANCH = '|',
    T2_SAVE_END_FORK = ']',
    T2_SAVE_UNTIL = 'U',
    T2_SAVE_CONTINUED = 0x80
};

/* A view is the bits of an item that are compared. */
#define T2_SAVE_LETTER UINT64_C(0x7F)
#define T2_SAVE_FORM UINT64_C(0xFFFFFF7F)
#define T2_SAVE_EXACT UINT64_C(0xFFFFFFFFFFFFFF7F)

/* Comparing two outlines takes the product of their lengths. Longer ones must be the same. */
enum { T2_SAVE_MAX_COMPARED = 4096 };

/* Format 1 has only a hash of the letter. These are the ones that hash nothing else with it. */
static inline uint32_t t2_save_format_1_letter(uint32_t shape) {
    switch (shape) {
    case 0x1295: return T2_SAVE_IF;
    case 0x3589: return T2_SAVE_ELSE;
    case 0x3BE3: return T2_SAVE_END_IF;
    case 0x8E43: return T2_SAVE_LOOP;
    case 0x80A2: return T2_SAVE_END_LOOP;
    case 0x7D84: return T2_SAVE_YIELD;
    case 0x5C91: return T2_SAVE_TICKS;
    case 0x1437: return T2_SAVE_SECONDS;
    case 0x2503: return T2_SAVE_PUSH;
    default: return '(';
    }
}

/* An item of format 1 is 16 bits for its kind and callee, 32 for its names and texts, and 16 for
 * its numbers. Only the names tell what a condition tests or a timer does, so they go into its
 * form. */
static inline uint64_t t2_save_item(t2_save_outline outline, uint32_t at) {
    uint64_t bits = t2_save_u64(outline.bytes + (size_t)at * T2_SAVE_ITEM_SIZE);
    if (outline.spelling == T2_SAVE_ITEMS || outline.spelling == T2_SAVE_INDEXED_ITEMS) {
        return bits;
    }
    bool is_timer = outline.spelling == T2_SAVE_FORMAT_1_TIMERS;
    uint32_t letter = is_timer ? 0 : t2_save_format_1_letter((uint32_t)bits & 0xFFFF);
    uint64_t form = is_timer || letter == T2_SAVE_IF ? t2_save_mix(0, bits << 16) : bits & 0xFFFF;
    return letter | (form & 0xFFFFFF) << 8 | t2_save_mix(0, bits) << 32;
}

static inline uint32_t t2_save_letter(t2_save_outline outline, uint32_t at) {
    return (uint32_t)(t2_save_item(outline, at) & T2_SAVE_LETTER);
}

static inline bool t2_save_is_continued(t2_save_outline outline, uint32_t at) {
    return (t2_save_item(outline, at) & T2_SAVE_CONTINUED) != 0;
}

static inline uint32_t t2_save_run_start(t2_save_outline outline, uint32_t last) {
    while (last > 0 && t2_save_is_continued(outline, last - 1)) {
        last--;
    }
    return last;
}

static inline uint32_t t2_save_count_runs(t2_save_outline outline) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < outline.count; i++) {
        count += !t2_save_is_continued(outline, i);
    }
    return count;
}

/* The items from `first` to before `end`. */
static inline t2_save_outline t2_save_part(t2_save_outline outline, uint32_t first, uint32_t end) {
    outline.count = end - first;
    if (outline.count > 0) {
        outline.bytes += (size_t)first * T2_SAVE_ITEM_SIZE;
    }
    return outline;
}

static inline bool t2_save_alike(uint64_t a, uint64_t b, uint64_t view) {
    return ((a ^ b) & view) == 0;
}

static inline bool t2_save_same_outline(t2_save_outline a, t2_save_outline b) {
    return a.count == b.count &&
           t2_save_same(a.bytes, b.bytes, (size_t)a.count * T2_SAVE_ITEM_SIZE);
}

static inline bool t2_save_can_compare(t2_save_outline a, t2_save_outline b) {
    return a.count <= T2_SAVE_MAX_COMPARED && b.count <= T2_SAVE_MAX_COMPARED;
}

/* `t2gen diff` follows every place of a body, and so answers this and the next from an index. */
static inline uint32_t t2_save_count(t2_save_outline outline, uint64_t item, uint64_t view) {
#ifdef T2_SAVE_INDEX_COUNT
    if (outline.spelling == T2_SAVE_INDEXED_ITEMS && outline.count > 0) {
        return T2_SAVE_INDEX_COUNT(outline.bytes, outline.count, item, view);
    }
#endif
    uint32_t count = 0;
    for (uint32_t i = 0; i < outline.count; i++) {
        count += t2_save_alike(t2_save_item(outline, i), item, view);
    }
    return count;
}

/* Where the item is, after `skipped` others like it; or the outline's length. */
static inline uint32_t t2_save_find(t2_save_outline outline, uint64_t item, uint64_t view,
                                    uint32_t skipped) {
#ifdef T2_SAVE_INDEX_FIND
    if (outline.spelling == T2_SAVE_INDEXED_ITEMS && outline.count > 0) {
        return T2_SAVE_INDEX_FIND(outline.bytes, outline.count, item, view, skipped);
    }
#endif
    uint32_t at = 0;
    while (at < outline.count &&
           !(t2_save_alike(t2_save_item(outline, at), item, view) && skipped-- == 0)) {
        at++;
    }
    return at;
}

/* How many items of `a` are like one of `b`. */
static inline uint32_t t2_save_count_shared(t2_save_outline a, t2_save_outline b, uint64_t view) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < a.count; i++) {
        count += t2_save_find(b, t2_save_item(a, i), view, 0) < b.count;
    }
    return count;
}

/* Whether forms have only been added, or only cut, and none replaced. */
static inline bool t2_save_keeps_forms(t2_save_outline a, t2_save_outline b) {
    return t2_save_count_shared(a, b, T2_SAVE_FORM) == a.count ||
           t2_save_count_shared(b, a, T2_SAVE_FORM) == b.count;
}

#endif
