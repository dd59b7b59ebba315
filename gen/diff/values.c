#include "diff/differ.h"

#include "ir/value_text.h"

static void set_value(Probe *probe, const t2_save_variable *variable, uint32_t bits) {
    t2_save_store(probe->data + variable->offset, variable->size, bits);
}

static DiffFinding finding_for(const Probe *probe, DiffKind kind, const t2_save_variable *row) {
    const IrVar *var = save_variable_of(probe->variables, row);
    return (DiffFinding){
        .kind = kind, .state = probe->state, .index = var->slot, .span = var->name.span};
}

static const char *name_of(const Probe *probe, const t2_save_variable *row) {
    return save_variable_of(probe->variables, row)->name.text;
}

/* ---- Words ---- */

static bool is_ever_saved(const Probe *probe, const t2_save_variable *variable) {
    uint32_t first = variable->from > T2_SAVE_POINTS ? variable->from : T2_SAVE_POINTS;
    return variable->from == T2_SAVE_PENDING || variable->bound_at > 0 ||
           (first < variable->to && first < T2_SAVE_POINTS + probe->row->point_count);
}

/* Two blocks may use one name, so the word is kept if any variable of that name takes it. */
static bool keeps_word(Probe *probe, const t2_save_variable *variable, uint32_t word) {
    set_value(probe, variable, word);
    t2_save_value value = probe_value(probe, variable);
    for (uint32_t i = 0; i < probe->heir_row->variable_count; i++) {
        const t2_save_variable *heir = &probe->heir_row->variables[i];
        if (t2_save_is_named(heir->names, value.name) &&
            t2_save_convert(&probe->differ->now, heir, &value)) {
            return true;
        }
    }
    return false;
}

static void tell_word(Probe *probe, const t2_save_variable *variable, Word word) {
    Differ *differ = probe->differ;
    const IrVar *var = save_variable_of(probe->variables, variable);
    DiffFinding finding = finding_for(probe, DIFF_LOST_WORD, variable);
    finding.word = word.value;
    finding.span = word.span;
    Text spelling = {.arena = differ->scratch};
    value_write_exact(&spelling, differ->diff->old.machine, var->type,
                      (IrValue){.i = (int32_t)word.value});
    if (probe->state && variable->from == T2_SAVE_PENDING) {
        differ->cannot_stand[probe->state->index] = true;
        add_finding(differ, finding, "the state '%s' is dropped if its '%s' is %s",
                    probe->state->name.text, var->name.text, text_string(&spelling));
    } else {
        add_finding(differ, finding, "the value of '%s' is lost if it is %s", var->name.text,
                    text_string(&spelling));
    }
}

/* If none is kept, the variable as a whole is told of later. */
static void choose_word(Probe *probe, const t2_save_variable *variable) {
    Arena scratch = arena_scratch(probe->differ->scratch);
    Words words =
        words_of(&scratch, probe->differ->flows, save_variable_of(probe->variables, variable));
    Words lost = {0};
    uint32_t chosen = words.count > 0 ? words.items[0].value : 0;
    VEC_EACH (const Word, word, words) {
        if (keeps_word(probe, variable, word->value)) {
            chosen = word->value;
        } else {
            VEC_PUSH(&scratch, lost, *word);
        }
    }
    for (uint32_t i = 0; i < lost.count && lost.count < words.count; i++) {
        tell_word(probe, variable, lost.items[i]);
    }
    set_value(probe, variable, chosen);
    arena_free(&scratch);
}

void choose_values(Probe *probe) {
    for (uint32_t i = 0; i < probe->row->variable_count; i++) {
        const t2_save_variable *variable = &probe->row->variables[i];
        if (variable->kind == T2_SAVE_TURNS_LEFT) {
            set_value(probe, variable, 1);
        } else if (variable->kind == T2_SAVE_INDEX) {
            uint32_t first = probe->differ->old->ranges[variable->type].first;
            set_value(probe, variable, first == INT32_MAX ? 0 : first);
        } else if (holds_words(save_variable_of(probe->variables, variable)->type) &&
                   is_ever_saved(probe, variable)) {
            choose_word(probe, variable);
        }
    }
}

/* ---- The values of a frame ---- */

/* The rows of the record's values, in turn. Begin with NULL. */
static const t2_save_variable *next_saved(Probe *probe, const t2_save_variable *row,
                                          t2_save_value *value) {
    uint32_t scope = t2_save_scope(&probe->record, probe->place);
    uint32_t at = row ? (uint32_t)(row - probe->row->variables) + 1 : 0;
    if (!row) {
        t2_save_rewind(&probe->record.values);
    }
    for (; at < probe->row->variable_count; at++) {
        if (t2_save_is_in_scope(&probe->row->variables[at], scope)) {
            t2_save_next_value(&probe->record.values, value);
            return &probe->row->variables[at];
        }
    }
    return NULL;
}

