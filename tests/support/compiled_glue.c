/* Writes a unit: each machine as mN, with a game made from its declarations. The time to compile
 * it is most of a soak's, so all that can be is left to the host. */
#include "support/compiled_glue.h"

#include <string.h>

#define GLUE_AS_TEXT(...) #__VA_ARGS__

typedef struct Glue {
    Text text;
    const IrMachine *machine;
    const char *name;
} Glue;

/* Values of such a type can be compared, so no struct can stand in for it. */
static bool is_pointer(const IrType *type) {
    const char *star = strrchr(type->c_type, '*');
    return star && star[1 + strspn(star + 1, " \t")] == '\0';
}

static const char *c_type(const Glue *glue, const IrType *type) {
    switch (type->kind) {
    case IR_TYPE_BOOL: return "bool";
    case IR_TYPE_INT: return "int32_t";
    case IR_TYPE_FLOAT: return "float";
    case IR_TYPE_STRING: return "const char *";
    case IR_TYPE_ENUM: return arena_printf(glue->text.arena, "%s_%s", glue->name, type->name.text);
    case IR_TYPE_FOREIGN: break;
    }
    return is_pointer(type) ? "GluePointer" : "GlueForeign";
}

/* Converts the GlueValue `value` to a C value. */
static void add_from_value(Glue *glue, const IrType *type, const char *value) {
    const char *member = type->kind == IR_TYPE_FLOAT ? "f" : "i";
    text_printf(&glue->text, type->kind == IR_TYPE_FOREIGN ? "(%s){%s.%s}" : "(%s)%s.%s",
                c_type(glue, type), value, member);
}

static void add_to_value(Glue *glue, const IrType *type, uint32_t argument) {
    const char *member = type->kind == IR_TYPE_FLOAT    ? "f = "
                         : type->kind == IR_TYPE_STRING ? "s = "
                         : type->kind == IR_TYPE_ENUM   ? "i = (int32_t)"
                                                        : "i = ";
    text_printf(&glue->text, "{.%sa%u%s}, ", member, argument,
                type->kind == IR_TYPE_FOREIGN && !is_pointer(type) ? ".value" : "");
}

static const char *member_path(const Glue *glue, const IrVar *var) {
    return var->storage == IR_IN_C_CONSTANT
               ? arena_printf(glue->text.arena, "glue_constant_%u", var->slot)
               : var->name.text;
}

/* Declares the members, not yet placed, whose paths begin with the `length` bytes of `prefix`.
 * Recurses as deep as a path, which the front end caps. */
static void add_members(Glue *glue, bool *is_placed, const char *prefix, size_t length) {
    for (uint32_t i = 0; i < glue->machine->externals.count; i++) {
        const IrVar *var = glue->machine->externals.items[i];
        const char *path = member_path(glue, var);
        if (is_placed[i] || strncmp(path, prefix, length) != 0) {
            continue;
        }
        size_t word = strcspn(path + length, ".");
        if (path[length + word] == '.') {
            text_add(&glue->text, "    struct {\n");
            add_members(glue, is_placed, path, length + word + 1);
            text_printf(&glue->text, "    } %.*s;\n", (int)word, path + length);
            continue;
        }
        const char *type = var->type->kind == IR_TYPE_ENUM ? "int32_t" : c_type(glue, var->type);
        text_printf(&glue->text, "    %s %s;\n", var->width ? var->width->name : type,
                    path + length);
        is_placed[i] = true;
    }
}

static void add_context(Glue *glue) {
    Text *text = &glue->text;
    IrVars externals = glue->machine->externals;
    text_printf(text, "struct %s_context {\n", glue->name);
    add_members(glue, ARENA_ARRAY(text->arena, bool, externals.count), "", 0);
    text_printf(text, "    int32_t glue_end;\n};\nstatic const size_t glue_offsets_%s[] = {\n",
                glue->name);
    VEC_EACH (const IrVar *const, var, externals) {
        text_printf(text, "    offsetof(struct %s_context, %s),\n", glue->name,
                    member_path(glue, *var));
    }
    text_printf(text, "    sizeof(struct %s_context)};\n", glue->name);
    VEC_EACH (const IrVar *const, var, externals) {
        if ((*var)->storage == IR_IN_C_CONSTANT) {
            text_printf(text, "#define %s (((struct %s_context *)glue_host.context)->%s)\n",
                        (*var)->name.text, glue->name, member_path(glue, *var));
        }
    }
}

static void add_machine_source(Glue *glue, uint32_t index, bool has_trace_hook) {
    if (has_trace_hook) {
        text_printf(&glue->text, "#define M%u_FSM_TRACE\n", index);
    }
    text_printf(&glue->text, "#include \"%s_fsm.c\"\n", glue->name);
    if (has_trace_hook) {
        text_printf(&glue->text, "GLUE_TRACE_HOOK(%s)\n", glue->name);
    }
    for (uint32_t i = 0; i < glue->machine->externals.count; i++) {
        const IrVar *var = glue->machine->externals.items[i];
        if (var->storage == IR_IN_C_CONSTANT) {
            text_printf(&glue->text, "#undef %s\n", var->name.text);
        }
    }
}

