/* A save holds the variables that are in scope where a frame stands, whether or not they will be
 * read: an edit may make them matter. */
#include "base/text.h"
#include "base/unreachable.h"
#include "save/names.h"
#include "save/tables.h"

#include <string.h>

static char kind_of(IrTypeKind kind) {
    switch (kind) {
    case IR_TYPE_BOOL: return T2_SAVE_BOOL;
    case IR_TYPE_INT: return T2_SAVE_INT;
    case IR_TYPE_FLOAT: return T2_SAVE_FLOAT;
    case IR_TYPE_STRING: return T2_SAVE_STRING;
    case IR_TYPE_ENUM: return T2_SAVE_ENUM;
    case IR_TYPE_FOREIGN: return T2_SAVE_FOREIGN;
    }
    UNREACHABLE();
}

static t2_save_variable describe(SaveTables *tables, const IrVar *var) {
    tables->stores_strings |= var->type == &ir_string;
    if (var->type->kind == IR_TYPE_ENUM || var->type->kind == IR_TYPE_FOREIGN) {
        tables->is_stored[var->type->index] = true;
    }
    return (t2_save_variable){.names = save_names(tables->arena, &var->name),
                              .kind = kind_of(var->type->kind),
                              .offset = var->slot * sizeof(IrValue),
                              .size = sizeof(IrValue),
                              .type = var->type->index,
                              .to = T2_SAVE_NONE,
                              .first = (uint32_t)var->first.i};
}

/* ---- The variables of a frame ---- */

static bool is_saved(const IrVar *var) {
    switch (var->role) {
    case IR_VAR_DECLARED:
    case IR_VAR_REPEAT_LEFT:
    case IR_VAR_FOR_END: return true;
    case IR_VAR_SIGNALLED:
    case IR_VAR_KEPT: /* these two go with the place */
    case IR_VAR_OPERAND:
    case IR_VAR_RESULT:
    case IR_VAR_LIMITED_TURNS: return false; /* it is 0 between calls */
    }
    UNREACHABLE();
}

