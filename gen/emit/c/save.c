/* $_save_NAME and $_load_NAME are the game's, for its C types. The names here begin with $_saved or
 * $_loading, which no type's can give. */
#include "emit/c/save.h"

#include "emit/c/branches.h"
#include "emit/c/code.h"
#include "emit/c/expr.h"
#include "emit/c/names.h"

#include <inttypes.h>

static bool is_saved_by_game(const SaveTables *tables, const IrType *type) {
    return type->kind == IR_TYPE_FOREIGN && tables->is_stored[type->index];
}

void emit_save_declarations(Emitter *e, const SaveTables *tables) {
    SaveSize size = save_greatest_size(tables, e->layout.frame_count);
    put(e->out, "/* ---- Saves ---- */\n\n#define @_MAX_SAVE %s\n",
        size.c_values == 0
            ? arena_printf(e->arena, "%" PRIu64 "U", size.bytes)
            : arena_printf(e->arena, "(%" PRIu64 "U + (size_t)%" PRIu64 " * T2_SAVE_VALUE_SIZE)",
                           size.bytes, size.c_values));
    put(e->out,
        "/* Returns the size needed, even if that is more than `capacity`; 0 inside a call. */\n"
        "size_t $_save(const $ *m, void *bytes, size_t capacity);\n"
        "/* T2_OK, T2_MIGRATED after an edit of the spec, or T2_BAD_SAVE. */\n"
        "t2_status $_load($ *m, %s *ctx, const void *bytes, size_t size);\n"
        "/* What loading those bytes loses, asked before or after. The text is for a log, and is\n"
        " * written as by snprintf. */\n"
        "t2_losses $_losses(const void *bytes, size_t size, char *text, size_t capacity);\n",
        e->context);
    for (uint32_t i = 0; i < e->machine->types.count; i++) {
        const IrType *type = e->machine->types.items[i];
        put_if(e->out, is_saved_by_game(tables, type),
               "/* The game defines these. The first writes at most T2_SAVE_VALUE_SIZE bytes. */\n"
               "size_t $_save_%s(const %s *value, unsigned char *bytes);\n"
               "void $_load_%s(%s *ctx, %s *value, const unsigned char *bytes, size_t size);\n",
               type->name.text, c_type(e, type), type->name.text, e->context, c_type(e, type));
    }
}

/* ---- C types ---- */

/* Returns whether the machine holds any. */
static bool emit_c_values(Emitter *e, const SaveTables *tables) {
    Text saves = {.arena = e->arena};
    Text loads = {.arena = e->arena};
    for (uint32_t i = 0; i < e->machine->types.count; i++) {
        const IrType *type = e->machine->types.items[i];
        if (is_saved_by_game(tables, type)) {
            text_add(&saves,
                     spell(e->out, "if (type == %u) return $_save_%s((const %s *)value, bytes);\n",
                           i, type->name.text, c_type(e, type)));
            text_add(&loads, spell(e->out,
                                   "if (type == %u) $_load_%s((($_saved *)self)->ctx, (%s *)value, "
                                   "bytes.start, bytes.size);\n",
                                   i, type->name.text, c_type(e, type)));
        }
    }
    put_if(
        e->out, saves.length > 0,
        "static size_t $_saved_value(uint32_t type, const void *value, unsigned char *bytes) {\n"
        "%sreturn 0;\n"
        "}\n\n"
        "static void $_loading_value(void *self, uint32_t type, void *value, t2_save_bytes bytes) "
        "{\n"
        "%s}\n",
        text_string(&saves), text_string(&loads));
    return saves.length > 0;
}

/* ---- Migration ---- */

static void emit_initializer(Emitter *e, const SaveInitializer *initializer, uint32_t number) {
    IrHandler handler = initializer->handler;
    Map declared = {0};
    handler.code.temporaries = (IrVars){0};
    VEC_EACH (const IrInstr, instr, handler.code.instrs) {
        const IrVar *var = instr->target;
        if (var && var->storage == IR_IN_TEMPORARY &&
            map_add(e->arena, &declared, &var->id, sizeof var->id, NULL) ==
                handler.code.temporaries.count) {
            VEC_PUSH(e->arena, handler.code.temporaries, var);
        }
    }
    emit_handler(e, initializer->state, &handler, spell(e->out, "$_loading_first_%u", number),
                 LEVEL_VARIES);
    put_origin(e->out, (Span){0});
}