static void add_function(Glue *glue, const IrGameFunction *function) {
    Text *text = &glue->text;
    text_printf(text, "%s %s_%s(struct %s_context *context",
                function->result ? c_type(glue, function->result) : "void", glue->name,
                function->name.text, glue->name);
    for (uint32_t i = 0; i < function->params.count; i++) {
        text_printf(text, ", %s a%u", c_type(glue, function->params.items[i].type), i);
    }
    text_add(text, ") {\n    GlueValue values[] = {");
    for (uint32_t i = 0; i < function->params.count; i++) {
        add_to_value(glue, function->params.items[i].type, i);
    }
    text_add(text, "{0}};\n    ");
    const char *call = arena_printf(
        text->arena, "glue_host.call(glue_host.self, context, %u, values)", function->index);
    if (function->result) {
        text_add(text, "return ");
        add_from_value(glue, function->result, call);
    } else {
        text_add(text, call);
    }
    text_add(text, ";\n}\n");
}

static void add_event_values(Glue *glue, const IrEvent *event, const char *separator) {
    for (uint32_t i = 0; i < event->params.count; i++) {
        text_add(&glue->text, i == 0 ? separator : ", ");
        add_from_value(glue, event->params.items[i].type,
                       arena_printf(glue->text.arena, "values[%u]", i));
    }
    text_add(&glue->text, ");\n");
}

static void add_calls(Glue *glue) {
    Text *text = &glue->text;
    text_printf(text, "GLUE_BEGIN_CALLS(%s)\n", glue->name);
    for (uint32_t i = 0; i < glue->machine->events.count; i++) {
        const IrEvent *event = glue->machine->events.items[i];
        text_printf(text, "case GLUE_SEND + %u:\n", i);
        text_printf(text, "    if (!glue_host.is_batched) return %s_fsm_send_%s(machine, context",
                    glue->name, event->name.text);
        add_event_values(glue, event, ", ");
        text_printf(text, "    event = %s_fsm_event_%s(", glue->name, event->name.text);
        add_event_values(glue, event, "");
        text_add(text, "    break;\n");
    }
    text_printf(text, "GLUE_END_CALLS(%s)\n", glue->name);
}

/* Returns the members of its GlueMachine. A C type is saved as the simulator does it. */
static const char *add_saves(Glue *glue, uint32_t index) {
    const char *name = glue->name;
    for (uint32_t i = 0; i < glue->machine->types.count; i++) {
        const IrType *type = glue->machine->types.items[i];
        if (type->kind == IR_TYPE_FOREIGN) {
            text_printf(&glue->text, "GLUE_SAVE_TYPE(%s, %s, %s_fsm_save_%s, %s_fsm_load_%s)\n",
                        name, c_type(glue, type), name, type->name.text, name, type->name.text);
        }
    }
    text_printf(&glue->text, "GLUE_SAVES(%s)\n", name);
    return arena_printf(glue->text.arena, "M%u_FSM_MAX_SAVE, glue_save_%s, glue_load_%s", index,
                        name, name);
}

