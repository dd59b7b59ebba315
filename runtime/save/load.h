/* ---- Building a machine from a save ---- */
#ifndef T2SAVE_LOAD_H
#define T2SAVE_LOAD_H

#include "save/entries.h"
#include "save/plan.h"

typedef struct t2_save_loader {
    const t2_save_spec *spec;
    const t2_save_access *access;
    bool is_same_spec;
    bool is_in_call;
    bool has_migrated;
    bool has_faulted;
} t2_save_loader;

static inline void t2_save_give_order(t2_save_loader *loader, void *self, t2_save_order order,
                                      uint32_t number) {
    if (!loader->is_in_call) {
        loader->is_in_call = true;
        loader->access->obey(self, T2_SAVE_BEGIN_CALL, 0);
    }
    loader->has_faulted = loader->has_faulted || !loader->access->obey(self, order, number);
}

/* Returns how many of the variables and timers the save lacks. */
static inline uint32_t t2_save_fill(t2_save_loader *loader, void *self, const t2_save_state *state,
                                    uint32_t scope, t2_save_record *record, unsigned char *data) {
    uint32_t lacking = 0;
    t2_save_value value;
    for (uint32_t i = 0; i < state->variable_count; i++) {
        const t2_save_variable *variable = &state->variables[i];
        if (!t2_save_is_in_scope(variable, scope)) {
            continue;
        }
        bool is_saved = t2_save_find_value(loader->spec, variable, record, &value);
        lacking += !is_saved;
        if (variable->kind != T2_SAVE_FOREIGN) {
            t2_save_store(data + variable->offset, variable->size,
                          is_saved ? value.bits : variable->first);
        } else if (is_saved) {
            loader->access->load_value(self, variable->type, data + variable->offset, value.text);
        }
    }
    if (scope < T2_SAVE_POINTS) {
        return lacking;
    }
    for (uint32_t i = 0; i < state->timer_count; i++) {
        lacking += !t2_save_read_timer(state, i, record, data + state->timers[i].offset);
    }
    if (record->news == T2_SAVE_HAS_EVENT) {
        t2_save_store(data + state->kept.offset, state->kept.size, 1);
    } else if (record->news == T2_SAVE_SIGNALLED && state->signalled.size > 0) {
        t2_save_store(data + state->signalled.offset, state->signalled.size, 1);
    }
    return lacking;
}

static inline void t2_save_initialize(t2_save_loader *loader, void *self,
                                      const t2_save_state *state, uint32_t scope,
                                      t2_save_record *record) {
    t2_save_value value;
    for (uint32_t i = 0; i < state->variable_count; i++) {
        const t2_save_variable *variable = &state->variables[i];
        if (variable->initializer != 0 && t2_save_is_in_scope(variable, scope) &&
            !t2_save_find_value(loader->spec, variable, record, &value)) {
            t2_save_give_order(loader, self, T2_SAVE_INITIALIZE, variable->initializer);
        }
    }
    for (uint32_t i = 0; i < state->timer_count && scope >= T2_SAVE_POINTS; i++) {
        if (!t2_save_keeps_timer(state, i, record)) {
            t2_save_give_order(loader, self, T2_SAVE_INITIALIZE, state->timers[i].initializer);
        }
    }
}

/* Pushes a frame with the record's values or, with no frame, sets the machine's. */
static inline void t2_save_restore(t2_save_loader *loader, void *self, uint32_t level,
                                   const t2_save_frame *frame, t2_save_record *record) {
    const t2_save_spec *spec = loader->spec;
    const t2_save_state *state = frame ? &spec->states[frame->state] : &spec->machine;
    uint32_t scope = frame ? t2_save_scope(record, frame->place) : 0;
    void *data = loader->access->new_data(self, level, frame ? frame->state : 0);
    uint32_t lacking = t2_save_fill(loader, self, state, scope, record, (unsigned char *)data);
    if (frame) {
        loader->access->set_frame(self, level, frame);
    }
    if (lacking > 0) {
        loader->has_migrated = true;
        t2_save_initialize(loader, self, state, scope, record);
    }
}

static inline t2_save_plan t2_save_load_stack(t2_save_loader *loader, void *self,
                                              const t2_save_plan *fresh);

static inline void t2_save_load_branches(t2_save_loader *loader, void *self,
                                         const t2_save_plan *plan, const t2_save_verdict *holder) {
    t2_save_reader stacks = holder->record.branches;
    for (uint32_t i = 0; i < holder->frame.branch_count && !loader->has_faulted; i++) {
        t2_save_plan branch =
            t2_save_plan_branch(plan, plan->depth, holder, i, t2_save_get_stack(&stacks));
        loader->access->enter(self, plan->depth, t2_save_new_of(&holder->record.branch_pairs, i));
        t2_save_load_stack(loader, self, &branch);
        loader->access->leave(self);
    }
}

