/* ---- Building a machine from a save ---- */
#ifndef T2SAVE_LOAD_H
#define T2SAVE_LOAD_H

#include "save/places.h"

typedef struct t2_save_loader {
    const t2_save_spec *spec;
    const t2_save_access *access;
    void *self;
    uint32_t capacity, depth;
    bool is_same_spec;
    bool is_in_call;
    bool has_migrated;
    t2_save_reader last_begun; /* the record of the highest begun frame that is kept */
    /* Once a frame cannot be kept: all above `cut` is to be removed, and then `again` begins. */
    uint32_t cut;
    t2_save_reader again;
} t2_save_loader;

static inline void t2_save_report(t2_save_loader *loader, t2_save_fate fate, t2_save_bytes name) {
    loader->has_migrated = loader->has_migrated || fate != T2_SAVE_KEPT;
    if (loader->access->report) {
        loader->access->report(loader->self, fate, name);
    }
}

static inline bool t2_save_give_order(t2_save_loader *loader, t2_save_order order,
                                      uint32_t number) {
    if (!loader->is_in_call) {
        loader->is_in_call = true;
        loader->access->obey(loader->self, T2_SAVE_BEGIN_CALL, 0);
    }
    return loader->access->obey(loader->self, order, number);
}

/* Returns how many of the variables and timers the save lacks. */
static inline uint32_t t2_save_fill(t2_save_loader *loader, const t2_save_state *state,
                                    uint32_t place, t2_save_record *record, unsigned char *data) {
    uint32_t lacking = 0;
    t2_save_value value;
    for (uint32_t i = 0; i < state->variable_count; i++) {
        const t2_save_variable *variable = &state->variables[i];
        if (!t2_save_is_in_scope(variable, place)) {
            continue;
        }
        bool is_saved = t2_save_find_value(loader->spec, variable, &record->values, &value);
        lacking += !is_saved;
        if (variable->kind != T2_SAVE_FOREIGN) {
            t2_save_store(data + variable->offset, variable->size,
                          is_saved ? value.bits : variable->first);
        } else if (is_saved) {
            loader->access->load_value(loader->self, variable->type, data + variable->offset,
                                       value.text);
        }
    }
    for (uint32_t i = 0; i < state->timer_outline.count && place >= T2_SAVE_POINTS; i++) {
        lacking += !t2_save_read_timer(loader->is_same_spec, state, i, record,
                                       data + state->timers[i].offset);
    }
    return lacking;
}

static inline void t2_save_initialize(t2_save_loader *loader, const t2_save_state *state,
                                      uint32_t place, t2_save_record *record) {
    t2_save_value value;
    for (uint32_t i = 0; i < state->variable_count; i++) {
        const t2_save_variable *variable = &state->variables[i];
        if (t2_save_is_in_scope(variable, place) &&
            !t2_save_find_value(loader->spec, variable, &record->values, &value)) {
            if (variable->kind != T2_SAVE_RANGE_END) {
                t2_save_report(loader, T2_SAVE_NEW_VARIABLE, t2_save_until(variable->names, ' '));
            }
            if (variable->initializer != 0) {
                t2_save_give_order(loader, T2_SAVE_INITIALIZE, variable->initializer);
            }
        }
    }
    for (uint32_t i = 0; i < state->timer_outline.count && place >= T2_SAVE_POINTS; i++) {
        double unused;
        if (!t2_save_read_timer(loader->is_same_spec, state, i, record, &unused)) {
            t2_save_report(loader, T2_SAVE_NEW_TIMER, t2_save_until(state->timers[i].names, ' '));
            t2_save_give_order(loader, T2_SAVE_INITIALIZE, state->timers[i].initializer);
        }
    }
}

static inline void t2_save_report_changed(t2_save_loader *loader, const t2_save_state *state,
                                          uint32_t place, t2_save_values values) {
    t2_save_value value;
    for (uint32_t i = 0; i < values.count; i++) {
        t2_save_next_value(&values, &value);
        bool is_kept = value.kind == T2_SAVE_RANGE_END; /* as a constant, or else with its index */
        for (uint32_t j = 0; j < state->variable_count && !is_kept; j++) {
            const t2_save_variable *variable = &state->variables[j];
            is_kept = t2_save_is_in_scope(variable, place) &&
                      t2_save_is_named(variable->names, value.name) &&
                      t2_save_convert(loader->spec, variable, &value);
        }
        if (!is_kept) {
            t2_save_report(loader, T2_SAVE_LOST_VARIABLE, value.name);
        } else if (value.kind == T2_SAVE_STRING &&
                   !t2_save_equal(t2_save_until(loader->spec->strings[value.bits].text, '\0'),
                                  value.text)) {
            t2_save_report(loader, T2_SAVE_EDITED_TEXT, value.name);
        }
    }
}

