/* A machine can hold only the texts of its spec, so one that has been edited must be found by where
 * it stood. That is told by its *role*, such as "the second argument of Say, in the body of Intro",
 * and by the other texts with that role. */
#ifndef T2GEN_SAVE_STRINGS_H
#define T2GEN_SAVE_STRINGS_H

#include "ir/ir.h"
#include "t2save.h"

/* Fills in the strings of `spec`, and their uses. */
void save_list_strings(Arena *arena, const IrMachine *machine, t2_save_spec *spec);

#endif
