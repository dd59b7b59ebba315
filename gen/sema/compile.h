/* The front end as a whole: the path of a spec in, its lowered machine out. */
#ifndef T2GEN_SEMA_COMPILE_H
#define T2GEN_SEMA_COMPILE_H

#include "diag/diagnostics.h"
#include "ir/ir.h"
#include "sema/file_reader.h"

typedef struct Compiled {
    const IrMachine *machine; /* NULL if the spec has an error or could not be read */
    /* Why the spec itself could not be read, such as "No such file or directory"; then there is no
     * diagnostic. An import that cannot be read is an error in the spec instead. */
    const char *unreadable;
} Compiled;

/* Reads, parses, resolves and lowers a spec with its imports. It does not run the loop check. */
Compiled compile_spec(Arena *arena, Diagnostics *diagnostics, FileReader reader, const char *path);

/* The same for a spec that is in memory already. Imports are looked for beside `path`. */
const IrMachine *compile_bytes(Arena *arena, Diagnostics *diagnostics, FileReader reader,
                               const char *path, const char *bytes, size_t size);

#endif
