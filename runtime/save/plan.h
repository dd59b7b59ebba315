/* ---- What becomes of each frame of one stack, from the bottom up ---- */
#ifndef T2SAVE_PLAN_H
#define T2SAVE_PLAN_H

#include "save/branches.h"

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
    uint32_t depth;
    t2_save_space space; /* with what is left for branches */
    uint32_t headroom;   /* the states that the machine's depth allows above the bottom frame */
    bool is_frozen;      /* from outside, as a branch is by an interrupt on its holder */
    /* The next frame is a branch's own text, and stands for this state. */
    bool is_at_own_text;
    uint32_t own_text;
    bool has_cut_branch;  /* in a branch of a frame that is kept */
    bool has_lost_holder; /* a frame that is not kept has branches */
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
    bool is_own_text;
} t2_save_verdict;

static inline t2_save_plan t2_save_begin_plan(const t2_save_spec *spec, bool is_same_spec,
                                              t2_save_stack stack) {
    t2_save_plan plan;
    t2_clear(&plan, sizeof plan);
    plan.spec = spec;
    plan.is_same_spec = is_same_spec;
    plan.rest = stack;
    plan.space = spec->space;
    plan.headroom = spec->space.height - 1;
    plan.cut = T2_SAVE_NONE;
    return plan;
}

/* ---- Branches ---- */

static inline bool t2_save_decide(t2_save_plan *plan, t2_save_verdict *verdict);

static inline const t2_save_point *t2_save_point_of(const t2_save_spec *spec,
                                                    const t2_save_frame *frame) {
    return &spec->states[frame->state].points[frame->place - T2_SAVE_POINTS];
}

/* For the saved branch of that index, once its holder is kept at `level`. */
static inline t2_save_plan t2_save_plan_branch(const t2_save_plan *outer, uint32_t level,
                                               const t2_save_verdict *holder, uint32_t index,
                                               t2_save_stack stack) {
    const t2_save_spec *spec = outer->spec;
    const t2_save_branch *branch =
        &spec->branches[t2_save_point_of(spec, &holder->frame)->detail +
                        t2_save_new_of(&holder->record.branch_pairs, index)];
    t2_save_plan plan = t2_save_begin_plan(spec, outer->is_same_spec, stack);
    plan.space = branch->space;
    plan.headroom = outer->headroom - (level - 1);
    t2_save_lower(&plan.space.height, plan.headroom + 1);
    plan.is_frozen = outer->is_frozen || outer->rest.count > 0;
    plan.is_at_own_text = true;
    plan.own_text = branch->state;
    return plan;
}

/* For a branch of a holder that is not kept. Its states stand on the holder's own stack, above
 * `level`, for their exit hooks. */
static inline t2_save_plan t2_save_plan_lost_branch(const t2_save_spec *spec, uint32_t level,
                                                    t2_save_stack stack) {
    t2_save_plan plan = t2_save_begin_plan(spec, false, stack);
    plan.depth = plan.cut = level;
    plan.is_at_own_text = true;
    plan.own_text = T2_SAVE_NONE;
    return plan;
}

static inline bool t2_save_take_room(uint32_t *left, uint32_t own, uint32_t of_branches) {
    if (*left == T2_SAVE_NONE) {
        return true;
    }
    bool fits = own <= *left && of_branches <= *left - own;
    *left -= fits ? own + of_branches : 0;
    return fits;
}

/* A state in a branch may begin again by itself, if it can run at once and has no branches to be
 * stopped. Whatever else a branch loses, its holder loses too. */
static inline bool t2_save_keeps_branch(t2_save_plan *branch) {
    t2_save_verdict verdict;
    while (t2_save_decide(branch, &verdict)) {
    }
    return branch->cut == T2_SAVE_NONE ||
           (branch->cut > 0 && !branch->is_frozen && !branch->has_lost_holder);
}

/* The holder's own place has been found. */
static inline bool t2_save_keeps_branches(t2_save_plan *plan, t2_save_verdict *holder) {
    const t2_save_spec *spec = plan->spec;
    t2_save_record *record = &holder->record;
    const t2_save_point *point = t2_save_point_of(spec, &holder->frame);
    t2_save_fork fork = {spec, record, spec->states[holder->frame.state].body[T2_SAVE_FORMAT - 1],
                         spec->branches + point->detail, point->takes};
    if (!t2_save_pair_branches(&fork, plan->is_same_spec, &record->branch_pairs)) {
        return false;
    }
    t2_save_reader stacks = record->branches;
    for (uint32_t i = 0; i < fork.count; i++) {
        t2_save_space space = fork.branches[i].space;
        t2_save_plan branch =
            t2_save_plan_branch(plan, plan->depth + 1, holder, i, t2_save_get_stack(&stacks));
        if (!t2_save_take_room(&plan->space.frames, space.height, space.frames) ||
            !t2_save_take_room(&plan->space.stacks, 1, space.stacks) ||
            !t2_save_keeps_branch(&branch)) {
            return false;
        }
        plan->has_cut_branch =
            plan->has_cut_branch || branch.has_cut_branch || branch.cut != T2_SAVE_NONE;
    }
    holder->frame.branch_count = fork.count;
    return true;
}

/* ---- Frames ---- */

static inline t2_save_fate t2_save_judge(t2_save_plan *plan, t2_save_verdict *verdict) {
    t2_save_record *record = &verdict->record;
    t2_save_frame *frame = &verdict->frame;
    frame->state =
        verdict->is_own_text ? plan->own_text : t2_save_find_state(plan->spec, record->name);
    if (frame->state == T2_SAVE_NONE) {
        return T2_SAVE_GONE;
    }
    const t2_save_state *state = &plan->spec->states[frame->state];
    if (!t2_save_has_arguments(plan->spec, state, record)) {
        return T2_SAVE_LACKS_ARGUMENT;
    }
    if (plan->depth == plan->space.height) {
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
    if (frame->place == T2_SAVE_PENDING) {
        return T2_SAVE_KEPT;
    }
    if (t2_save_find_place(plan->spec, plan->is_same_spec, record, frame) &&
        (record->branch_count == 0 || t2_save_keeps_branches(plan, verdict))) {
        return T2_SAVE_KEPT;
    }
    frame->place = T2_SAVE_RUNNING;
    return T2_SAVE_IN_DOUBT;
}

/* The last state of a sequence stands right above its pusher, and gives the result. */
static inline void t2_save_keep_begun(t2_save_plan *plan, t2_save_reader start,
                                      t2_save_verdict *verdict) {
    t2_save_frame *frame = &verdict->frame;
    const t2_save_point *point = t2_save_point_of(plan->spec, frame);
    plan->last_begun = start;
    plan->last_level = plan->depth + 1;
    plan->last_pushes = t2_save_has_pushed(&verdict->record);
    if (point->kind == T2_SAVE_PUSH && verdict->record.news != T2_SAVE_SIGNALLED) {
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
    verdict->is_own_text = plan->is_at_own_text;
    plan->is_at_own_text = false;
    t2_save_fate fate = t2_save_judge(plan, verdict);
    plan->has_lost_holder =
        plan->has_lost_holder || (fate != T2_SAVE_KEPT && verdict->record.branch_count > 0);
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
