/* Sizes are upper bounds, but that of a C type, which only the C compiler knows. */
#include "emit/c/size.h"

#include "base/unreachable.h"
#include "emit/c/layout.h"

#include <inttypes.h>

enum {
    STACK_BYTES = 72, /* a $_stack */
    LEVEL_BYTES = 20, /* a frame's place, owner, fork and frozen wait */
    WIDEST_BYTES = 8  /* a timer, the padding of a frame, and a guess at a C type */
};

static uint64_t value_bytes(const IrType *type) {
    switch (type->kind) {
    case IR_TYPE_BOOL: return sizeof(bool);
    case IR_TYPE_INT:
    case IR_TYPE_FLOAT:
    case IR_TYPE_STRING:
    case IR_TYPE_ENUM: return sizeof(int32_t);
    case IR_TYPE_FOREIGN: return WIDEST_BYTES;
    }
    UNREACHABLE();
}

/* Each level has room for any state whose level varies. */
static uint64_t frame_bytes(const MachineLayout *layout) {
    uint64_t most = 0;
    VEC_EACH (const IrState *const, state, layout->machine->states) {
        uint64_t bytes = (uint64_t)WIDEST_BYTES * (1 + (*state)->timers.count);
        VEC_EACH (const IrVar *const, var, (*state)->variables) {
            bytes += value_bytes((*var)->type);
        }
        if (layout->states[(*state)->index].level == LEVEL_VARIES && bytes > most) {
            most = bytes;
        }
    }
    return LEVEL_BYTES + most;
}

static uint64_t room_bytes(Room room, uint64_t per_frame) {
    return room.frames * per_frame + (uint64_t)room.stacks * STACK_BYTES;
}

/* The smallest statement that passes the limit alone, or else the largest. */
static const IrFork *find_culprit(const MachineLayout *layout, uint64_t per_frame) {
    const IrFork *culprit = NULL;
    uint64_t its_bytes = 0;
    VEC_EACH (const IrState *const, state, layout->machine->states) {
        VEC_EACH (const IrFork *const, fork, (*state)->forks) {
            uint64_t bytes = room_bytes(fork_room(&layout->rooms, *fork), per_frame);
            bool is_better = its_bytes > EMIT_MAX_STACK_BYTES
                                 ? bytes > EMIT_MAX_STACK_BYTES && bytes < its_bytes
                                 : bytes > its_bytes;
            if (is_better && layout->states[(*state)->index].level != LEVEL_UNREACHED) {
                culprit = *fork;
                its_bytes = bytes;
            }
        }
    }
    return culprit;
}

static void report(Diagnostics *diagnostics, const MachineLayout *layout, const IrFork *fork,
                   uint64_t per_frame) {
    Diagnostic *error =
        diag_error(diagnostics, fork->parent->body.instrs.items[fork->at].span, "too-large",
                   "with this '%s', the machine's stacks take more than the limit of %d MiB",
                   fork->kind == IR_RACE ? "race" : "together", EMIT_MAX_STACK_BYTES >> 20);
    diag_line(error,
              "its branches need room for %" PRIu32 " frames, the machine for %" PRIu32
              ", and a frame takes up to %" PRIu64 " bytes",
              fork_room(&layout->rooms, fork).frames, layout->frame_count, per_frame);
    diag_help(error, "a branch that can recurse, or be interrupted again and again, gets room for "
                     "the whole depth: lower 'limit depth', or make its interrupts modal");
}

bool emit_c_fits(Diagnostics *diagnostics, const IrMachine *machine, uint32_t depth,
                 bool has_saves) {
    if (machine->declared_state_count == machine->states.count) {
        return true;
    }
    Arena scratch = arena_scratch(diagnostics->arena);
    MachineLayout layout = lay_out(&scratch, machine, depth, has_saves, NULL);
    uint64_t per_frame = frame_bytes(&layout);
    bool fits = room_bytes(layout.rooms.outermost.whole, per_frame) <= EMIT_MAX_STACK_BYTES;
    if (!fits) {
        report(diagnostics, &layout, find_culprit(&layout, per_frame), per_frame);
    }
    arena_free(&scratch);
    return fits;
}
