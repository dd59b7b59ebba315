/* Names as a save holds them, and their hashes. Old saves hold these, so they never change. */
#ifndef T2GEN_SAVE_NAMES_H
#define T2GEN_SAVE_NAMES_H

#include "base/text.h"
#include "ir/ir.h"
#include "t2save.h"

/* The name and its former ones; "" for a label that was left out. */
const char *save_names(Arena *arena, const IrName *name);
/* Of the oldest name, so that a rename leaves it as it was. */
uint64_t save_name_hash(const IrName *name);
/* Unlike t2_save_mix, it does not cancel two equal hashes. */
uint64_t save_combine(uint64_t first, uint64_t second);
uint32_t save_text_hash(const char *text);
/* An outline is built as a text of items. */
void save_append_item(Text *items, uint64_t item);
t2_save_outline save_outline_of(const Text *items, uint32_t spelling);
/* By hash, and then by index. */
void save_sort_pairs(t2_save_pair *pairs, uint32_t count);

#endif