/* The branches of a frame that is not kept, and what stands at its level once it is on top. */
typedef struct t2_save_lost_holder {
    uint32_t rank, level, branch_count;
    t2_save_reader branches;
} t2_save_lost_holder;

/* Moves on to the next one down. A save can only be read upwards, so the plan is made again. */
static inline bool t2_save_find_lost_holder(const t2_save_plan *fresh,
                                            t2_save_lost_holder *holder) {
    t2_save_plan plan = *fresh;
    t2_save_verdict verdict;
    uint32_t end = holder->rank;
    for (uint32_t rank = 0; rank < end && t2_save_decide(&plan, &verdict); rank++) {
        if (verdict.fate != T2_SAVE_KEPT && verdict.record.branch_count > 0) {
            holder->rank = rank;
            holder->level = plan.depth;
            holder->branch_count = verdict.record.branch_count;
            holder->branches = verdict.record.branches;
        }
    }
    return holder->rank < end;
}

/* Each holder's branches are stopped, from the last to the first, just before it leaves. */
static inline void t2_save_stop_lost_branches(t2_save_loader *loader, void *self,
                                              const t2_save_plan *fresh) {
    t2_save_lost_holder holder = {fresh->rest.count, 0, 0, fresh->rest.frames};
    while (!loader->has_faulted && t2_save_find_lost_holder(fresh, &holder)) {
        t2_save_give_order(loader, self, T2_SAVE_REMOVE, holder.level);
        for (uint32_t count = holder.branch_count; count > 0; count--) {
            t2_save_reader stacks = holder.branches;
            for (uint32_t skipped = 1; skipped < count; skipped++) {
                t2_save_get_stack(&stacks);
            }
            t2_save_plan branch =
                t2_save_plan_lost_branch(loader->spec, holder.level, t2_save_get_stack(&stacks));
            t2_save_load_stack(loader, self, &branch);
        }
    }
}

/* Builds the stack in hand, and takes off again what cannot stay. Nothing has begun to run then.
 * Returns the plan as it ends. */
static inline t2_save_plan t2_save_load_stack(t2_save_loader *loader, void *self,
                                              const t2_save_plan *fresh) {
    t2_save_plan plan = *fresh;
    t2_save_verdict verdict;
    while (!loader->has_faulted && t2_save_decide(&plan, &verdict)) {
        t2_save_frame *frame = &verdict.frame;
        loader->has_migrated = loader->has_migrated || verdict.fate != T2_SAVE_KEPT;
        for (uint32_t i = 0; i < verdict.record.suspended && frame->owner; i++) {
            frame->owner = t2_save_parent(loader->access, self, frame->owner);
        }
        if (verdict.stands) {
            t2_save_restore(loader, self, plan.depth, frame, &verdict.record);
        }
        t2_save_load_branches(loader, self, &plan, &verdict);
    }
    if (plan.has_lost_holder) {
        t2_save_stop_lost_branches(loader, self, fresh);
    }
    if (plan.cut != T2_SAVE_NONE) {
        t2_save_give_order(loader, self, T2_SAVE_REMOVE, plan.cut);
    }
    if (plan.again.at && !loader->has_faulted) {
        t2_save_reader again = plan.again;
        t2_save_get_record(&again, &verdict.record);
        t2_save_frame frame = {
            t2_save_find_state(loader->spec, verdict.record.name), 0, 0, 0, 0, 0};
        t2_save_restore(loader, self, plan.cut + 1, &frame, &verdict.record);
    }
    return plan;
}

/* Returns T2_OK, T2_MIGRATED, or T2_BAD_SAVE without a callback. If it has given the order to begin
 * a call, the caller ends that. */
T2_SAVE_ENTRY t2_status t2_save_read(const t2_save_spec *spec, const t2_save_access *access,
                                     void *self, const void *bytes, size_t size) {
    t2_save_head head;
    if (t2_save_open(spec, bytes, size, &head) != T2_SAVE_SOUND) {
        return T2_BAD_SAVE;
    }
    t2_save_loader loader = {spec,  access, head.fingerprint == spec->fingerprint,
                             false, false,  false};
    access->obey(self, T2_SAVE_CLEAR, head.fault);
    t2_save_restore(&loader, self, 0, NULL, &head.machine);
    t2_save_plan plan = t2_save_begin_plan(spec, loader.is_same_spec, head.stack);
    plan = t2_save_load_stack(&loader, self, &plan);
    if (spec->has_loaded_hooks && head.stack.count > 0) {
        t2_save_give_order(&loader, self, T2_SAVE_LOADED, 0);
    }
    if (plan.cut != T2_SAVE_NONE || plan.has_cut_branch) {
        t2_save_give_order(&loader, self,
                           plan.cut == 0 && !plan.again.at ? T2_SAVE_RESTART : T2_SAVE_SETTLE, 0);
    }
    return loader.is_same_spec && !loader.has_migrated ? T2_OK : T2_MIGRATED;
}

#endif
