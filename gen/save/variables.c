/* A save holds the variables that are in scope where a frame stands, whether or not they will be
 * read: an edit may make them matter. The code no longer shows a bare block, so its variables last
 * until their name is used again or the enclosing branch or loop ends. */
#include "base/map.h"
#include "base/text.h"
#include "save/names.h"
#include "save/tables.h"

#include <string.h>

typedef struct Scopes {
    SaveTables *tables;
    const IrState *state;
    t2_save_variable *rows; /* by slot */
    uint32_t *nesting_of;   /* by slot */
    Indices open;           /* the slots in scope, innermost last */
    Map names;
    Indices holders; /* by name: the slot that last had it */
    uint32_t nesting;
    uint32_t next_place;
    Indices unnamed_loops; /* the nesting of each that is open */
} Scopes;

static t2_save_variable describe(SaveTables *tables, const IrVar *var) {
    static const char kinds[] = {
        [IR_TYPE_BOOL] = T2_SAVE_BOOL,     [IR_TYPE_INT] = T2_SAVE_INT,
        [IR_TYPE_FLOAT] = T2_SAVE_FLOAT,   [IR_TYPE_ENUM] = T2_SAVE_ENUM,
        [IR_TYPE_STRING] = T2_SAVE_STRING, [IR_TYPE_FOREIGN] = T2_SAVE_FOREIGN};
    tables->stores_strings |= var->type == &ir_string;
    if (var->type->kind == IR_TYPE_ENUM || var->type->kind == IR_TYPE_FOREIGN) {
        tables->is_stored[var->type->index] = true;
    }
    return (t2_save_variable){.names = save_names(tables->arena, &var->name),
                              .kind = kinds[var->type->kind],
                              .offset = var->slot * sizeof(IrValue),
                              .size = sizeof(IrValue),
                              .type = var->type->index,
                              .to = T2_SAVE_NONE,
                              .first = (uint32_t)var->first.i};
}

/* ---- Scopes ---- */

static bool is_declared_by(const IrVar *var, const IrInstr *instr) {
    return var && var->storage == IR_IN_FRAME && var->name.span.offset >= instr->span.offset &&
           var->name.span.offset < instr->span.offset + instr->span.length;
}

/* A hidden variable has a hint for a name, which is not the text at its place. */
static bool is_named_in_spec(const IrVar *var) {
    Span span = var->name.span;
    return var->role == IR_VAR_DECLARED && span.length == strlen(var->name.text) &&
           memcmp(span.source->text + span.offset, var->name.text, span.length) == 0;
}

static void end_scope(Scopes *scopes, uint32_t slot) {
    t2_save_variable *row = &scopes->rows[slot];
    row->to = row->to == T2_SAVE_NONE ? scopes->next_place : row->to;
}

static void begin_scope(Scopes *scopes, const IrVar *var) {
    Arena *arena = scopes->tables->arena;
    scopes->rows[var->slot].from = scopes->next_place;
    scopes->nesting_of[var->slot] = scopes->nesting;
    VEC_PUSH(arena, scopes->open, var->slot);
    if (!is_named_in_spec(var)) {
        return;
    }
    uint32_t name = map_add(arena, &scopes->names, var->name.text, strlen(var->name.text), NULL);
    if (name == scopes->holders.count) {
        VEC_PUSH(arena, scopes->holders, var->slot);
    } else {
        end_scope(scopes, scopes->holders.items[name]);
        scopes->holders.items[name] = var->slot;
    }
}

static void end_block(Scopes *scopes) {
    while (scopes->open.count > 0 &&
           scopes->nesting_of[VEC_LAST(scopes->open)] == scopes->nesting) {
        end_scope(scopes, scopes->open.items[--scopes->open.count]);
    }
    if (scopes->unnamed_loops.count > 0 && VEC_LAST(scopes->unnamed_loops) == scopes->nesting) {
        scopes->unnamed_loops.count--;
    }
}

