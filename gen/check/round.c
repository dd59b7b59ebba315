/* Plays a cycle's steps on a stack of what the cycle itself has put there. */
#include "check/round.h"

typedef struct Frame {
    const IrState *state;
    const Step *cause; /* NULL for the state in which the round begins */
    bool has_begun;
} Frame;

typedef VEC(Frame) Frames;

/* Removes all above the state, which may be one beneath the round. */
static void uncover(Frames *frames, const IrState *state) {
    while (frames->count > 0 &&
           !(VEC_LAST(*frames).has_begun && VEC_LAST(*frames).state == state)) {
        frames->count--;
    }
}

static const Step *remove_state(Frames *frames, const IrState *state) {
    uncover(frames, state);
    return frames->count > 0 ? frames->items[--frames->count].cause : NULL;
}

/* The last state of a goto stands where its own state stood, and for the same cause. */
static void add_sequence(Arena *arena, Frames *frames, const Step *step) {
    const Step *cause = step->instr->op == IR_GOTO ? remove_state(frames, step->state) : step;
    for (uint32_t i = step->instr->sequence.count; i-- > 0; cause = step) {
        VEC_PUSH(arena, *frames, (Frame){step->instr->sequence.items[i].state, cause, false});
    }
}

static void play_step(Arena *arena, Frames *frames, const Step *step) {
    if (step->kind == STEP_BEGIN) {
        while (frames->count > 0 &&
               (VEC_LAST(*frames).has_begun || VEC_LAST(*frames).state != step->state)) {
            frames->count--; /* what it did was not spelt out */
        }
        if (frames->count == 0) {
            VEC_PUSH(arena, *frames, (Frame){step->state, NULL, false});
        }
        VEC_LAST(*frames).has_begun = true;
    } else if (step->kind == STEP_INSTR) {
        if (!step->handler || step->handler->trigger == IR_ON_SIGNAL) {
            uncover(frames, step->state);
        }
        if (step->instr->op == IR_PUSH || step->instr->op == IR_GOTO) {
            add_sequence(arena, frames, step);
        } else if (step->instr->op == IR_POP || step->instr->op == IR_THROW) {
            remove_state(frames, step->state);
        }
    }
}

static void list_rises(Arena *arena, Round *round, Frames frames) {
    for (uint32_t i = 0; i < frames.count; i++) {
        const Frame *frame = &frames.items[i];
        bool is_pending = !frame->has_begun && i + 1 < frames.count;
        /* What a goto leaves pending at the bottom is its doing, whatever stood there before. */
        const Step *cause = frame->cause || !is_pending ? frame->cause : frames.items[i + 1].cause;
        if (!cause) {
            continue;
        }
        if (round->rises.count == 0 || VEC_LAST(round->rises).step != cause) {
            VEC_PUSH(arena, round->rises, (Rise){.step = cause});
        }
        Rise *rise = &VEC_LAST(round->rises);
        if (is_pending) {
            rise->pending = frame->state;
        } else if (frame->has_begun && !rise->running) {
            rise->running = frame->state;
        }
    }
}

static int rank_of(const Step *step) {
    IrOp op = step ? step->instr->op : IR_END;
    return op == IR_GOTO ? 3 : op == IR_THROW ? 2 : op == IR_PUSH;
}

static void note_instr(Round *round, const Step *step) {
    const IrInstr *instr = step->instr;
    if (instr->op == IR_END_LOOP && !instr->loop->counter && instr->loop->limit == 0) {
        round->loop_end = step;
    }
    if (instr->op == IR_IF || instr->op == IR_WHILE || instr->op == IR_GUARD) {
        round->has_test |= instr->value->op != IR_CONSTANT;
    }
    if (rank_of(step) > 0 && rank_of(step) >= rank_of(round->transfer)) {
        round->transfer = step;
    }
    if (rank_of(step) > 0 && rank_of(step) >= rank_of(round->in_body) && !step->handler) {
        round->in_body = step;
    }
}

static bool begins(Steps steps, const IrState *state) {
    VEC_EACH (const Step, step, steps) {
        if (step->kind == STEP_BEGIN && step->state == state) {
            return true;
        }
    }
    return false;
}

static bool piles_up(const Round *round) {
    const IrState *owner = round->rises.count > 0 ? round->rises.items[0].step->state : NULL;
    bool has_own = false;
    VEC_EACH (const Rise, rise, round->rises) {
        const IrHandler *handler = rise->step->handler;
        has_own |= rise->step->state == owner && rise->step->instr->op == IR_PUSH && handler &&
                   handler->trigger != IR_ON_SIGNAL;
    }
    return has_own && !begins(round->steps, owner);
}

Round round_of(Arena *arena, Steps cycle) {
    Round round = {.steps = cycle};
    Frames frames = {0};
    VEC_EACH (const Step, step, cycle) {
        play_step(arena, &frames, step);
        if (step->kind == STEP_INSTR) {
            note_instr(&round, step);
        }
    }
    list_rises(arena, &round, frames);
    round.piles_up = piles_up(&round);
    round.comes_round =
        frames.count == 0 || VEC_LAST(frames).has_begun || begins(cycle, VEC_LAST(frames).state);
    return round;
}

Span step_loop_head(const Step *step) {
    const IrCode *code = step->handler ? &step->handler->code : &step->state->body;
    return code->instrs.items[step->instr->loop->begin_at].span;
}
