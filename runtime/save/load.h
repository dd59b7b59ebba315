/* ---- Building a machine from a save ---- */
#ifndef T2SAVE_LOAD_H
#define T2SAVE_LOAD_H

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
        loader->is_in_call = loader->has_migrated = true;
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

static inline void t2_save_go_on_from_cut(t2_save_loader *loader, void *self, t2_save_plan *plan,
                                          t2_save_record *spare) {
    t2_save_give_order(loader, self, T2_SAVE_REMOVE, plan->cut);
    if (plan->again.at && !loader->has_faulted) {
        t2_save_get_record(&plan->again, spare);
        t2_save_frame frame = {t2_save_find_state(loader->spec, spare->name), 0, 0, 0, 0};
        t2_save_restore(loader, self, plan->cut + 1, &frame, spare);
    }
    bool is_empty = plan->cut == 0 && !plan->again.at;
    t2_save_give_order(loader, self, is_empty ? T2_SAVE_RESTART : T2_SAVE_SETTLE, 0);
}

/* Builds the stack that `self` lends. */
static inline void t2_save_load_stack(t2_save_loader *loader, void *self, t2_save_stack stack,
                                      uint32_t capacity) {
    t2_save_plan plan = t2_save_begin_plan(loader->spec, loader->is_same_spec, stack, capacity);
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
    }
    if (plan.cut != T2_SAVE_NONE) {
        t2_save_go_on_from_cut(loader, self, &plan, &verdict.record);
    }
}

/* Returns T2_OK, T2_MIGRATED, or T2_BAD_SAVE without a callback. If it has given the order to begin
 * a call, the caller ends that. */
static inline t2_status t2_save_read(const t2_save_spec *spec, const t2_save_access *access,
                                     void *self, uint32_t capacity, const void *bytes,
                                     size_t size) {
    static const t2_status faults[] = {T2_OK, T2_OVERFLOW, T2_RUNAWAY};
    t2_save_head head;
    if (t2_save_open(spec, bytes, size, &head) != T2_SAVE_SOUND) {
        return T2_BAD_SAVE;
    }
    t2_save_loader loader = {spec,  access, head.fingerprint == spec->fingerprint,
                             false, false,  false};
    access->obey(self, T2_SAVE_CLEAR, (uint32_t)faults[head.fault]);
    t2_save_restore(&loader, self, 0, NULL, &head.machine);
    t2_save_load_stack(&loader, self, head.stack, capacity);
    return loader.is_same_spec && !loader.has_migrated ? T2_OK : T2_MIGRATED;
}

#endif