static void emit_initializers(Emitter *e, const SaveTables *tables) {
    uint32_t count = tables->initializers.count;
    put(e->out, "/* These serve the variables and timers that a save lacks. */");
    for (uint32_t i = 0; i < count; i++) {
        emit_initializer(e, &tables->initializers.items[i], i + 1);
    }
    put(e->out, "static void (*const $_loading_firsts[])(%s, int level) = {", e->parameters);
    for (uint32_t i = 0; i < count; i++) {
        put(e->out, "$_loading_first_%u,", i + 1);
    }
    put(e->out, "};\n");
}

/* $_settle goes past whatever a top waits at, so each stack is first asked whether it was cut. */
static void emit_settling_in_branches(Emitter *e) {
    put(e->out,
        "static t2_step $_loading_step(%s) {\n"
        "if (m->owners[^ - 1] || ($_flags(m, ^) & T2_PENDING)) return T2_STEP_RUNS;\n"
        "if (!m->forks[^ - 1]) return T2_STEP_RESTS;",
        e->parameters);
    emit_round(e, spell(e->out, "$_settle(m, ctx, call, $_loading_step(m, ctx, call));"));
    put(e->out, "}\n");
}

static void emit_initializing(Emitter *e) {
    bool can_fault = e->uses->faulting_functions;
    put(e->out, "} else if (order == T2_SAVE_INITIALIZE) {\nconst int level = ^;");
    put_if(e->out, can_fault,
           "/* It is pending meanwhile, so that a fault runs none of its exit hooks. */\n"
           "const %s place = m->places[level - 1];\n"
           "m->places[level - 1] = $_saved_first_places[$_places[place].state - 1];",
           c_unsigned(e->layout.place_count - 1));
    put(e->out, "$_loading_firsts[number - 1](m, ctx, call, level);");
    put_if(e->out, can_fault,
           "if (^ > 0 && call->budget < 0) $_fault(m, ctx, call, T2_MODE_RUNAWAY, 0);\n"
           "if (^ == 0) return false;\nm->places[level - 1] = place;");
}

static void emit_removing(Emitter *e) {
    const IrVar *loading = e->machine->loading;
    const char *flag =
        loading && is_used_result(&e->layout, loading) ? c_variable(e, loading) : NULL;
    put(e->out, "} else if (order == T2_SAVE_REMOVE) {");
    put_if(e->out, flag, "%s = true;", flag);
    put(e->out, "$_remove_above(m, ctx, call, %s(int)number, 0);",
        e->uses->branches ? "call->stack->bottom - 1 + " : "");
    put_if(e->out, flag, "%s = false;", flag);
}

static void emit_load_orders(Emitter *e, bool has_initializers) {
    bool branches = e->uses->branches;
    bool has_hooks = e->tasks[TASK_LOADED].count > 0;
    if (branches) {
        emit_settling_in_branches(e);
    }
    if (branches && has_hooks) {
        emit_frame_walk(e, "loading_hooks", "loaded_hooks");
    }
    put(e->out,
        "static bool $_loading_order(void *self, t2_save_order order, uint32_t number) {\n"
        "$_saved *const saved = ($_saved *)self;\n"
        "$ *const m = saved->m;\n"
        "%s *const ctx = saved->ctx;\n"
        "$_call *const call = saved->call;",
        e->context);
    put_if(e->out, branches, "call->stack = &m->stacks[saved->stack];");
    put(e->out, "if (order == T2_SAVE_CLEAR) {\n"
                "t2_clear(m, sizeof *m);\n"
                "m->mode = (uint8_t)number;");
    put_if(e->out, branches, "$_open_outermost(m);");
    put(e->out, "} else if (order == T2_SAVE_BEGIN_CALL) {\n"
                "saved->is_in_call = true;\n"
                "$_begin_call(m, ctx, call);");
    if (has_initializers) {
        emit_initializing(e);
    }
    emit_removing(e);
    put_if(
        e->out, has_hooks, "} else if (order == T2_SAVE_LOADED) {\n%s",
        spell(
            e->out,
            branches
                ? "$_loading_hooks(m, ctx, call);"
                : "for (int level = 1; level <= ^; level++) $_loaded_hooks(m, ctx, call, level);"));
    put(e->out,
        "} else if (order == T2_SAVE_RESTART) {\n"
        "$_settle(m, ctx, call, $_start(m, ctx, call));\n"
        "} else {\n"
        "$_settle(m, ctx, call, %s);\n"
        "}\n"
        "return %s;\n"
        "}\n",
        branches ? spell(e->out, "$_loading_step(m, ctx, call)") : "T2_STEP_RUNS",
        e->uses->faulting_hooks ? "!call->failure" : "true");
}