/* Pushes a frame with the record's values or, with no frame, sets the machine's. */
static inline void t2_save_restore(t2_save_loader *loader, const t2_save_frame *frame,
                                   t2_save_record *record) {
    const t2_save_spec *spec = loader->spec;
    const t2_save_state *state = frame ? &spec->states[frame->state] : &spec->machine;
    uint32_t place = frame ? frame->place : 0;
    uint32_t level = frame ? ++loader->depth : 0;
    void *data = loader->access->new_data(loader->self, level, frame ? frame->state : 0);
    uint32_t lacking = t2_save_fill(loader, state, place, record, (unsigned char *)data);
    if (frame) {
        loader->access->set_frame(loader->self, level, frame);
    }
    if (loader->access->report && !loader->is_same_spec) {
        t2_save_report_changed(loader, state, place, record->values);
    }
    if (lacking > 0) {
        t2_save_initialize(loader, state, place, record);
    }
}

/* A frame that cannot go on takes its whole sequence with it. An interrupt is then simply over, but
 * a body's push would seem to have finished, so that state begins again. */
static inline void t2_save_cut_sequence(t2_save_loader *loader, t2_save_bytes name) {
    t2_save_frame beneath = {0, 0, 0, 0, 0};
    loader->cut = t2_save_begun_beneath(loader->access, loader->self, loader->depth + 1, &beneath);
    if (loader->cut > 0 && beneath.owner == 0) {
        loader->cut--;
        loader->again = loader->last_begun;
        t2_save_report(loader, T2_SAVE_PARENT_BEGINS, name);
    }
}

static inline t2_save_fate t2_save_judge(const t2_save_loader *loader, const t2_save_record *record,
                                         t2_save_frame *frame) {
    const t2_save_spec *spec = loader->spec;
    frame->state = t2_save_find_state(spec, record->name);
    if (frame->state == T2_SAVE_NONE) {
        return T2_SAVE_GONE;
    }
    if (!t2_save_has_arguments(spec, &spec->states[frame->state], record->values)) {
        return T2_SAVE_LACKS_ARGUMENT;
    }
    if (loader->depth == loader->capacity) {
        return T2_SAVE_LACKS_ROOM;
    }
    if (loader->cut != T2_SAVE_NONE) {
        return T2_SAVE_ABOVE_CUT;
    }
    return frame->place == T2_SAVE_PENDING ||
                   t2_save_find_place(spec, loader->is_same_spec, record, frame)
               ? T2_SAVE_KEPT
               : T2_SAVE_IN_DOUBT;
}

/* A begun frame that is to be removed is first put on the stack as running, for its exit hooks. */
static inline void t2_save_load_frame(t2_save_loader *loader, t2_save_reader *reader) {
    t2_save_reader start = *reader;
    t2_save_record record;
    t2_save_get_record(reader, &record);
    bool has_begun = record.wait.kind != T2_SAVE_NOT_BEGUN;
    t2_save_frame frame = {0, (uint32_t)(has_begun ? T2_SAVE_RUNNING : T2_SAVE_PENDING), 0, 0, 0};
    t2_save_fate fate = t2_save_judge(loader, &record, &frame);
    t2_save_report(loader, fate, record.name);
    if (fate == T2_SAVE_KEPT && has_begun) {
        loader->last_begun = start;
        if (reader->left > 0 && record.wait.kind != T2_SAVE_PUSH) {
            frame.owner = loader->depth + 1;
        }
        for (uint32_t i = 0; i < record.suspended; i++) {
            frame.owner = t2_save_parent(loader->access, loader->self, frame.owner);
        }
    }
    if (fate == T2_SAVE_IN_DOUBT) {
        loader->cut = loader->depth;
        loader->again = start;
    }
    if (fate == T2_SAVE_KEPT || fate == T2_SAVE_IN_DOUBT ||
        (fate == T2_SAVE_ABOVE_CUT && has_begun)) {
        t2_save_restore(loader, &frame, &record);
    } else if (loader->cut == T2_SAVE_NONE && (has_begun || fate == T2_SAVE_LACKS_ROOM)) {
        t2_save_cut_sequence(loader, record.name);
    }
}

static inline void t2_save_go_on_from_cut(t2_save_loader *loader) {
    if (!t2_save_give_order(loader, T2_SAVE_REMOVE, loader->cut)) {
        return;
    }
    loader->depth = loader->cut;
    if (loader->again.at) {
        t2_save_record record;
        t2_save_get_record(&loader->again, &record);
        t2_save_frame frame = {t2_save_find_state(loader->spec, record.name), 0, 0, 0, 0};
        t2_save_restore(loader, &frame, &record);
    }
    t2_save_give_order(loader, loader->depth > 0 ? T2_SAVE_SETTLE : T2_SAVE_RESTART, 0);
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
    t2_save_loader loader;
    t2_clear(&loader, sizeof loader);
    loader.spec = spec;
    loader.access = access;
    loader.self = self;
    loader.capacity = capacity;
    loader.is_same_spec = head.fingerprint == spec->fingerprint;
    loader.cut = T2_SAVE_NONE;
    access->obey(self, T2_SAVE_CLEAR, (uint32_t)faults[head.fault]);
    t2_save_restore(&loader, NULL, &head.machine);
    for (uint32_t i = 0; i < head.depth; i++) {
        t2_save_load_frame(&loader, &head.frames);
    }
    if (loader.cut != T2_SAVE_NONE) {
        t2_save_go_on_from_cut(&loader);
    }
    return loader.is_same_spec && !loader.has_migrated && !loader.is_in_call ? T2_OK : T2_MIGRATED;
}

#endif
