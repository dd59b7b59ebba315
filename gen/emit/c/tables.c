/* The start of the source: what it checks of its surroundings, its tables, the record of a call,
 * and its wrappers of the game's functions. */
#include "emit/c/sections.h"

#include "emit/c/expr.h"
#include "emit/c/fields.h"
#include "emit/c/names.h"

#include <string.h>

/* ---- Tables ---- */

/* Each after a bar. */
static const char *branch_flags_at(Emitter *e, const IrState *state, uint32_t place) {
    const IrInstr *point =
        place >= PLACE_POINTS ? ir_point_instr(state, place - PLACE_POINTS) : NULL;
    bool is_race = point && point->op == IR_FORK && point->fork->kind == IR_RACE;
    bool is_yield = point && point->op == IR_YIELD && e->uses->early_yields;
    return spell(e->out, "%s%s%s", state->branch_of ? " | T2_BRANCH" : "",
                 is_race ? " | T2_RACE" : "", is_yield ? " | T2_AT_YIELD" : "");
}

static const char *flags_at(Emitter *e, const IrState *state, uint32_t place) {
    if (place == PLACE_PENDING) {
        return state->branch_of ? "T2_PENDING | T2_BRANCH" : "T2_PENDING";
    }
    bool is_in_seconds = place >= PLACE_POINTS &&
                         wait_unit(ir_point_instr(state, place - PLACE_POINTS)->op) == UNIT_SECONDS;
    const char *flags = spell(e->out, "%s%s%s%s", is_in_seconds ? " | T2_SECONDS" : "",
                              e->layout.states[state->index].is_ticked ? " | T2_TICKED" : "",
                              state->is_modal ? " | T2_MODAL" : "",
                              e->uses->branches ? branch_flags_at(e, state, place) : "");
    return *flags ? flags + strlen(" | ") : "0";
}

static uint32_t place_count(const Emitter *e, const IrState *state) {
    bool is_reached = e->layout.states[state->index].level != LEVEL_UNREACHED;
    return is_reached ? PLACE_POINTS + state->points.count : 0;
}

static void emit_place_row(Emitter *e, const IrState *state, uint32_t place) {
    const char *flags = flags_at(e, state, place);
    uint32_t key = e->layout.states[state->index].first_place +
                   (place == PLACE_PENDING ? PLACE_PENDING : PLACE_RUNNING);
    /* A branch has a number past the last state's. */
    const char *number = state->branch_of ? spell(e->out, "%u", state->index + 1)
                                          : spell(e->out, "$_state_%s", state->name.text);
    put_if(e->out, e->is_small, "{%s, %s},", number, flags);
    put_if(e->out, !e->is_small, "{%s, %s, %u},", number, flags, key);
}

static void emit_places(Emitter *e) {
    const IrMachine *machine = e->machine;
    put(e->out, "/* Where a frame can stand: before its body, in it, or at a wait or a push. */\n"
                "enum {\n"
                "$_nowhere,");
    for (uint32_t i = 0; i < machine->states.count; i++) {
        const IrState *state = machine->states.items[i];
        for (uint32_t place = 0; place < place_count(e, state); place++) {
            if (place < PLACE_POINTS) {
                put(e->out, "%s,", c_place(e, state, place));
                continue;
            }
            Span span = ir_point_instr(state, place - PLACE_POINTS)->span;
            put(e->out, "%s, /* line %u */", c_place(e, state, place), span_line(span));
        }
    }
    put(e->out,
        "};\n\n"
        "static const struct {\n%s state;\nuint8_t flags;",
        c_unsigned(machine->states.count));
    put_if(e->out, !e->is_small, "%s key; /* the place under which a dispatcher knows it */",
           c_unsigned(e->layout.place_count - 1));
    put(e->out, "} $_places[] = {\n{$_no_state, 0%s},", e->is_small ? "" : ", 0");
    for (uint32_t i = 0; i < machine->states.count; i++) {
        const IrState *state = machine->states.items[i];
        for (uint32_t place = 0; place < place_count(e, state); place++) {
            emit_place_row(e, state, place);
        }
    }
    put(e->out, "};\n");
}

