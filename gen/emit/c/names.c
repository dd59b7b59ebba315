/* No name of the spec reaches C bare, where it might be a keyword or a macro: a variable is v_NAME,
 * a state's member s_NAME, and an event's e_NAME. A hidden variable, or a second of one name, also
 * carries its slot: v2_NAME. What the back end numbers has the runtime's prefix, as in t2_timer_0.
 */
#include "emit/c/names.h"

#include "base/unreachable.h"
#include "emit/c/places.h"

#include <stdlib.h>
#include <string.h>

static const char *unique_name(Emitter *e, Map *seen, const char *name, uint32_t slot) {
    bool is_new = true;
    map_add(e->arena, seen, name, strlen(name), &is_new);
    return is_new ? spell(e->out, "v_%s", name) : spell(e->out, "v%u_%s", slot, name);
}

/* A field's path as one word. */
static const char *flat_name(Emitter *e, const char *name) {
    if (!strchr(name, '.')) {
        return name;
    }
    char *flat = arena_string(e->arena, name, strlen(name));
    for (char *dot = strchr(flat, '.'); dot; dot = strchr(dot, '.')) {
        *dot = '_';
    }
    return flat;
}

static void name_among(Emitter *e, IrVars variables, Map *seen, uint32_t first_slot) {
    for (uint32_t i = 0; i < variables.count; i++) {
        const IrVar *var = variables.items[i];
        const char **name = &e->member_names[var->id];
        if (*name) { /* a trait's, named for an earlier state */
            return;
        }
        if (var->role != IR_VAR_DECLARED) {
            *name = spell(e->out, "v%u_%s", first_slot + i, var->name.text);
        } else {
            *name = unique_name(e, seen, flat_name(e, var->name.text), first_slot + i);
        }
    }
}

static void name_variables(Emitter *e, IrVars variables) {
    Map seen = {0};
    name_among(e, variables, &seen, 0);
}

/* A brief variable is a local of the body, beside its temporaries. */
static void name_state_variables(Emitter *e, const IrState *state) {
    Map seen = {0};
    name_among(e, state->variables, &seen, 0);
    name_among(e, state->body.temporaries, &seen, state->variables.count);
    for (uint32_t i = 1; i < ir_code_count(state); i++) {
        name_variables(e, ir_state_code(state, i)->temporaries);
    }
    VEC_EACH (const IrPoint, point, state->points) {
        const IrInstr *instr = &state->body.instrs.items[point->at];
        if (instr->op == IR_AWAIT) {
            name_variables(e, instr->handler->code.temporaries);
        }
    }
}

static const char *state_word(Emitter *e, const IrState *state) {
    if (!state->branch_of) {
        return state->name.text;
    }
    return spell(e->out, "%u_%s", e->layout.states[state->index].branch_row + 1, state->name.text);
}

/* Parameters and locals are in lower case, so only such a type could be hidden by one. */
static const char *context_name(Emitter *e) {
    const char *type = e->machine->context_type;
    if (!type) {
        return "void";
    }
    bool is_safe = strpbrk(type, "ABCDEFGHIJKLMNOPQRSTUVWXYZ") && !strchr(type, '_');
    return is_safe ? type : spell(e->out, "$_context");
}

static const char *name_in_call(Emitter *e, const IrVar *var) {
    if (var->role == IR_VAR_CARRIED) {
        return spell(e->out, "t2_carried_%u", var->slot);
    }
    return var == e->machine->loading ? "t2_loading"
                                      : spell(e->out, "t2_result_%s", var->type->name.text);
}

static void name_stacks(Emitter *e) {
    bool has_branches = e->uses->branches;
    e->view_parameters =
        spell(e->out, has_branches ? "const $ *m, const $_call *call" : "const $ *m");
    e->view = has_branches ? "m, call" : "m";
    e->in_hand = has_branches ? "call->stack->" : "m->";
    e->outermost = has_branches ? "m->stacks[0]." : "m->";
    e->depth = has_branches ? "m->stacks[0].top" : "m->depth";
    /* A stack's free room may begin just past the last level. */
    uint32_t greatest = e->layout.frame_count + has_branches;
    e->level_type = greatest > UINT16_MAX ? "int32_t" : c_unsigned(greatest);
}

void prepare_names(Emitter *e) {
    const IrMachine *machine = e->machine;
    name_stacks(e);
    e->state_words = ARENA_ARRAY(e->arena, const char *, machine->states.count);
    e->context = context_name(e);
    e->parameters = spell(e->out, "$ *m, %s *ctx, $_call *call", e->context);
    e->member_names = ARENA_ARRAY(e->arena, const char *, machine->variable_id_count);
    e->is_in_bookmark = ARENA_ARRAY(e->arena, bool, machine->variable_id_count);
    name_variables(e, machine->variables);
    name_variables(e, machine->externals);
    VEC_EACH (const IrVar *const, result, machine->results) {
        e->member_names[(*result)->id] = name_in_call(e, *result);
    }
    VEC_EACH (const IrFunction *const, function, machine->functions) {
        name_variables(e, (*function)->code.temporaries);
    }
    for (uint32_t i = 0; i < machine->states.count; i++) {
        if (e->layout.states[i].level != LEVEL_UNREACHED) {
            e->state_words[i] = state_word(e, machine->states.items[i]);
            name_state_variables(e, machine->states.items[i]);
        }
    }
    name_places(e);
    uint32_t line_count = 0;
    for (uint32_t i = 0; i < machine->sources.count; i++) {
        const Source *source = machine->sources.items[i];
        map_add(e->arena, &e->source_numbers, (const void *)&source, sizeof(const Source *), NULL);
        VEC_PUSH(e->arena, e->lines_before, line_count);
        line_count += source->line_starts.count;
    }
}