/* The place of the first point from the instruction `at` on. */
static uint32_t place_from(const IrState *state, uint32_t at) {
    uint32_t low = 0;
    for (uint32_t high = state->points.count; low < high;) {
        uint32_t middle = low + (high - low) / 2;
        if (state->points.items[middle].at < at) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return T2_SAVE_POINTS + low;
}

static bool holds_point(const IrState *state, IrRange range) {
    return place_from(state, range.from) != place_from(state, range.to);
}

static t2_save_variable describe_in_frame(SaveTables *tables, const IrState *state,
                                          const IrVar *var) {
    t2_save_variable row = describe(tables, var);
    if (var->slot < state->param_count) {
        row.from = T2_SAVE_PENDING;
        row.initializer = T2_SAVE_NONE;
        return row;
    }
    row.from = var->scope.from == 0 ? T2_SAVE_RUNNING : place_from(state, var->scope.from);
    if (var->scope.to < state->body.instrs.count) {
        row.to = place_from(state, var->scope.to);
    }
    row.use = var->use ? var->use->group : 0;
    if (holds_point(state, var->initializer)) {
        row.initializer = T2_SAVE_NONE;
    } else if (var->initializer.from < var->initializer.to) {
        const IrExpr *value = state->body.instrs.items[var->initializer.to - 1].value;
        if (value->op == IR_CONSTANT) {
            row.first = (uint32_t)value->value.i;
        } else {
            row.initializer = save_add_initializer(tables, state, var->initializer);
        }
    }
    return row;
}

/* A loop's variables go by its label, and by its index or else its depth among the `repeat`s. */
static void name_loop_variables(const SaveTables *tables, const IrState *state,
                                t2_save_variable *by_slot) {
    Arena *arena = tables->arena;
    uint32_t repeats = 0;
    VEC_EACH (const IrInstr, instr, state->body.instrs) {
        const IrLoop *loop = instr->op == IR_LOOP || instr->op == IR_END_LOOP ? instr->loop : NULL;
        if (!loop || !loop->counter || loop->counter->storage != IR_IN_FRAME) {
            continue;
        }
        if (instr->op == IR_END_LOOP) {
            repeats -= loop->kind == IR_LOOP_REPEAT;
            continue;
        }
        t2_save_variable *counter = &by_slot[loop->counter->slot];
        counter->kind = loop->kind == IR_LOOP_FOR ? T2_SAVE_INDEX : T2_SAVE_TURNS_LEFT;
        counter->type = tables->range_of[loop->counter->id];
        if (loop->kind == IR_LOOP_REPEAT) {
            counter->names = arena_printf(arena, "%u", (unsigned)++repeats);
        }
        if (loop->label.text) {
            counter->names =
                arena_printf(arena, "%s %s", save_names(arena, &loop->label), counter->names);
        }
        if (loop->end) {
            by_slot[loop->end->slot].names = counter->names;
            by_slot[loop->end->slot].kind = T2_SAVE_RANGE_END;
        }
    }
}

/* A block's variable lasts until its name is declared again, but a frame holds a name only once. */
static void end_namesake(const IrState *state, const IrVar *binding, t2_save_variable *by_slot) {
    for (uint32_t slot = 0; slot < binding->slot; slot++) {
        const IrVar *var = state->variables.items[slot];
        if (var->role == IR_VAR_DECLARED && var->scope.to == binding->scope.from &&
            strcmp(var->name.text, binding->name.text) == 0) {
            by_slot[slot].to = by_slot[binding->slot].bound_at;
        }
    }
}

/* An await that takes a kept event has its values while it still stands there. */
static void bind_kept_events(const IrState *state, t2_save_variable *by_slot) {
    for (uint32_t point = 0; point < state->points.count; point++) {
        const IrInstr *instr = ir_point_instr(state, point);
        if (instr->op != IR_AWAIT || !instr->handler->event->is_kept) {
            continue;
        }
        VEC_EACH (const IrVar *const, binding, instr->handler->bindings) {
            if (*binding) {
                by_slot[(*binding)->slot].bound_at = T2_SAVE_POINTS + point;
                end_namesake(state, *binding, by_slot);
            }
        }
    }
}

static t2_save_variable *list_state(SaveTables *tables, const IrState *state, uint32_t *count) {
    IrVars variables = state->variables;
    t2_save_variable *rows = ARENA_ARRAY(tables->arena, t2_save_variable, variables.count);
    for (uint32_t slot = 0; slot < variables.count; slot++) {
        if (is_saved(variables.items[slot])) {
            rows[slot] = describe_in_frame(tables, state, variables.items[slot]);
        }
    }
    name_loop_variables(tables, state, rows);
    bind_kept_events(state, rows);
    for (uint32_t slot = 0; slot < variables.count; slot++) {
        if (is_saved(variables.items[slot])) {
            rows[(*count)++] = rows[slot];
        }
    }
    return rows;
}

/* ---- A parameter has a first value if every sequence gives it the same constant ---- */

typedef struct Parameters {
    t2_save_variable *rows;
    bool is_entered;
} Parameters;

static void meet_sequence(Parameters *by_state, IrSequence sequence) {
    VEC_EACH (const IrEntry, entry, sequence) {
        Parameters *parameters = &by_state[entry->state->index];
        for (uint32_t i = 0; i < entry->arguments.count; i++) {
            const IrExpr *argument = entry->arguments.items[i];
            t2_save_variable *row = &parameters->rows[i];
            uint32_t value = (uint32_t)argument->value.i;
            bool agrees = !parameters->is_entered || (row->initializer == 0 && row->first == value);
            bool is_known = argument->op == IR_CONSTANT && agrees;
            row->first = is_known ? value : 0;
            row->initializer = is_known ? 0 : T2_SAVE_NONE;
        }
        parameters->is_entered = true;
    }
}

static void meet_code(Parameters *by_state, const IrCode *code) {
    VEC_EACH (const IrInstr, instr, code->instrs) {
        if (ir_has_sequence(instr->op)) {
            meet_sequence(by_state, instr->sequence);
        }
    }
}

void save_list_variables(SaveTables *tables, t2_save_state *states) {
    const IrMachine *machine = tables->machine;
    t2_save_variable *own = ARENA_ARRAY(tables->arena, t2_save_variable, machine->variables.count);
    for (uint32_t i = 0; i < machine->variables.count; i++) {
        own[i] = describe(tables, machine->variables.items[i]);
    }
    tables->spec.machine.variables = own;
    tables->spec.machine.variable_count = machine->variables.count;

    Parameters *parameters = ARENA_ARRAY(tables->arena, Parameters, machine->states.count);
    for (uint32_t i = 0; i < machine->states.count; i++) {
        parameters[i].rows =
            list_state(tables, machine->states.items[i], &states[i].variable_count);
        states[i].variables = parameters[i].rows;
    }
    meet_sequence(parameters, machine->start);
    for (uint32_t i = 0; i < machine->states.count; i++) {
        const IrState *state = machine->states.items[i];
        for (uint32_t j = 0; j < ir_code_count(state); j++) {
            meet_code(parameters, ir_state_code(state, j));
        }
    }
}
