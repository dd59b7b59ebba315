/* To follow one place, the loader searches an outline once for each of its items. That suits a
 * game, but for every place of a long body it would take minutes. So here its two searches are
 * answered from an index. This header must come before t2save.h. */
#ifndef T2GEN_DIFF_INDEX_H
#define T2GEN_DIFF_INDEX_H

#include "base/arena.h"

#include <stdint.h>

/* As t2_save_count and t2_save_find, for a part of an indexed outline. */
uint32_t indexed_count(const unsigned char *bytes, uint32_t count, uint64_t item, uint64_t view);
uint32_t indexed_find(const unsigned char *bytes, uint32_t count, uint64_t item, uint64_t view,
                      uint32_t skipped);

#define T2_SAVE_INDEX_COUNT indexed_count
#define T2_SAVE_INDEX_FIND indexed_find

#include "t2save.h"

/* The same items, with an index if their number makes that worth while. */
t2_save_outline index_outline(Arena *arena, t2_save_outline outline);

#endif
