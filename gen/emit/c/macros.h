/* Keeps the game's macros from the short names of generated code. A game may well have
 * `#define level g_level`, so each such name is hidden (push_macro, #undef) while our code is read,
 * and restored wherever the game's own names stand, and at the end of each file.
 *
 * No macro can hold an #undef. So the lists stand at the end of the runtime's copy, and a machine's
 * file asks for one in two lines: it defines T2_HIDE_MACROS, and includes t2fsm.h again. */
#ifndef T2GEN_EMIT_C_MACROS_H
#define T2GEN_EMIT_C_MACROS_H

#include "emit/c/writer.h"

/* Whether generated code has a parameter, a local or a member of that name. */
bool is_own_name(const char *name, size_t length);

void put_hide_macros(CWriter *out);
void put_restore_macros(CWriter *out);

/* Writes the runtime header `name`, whose include guard is `guard`, so that no macro reaches the
 * names in its `text`. `or_else` continues the condition under which that is read. */
void add_shielded_runtime(Text *copy, const char *name, const char *guard, const char *or_else,
                          const char *text);
/* What t2fsm.h does for put_hide_macros and put_restore_macros, and the like for the names in the
 * text of the runtime's `parts`. */
void add_macro_requests(Text *copy, const char *parts);

#endif
