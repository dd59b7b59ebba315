/* The front end as a whole: the path of a spec in, its lowered machine out. One pass resolves the
 * names, checks the types and writes the intermediate form, in which the order of evaluation is
 * settled. With a field `hp` and a query `roll`:
 *
 *     hp += roll();      assign %hp = hp          the field is read first, as the query may change
 * it call %roll = roll() assign hp = %hp + %roll
 *
 * Other folders include only this header; the editor also imports.h. sema.h lists the parts. */
#ifndef T2GEN_SEMA_COMPILE_H
#define T2GEN_SEMA_COMPILE_H

#include "diag/input.h"
#include "ir/ir.h"

typedef struct Compiled {
    const IrMachine *machine; /* NULL after an error, which is in the diagnostics */
    bool is_unreadable;       /* the spec itself; a missing import is a fault in the spec */
} Compiled;

/* Reads, parses, resolves and lowers a spec with its imports. It does not run the loop check. A
 * warning that -Werror made an error does not withhold the machine. */
Compiled compile_spec(Arena *arena, Diagnostics *diagnostics, const FileReader *reader,
                      const char *path);

/* The same for a spec that is in memory already. Imports are looked for beside `path`. */
const IrMachine *compile_bytes(Arena *arena, Diagnostics *diagnostics, const FileReader *reader,
                               const char *path, const char *bytes, size_t size);

#endif
