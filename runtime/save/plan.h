/* ---- What becomes of each frame of one stack, from the bottom up ---- */
#ifndef T2SAVE_PLAN_H
#define T2SAVE_PLAN_H

#include "save/places.h"

typedef enum t2_save_fate {
    T2_SAVE_KEPT, /* unless a later frame moves the cut beneath it */
    T2_SAVE_IN_DOUBT,
    T2_SAVE_GONE,
    T2_SAVE_LACKS_ARGUMENT,
    T2_SAVE_LACKS_ROOM,
    T2_SAVE_LACKS_RESULT,
    T2_SAVE_ABOVE_CUT
} t2_save_fate;

typedef struct t2_save_plan {
    const t2_save_spec *spec;
    bool is_same_spec;
    t2_save_stack rest;
    uint32_t capacity, depth;
    /* The highest begun frame that is kept: its record, its level, and whether it is at a push. */
    t2_save_reader last_begun;
    uint32_t last_level;
    bool last_pushes;
    uint32_t wanted_result; /* of the next frame, or 0 */
    /* Once a frame cannot be kept: all above `cut` is to be removed, and then `again` begins. */
    uint32_t cut;
    t2_save_reader again;
} t2_save_plan;

typedef struct t2_save_verdict {
    t2_save_record record;
    t2_save_fate fate;
    /* Whether it goes on the stack, as `frame`. One that is to be removed again goes there as
     * running, for its exit hooks. */
    bool stands;
    t2_save_frame frame;
} t2_save_verdict;

static inline t2_save_plan t2_save_begin_plan(const t2_save_spec *spec, bool is_same_spec,
                                              t2_save_stack stack, uint32_t capacity) {
    t2_save_plan plan;
    t2_clear(&plan, sizeof plan);
    plan.spec = spec;
    plan.is_same_spec = is_same_spec;
    plan.rest = stack;
    plan.capacity = capacity;
    plan.cut = T2_SAVE_NONE;
    return plan;
}

static inline t2_save_fate t2_save_judge(const t2_save_plan *plan, t2_save_record *record,
                                         t2_save_frame *frame) {
    frame->state = t2_save_find_state(plan->spec, record->name);
    if (frame->state == T2_SAVE_NONE) {
        return T2_SAVE_GONE;
    }
    const t2_save_state *state = &plan->spec->states[frame->state];
    if (!t2_save_has_arguments(plan->spec, state, record)) {
        return T2_SAVE_LACKS_ARGUMENT;
    }
    if (plan->depth == plan->capacity) {
        return T2_SAVE_LACKS_ROOM;
    }
    if (frame->place != T2_SAVE_PENDING) {
        t2_save_pair_with(state, record);
    }
    if (plan->cut != T2_SAVE_NONE) {
        return T2_SAVE_ABOVE_CUT;
    }
    if (plan->wanted_result != 0 && plan->wanted_result != state->result) {
        return T2_SAVE_LACKS_RESULT;
    }
    return frame->place == T2_SAVE_PENDING ||
                   t2_save_find_place(plan->spec, plan->is_same_spec, record, frame)
               ? T2_SAVE_KEPT
               : T2_SAVE_IN_DOUBT;
}

/* The last state of a sequence stands right above its pusher, and gives the result. */
static inline void t2_save_keep_begun(t2_save_plan *plan, t2_save_reader start,
                                      t2_save_verdict *verdict) {
    t2_save_frame *frame = &verdict->frame;
    const t2_save_point *point =
        &plan->spec->states[frame->state].points[frame->place - T2_SAVE_POINTS];
    plan->last_begun = start;
    plan->last_level = plan->depth + 1;
    plan->last_pushes = point->kind == T2_SAVE_PUSH;
    if (plan->last_pushes && verdict->record.news != T2_SAVE_SIGNALLED) {
        plan->wanted_result = point->takes;
    }
    if (!plan->last_pushes && plan->rest.count > 0) {
        frame->owner = plan->last_level; /* or a state beneath: see `suspended` */
    }
}

/* A frame that cannot go on takes its whole sequence with it. An interrupt is then simply over, but
 * a body's push would seem to have finished, so that state begins again. */
static inline void t2_save_cut_sequence(t2_save_plan *plan) {
    plan->cut = plan->last_level;
    if (plan->last_pushes) {
        plan->cut--;
        plan->again = plan->last_begun;
    }
}

/* Reads the next frame and decides on it. Returns false if there is none. */
static inline bool t2_save_decide(t2_save_plan *plan, t2_save_verdict *verdict) {
    if (plan->rest.count == 0) {
        return false;
    }
    t2_save_reader start = plan->rest.frames;
    t2_save_get_record(&plan->rest.frames, &verdict->record);
    plan->rest.count--;
    bool has_begun = verdict->record.wait.kind != T2_SAVE_NOT_BEGUN;
    t2_clear(&verdict->frame, sizeof verdict->frame);
    verdict->frame.place = has_begun ? T2_SAVE_RUNNING : T2_SAVE_PENDING;
    t2_save_fate fate = t2_save_judge(plan, &verdict->record, &verdict->frame);
    bool is_needed = has_begun || plan->wanted_result != 0 || fate == T2_SAVE_LACKS_ROOM;
    plan->wanted_result = 0;
    if (fate == T2_SAVE_KEPT && has_begun) {
        t2_save_keep_begun(plan, start, verdict);
    } else if (fate == T2_SAVE_IN_DOUBT) {
        plan->cut = plan->depth;
        plan->again = start;
    } else if (fate != T2_SAVE_KEPT && plan->cut == T2_SAVE_NONE && is_needed) {
        t2_save_cut_sequence(plan);
    }
    verdict->fate = fate;
    verdict->stands = fate == T2_SAVE_KEPT || fate == T2_SAVE_IN_DOUBT ||
                      (has_begun && (fate == T2_SAVE_ABOVE_CUT || fate == T2_SAVE_LACKS_RESULT));
    plan->depth += verdict->stands;
    return true;
}

#endif