static const char prelude[] =
    "typedef struct GlueForeign { int32_t value; } GlueForeign;\n"
    "typedef int32_t GluePointer;\n"
    "GlueHost glue_host;\n"
    "#define GLUE_TRACE_HOOK(m) \\\n"
    "void m##_fsm_trace(const m##_fsm *fsm, struct m##_context *c, const t2_trace *trace) { \\\n"
    "    (void)fsm, (void)c; \\\n"
    "    glue_host.trace(glue_host.self, trace); \\\n"
    "}\n"
    "#define GLUE_BEGIN_CALLS(m) \\\n"
    "static t2_status glue_call_##m(void *machine, void *context, int kind, \\\n"
    "                               const GlueValue *values) { \\\n"
    "    m##_fsm_event event; \\\n"
    "    t2_clear(&event, sizeof event); \\\n"
    "    switch (kind) { \\\n"
    "    case GLUE_INIT: return m##_fsm_init(machine, context); \\\n"
    "    case GLUE_DRAW: return m##_fsm_draw(machine, context); \\\n"
    "    case GLUE_STOP: return m##_fsm_stop(machine, context); \\\n"
    "    case GLUE_RESTART: return m##_fsm_restart(machine, context); \\\n"
    "    case GLUE_TICK: \\\n"
    "        if (!glue_host.is_batched) return m##_fsm_tick(machine, context, values->f); \\\n"
    "        m##_fsm_tick_all(machine, sizeof(m##_fsm), context, 0, 1, values->f); \\\n"
    "        return m##_fsm_status(machine);\n"
    "#define GLUE_SAVE_TYPE(m, Type, save, load) \\\n"
    "size_t save(const Type *from, unsigned char *bytes) { \\\n"
    "    uint32_t bits; \\\n"
    "    t2_copy(&bits, from, 4); \\\n"
    "    for (int i = 0; i < 4; i++) bytes[i] = (unsigned char)(bits >> 8 * i); \\\n"
    "    return 4; \\\n"
    "} \\\n"
    "void load(struct m##_context *context, Type *to, const unsigned char *bytes, \\\n"
    "          size_t size) { \\\n"
    "    unsigned char first[4] = {0}; \\\n"
    "    t2_copy(first, bytes, size < 4 ? size : 4); \\\n"
    "    const uint32_t bits = t2_save_u32(first); \\\n"
    "    (void)context, t2_copy(to, &bits, 4); \\\n"
    "}\n"
    "#define GLUE_SAVES(m) \\\n"
    "static size_t glue_save_##m(const void *machine, void *bytes, size_t capacity) { \\\n"
    "    return m##_fsm_save(machine, bytes, capacity); \\\n"
    "} \\\n"
    "static t2_status glue_load_##m(void *machine, void *context, const void *bytes, \\\n"
    "                               size_t size) { \\\n"
    "    return m##_fsm_load(machine, context, bytes, size); \\\n"
    "}\n"
    "#define GLUE_END_CALLS(m) \\\n"
    "    } \\\n"
    "    return m##_fsm_send(machine, context, &event); \\\n"
    "} \\\n"
    "static size_t glue_stack_##m(const void *machine, char *text, size_t capacity) { \\\n"
    "    return m##_fsm_stack_text(machine, text, capacity); \\\n"
    "}\n";

/* Every expression points at its type, so a C type is respelt in place while it is emitted. */
static void swap_c_types(const IrMachine *machine, const char **spellings) {
    for (uint32_t i = 0; i < machine->types.count; i++) {
        IrType *type = (IrType *)machine->types.items[i];
        if (type->kind == IR_TYPE_FOREIGN) {
            const char *other = spellings[i]       ? spellings[i]
                                : is_pointer(type) ? "GluePointer"
                                                   : "GlueForeign";
            spellings[i] = type->c_type;
            type->c_type = other;
        }
    }
}

static EmitFiles emit_renamed(const Glue *glue, const CompiledSpec *spec, bool has_saves) {
    Arena *arena = glue->text.arena;
    IrMachine renamed = *glue->machine;
    renamed.name.text = glue->name;
    renamed.includes.count = 0;
    renamed.context_type = arena_printf(arena, "struct %s_context", glue->name);
    const char **spellings = ARENA_ARRAY(arena, const char *, renamed.types.count);
    swap_c_types(&renamed, spellings);
    EmitFiles files = emit_c(arena, &renamed, spec->depth,
                             (EmitOptions){.base_name = glue->name,
                                           .has_saves = has_saves,
                                           .proved_assertions = spec->proved_assertions});
    swap_c_types(&renamed, spellings);
    return files;
}

EmitFiles glue_files(Arena *arena, const CompiledSpec *specs, uint32_t count,
                     CompiledOptions options) {
    Glue glue = {.text.arena = arena};
    Text table = {.arena = arena};
    EmitFiles files = {0};
    VEC_PUSH(arena, files, (EmitFile){.name = "unit.c"});
    text_printf(&glue.text, "#include \"t2fsm.h\"\n%s\n%s", GLUE_DECLARATIONS(GLUE_AS_TEXT),
                prelude);
    for (uint32_t i = 0; i < count; i++) {
        glue.machine = specs[i].machine;
        glue.name = arena_printf(arena, "m%u", i);
        EmitFiles emitted = emit_renamed(&glue, &specs[i], options.has_saves);
        for (uint32_t j = 0; j < (i == 0 ? emitted.count : EMIT_RUNTIME); j++) {
            VEC_PUSH(arena, files, emitted.items[j]);
        }
        add_context(&glue);
        add_machine_source(&glue, i, options.has_trace_hook);
        for (uint32_t j = 0; j < glue.machine->game_functions.count; j++) {
            add_function(&glue, glue.machine->game_functions.items[j]);
        }
        add_calls(&glue);
        text_printf(&table,
                    "    {sizeof(m%u_fsm), glue_offsets_m%u, glue_call_m%u, glue_stack_m%u, %s},\n",
                    i, i, i, i, options.has_saves ? add_saves(&glue, i) : "0, NULL, NULL");
    }
    text_printf(&glue.text, "const GlueMachine glue_machines[] = {\n%s};\n", text_string(&table));
    files.items[0].text = text_string(&glue.text);
    files.items[0].length = glue.text.length;
    return files;
}
