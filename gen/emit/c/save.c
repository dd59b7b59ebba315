/* $_save_NAME and $_load_NAME are the game's, for its C types. The names here begin with $_saved or
 * $_loading, which no type's can give. */
#include "emit/c/save.h"

#include "emit/c/code.h"
#include "emit/c/names.h"

#include <inttypes.h>

static bool is_saved_by_game(const SaveTables *tables, const IrType *type) {
    return type->kind == IR_TYPE_FOREIGN && tables->is_stored[type->index];
}

void emit_save_declarations(Emitter *e, const SaveTables *tables) {
    SaveSize size = save_greatest_size(tables, e->layout.depth);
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

/* ---- Frames ---- */

static bool has_frame_data(const Emitter *e) {
    bool has_data = false;
    for (uint32_t i = 0; i < e->machine->states.count; i++) {
        has_data |= e->layout.states[i].has_data;
    }
    return has_data;
}

static void emit_first_places(Emitter *e) {
    put(e->out, "static const %s $_saved_first_places[] = {",
        c_unsigned(e->layout.place_count - 1));
    for (uint32_t i = 0; i < e->machine->states.count; i++) {
        put(e->out, "%s,", c_place(e, e->machine->states.items[i], PLACE_PENDING));
    }
    put(e->out, "};\n");
}

static void emit_reading(Emitter *e) {
    put(e->out,
        "typedef struct $_saved {\n"
        "const $ *reading;\n"
        "$ *m; /* these only in a load */\n"
        "%s *ctx;\n"
        "$_call *call;\n"
        "bool is_in_call;\n"
        "} $_saved;\n",
        e->context);
    put(e->out,
        "static void $_saved_frame(void *self, uint32_t level, t2_save_frame *frame) {\n"
        "const $ *const m = (($_saved *)self)->reading;\n"
        "const uint32_t place = m->places[level - 1];\n"
        "frame->state = (uint32_t)$_places[place].state - 1;\n"
        "frame->place = place - $_saved_first_places[frame->state];\n"
        "frame->owner = m->owners[level - 1];\n"
        "const $_countdown *const wait = frame->owner ? &m->frozen[level - 1] : &m->wait;\n"
        "frame->ticks = $_places[place].flags & T2_SECONDS ? 0 : wait->ticks;\n"
        "frame->seconds = $_places[place].flags & T2_SECONDS ? wait->seconds : 0.0;\n"
        "}\n\n"
        "static const void *$_saved_data(void *self, uint32_t level) {\n"
        "const $ *const m = (($_saved *)self)->reading;\n"
        "return %sm;\n"
        "}\n",
        has_frame_data(e) ? "level > 0 ? (const void *)&m->frames[level - 1] : " : "");
}

static void emit_writing(Emitter *e) {
    put(e->out, "static void *$_loading_data(void *self, uint32_t level, uint32_t state) {\n"
                "$ *const m = (($_saved *)self)->m;");
    put_if(e->out, has_frame_data(e),
           "if (level > 0) {\n"
           "t2_clear(&m->frames[level - 1], sizeof m->frames[0]);\n"
           "return &m->frames[level - 1];\n"
           "}");
    const char *level_type = c_unsigned(e->layout.depth);
    put(e->out,
        "return m;\n"
        "}\n\n"
        "static void $_loading_frame(void *self, uint32_t level, const t2_save_frame *frame) {\n"
        "$ *const m = (($_saved *)self)->m;\n"
        "const uint32_t place = $_saved_first_places[frame->state] + frame->place;\n"
        "$_countdown *const wait = frame->owner ? &m->frozen[level - 1] : &m->wait;\n"
        "m->places[level - 1] = (%s)place;\n"
        "m->owners[level - 1] = (%s)frame->owner;\n"
        "m->depth = (%s)level;\n"
        "if ($_places[place].flags & T2_SECONDS) {\n"
        "wait->seconds = frame->seconds;\n"
        "} else {\n"
        "wait->ticks = frame->ticks;\n"
        "}\n"
        "}\n",
        c_unsigned(e->layout.place_count - 1), level_type, level_type);
}

/* ---- C types ---- */

static void emit_c_values(Emitter *e, const SaveTables *tables) {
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
    put(e->out,
        "static size_t $_saved_value(uint32_t type, const void *value, unsigned char *bytes) {\n"
        "%sreturn 0;\n"
        "}\n\n"
        "static void $_loading_value(void *self, uint32_t type, void *value, t2_save_bytes bytes) "
        "{\n"
        "%s}\n",
        text_string(&saves), text_string(&loads));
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

static void emit_load_orders(Emitter *e, bool has_initializers) {
    put(e->out, "static bool $_loading_order(void *self, t2_save_order order, uint32_t number) {\n"
                "$_saved *const saved = ($_saved *)self;\n"
                "$ *const m = saved->m;\n"
                "$_call *const call = saved->call;\n"
                "if (order == T2_SAVE_CLEAR) {\n"
                "t2_clear(m, sizeof *m);\n"
                "if (number == T2_OVERFLOW) m->mode = T2_MODE_OVERFLOW;\n"
                "if (number == T2_RUNAWAY) m->mode = T2_MODE_RUNAWAY;\n"
                "} else if (order == T2_SAVE_BEGIN_CALL) {\n"
                "saved->is_in_call = true;\n"
                "$_begin_call(m, saved->ctx, call);");
    put_if(e->out, has_initializers,
           "} else if (order == T2_SAVE_INITIALIZE) {\n"
           "$_loading_firsts[number - 1](m, saved->ctx, call, m->depth);");
    put_if(e->out, has_initializers && e->uses->faulting_functions,
           "if (call->budget < 0) {\n"
           "/* A function has faulted. The state becomes pending, so that no exit hook runs. */\n"
           "const int state = $_places[m->places[m->depth - 1]].state;\n"
           "m->places[m->depth - 1] = $_saved_first_places[state - 1];\n"
           "$_fault(m, saved->ctx, call, T2_MODE_RUNAWAY, 0);\n"
           "return false;\n"
           "}");
    put(e->out, "} else if (order == T2_SAVE_REMOVE) {\n"
                "$_remove_above(m, saved->ctx, call, (int)number, 0);\n"
                "} else if (order == T2_SAVE_RESTART) {\n"
                "$_settle(m, saved->ctx, call, $_start(m, saved->ctx, call));\n"
                "} else {\n"
                "$_settle(m, saved->ctx, call, T2_STEP_RUNS);\n"
                "}\n"
                "return true;\n"
                "}\n");
}

static void emit_public_functions(Emitter *e) {
    put(e->out,
        "static const t2_save_access $_saved_access = {\n"
        "$_saved_frame, $_saved_data, $_loading_data, $_loading_frame,\n"
        "$_saved_value, $_loading_value, $_loading_order,\n"
        "};\n\n"
        "size_t $_save(const $ *m, void *bytes, size_t capacity) {\n"
        "const t2_status status = t2_mode_status(m->mode);\n"
        "if (status == T2_BUSY) return 0;\n"
        "$_saved saved = {m, NULL, NULL, NULL, false};\n"
        "return t2_save_write(&$_saved_spec, &$_saved_access, &saved, status, m->depth, bytes, "
        "capacity);\n"
        "}\n");
    put(e->out,
        "t2_status $_load($ *m, %s *ctx, const void *bytes, size_t size) {\n"
        "if (m->busy_mark == T2_BUSY_MARK && t2_mode_status(m->mode) == T2_BUSY) return T2_BUSY;\n"
        "$_call call;\n"
        "t2_clear(&call, sizeof call);\n"
        "$_saved saved = {m, m, ctx, &call, false};\n"
        "const t2_status status = t2_save_read(&$_saved_spec, &$_saved_access, &saved, "
        "@_MAX_DEPTH, bytes, size);\n"
        "if (status == T2_BAD_SAVE) return status;\n"
        "if (m->depth > 0) *(saved.is_in_call ? &call.mode : &m->mode) = $_resting_mode(m);\n"
        "const t2_status ending = saved.is_in_call ? $_end_call(m, ctx, &call, status) : status;\n"
        "return ending == T2_DONE ? status : ending;\n"
        "}\n",
        e->context);
    put(e->out,
        "t2_losses $_losses(const void *bytes, size_t size, char *text, size_t capacity) {\n"
        "return t2_save_tell(&$_saved_spec, @_MAX_DEPTH, bytes, size, \"\", text, capacity);\n"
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
    emit_first_places(e);
    emit_reading(e);
    emit_writing(e);
    emit_c_values(e, tables);
    if (tables->initializers.count > 0) {
        emit_initializers(e, tables);
    }
    emit_load_orders(e, tables->initializers.count > 0);
    emit_public_functions(e);
}
