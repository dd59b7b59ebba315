#include "emit/c/emit.h"

#include "base/version.h"
#include "emit/c/macros.h"
#include "emit/c/names.h"
#include "emit/c/save.h"
#include "emit/c/sections.h"

#include <string.h>

/* Only a first guess at the size of the source. */
enum { USUAL_BYTES_PER_PLACE = 600 };

static const unsigned char runtime_bytes[] = {
#include "t2fsm.h.inc"
    0};

static const unsigned char save_runtime_bytes[] = {
#include "t2save.h.inc"
    0};

static CWriter new_writer(Arena *arena, const IrMachine *machine) {
    const char *prefix = arena_printf(arena, "%s_fsm", machine->name.text);
    char *upper = arena_string(arena, prefix, strlen(prefix));
    for (char *at = upper; *at; at++) {
        *at = (char)(*at >= 'a' && *at <= 'z' ? *at - 'a' + 'A' : *at);
    }
    CWriter writer = {.text.arena = arena,
                      .formatted.arena = arena,
                      .prefix = prefix,
                      .macro_prefix = upper,
                      .prefix_length = strlen(prefix)};
    put(&writer,
        EMIT_MARK " " T2GEN_VERSION " for the machine %s. Edit the spec, not this file. */",
        machine->name.text);
    return writer;
}

static const char *source_path(Arena *arena, const char *folder, const char *name) {
    if (!folder || !*folder) {
        return name;
    }
    return arena_printf(arena, "%s%s%s", folder, folder[strlen(folder) - 1] == '/' ? "" : "/",
                        name);
}

static void emit_source(Emitter *e, const char *header_name) {
    put(e->out, "#include \"%s\"\n", header_name);
    put_hide_macros(e->out);
    emit_tables(e);
    emit_stack_changes(e);
    emit_states(e);
    emit_run_loop(e);
    emit_events(e);
    emit_calls(e);
    emit_sends(e);
    emit_tick(e);
    emit_questions(e);
    if (e->saves) {
        emit_save_functions(e, e->saves);
    }
    put(e->out, "T2_END_GENERATED");
    put_restore_macros(e->out);
}

static Text runtime_copy(Arena *arena, const char *name, const char *guard,
                         const unsigned char *bytes) {
    Text copy = {.arena = arena};
    text_add(&copy, EMIT_MARK ", as a copy of its runtime. */\n");
    add_shielded_runtime(&copy, name, guard, (const char *)bytes);
    return copy;
}

static void add_runtime(Arena *arena, EmitFiles *files, bool has_saves) {
    Text copy = runtime_copy(arena, "t2fsm.h", "T2FSM_H", runtime_bytes);
    add_macro_requests(&copy);
    VEC_PUSH(arena, *files, (EmitFile){"t2fsm.h", text_string(&copy), copy.length});
    if (has_saves) {
        copy = runtime_copy(arena, "t2save.h", "T2SAVE_H", save_runtime_bytes);
        VEC_PUSH(arena, *files, (EmitFile){"t2save.h", text_string(&copy), copy.length});
    }
}

EmitFiles emit_c(Arena *arena, const IrMachine *machine, uint32_t depth, EmitOptions options) {
    const char *header_name = arena_printf(arena, "%s_fsm.h", options.base_name);
    const char *source_name = arena_printf(arena, "%s_fsm.c", options.base_name);
    CWriter header = new_writer(arena, machine);
    CWriter source = new_writer(arena, machine);
    source.path = options.has_lines ? source_path(arena, options.folder, source_name) : NULL;

    Emitter e = {.arena = arena,
                 .machine = machine,
                 .layout =
                     lay_out(arena, machine, depth, options.has_saves, options.proved_assertions),
                 .out = &header};
    e.uses = &e.layout.uses;
    e.usage = &e.layout.usage;
    header.top = source.top = e.uses->branches ? "call->stack->top" : "m->depth";
    e.is_small = e.layout.place_count <= PLACES_PER_FUNCTION;
    e.eager = e.is_small ? "T2_INLINE " : "inline ";
    e.helper = e.is_small ? "inline " : "T2_NOINLINE ";
    e.saves = options.has_saves ? save_tables_new(arena, machine) : NULL;
    prepare_names(&e);
    emit_header(&e);
    e.out = &source;
    expect_bytes(&source, (size_t)e.layout.place_count * USUAL_BYTES_PER_PLACE);
    emit_source(&e, header_name);

    EmitFiles files = {0};
    VEC_PUSH(arena, files, (EmitFile){header_name, text_string(&header.text), header.text.length});
    VEC_PUSH(arena, files, (EmitFile){source_name, text_string(&source.text), source.text.length});
    add_runtime(arena, &files, options.has_saves);
    return files;
}
