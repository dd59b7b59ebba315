/* Plays a cycle's steps on a stack of what the cycle itself has put there. A cycle may begin at any
 * step, so it is played three times: what the second round adds and the third leaves, stays. */
#include "check/report/round.h"

#include "base/map.h"

typedef struct FrameOrigin {
    const CycleStep *step; /* NULL for a state that was there before */
    uint32_t round;
} FrameOrigin;

typedef struct RoundFrame {
    const IrState *state;
    FrameOrigin cause;
    bool has_begun;
    bool has_branches; /* it stands at a fork */
} RoundFrame;

typedef VEC(RoundFrame) RoundFrames;

/* Removes all above the state, which may be one beneath the round. */
static void uncover(RoundFrames *frames, const IrState *state) {
    while (frames->count > 0 &&
           !(VEC_LAST(*frames).has_begun && VEC_LAST(*frames).state == state)) {
        frames->count--;
    }
}

static FrameOrigin remove_state(RoundFrames *frames, const IrState *state) {
    uncover(frames, state);
    return frames->count > 0 ? frames->items[--frames->count].cause : (FrameOrigin){0};
}

/* The last state of a goto stands where its own state stood, and for the same cause. */
static void add_sequence(Arena *arena, RoundFrames *frames, FrameOrigin now) {
    const IrInstr *instr = now.step->instr;
    FrameOrigin cause = instr->op == IR_GOTO ? remove_state(frames, now.step->state) : now;
    for (uint32_t i = instr->sequence.count; i-- > 0; cause = now) {
        VEC_PUSH(arena, *frames, (RoundFrame){instr->sequence.items[i].state, cause, false, false});
    }
}

static void begin_state(Arena *arena, RoundFrames *frames, const IrState *state) {
    while (frames->count > 0 && !VEC_LAST(*frames).has_branches &&
           (VEC_LAST(*frames).has_begun || VEC_LAST(*frames).state != state)) {
        frames->count--; /* what it did was not spelt out */
    }
    if (frames->count == 0 || VEC_LAST(*frames).has_branches) {
        VEC_PUSH(arena, *frames, (RoundFrame){.state = state});
    }
    VEC_LAST(*frames).has_begun = true;
}

/* Whether the step runs on a branch's stack whose frames a neighbour's steps have taken away. */
static bool is_beside(RoundFrames frames, const CycleStep *step) {
    bool has_holder = false;
    for (uint32_t i = frames.count; !step->handler && i-- > 0;) {
        if (frames.items[i].has_begun && frames.items[i].state == ir_holder(step->state)) {
            return false;
        }
        has_holder |= frames.items[i].has_branches;
    }
    return has_holder;
}

static void play_round(Arena *arena, RoundFrames *frames, CycleSteps cycle, uint32_t round) {
    VEC_EACH (const CycleStep, step, cycle) {
        if (step->kind == STEP_BEGIN) {
            begin_state(arena, frames, step->state);
        }
        if (step->kind != STEP_INSTR || is_beside(*frames, step)) {
            continue;
        }
        if (!step->handler || step->handler->trigger == IR_ON_SIGNAL) {
            uncover(frames, ir_holder(step->state));
        }
        if (!step->handler && frames->count > 0) {
            VEC_LAST(*frames).has_branches = step->instr->op == IR_FORK || step->state->branch_of;
        }
        if (ir_has_sequence(step->instr->op)) {
            add_sequence(arena, frames, (FrameOrigin){step, round});
        } else if (ir_leaves(step->instr->op) && !step->state->branch_of) {
            remove_state(frames, step->state);
        }
    }
}

/* Whether a stack that has grown by these frames can take the same steps again. A handler may run
 * beneath them, but a body only on top. */
static bool can_repeat(RoundFrames frames, CycleSteps cycle) {
    uint32_t at = 0;
    while (at < cycle.count && !cycle.items[at].state) {
        at++;
    }
    if (at == cycle.count || cycle.items[at].handler) {
        return true;
    }
    const CycleStep *first = &cycle.items[at];
    VEC_EACH (const RoundFrame, frame, frames) {
        if (frame->state == ir_holder(first->state) &&
            (first->kind != STEP_BEGIN || !frame->has_begun)) {
            return true;
        }
    }
    return false;
}

