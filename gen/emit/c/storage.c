#include "emit/c/storage.h"

#include "analysis/bounds.h"
#include "analysis/lifetimes.h"

static const IrWidth *narrowest(ValueRange range) {
    static const char *const names[] = {"uint8_t", "int8_t", "int16_t", "uint16_t"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        const IrWidth *width = ir_width_named(names[i]);
        if (range_holds(range_of_width(width), range)) {
            return width;
        }
    }
    return NULL;
}

static void narrow(Storage *storage, const ValueRange *bounds, IrVars variables) {
    VEC_EACH (const IrVar *const, item, variables) {
        const IrVar *var = *item;
        bool is_number =
            var->type == &ir_int || var->type == &ir_string || var->type->kind == IR_TYPE_ENUM;
        if (is_number && !storage->is_brief[var->id]) {
            storage->widths[var->id] = narrowest(bounds[var->id]);
        }
    }
}

Storage plan_storage(Arena *arena, const IrMachine *machine, bool has_saves) {
    uint32_t count = machine->variable_id_count;
    Storage storage = {has_saves ? ARENA_ARRAY(arena, bool, count)
                                 : find_brief_variables(arena, machine),
                       ARENA_ARRAY(arena, const IrWidth *, count)};
    if (has_saves) {
        return storage;
    }
    Arena scratch = arena_scratch(arena);
    const ValueRange *bounds = find_bounds(&scratch, machine);
    narrow(&storage, bounds, machine->variables);
    VEC_EACH (const IrState *const, state, machine->states) {
        narrow(&storage, bounds, (*state)->variables);
    }
    arena_free(&scratch);
    return storage;
}