static void emit_public_functions(Emitter *e, bool has_c_values) {
    bool branches = e->uses->branches;
    const char *stack = branches ? ", 0" : "";
    put(e->out,
        "static const t2_save_access $_saved_access = {\n"
        "$_saved_frame, $_saved_data, $_loading_data, $_loading_frame,\n"
        "%s, $_loading_order, %s,\n"
        "};\n\n"
        "size_t $_save(const $ *m, void *bytes, size_t capacity) {\n"
        "$_saved saved = {m, NULL, NULL, NULL, false%s};\n"
        "return t2_save_write(&$_saved_spec, &$_saved_access, &saved, m->mode, %s, bytes, "
        "capacity);\n"
        "}\n",
        spell(e->out, has_c_values ? "$_saved_value, $_loading_value" : "NULL, NULL"),
        spell(e->out, branches ? "$_saved_enter, $_saved_leave" : "NULL, NULL"), stack,
        branches ? "(uint32_t)m->stacks[0].top" : e->depth);
    put(e->out,
        "t2_status $_load($ *m, %s *ctx, const void *bytes, size_t size) {\n"
        "if (m->busy_mark == T2_BUSY_MARK && t2_mode_status(m->mode) == T2_BUSY) return T2_BUSY;\n"
        "$_call call;\n"
        "t2_clear(&call, sizeof call);\n"
        "$_saved saved = {m, m, ctx, &call, false%s};\n"
        "const t2_status status = t2_save_read(&$_saved_spec, &$_saved_access, &saved, bytes, "
        "size);\n"
        "if (status == T2_BAD_SAVE) return status;",
        e->context, stack);
    put_if(e->out, branches, "call.stack = m->stacks;");
    put(e->out,
        "if (%s > 0) *(saved.is_in_call ? &call.mode : &m->mode) = $_resting_mode(%s);\n"
        "const t2_status ending = saved.is_in_call ? $_end_call(m, ctx, &call, status) : status;\n"
        "return ending == T2_DONE ? status : ending;\n"
        "}\n",
        e->depth, branches ? "m, &call" : "m");
    put(e->out,
        "t2_losses $_losses(const void *bytes, size_t size, char *text, size_t capacity) {\n"
        "return t2_save_tell(&$_saved_spec, bytes, size, \"\", text, capacity);\n"
        "}\n");
}

void emit_save_functions(Emitter *e, const SaveTables *tables) {
    put(e->out,
        "/* ---- Saves: see t2save.h ---- */\n\n"
        "#if T2SAVE_VERSION != %d\n"
        "#error \"this file and t2save.h come from different versions of t2gen: generate every "
        "machine again\"\n"
        "#endif\n",
        T2SAVE_VERSION);
    emit_save_tables(e, tables);
    emit_frame_access(e);
    const bool has_c_values = emit_c_values(e, tables);
    if (tables->initializers.count > 0) {
        emit_initializers(e, tables);
    }
    emit_load_orders(e, tables->initializers.count > 0);
    emit_public_functions(e, has_c_values);
}
