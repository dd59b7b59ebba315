#include "sema/frame.h"

#include "sema/code.h"
#include "sema/names.h"

#define STILL_OPEN UINT32_MAX

static void end_scope(IrVar *var, uint32_t at) {
    if (var && var->scope.to == STILL_OPEN) {
        var->scope.to = at;
    }
}

void begin_frame_scope(Sema *sema, IrVar *var, uint32_t from) {
    if (var->storage != IR_IN_FRAME) {
        return;
    }
    var->scope = (IrRange){from, STILL_OPEN};
    VEC_PUSH(sema->scratch, sema->open_scopes, var);
    if (var->role == IR_VAR_DECLARED && from > 0) {
        NameSlot *slot = value_slot(sema, var->name.text);
        if (slot->last_in_frame && slot->last_in_frame->state == var->state) {
            end_scope(slot->last_in_frame, from);
        }
        slot->last_in_frame = var;
    }
}

void initialize_in_frame(Sema *sema, IrVar *var, uint32_t first) {
    if (var->storage == IR_IN_FRAME) {
        var->initializer = (IrRange){first, instr_count(sema)};
        begin_frame_scope(sema, var, sema->owner.is_in_head ? 0 : instr_count(sema));
    }
}

void end_frame_scopes(Sema *sema, uint32_t count) {
    while (sema->open_scopes.count > count) {
        end_scope(sema->open_scopes.items[--sema->open_scopes.count], instr_count(sema));
    }
}

void begin_state_scope(Sema *sema, IrVar *var) {
    var->scope = (IrRange){0, STILL_OPEN};
    VEC_PUSH(sema->scratch, sema->state_scopes, var);
}

void end_state_scopes(Sema *sema) {
    const IrState *state = sema->owner.state;
    while (sema->open_scopes.count > 0 && VEC_LAST(sema->open_scopes)->state == state) {
        end_frame_scopes(sema, sema->open_scopes.count - 1);
    }
    while (sema->state_scopes.count > 0 && VEC_LAST(sema->state_scopes)->state == state) {
        end_scope(sema->state_scopes.items[--sema->state_scopes.count], instr_count(sema));
    }
}