static void emit_signals(Emitter *e) {
    const IrMachine *machine = e->machine;
    put(e->out, "enum {");
    for (uint32_t i = 0; i < machine->signals.count; i++) {
        put(e->out, "$_signal_%s,", machine->signals.items[i]->name.text);
    }
    put(e->out, "};\n\n#ifdef @_TRACE\nstatic const char *const $_names_of_signals[] = {");
    for (uint32_t i = 0; i < machine->signals.count; i++) {
        put(e->out, "\"%s\",", machine->signals.items[i]->name.text);
    }
    put(e->out, "};\n#endif\n");
}

static void emit_strings(Emitter *e) {
    Text list = {.arena = e->arena};
    for (uint32_t i = 0; i < e->machine->strings.count; i++) {
        text_add(&list, i > 0 ? ", " : "");
        text_add(&list, c_literal(e->arena, e->machine->strings.items[i]));
    }
    put(e->out,
        "/* The machine holds a string as its index here. */\n"
        "static const char *const $_strings[] = {%s};\n",
        text_string(&list));
}

static void emit_zeros(Emitter *e) {
    for (uint32_t i = 0; i < e->machine->types.count; i++) {
        const IrType *type = e->machine->types.items[i];
        put_if(e->out, type->kind == IR_TYPE_FOREIGN,
               "static inline $_type_%s $_zero_%s(void) {\n"
               "$_type_%s value;\n"
               "t2_clear(&value, sizeof value);\n"
               "return value;\n"
               "}\n",
               type->name.text, type->name.text, type->name.text);
    }
}

/* ---- Calls ---- */

static void emit_argument_room(Emitter *e) {
    bool is_open = false;
    VEC_EACH (const IrState *const, state, e->machine->states) {
        Text members = {.arena = e->arena};
        for (uint32_t i = 0; i < (*state)->param_count; i++) {
            const IrVar *var = (*state)->variables.items[i];
            if (is_body_local(&e->layout, var)) {
                text_printf(&members, "%s %s; ", c_type(e, var->type), c_member(e, var));
            }
        }
        if (members.length > 0) {
            put_if(e->out, !is_open, "union {");
            put(e->out, "struct { %s} s_%s;", text_string(&members), c_state_word(e, *state));
            is_open = true;
        }
    }
    put_if(e->out, is_open, "} arguments; /* those that the state just pushed will not keep */");
}

static void emit_call_record(Emitter *e) {
    const MachineFeatures *uses = e->uses;
    put(e->out, "/* What lasts for one call, on the C stack. */\n"
                "typedef struct $_call {\n"
                "uint8_t mode; /* the machine's, once the call is over */");
    put_if(e->out, uses->early_yields, "bool has_yielded;");
    put_if(e->out, uses->faulting_hooks,
           "uint8_t failure; /* the mode of the first fault, or 0 */\nbool is_stopping; /* for "
           "that fault */");
    put_if(e->out, uses->branches, "$_stack *stack; /* the one in hand */");
    put_if(e->out, uses->leaving,
           "int left_by; /* what has led out of a branch, until its holder goes on; or 0 */");
    put_if(e->out, uses->kept_turns, "bool has_turned; /* a frame has counted a loop's turn */");
    put_if(e->out, uses->faulting_functions,
           "uint8_t fault; /* the mode that a function has faulted with, or 0 */\nint fault_line;");
    put_if(e->out, uses->dt, "float dt;");
    put_if(e->out, uses->second_waits, "double overshoot; /* of the wait that has just ended */");
    put_if(e->out, e->usage->ops[IR_THROW], "int thrown, thrown_line;");
    put_if(e->out, e->machine->steps_limit.value > 0, "int32_t beginnings_left;");
    put_if(e->out, e->layout.has_saves, "int32_t budget;");
    for (uint32_t i = 0; i < e->machine->externals.count; i++) {
        const IrVar *var = e->machine->externals.items[i];
        if (is_read_per_call(&e->layout, var)) {
            put(e->out, "%s %s;", c_type(e, var->type), c_member(e, var));
        }
    }
    VEC_EACH (const IrVar *const, result, e->machine->results) {
        put_if(e->out, is_used_result(&e->layout, *result), "%s %s;", c_type(e, (*result)->type),
               c_member(e, *result));
    }
    emit_argument_room(e);
    put_if(e->out, uses->queue,
           "bool may_restart, must_restart; /* these are set once the mode has T2_HAS_QUEUED */\n"
           "int next, queued;\n"
           "$_event queue[%d];",
           e->machine->queue_limit);
    put(e->out, "} $_call;\n");
}

