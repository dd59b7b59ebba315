#include "save/names.h"

#include <stdlib.h>
#include <string.h>

const char *save_names(Arena *arena, const IrName *name) {
    const char *names = name->text ? name->text : "";
    for (uint32_t i = 0; i < name->former.count; i++) {
        names = arena_printf(arena, "%s %s", names, name->former.items[i]);
    }
    return names;
}

uint64_t save_name_hash(const IrName *name) {
    const char *oldest = name->former.count > 0 ? VEC_LAST(name->former) : name->text;
    return t2_save_hash(oldest, strlen(oldest));
}

uint64_t save_combine(uint64_t first, uint64_t second) {
    return t2_save_mix(t2_save_mix(first, 1), second);
}

uint32_t save_text_hash(const char *text) {
    return (uint32_t)t2_save_hash(text, strlen(text));
}

void save_append_item(Text *items, uint64_t item) {
    for (size_t i = 0; i < T2_SAVE_ITEM_SIZE; i++) {
        text_add_char(items, (char)(item >> 8 * i));
    }
}

t2_save_outline save_outline_of(const Text *items, uint32_t spelling) {
    return (t2_save_outline){(const unsigned char *)text_string(items),
                             (uint32_t)(items->length / T2_SAVE_ITEM_SIZE), spelling};
}

static int compare_pairs(const void *first, const void *second) {
    const t2_save_pair *a = first;
    const t2_save_pair *b = second;
    uint64_t key_a = (uint64_t)a->hash << 32 | a->index;
    uint64_t key_b = (uint64_t)b->hash << 32 | b->index;
    return (key_a > key_b) - (key_a < key_b);
}

void save_sort_pairs(t2_save_pair *pairs, uint32_t count) {
    if (count > 0) {
        qsort(pairs, count, sizeof *pairs, compare_pairs);
    }
}