static const t2_save_variable *heir_of(Probe *probe, uint32_t new_place, t2_save_value *value) {
    return t2_save_find_variable(&probe->differ->now, probe->heir_row,
                                 t2_save_scope(&probe->record, new_place), &probe->record, value);
}

bool fit_turns(Probe *probe, uint32_t new_point) {
    bool has_moved = false;
    t2_save_value value;
    for (const t2_save_variable *row = NULL; (row = next_saved(probe, row, &value));) {
        const t2_save_variable *heir =
            row->kind == T2_SAVE_INDEX ? heir_of(probe, T2_SAVE_POINTS + new_point, &value) : NULL;
        if (!heir) {
            continue;
        }
        const t2_save_range *old = &probe->differ->old->ranges[row->type];
        int32_t first =
            t2_max(t2_wrap(old->first), t2_wrap(probe->differ->now.ranges[heir->type].first));
        if (first < t2_wrap(old->end) && (uint32_t)first != value.bits) {
            set_value(probe, row, (uint32_t)first);
            has_moved = true;
        }
    }
    return has_moved;
}

static bool keeps_turn(Probe *probe, const t2_save_variable *heir, t2_save_value value,
                       uint32_t turn) {
    t2_save_record record = probe->record; /* whose search for values must not move on */
    value.bits = turn;
    return t2_save_is_possible_turn(&probe->differ->now, heir, &record, &value);
}

/* The turns that are kept have no gap, so the first and the last tell. */
static void compare_turns(Probe *probe, const t2_save_variable *row, const t2_save_variable *heir,
                          t2_save_value value) {
    const t2_save_range *range = &probe->differ->old->ranges[row->type];
    bool keeps_first = keeps_turn(probe, heir, value, range->first);
    bool keeps_last = keeps_turn(probe, heir, value, range->end - 1);
    if (keeps_first && keeps_last) {
        /* The loader cannot see this edit in a save of format 1. */
        if (range->hash != probe->differ->now.ranges[heir->type].hash) {
            add_finding(probe->differ, finding_for(probe, DIFF_LOST_TURNS, row),
                        "'%s' goes on to the old end of this 'for', whose bounds have been edited",
                        probe->state->name.text);
        }
        return;
    }
    DiffFinding finding = finding_for(probe, DIFF_LOST_TURNS, row);
    finding.other = save_variable_of(probe->heir->variables, heir)->name.span;
    finding.other_text = "the new range lacks them";
    add_finding(probe->differ, finding, "'%s' begins again from the %s turns of this 'for'",
                probe->state->name.text,
                keeps_first  ? "last"
                : keeps_last ? "first"
                             : "first and the last");
}

static void tell_value(Probe *probe, const t2_save_variable *row) {
    DiffFinding finding = finding_for(probe, DIFF_LOST_VALUE, row);
    if (row->kind == T2_SAVE_TURNS_LEFT) {
        finding.span = ir_point_instr(probe->state, probe->place - T2_SAVE_POINTS)->span;
        add_finding(probe->differ, finding, "the turns of a 'repeat' around this place are lost");
    } else {
        add_finding(probe->differ, finding, "the value of '%s' is lost", name_of(probe, row));
    }
}

void compare_values(Probe *probe) {
    t2_save_value value;
    for (const t2_save_variable *row = NULL; (row = next_saved(probe, row, &value));) {
        const t2_save_variable *heir = heir_of(probe, probe->frame.place, &value);
        if (!heir && row->kind != T2_SAVE_RANGE_END) {
            tell_value(probe, row);
        } else if (heir && row->kind == T2_SAVE_INDEX) {
            compare_turns(probe, row, heir, value);
        }
    }
}

const char *lacking_variable(Probe *probe, uint32_t scope) {
    t2_save_state one = *probe->heir_row;
    one.variable_count = 1;
    for (uint32_t i = 0; i < probe->heir_row->variable_count; i++) {
        one.variables = &probe->heir_row->variables[i];
        if (scope == T2_SAVE_PENDING
                ? !t2_save_has_arguments(&probe->differ->now, &one, &probe->record)
                : !t2_save_has_variables(&probe->differ->now, &one, scope, &probe->record)) {
            return save_variable_of(probe->heir->variables, one.variables)->name.text;
        }
    }
    return NULL;
}
