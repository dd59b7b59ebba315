/* ---- What a load makes of a save, in counts and in words ---- */
#ifndef T2SAVE_LOSSES_H
#define T2SAVE_LOSSES_H

#include "save/entries.h"
#include "save/plan.h"

typedef struct t2_save_teller {
    const t2_save_spec *spec;
    bool is_same_spec;
    const char *margin;
    char *text;
    size_t capacity;
    t2_losses losses;
    uint32_t nesting; /* in branches */
} t2_save_teller;

static inline const char *t2_save_flaw_text(t2_save_flaw flaw) {
    return flaw == T2_SAVE_NO_SAVE         ? "it is no save"
           : flaw == T2_SAVE_OTHER_FORMAT  ? "its format is not one that this t2gen knows"
           : flaw == T2_SAVE_OTHER_MACHINE ? "it is the save of another machine"
                                           : "it is damaged or cut short";
}

static inline void t2_save_say(t2_save_teller *teller, const char *words) {
    teller->losses.length = t2_append(teller->text, teller->capacity, teller->losses.length, words);
}

/* The name comes from a file, so it may hold anything. A `repeat` has a number for one. */
static inline void t2_save_say_line(t2_save_teller *teller, const char *before, t2_save_bytes name,
                                    const char *after) {
    t2_save_say(teller, teller->margin);
    for (uint32_t i = 0; i < teller->nesting; i++) {
        t2_save_say(teller, "  ");
    }
    t2_save_say(teller, before);
    if (name.size > 0 && name.start[0] >= '0' && name.start[0] <= '9') {
        t2_save_say(teller, "loop ");
    }
    for (size_t i = 0; i < name.size; i++) {
        char letter[2] = {'?', '\0'};
        if (name.start[i] > ' ' && name.start[i] <= '~') {
            letter[0] = (char)name.start[i];
        }
        t2_save_say(teller, letter);
    }
    t2_save_say(teller, after);
    t2_save_say(teller, "\n");
}

static inline void t2_save_say_change(t2_save_teller *teller, const t2_save_state *state,
                                      const char *words, t2_save_bytes name) {
    t2_save_say(teller, state == &teller->spec->machine ? "" : "  ");
    t2_save_say_line(teller, words, name, "");
    teller->losses.status = T2_MIGRATED;
}

static inline void t2_save_tell_values(t2_save_teller *teller, const t2_save_state *state,
                                       uint32_t scope, t2_save_record *record) {
    const t2_save_spec *spec = teller->spec;
    t2_save_value value;
    t2_save_rewind(&record->values);
    for (uint32_t i = 0; i < record->values.count && !teller->is_same_spec; i++) {
        t2_save_next_value(&record->values, &value);
        /* The end of a range is lost only with its index. */
        if (value.kind != T2_SAVE_RANGE_END &&
            !t2_save_find_variable(spec, state, scope, record, &value)) {
            teller->losses.values++;
            t2_save_say_change(teller, state, "dropped the value of ", value.name);
        } else if (value.kind == T2_SAVE_STRING &&
                   !t2_save_equal(t2_save_until(spec->strings[value.bits].text, '\0'),
                                  value.text)) {
            t2_save_say_change(teller, state, "took the edited text for ", value.name);
        }
    }
    for (uint32_t i = 0; i < state->variable_count; i++) {
        const t2_save_variable *variable = &state->variables[i];
        if (t2_save_is_in_scope(variable, scope) && variable->kind != T2_SAVE_RANGE_END &&
            !t2_save_find_value(spec, variable, record, &value)) {
            t2_save_say_change(teller, state, "gave a first value to ",
                               t2_save_until(variable->names, ' '));
        }
    }
}

static inline void t2_save_tell_timers(t2_save_teller *teller, const t2_save_state *state,
                                       const t2_save_record *record) {
    uint32_t kept = 0;
    for (uint32_t i = 0; i < state->timer_count; i++) {
        t2_save_bytes label = t2_save_until(state->timers[i].names, ' ');
        if (t2_save_keeps_timer(state, i, record)) {
            kept++;
        } else {
            t2_save_say_change(teller, state,
                               label.size > 0 ? "started the timer " : "started a timer", label);
        }
    }
    for (; kept < record->timer_count; kept++) {
        teller->losses.timers++;
        t2_save_say_change(teller, state, "dropped the time of a timer", t2_save_until("", ' '));
    }
}

