/* The header. What needs none of the game's types comes before the game's includes, so that those
 * can use the machine's enums, and hold a machine in the context. */
#include "emit/c/sections.h"

#include "base/unreachable.h"
#include "emit/c/expr.h"
#include "emit/c/macros.h"
#include "emit/c/names.h"
#include "emit/c/save.h"
#include "t2fsm.h"

#include <string.h>

static void emit_enums(Emitter *e) {
    const IrMachine *machine = e->machine;
    for (uint32_t i = 0; i < machine->types.count; i++) {
        const IrType *type = machine->types.items[i];
        if (type->kind != IR_TYPE_ENUM) {
            continue;
        }
        put(e->out, "typedef enum %s {", c_type(e, type));
        for (uint32_t j = 0; j < type->members.count; j++) {
            put(e->out, "%s,", c_constant(e, type, (IrValue){.i = (int32_t)j}));
        }
        put(e->out, "} %s;\n", c_type(e, type));
    }
    put(e->out, "typedef enum $_state {\n$_no_state,");
    for (uint32_t i = 0; i < machine->declared_state_count; i++) {
        put(e->out, "$_state_%s,", machine->states.items[i]->name.text);
    }
    put(e->out, "} $_state;\n");
}

static bool has_foreign(IrVars variables) {
    for (uint32_t i = 0; i < variables.count; i++) {
        if (variables.items[i]->type->kind == IR_TYPE_FOREIGN) {
            return true;
        }
    }
    return false;
}

static bool stores_foreign(const IrMachine *machine) {
    bool stores = has_foreign(machine->variables);
    for (uint32_t i = 0; i < machine->states.count; i++) {
        stores |= has_foreign(machine->states.items[i]->variables);
    }
    return stores;
}

/* The typedefs also declare a tag, which a prototype would keep to itself. */
static void emit_game_types(Emitter *e) {
    const IrMachine *machine = e->machine;
    put_restore_macros(e->out);
    VEC_EACH (const IrInclude, include, machine->includes) {
        put(e->out, "#include %s%s%s", include->is_system ? "<" : "\"", include->path,
            include->is_system ? ">" : "\"");
    }
    put_if(e->out, machine->includes.count > 0, "%s", "");
    put(e->out, "typedef %s $_context;", machine->context_type ? machine->context_type : "void");
    for (uint32_t i = 0; i < machine->types.count; i++) {
        const IrType *type = machine->types.items[i];
        if (type->kind == IR_TYPE_FOREIGN) {
            put(e->out, "typedef %s %s;", type->c_type, c_type(e, type));
        }
    }
    put_hide_macros(e->out);
}

/* Any bytes are a valid bool or enum here, as an event may come from a file or a network. */
static const char *c_event_value_type(Emitter *e, const IrType *type) {
    switch (type->kind) {
    case IR_TYPE_BOOL:
    case IR_TYPE_ENUM: return "int32_t";
    case IR_TYPE_INT:
    case IR_TYPE_FLOAT:
    case IR_TYPE_STRING:
    case IR_TYPE_FOREIGN: return c_type(e, type);
    }
    UNREACHABLE();
}

static void emit_event_values(Emitter *e, const IrEvent *event) {
    const char **names = c_parameter_names(e, event->params);
    put(e->out, "struct {");
    for (uint32_t i = 0; i < event->params.count; i++) {
        put(e->out, "%s %s;", c_event_value_type(e, event->params.items[i].type), names[i]);
    }
    put(e->out, "} e_%s;", event->name.text);
}

static void emit_event_type(Emitter *e) {
    const IrMachine *machine = e->machine;
    bool has_values = false;
    put(e->out, "enum {\n$_no_kind,");
    for (uint32_t i = 0; i < machine->events.count; i++) {
        put(e->out, "$_kind_%s,", machine->events.items[i]->name.text);
        has_values |= machine->events.items[i]->params.count > 0;
    }
    put(e->out, "};\n\n"
                "/* An event as plain data. */\n"
                "typedef struct $_event {\n"
                "int32_t kind;");
    put_if(e->out, has_values, "union {");
    for (uint32_t i = 0; i < machine->events.count; i++) {
        if (machine->events.items[i]->params.count > 0) {
            emit_event_values(e, machine->events.items[i]);
        }
    }
    put_if(e->out, has_values, "} as;");
    put(e->out, "} $_event;\n");
}

static void emit_game_functions(Emitter *e) {
    const IrMachine *machine = e->machine;
    put(e->out, "/* ---- The game defines these ---- */\n");
    for (uint32_t i = 0; i < machine->game_functions.count; i++) {
        const IrGameFunction *function = machine->game_functions.items[i];
        put(e->out, "%s %s_%s(%s *ctx%s);", function->result ? c_type(e, function->result) : "void",
            machine->name.text, function->name.text, e->context,
            c_parameters(e, function->params, true));
    }
    put(e->out,
        "#ifdef @_TRACE\n"
        "void $_trace(const $ *m, %s *ctx, const t2_trace *trace);\n"
        "#endif\n",
        e->context);
}

