#include "analysis/omissions.h"

#include "ir/walk.h"

typedef struct OmissionSearch {
    Arena *arena;
    const bool *is_proved;
    Omissions found;
} OmissionSearch;

static void omit(OmissionSearch *search, const IrInstr *first, uint32_t count) {
    for (const IrInstr *instr = first; instr < first + count; instr++) {
        map_add(search->arena, &search->found.instrs, (const void *)&instr, sizeof(const IrInstr *),
                NULL);
    }
}

static void omit_if_proved(void *self, const IrInstr *instr) {
    OmissionSearch *search = self;
    if (instr->op == IR_ASSERT && search->is_proved[instr->assertion.index]) {
        omit(search, instr - instr->assertion.lead_in, instr->assertion.lead_in + 1);
    }
}

Omissions find_omissions(Arena *arena, const IrMachine *machine, const bool *is_proved) {
    OmissionSearch search = {.arena = arena, .is_proved = is_proved};
    if (is_proved) {
        ir_walk(machine, omit_if_proved, &search);
    }
    VEC_EACH (const IrState *const, state, machine->states) {
        VEC_EACH (const IrHandler *const, handler, (*state)->handlers) {
            if ((*handler)->trigger == IR_ON_LOADED) {
                omit(&search, (*handler)->code.instrs.items, (*handler)->code.instrs.count);
            }
        }
    }
    return search.found;
}

bool is_omitted(const Omissions *omissions, const IrInstr *instr) {
    return omissions->instrs.keys.count > 0 && map_find(&omissions->instrs, (const void *)&instr,
                                                        sizeof(const IrInstr *)) != MAP_ABSENT;
}