/* A loop's variables go by its label, and by its index or else its depth among such loops. */
static void begin_loop(Scopes *scopes, const IrLoop *loop) {
    Arena *arena = scopes->tables->arena;
    scopes->nesting++;
    if (!loop->counter || loop->counter->storage != IR_IN_FRAME) {
        return;
    }
    t2_save_variable *counter = &scopes->rows[loop->counter->slot];
    if (!is_named_in_spec(loop->counter)) {
        VEC_PUSH(arena, scopes->unnamed_loops, scopes->nesting);
        counter->names = arena_printf(arena, "%u", (unsigned)scopes->unnamed_loops.count);
    }
    if (loop->label.text) {
        counter->names =
            arena_printf(arena, "%s %s", save_names(arena, &loop->label), counter->names);
    }
    counter->kind = loop->kind == IR_LOOP_FOR ? T2_SAVE_INDEX : T2_SAVE_TURNS_LEFT;
    scopes->nesting_of[loop->counter->slot] = scopes->nesting;
    if (loop->end) {
        scopes->rows[loop->end->slot].names = counter->names;
        scopes->rows[loop->end->slot].kind = T2_SAVE_RANGE_END;
        scopes->nesting_of[loop->end->slot] = scopes->nesting;
    }
}

static void declare(Scopes *scopes, uint32_t at) {
    const IrInstr *instr = &scopes->state->body.instrs.items[at];
    t2_save_variable *row = &scopes->rows[instr->target->slot];
    if (instr->value->op == IR_CONSTANT) {
        row->first = (uint32_t)instr->value->value.i;
    } else {
        row->initializer = save_add_initializer(scopes->tables, scopes->state, at);
    }
    if (at >= scopes->state->head_length) {
        begin_scope(scopes, instr->target);
    }
}

static void follow(Scopes *scopes, uint32_t at) {
    const IrInstr *instr = &scopes->state->body.instrs.items[at];
    scopes->next_place += ir_is_wait(instr->op) || instr->op == IR_PUSH;
    switch (instr->op) {
    case IR_ASSIGN:
        if (is_declared_by(instr->target, instr) && instr->target->role != IR_VAR_LIMITED_TURNS) {
            declare(scopes, at);
        }
        break;
    case IR_AWAIT:
        for (uint32_t i = 0; i < instr->handler->bindings.count; i++) {
            if (is_declared_by(instr->handler->bindings.items[i], instr)) {
                begin_scope(scopes, instr->handler->bindings.items[i]);
            }
        }
        break;
    case IR_IF: scopes->nesting++; break;
    case IR_LOOP: begin_loop(scopes, instr->loop); break;
    case IR_ELSE: end_block(scopes); break;
    case IR_END_IF:
    case IR_END_LOOP:
        end_block(scopes);
        scopes->nesting--;
        break;
    default: break;
    }
}

/* The count of a loop's limit is left out: between calls it is 0. */
static t2_save_variable *list_state(SaveTables *tables, const IrState *state, uint32_t *count) {
    Scopes scopes = {.tables = tables, .state = state, .next_place = T2_SAVE_POINTS};
    scopes.rows = ARENA_ARRAY(tables->arena, t2_save_variable, state->variables.count);
    scopes.nesting_of = ARENA_ARRAY(tables->arena, uint32_t, state->variables.count);
    for (uint32_t slot = 0; slot < state->variables.count; slot++) {
        scopes.rows[slot] = describe(tables, state->variables.items[slot]);
        scopes.rows[slot].from = slot < state->param_count ? T2_SAVE_PENDING : T2_SAVE_RUNNING;
        scopes.rows[slot].initializer = slot < state->param_count ? T2_SAVE_NONE : 0;
    }
    for (uint32_t at = 0; at < state->body.instrs.count; at++) {
        follow(&scopes, at);
    }
    for (uint32_t slot = 0; slot < state->variables.count; slot++) {
        if (state->variables.items[slot]->role != IR_VAR_LIMITED_TURNS) {
            scopes.rows[(*count)++] = scopes.rows[slot];
        }
    }
    return scopes.rows;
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
        if (instr->op == IR_PUSH || instr->op == IR_GOTO) {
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
        meet_code(parameters, &state->body);
        for (uint32_t j = 0; j < state->handlers.count; j++) {
            meet_code(parameters, &state->handlers.items[j]->code);
        }
    }
}
