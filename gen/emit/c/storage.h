/* The room that each variable takes. A brief one is a local of its body, and an argument for it
 * travels in the call. One whose range is known is a member just wide enough for that. */
#ifndef T2GEN_EMIT_C_STORAGE_H
#define T2GEN_EMIT_C_STORAGE_H

#include "ir/ir.h"

typedef struct Storage {
    /* By IrVar.id. */
    const bool *is_brief;   /* see analysis/lifetimes.h */
    const IrWidth **widths; /* of a member that is narrower than its type, or NULL */
} Storage;

/* With saves every variable is a member of full width: a state may have to begin again from its
 * arguments, and a save of another version of the spec may hold any value. */
Storage plan_storage(Arena *arena, const IrMachine *machine, bool has_saves);

#endif
