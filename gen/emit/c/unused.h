/* Takes out of a source what nothing in it names, so that the other files can write whatever a
 * machine might need, with one signature for all.
 *
 * Out go static functions and tables, locals whose value has no effect, and the parameters that
 * only hand the machine and its call on. What is unused but must stay is cast to void. */
#ifndef T2GEN_EMIT_C_UNUSED_H
#define T2GEN_EMIT_C_UNUSED_H

#include "emit/c/writer.h"

/* The macro `macro` also uses the names in `macro_uses`, of the function that it stands in. */
void drop_unused(CWriter *writer, const char *macro, const char *macro_uses);

#endif