static void emit_call_prototypes(Emitter *e) {
    const char *context = e->context;
    put(e->out,
        "/* ---- Calls ---- */\n\n"
        "t2_status $_init($ *m, %s *ctx);\n"
        "static inline t2_status $_tick($ *m, %s *ctx, float dt);\n"
        "/* Strides are in bytes; a context stride of 0 shares one context. */\n"
        "void $_tick_all($ *machines, size_t machine_stride, %s *contexts, size_t context_stride, "
        "size_t count, float dt);\n"
        "t2_status $_draw($ *m, %s *ctx);\n"
        "t2_status $_stop($ *m, %s *ctx);\n"
        "t2_status $_restart($ *m, %s *ctx);\n\n"
        "t2_status $_send($ *m, %s *ctx, const $_event *event);",
        context, context, context, context, context, context, context);
    for (uint32_t i = 0; i < e->machine->events.count; i++) {
        const IrEvent *event = e->machine->events.items[i];
        const char *parameters = c_parameters(e, event->params, true);
        put(e->out, "t2_status $_send_%s($ *m, %s *ctx%s);\n$_event $_event_%s(%s);",
            event->name.text, context, parameters, event->name.text,
            *parameters ? parameters + strlen(", ") : "void");
    }
    put_gap(e->out);
}

static void emit_frame_list_prototype(Emitter *e) {
    put(e->out, "/* A state on some stack, or a branch, on which that branch's states stand. */\n"
                "typedef struct $_frame {\n"
                "$_state state; /* $_no_state for a branch */\n"
                "int beneath; /* the index of what it stands on, or -1 */\n"
                "int depth; /* the states on the way up to it, with itself */\n"
                "bool is_pending; /* a state that has not begun */\n"
                "bool has_ended; /* a branch that is over */\n"
                "} $_frame;\n"
                "/* Lists them in the order of drawing. Returns how many there are: at most "
                "@_MAX_FRAMES. */\n"
                "size_t $_frames(const $ *m, $_frame *frames, size_t capacity);");
}

static void emit_question_prototypes(Emitter *e) {
    put(e->out, "/* ---- Questions ---- */\n\n"
                "/* T2_OK, T2_DONE or a fault; T2_BUSY inside a call. */\n"
                "t2_status $_status(const $ *m);\n"
                "$_state $_top(const $ *m);\n"
                "/* Whether the state has begun, anywhere on the stack. */\n"
                "bool $_in(const $ *m, $_state state);\n"
                "int $_depth(const $ *m);\n"
                "const char *$_name($_state state);\n"
                "/* The stack, bottom first. It writes and returns as snprintf does. */\n"
                "size_t $_stack_text(const $ *m, char *text, size_t capacity);");
    if (e->uses->branches) {
        emit_frame_list_prototype(e);
    }
    for (uint32_t i = 0; i < e->machine->variables.count; i++) {
        put(e->out, "%s;", c_getter(e, e->machine->variables.items[i]));
    }
    put_gap(e->out);
}

void emit_header(Emitter *e) {
    put(e->out,
        "#ifndef @_H\n#define @_H\n\n"
        "#include \"%s\"\n\n"
        "#if T2FSM_VERSION != %d || T2FSM_REVISION != %d\n"
        "#error \"this file and t2fsm.h come from different versions of t2gen: generate every "
        "machine again\"\n"
        "#endif\n\n"
        "#define @_MAX_DEPTH %u\n",
        e->saves ? "t2save.h" : "t2fsm.h", T2FSM_VERSION, T2FSM_REVISION, e->layout.depth);
    put_if(e->out, e->uses->branches,
           "/* With those of all branches. */\n#define @_MAX_FRAMES %u\n#define @_MAX_STACKS %u\n",
           e->layout.frame_count, e->layout.rooms.outermost.whole.stacks);
    put_hide_macros(e->out);
    put(e->out, "typedef struct $ $;\n");
    emit_enums(e);
    bool needs_game_types = stores_foreign(e->machine);
    if (!needs_game_types) {
        emit_structs(e);
    }
    emit_game_types(e);
    if (needs_game_types) {
        emit_structs(e);
    }
    emit_event_type(e);
    put(e->out, "#ifdef __cplusplus\nextern \"C\" { /* to the end */\n#endif\n");
    emit_game_functions(e);
    emit_call_prototypes(e);
    emit_question_prototypes(e);
    if (e->saves) {
        emit_save_declarations(e, e->saves);
    }
    e->parts_at = e->out->lines.count;
    emit_idle_tick(e);
    put(e->out, "#ifdef __cplusplus\n/* extern \"C\" */ }\n#endif\n");
    put_restore_macros(e->out);
    put(e->out, "#endif");
}
