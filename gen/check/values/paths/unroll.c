#include "check/values/paths/unroll.h"

#include "check/values/paths/approach.h"
#include "check/values/paths/order.h"

enum { MOST_TURNS = 70 }; /* twice round the bits of an int */

typedef struct Unrolling {
    uint32_t entry, last; /* the loop's note, and its last jump back */
    uint64_t work_limit;
} Unrolling;

static bool leaves_loop(void *self, Path *path) {
    const Unrolling *loop = self;
    uint32_t turns = 0;
    for (uint32_t at = loop->entry;
         at >= loop->entry && at <= loop->last && !path->symbols.is_impossible;
         at = path_run(path, at)) {
        const FlatOp *op = &path->program->ops.items[at];
        turns += op->kind == OP_CUTPOINT;
        if (!op_is_plain(op) || turns > MOST_TURNS || path->symbols.work > loop->work_limit) {
            return op->kind == OP_GOTO || op->kind == OP_POP || op->kind == OP_THROW ||
                   op->kind == OP_FAIL;
        }
    }
    return true;
}

bool unroll_ends_all(Arena *arena, const FlatProgram *program, const bool *cutpoints,
                     uint64_t work) {
    Arena scratch = arena_scratch(arena);
    Approaches approaches = approaches_new(&scratch, program, work);
    bool ends = true;
    for (uint32_t at = 0; at < program->ops.count && ends; at++) {
        if (!cutpoints[at]) {
            continue;
        }
        const FlatOp *before = at > 0 ? &program->ops.items[at - 1] : NULL;
        Unrolling loop = {at - 1, approaches.last_source[at], work};
        ends = before && before->kind == OP_NOTE && before->instr && before->instr->op == IR_LOOP &&
               loop.last > at && approaches.first_source[at] == at &&
               approach_proves(&approaches, loop.entry, APPROACH_SHORT, leaves_loop, &loop);
    }
    arena_free(&scratch);
    return ends;
}