/* `end` is the plan once every frame is decided, and `level` is where this one would stand. */
static inline void t2_save_tell_frame(t2_save_teller *teller, const t2_save_plan *end,
                                      uint32_t level, t2_save_verdict *verdict) {
    static const char *const reasons[] = {/* by fate */
                                          ": a state that it pushed cannot go on",
                                          ": its place cannot be found for certain",
                                          ": the spec has no such state",
                                          ": the save has no value for one of its parameters",
                                          ": the stack has no room for it",
                                          ": it does not give the result that its pusher takes",
                                          ""};
    t2_save_record *record = &verdict->record;
    if (verdict->fate == T2_SAVE_KEPT && level <= end->cut) {
        const t2_save_state *state = &teller->spec->states[verdict->frame.state];
        t2_save_say_line(teller, verdict->is_own_text ? "kept a branch of " : "kept ", record->name,
                         "");
        t2_save_tell_values(teller, state, t2_save_scope(record, verdict->frame.place), record);
        if (verdict->frame.place != T2_SAVE_PENDING) {
            t2_save_tell_timers(teller, state, record);
        }
        return;
    }
    if (verdict->is_own_text) {
        return;
    }
    bool is_holder_in_doubt = verdict->fate == T2_SAVE_IN_DOUBT && record->branch_count > 0;
    bool begins = verdict->fate <= T2_SAVE_IN_DOUBT && end->again.at && level == end->cut + 1;
    ++*(begins ? &teller->losses.begun_again : &teller->losses.dropped);
    t2_save_say_line(teller, begins ? "began again " : "dropped ", record->name,
                     is_holder_in_doubt ? ": its place, or a branch's, cannot be found for certain"
                     : begins || verdict->fate != T2_SAVE_KEPT ? reasons[verdict->fate]
                                                               : "");
    teller->losses.status = T2_MIGRATED;
}

/* A frame's fate may hang on those above it, so the plan is made twice. */
static inline void t2_save_tell_stack(t2_save_teller *teller, const t2_save_plan *fresh) {
    t2_save_plan plan = *fresh;
    t2_save_plan end = plan;
    t2_save_verdict verdict;
    while (t2_save_decide(&end, &verdict) && end.cut == T2_SAVE_NONE) {
    }
    while (t2_save_decide(&plan, &verdict)) {
        t2_save_tell_frame(teller, &end, plan.depth, &verdict);
        t2_save_reader stacks = verdict.record.branches;
        teller->nesting++;
        for (uint32_t i = 0; i < verdict.record.branch_count; i++) {
            t2_save_stack stack = t2_save_get_stack(&stacks);
            t2_save_plan branch = verdict.fate == T2_SAVE_KEPT
                                      ? t2_save_plan_branch(&plan, plan.depth, &verdict, i, stack)
                                      : t2_save_plan_lost_branch(teller->spec, plan.depth, stack);
            t2_save_tell_stack(teller, &branch);
        }
        teller->nesting--;
    }
    if (end.cut == 0 && !end.again.at && teller->nesting == 0) {
        teller->losses.begun_again++;
        t2_save_say_line(teller, "began again from 'start'", t2_save_until("", ' '), "");
    }
}

/* What t2_save_read does with the bytes. The text is written as by
 * snprintf: nothing for T2_OK, why for T2_BAD_SAVE, and else lines that begin with `margin`. */
T2_SAVE_ENTRY t2_losses t2_save_tell(const t2_save_spec *spec, const void *bytes, size_t size,
                                     const char *margin, char *text, size_t capacity) {
    t2_save_teller teller = {spec, false, margin, text, capacity, {T2_BAD_SAVE, 0, 0, 0, 0, 0}, 0};
    t2_save_head head;
    t2_save_flaw flaw = t2_save_open(spec, bytes, size, &head);
    if (flaw != T2_SAVE_SOUND) {
        t2_save_say(&teller, t2_save_flaw_text(flaw));
        return teller.losses;
    }
    teller.is_same_spec = head.fingerprint == spec->fingerprint;
    teller.losses.status = teller.is_same_spec ? T2_OK : T2_MIGRATED;
    t2_save_tell_values(&teller, &spec->machine, 0, &head.machine);
    t2_save_plan plan = t2_save_begin_plan(spec, teller.is_same_spec, head.stack);
    t2_save_tell_stack(&teller, &plan);
    teller.losses.length = teller.losses.status == T2_OK ? 0 : teller.losses.length;
    t2_save_say(&teller, ""); /* ends the text there */
    return teller.losses;
}

#endif
