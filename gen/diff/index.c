#include "diff/index.h"

enum { LEAST_INDEXED = 24 };

/* The items that are alike in one view. */
typedef struct Group {
    uint64_t key;
    uint32_t first, count; /* in Lookup.positions; 0 items is a free bucket */
} Group;

typedef struct Lookup {
    Group *buckets;
    uint32_t mask;
    uint32_t *positions; /* by group, and ascending in each */
} Lookup;

typedef struct Index Index;

/* A part of an outline is no more than a pointer to its first item. So at a fixed distance after
 * each item lies the way back to the index. */
typedef union Cell {
    unsigned char item[T2_SAVE_ITEM_SIZE];
    const Index *index;
} Cell;

enum { WAY_BACK = T2_SAVE_MAX_COMPARED };

struct Index {
    const Cell *cells;
    Lookup forms, wholes;
};

static Group *bucket_of(const Lookup *lookup, uint64_t key) {
    uint32_t at = (uint32_t)t2_save_mix(0, key) & lookup->mask;
    while (lookup->buckets[at].count > 0 && lookup->buckets[at].key != key) {
        at = (at + 1) & lookup->mask;
    }
    return &lookup->buckets[at];
}

static Lookup lookup_new(Arena *arena, t2_save_outline outline, uint64_t view) {
    uint32_t size = 1;
    while (size < 4 * outline.count) {
        size *= 2;
    }
    Lookup lookup = {ARENA_ARRAY(arena, Group, size), size - 1,
                     ARENA_ARRAY(arena, uint32_t, outline.count)};
    for (uint32_t i = 0; i < outline.count; i++) {
        uint64_t key = t2_save_item(outline, i) & view;
        Group *group = bucket_of(&lookup, key);
        group->key = key;
        group->count++;
    }
    for (uint32_t i = 0, end = 0; i < size; i++) {
        end += lookup.buckets[i].count;
        lookup.buckets[i].first = end;
    }
    for (uint32_t i = outline.count; i-- > 0;) {
        lookup.positions[--bucket_of(&lookup, t2_save_item(outline, i) & view)->first] = i;
    }
    return lookup;
}

t2_save_outline index_outline(Arena *arena, t2_save_outline outline) {
    bool is_indexed = outline.count >= LEAST_INDEXED && outline.count <= T2_SAVE_MAX_COMPARED;
    Cell *cells = ARENA_ARRAY(arena, Cell, outline.count + (is_indexed ? WAY_BACK : 0));
    for (uint32_t i = 0; i < outline.count; i++) {
        uint64_t item = t2_save_item(outline, i);
        for (size_t j = 0; j < T2_SAVE_ITEM_SIZE; j++) {
            cells[i].item[j] = (unsigned char)(item >> 8 * j);
        }
    }
    if (is_indexed) {
        Index *index = ARENA_NEW(arena, Index);
        index->cells = cells;
        index->forms = lookup_new(arena, outline, T2_SAVE_FORM);
        index->wholes = lookup_new(arena, outline, T2_SAVE_EXACT);
        for (uint32_t i = 0; i < outline.count; i++) {
            cells[WAY_BACK + i].index = index;
        }
    }
    return (t2_save_outline){(const unsigned char *)cells, outline.count,
                             is_indexed ? T2_SAVE_INDEXED_ITEMS : T2_SAVE_ITEMS};
}

/* Where the whole outline has the item, from the start of a part on. */
typedef struct Hits {
    const uint32_t *positions;
    uint32_t count;
    uint32_t start; /* of the part */
} Hits;

static uint32_t count_before(Hits hits, uint32_t position) {
    uint32_t low = 0;
    for (uint32_t high = hits.count; low < high;) {
        uint32_t middle = low + (high - low) / 2;
        if (hits.positions[middle] < position) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

static Hits hits_from(const unsigned char *bytes, uint64_t item, uint64_t view) {
    const Cell *first = (const Cell *)(const void *)bytes;
    const Index *index = first[WAY_BACK].index;
    const Lookup *lookup = view == T2_SAVE_FORM ? &index->forms : &index->wholes;
    const Group *group = bucket_of(lookup, item & view);
    Hits all = {lookup->positions + group->first, group->count, (uint32_t)(first - index->cells)};
    uint32_t before = count_before(all, all.start);
    return (Hits){all.positions + before, all.count - before, all.start};
}

uint32_t indexed_count(const unsigned char *bytes, uint32_t count, uint64_t item, uint64_t view) {
    Hits hits = hits_from(bytes, item, view);
    return count_before(hits, hits.start + count);
}

uint32_t indexed_find(const unsigned char *bytes, uint32_t count, uint64_t item, uint64_t view,
                      uint32_t skipped) {
    Hits hits = hits_from(bytes, item, view);
    uint32_t found = skipped < hits.count ? hits.positions[skipped] - hits.start : count;
    return found < count ? found : count;
}