static void emit_note(Emitter *e) {
    const IrMachine *machine = e->machine;
    put(e->out,
        "#ifdef @_TRACE\n"
        "static void $_note(%s, t2_trace_kind kind, const char *name, int line) {\n"
        "t2_trace trace = {kind, name, %s, line};",
        e->parameters, c_literal(e->arena, machine->sources.items[0]->path));
    for (uint32_t i = 1; i < machine->sources.count; i++) {
        uint32_t before = e->lines_before.items[i];
        put(e->out, "if (line > %u) {\ntrace.file = %s;\ntrace.line = line - %u;\n}", before,
            c_literal(e->arena, machine->sources.items[i]->path), before);
    }
    put_if(e->out, e->uses->queue, "const t2_loan loan = t2_lend(m, call);");
    put(e->out, "$_trace(m, ctx, &trace);");
    put_if(e->out, e->uses->queue, "t2_reclaim(m, loan);");
    put(e->out,
        "}\n"
        "#define @_NOTE(kind, name, line) $_note(m, ctx, call, T2_TRACE_##kind, name, line)\n"
        "#else\n"
        "#define @_NOTE(kind, name, line) ((void)m, (void)ctx, %s(void)(line))\n"
        "#endif\n",
        e->uses->queue ? "(void)call, " : "");
}

static void emit_game_wrapper(Emitter *e, const IrGameFunction *function) {
    const IrType *result = function->result;
    const char *call = spell(e->out, "%s_%s(ctx%s)", e->machine->name.text, function->name.text,
                             c_parameters(e, function->params, false));
    put(e->out, "static %s%s $_do_%s(%s%s) {", e->helper, result ? c_type(e, result) : "void",
        function->name.text, e->parameters, c_parameters(e, function->params, true));
    put_if(e->out, e->uses->queue, "const t2_loan loan = t2_lend(m, call);");
    if (result) {
        put(e->out, "%s const answer = %s;", c_type(e, result), c_sanitized(e, result, call));
    } else {
        put(e->out, "%s;", call);
    }
    put_if(e->out, e->uses->queue, "t2_reclaim(m, loan);");
    put(e->out, "%s}\n", result ? "return answer;\n" : "");
}

void emit_tables(Emitter *e) {
    const IrMachine *machine = e->machine;
    put_if(e->out, e->usage->has_floats,
           "#if T2_FAST_MATH && !defined(T2_ALLOW_FAST_MATH)\n"
           "#error \"-ffast-math changes this machine's floats, as do its parts: see "
           "T2_ALLOW_FAST_MATH\"\n"
           "#endif\n");
    put_if(e->out, e->layout.has_saves,
           "/* The loop turns and changes of state that one call may take. */\n"
           "#ifndef @_BUDGET\n#define @_BUDGET 10000000\n#endif\n");
    put_if(e->out, e->usage->has_floats, "T2_BEGIN_EXACT\n");
    e->constants_at = e->out->lines.count;
    emit_places(e);
    if (machine->signals.count > 0) {
        emit_signals(e);
    }
    if (e->uses->strings) {
        emit_strings(e);
    }
    for (uint32_t i = 0; i < machine->tables.count; i++) {
        if (e->usage->is_looked_up[i]) {
            emit_table(e, machine->tables.items[i]);
        }
    }
    emit_zeros(e);
    emit_call_record(e);
    emit_game_names(e);
    put(e->out, "/* ---- Calls to the game ---- */\n");
    emit_note(e);
    for (uint32_t i = 0; i < machine->game_functions.count; i++) {
        if (e->usage->is_called[i]) {
            emit_game_wrapper(e, machine->game_functions.items[i]);
        }
    }
}