const char *c_type(Emitter *e, const IrType *type) {
    switch (type->kind) {
    case IR_TYPE_BOOL: return "bool";
    case IR_TYPE_FLOAT: return "float";
    case IR_TYPE_ENUM: return spell(e->out, "%s_%s", e->machine->name.text, type->name.text);
    case IR_TYPE_FOREIGN: return spell(e->out, "$_type_%s", type->name.text);
    case IR_TYPE_INT:
    case IR_TYPE_STRING: return "int32_t";
    }
    UNREACHABLE();
}

const char *c_public_type(Emitter *e, const IrType *type) {
    return type->kind == IR_TYPE_STRING ? "const char *" : c_type(e, type);
}

const char *c_member(const Emitter *e, const IrVar *var) {
    return e->member_names[var->id];
}

const char *c_field_word(const Emitter *e, const IrVar *var) {
    const char *after_v = c_member(e, var) + 1;
    return after_v + (*after_v == '_');
}

const char **c_parameter_names(Emitter *e, IrParams params) {
    const char **names = ARENA_ARRAY(e->arena, const char *, params.count);
    Map seen = {0};
    for (uint32_t i = 0; i < params.count; i++) {
        names[i] = unique_name(e, &seen, params.items[i].name ? params.items[i].name : "value", i);
    }
    return names;
}

const char *c_parameters(Emitter *e, IrParams params, bool has_types) {
    const char **names = c_parameter_names(e, params);
    Text list = {.arena = e->arena};
    for (uint32_t i = 0; i < params.count; i++) {
        text_add(&list, ", ");
        if (has_types) {
            text_add(&list, c_public_type(e, params.items[i].type));
            text_add(&list, params.items[i].type == &ir_string ? "" : " ");
        }
        text_add(&list, names[i]);
    }
    return text_string(&list);
}

const char *c_state_word(const Emitter *e, const IrState *state) {
    return e->state_words[state->index];
}

const char *c_place(const Emitter *e, const IrState *state, uint32_t place) {
    return e->place_names[e->layout.states[state->index].first_place + place];
}

const char *c_frame(Emitter *e, const IrState *state) {
    uint32_t level = e->layout.states[state->index].level;
    if (level == LEVEL_VARIES) {
        return spell(e->out, "m->frames[level - 1].s_%s", c_state_word(e, state));
    }
    return spell(e->out, "m->t2_level_%u.s_%s", level, state->name.text);
}

const char *c_outer_frame(Emitter *e, const IrState *branch, const IrState *outer) {
    if (e->layout.states[outer->index].level != LEVEL_VARIES) {
        return c_frame(e, outer);
    }
    const char *stack = "call->stack->";
    for (; branch->branch_of->parent != outer; branch = branch->branch_of->parent) {
        stack = spell(e->out, "m->stacks[%souter].", stack);
    }
    return spell(e->out, "m->frames[%sholder - 1].s_%s", stack, c_state_word(e, outer));
}

const char *c_frame_pointer(Emitter *e, const IrState *state) {
    if (!state || !state->branch_of) {
        return "self";
    }
    return spell(e->out, "t2_branch_%u", e->layout.states[state->index].branch_row + 1);
}

const char *c_getter(Emitter *e, const IrVar *var) {
    return spell(e->out, "%s%s$_get_%s(const $ *m)", c_public_type(e, var->type),
                 var->type == &ir_string ? "" : " ", var->name.text);
}

const char *c_unsigned(uint32_t greatest) {
    if (greatest <= UINT8_MAX) {
        return "uint8_t";
    }
    return greatest <= UINT16_MAX ? "uint16_t" : "uint32_t";
}

uint32_t trace_line(const Emitter *e, Span span) {
    uint32_t number = 0;
    if (span.source != e->machine->sources.items[0]) {
        number = map_find(&e->source_numbers, (const void *)&span.source, sizeof(const Source *));
    }
    return e->lines_before.items[number] + line_of(e->out, span);
}

const char *c_level(const CFunction *function, int32_t offset) {
    CWriter *out = function->e->out;
    if (function->level != LEVEL_VARIES) {
        return spell(out, "%d", (int32_t)function->level + offset);
    }
    return offset == 0 ? "level" : spell(out, "level %s %d", offset < 0 ? "-" : "+", abs(offset));
}