static Rises list_rises(Arena *arena, RoundFrames frames, uint32_t round) {
    Rises rises = {0};
    VEC_EACH (const RoundFrame, frame, frames) {
        if (!frame->cause.step || frame->cause.round != round) {
            continue;
        }
        if (rises.count == 0 || VEC_LAST(rises).step != frame->cause.step) {
            VEC_PUSH(arena, rises, (Rise){.step = frame->cause.step});
        }
        Rise *rise = &VEC_LAST(rises);
        if (!frame->has_begun) {
            rise->pending = frame->state;
        } else if (!rise->running) {
            rise->running = frame->state;
        }
    }
    return rises;
}

/* ---- What the steps hold ---- */

/* `begun` has each state that the round begins and each loop that it enters. */
static void note_beginning(Arena *arena, Map *begun, const void *thing) {
    map_add(arena, begun, (const void *)&thing, sizeof thing, NULL);
}

static bool begins(const Map *begun, const void *thing) {
    return map_find(begun, (const void *)&thing, sizeof thing) != MAP_ABSENT;
}

static int rank_of(const CycleStep *step) {
    IrOp op = step ? step->instr->op : IR_END;
    return op == IR_GOTO ? 3 : op == IR_THROW ? 2 : op == IR_PUSH;
}

static void note_instr(Round *round, const Map *begun, const CycleStep *step) {
    const IrInstr *instr = step->instr;
    if (instr->op == IR_END_LOOP && !begins(begun, instr->loop)) {
        round->loop_end = step;
    }
    if (finding_op_is_test(instr->op)) {
        round->has_test |= instr->value->op != IR_CONSTANT;
    }
    if (rank_of(step) > 0 && rank_of(step) >= rank_of(round->transfer)) {
        round->transfer = step;
    }
    if (rank_of(step) > 0 && rank_of(step) >= rank_of(round->in_body) && !step->handler) {
        round->in_body = step;
    }
}

static bool is_from_beneath(const Map *begun, const CycleStep *rise) {
    return rise->instr->op == IR_PUSH && rise->handler &&
           ir_trigger_has(rise->handler->trigger, IR_INTERRUPTS) && !begins(begun, rise->state);
}

/* An interrupt from beneath the round comes first, or else the state that is declared first. */
static void order_rises(Arena *arena, Round *round, const Map *begun, Rises rises) {
    uint32_t first = 0;
    for (uint32_t i = 0; round->comes_round && i < rises.count && !round->piles_up; i++) {
        const CycleStep *step = rises.items[i].step;
        round->piles_up = is_from_beneath(begun, step);
        if (round->piles_up || step->state->index < rises.items[first].step->state->index) {
            first = i;
        }
    }
    for (uint32_t i = 0; i < rises.count; i++) {
        VEC_PUSH(arena, round->rises, rises.items[(first + i) % rises.count]);
    }
}

Round round_of(Arena *arena, const Finding *finding) {
    CycleSteps cycle = finding->cycle;
    Round round = {.steps = cycle};
    Map begun = {0};
    VEC_EACH (const CycleStep, step, cycle) {
        if (step->kind == STEP_BEGIN) {
            note_beginning(arena, &begun, step->state);
        } else if (step->kind == STEP_INSTR && step->instr->op == IR_LOOP) {
            note_beginning(arena, &begun, step->instr->loop);
        }
    }
    VEC_EACH (const CycleStep, step, cycle) {
        if (step->kind == STEP_INSTR) {
            note_instr(&round, &begun, step);
        }
    }
    RoundFrames frames = {0};
    play_round(arena, &frames, cycle, 0);
    round.comes_round = finding->kind != FINDING_GROWTH || can_repeat(frames, cycle);
    if (round.comes_round) {
        play_round(arena, &frames, cycle, 1);
        play_round(arena, &frames, cycle, 2);
    }
    order_rises(arena, &round, &begun, list_rises(arena, frames, round.comes_round ? 1 : 0));
    return round;
}

Span step_loop_head(const CycleStep *step) {
    const IrCode *code = step->handler ? &step->handler->code : &step->state->body;
    return code->instrs.items[step->instr->loop->begin_at].span;
}
