#include "check/goals/lifetime.h"

#include "ir/walk.h"

/* What may happen from some place on, while the variable has not been assigned. */
enum {
    MAY_READ = 1,
    MAY_POP = 2,
    MAY_UNWIND = 4 /* the state leaves, and perhaps those beneath it too, before their turn */
};

struct Lifetime {
    const Slice *slice;
    const IrVar *var;
    int64_t *work;
    uint8_t *bodies;   /* by the subject of each instruction */
    uint8_t *handlers; /* by state; an assignment in a handler is not counted on */
    bool is_read, has_grown;
};

static void look_for_read(void *self, const IrExpr *expr) {
    Lifetime *lifetime = self;
    lifetime->is_read |= expr->op == IR_READ && expr->var == lifetime->var;
    for (uint32_t i = 0; i < ir_operand_count(expr->op); i++) {
        look_for_read(self, expr->operands[i]);
    }
}

/* Recurses at most IR_MAX_INVOCATIONS deep. Branches are not looked into. */
static bool may_read(Lifetime *lifetime, const IrInstr *instr) {
    lifetime->is_read = instr->op == IR_FORK || --*lifetime->work < 0;
    ir_visit_operands(instr, look_for_read, lifetime);
    bool is_read = lifetime->is_read;
    const IrCode *inner = instr->op == IR_INVOKE  ? &instr->invoke.function->code
                          : instr->op == IR_AWAIT ? &instr->handler->code
                                                  : NULL;
    for (uint32_t at = 0; inner && !is_read && at < inner->instrs.count; at++) {
        is_read = may_read(lifetime, &inner->instrs.items[at]);
    }
    return is_read;
}

static uint8_t *body_of(const Lifetime *lifetime, const IrState *state) {
    return &lifetime->bodies[lifetime->slice->first_clocks[state->index]];
}

/* `then` is what follows once the whole sequence has popped. */
static uint32_t through_sequence(const Lifetime *lifetime, IrSequence sequence, uint32_t then) {
    uint32_t future = then;
    for (uint32_t i = sequence.count; i-- > 0;) {
        uint32_t own = body_of(lifetime, sequence.items[i].state)[0];
        future = (own & (MAY_READ | MAY_UNWIND)) | (own & MAY_POP ? future : 0) |
                 (own & MAY_UNWIND ? future | then : 0);
    }
    return future;
}

static uint32_t future_of(Lifetime *lifetime, const IrInstr *instr, uint32_t then) {
    if (instr->op == IR_POP || instr->op == IR_GOTO) {
        then = MAY_POP;
    } else if (ir_leaves(instr->op)) {
        then = MAY_UNWIND;
    }
    return (may_read(lifetime, instr) ? MAY_READ : 0) |
           (ir_has_sequence(instr->op) ? through_sequence(lifetime, instr->sequence, then) : then);
}

static void widen(Lifetime *lifetime, uint8_t *future, uint32_t more) {
    lifetime->has_grown |= (more & ~*future) != 0;
    *future |= (uint8_t)more;
}

static void sweep_state(Lifetime *lifetime, const IrState *state) {
    uint8_t *handlers = &lifetime->handlers[state->index];
    VEC_EACH (const IrHandler *const, handler, state->handlers) {
        VEC_EACH (const IrInstr, instr, (*handler)->code.instrs) {
            widen(lifetime, handlers, future_of(lifetime, instr, 0));
        }
    }
    uint8_t *body = body_of(lifetime, state);
    for (uint32_t at = state->body.instrs.count; at-- > 0;) {
        const IrInstr *instr = &state->body.instrs.items[at];
        uint32_t next[2];
        uint32_t then = 0;
        for (uint32_t i = ir_successors(&state->body, at, false, next); i-- > 0;) {
            then |= instr->target == lifetime->var ? 0 : body[next[i]];
        }
        widen(lifetime, &body[at], future_of(lifetime, instr, then) | *handlers);
    }
}

const Lifetime *find_lifetime(Arena *arena, const Slice *slice, const IrVar *var, int64_t *work) {
    Lifetime *lifetime = ARENA_NEW(arena, Lifetime);
    *lifetime =
        (Lifetime){slice, var, work, .bodies = ARENA_ARRAY(arena, uint8_t, slice->subject_count),
                   .handlers = ARENA_ARRAY(arena, uint8_t, slice->real->states.count)};
    do {
        lifetime->has_grown = false;
        for (uint32_t i = slice->real->states.count; i-- > 0;) {
            sweep_state(lifetime, slice->real->states.items[i]);
        }
    } while (lifetime->has_grown && *work >= 0);
    return lifetime;
}

bool lifetime_covers(const Lifetime *lifetime, const SimStack *stack) {
    bool has_turn = true; /* the frame's body may go on before the variable is assigned */
    bool may_unwind = false;
    for (uint32_t level = stack->frames.count; level > 0; level--) {
        const SimFrame *frame = sim_frame(stack, level);
        const uint8_t *body = body_of(lifetime, frame->state);
        uint32_t future = frame->has_begun ? lifetime->handlers[frame->state->index] : 0;
        /* A handler's `goto` or `pop` takes off all above its state. */
        may_unwind |= (future & (MAY_POP | MAY_UNWIND)) != 0;
        if (frame->branch_count > 0) {
            return true;
        }
        if (has_turn) {
            bool is_at_push =
                frame->has_begun && frame->state->body.instrs.items[frame->at].op == IR_PUSH;
            future |= body[frame->at + is_at_push];
        }
        if (future & MAY_READ) {
            return true;
        }
        may_unwind |= (future & MAY_UNWIND) != 0;
        has_turn = may_unwind || (future & MAY_POP);
    }
    return false;
}
