#include "emit/c/emit.h"

#include "base/version.h"
#include "emit/c/expr.h"
#include "emit/c/macros.h"
#include "emit/c/names.h"
#include "emit/c/print.h"
#include "emit/c/runtime.h"
#include "emit/c/save.h"
#include "emit/c/sections.h"
#include "emit/c/unused.h"

#include <string.h>

static CWriter new_writer(Arena *arena, const IrMachine *machine) {
    const char *prefix = arena_printf(arena, "%s_fsm", machine->name.text);
    char *upper = arena_string(arena, prefix, strlen(prefix));
    for (char *at = upper; *at; at++) {
        *at = (char)(*at >= 'a' && *at <= 'z' ? *at - 'a' + 'A' : *at);
    }
    CWriter writer = {.arena = arena,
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
    put_if(e->out, e->usage->has_floats, "T2_END_EXACT");
    put_restore_macros(e->out);
    const uint32_t end = e->out->lines.count;
    emit_constants(e);
    move_lines_back(e->out, end, e->constants_at);
}

static void add_file(EmitFiles *files, const char *name, Text text) {
    VEC_PUSH(text.arena, *files, (EmitFile){name, text_string(&text), text.length});
}

EmitFiles emit_c(Arena *arena, const IrMachine *machine, uint32_t depth, EmitOptions options) {
    const char *header_name = arena_printf(arena, "%s_fsm.h", options.base_name);
    const char *source_name = arena_printf(arena, "%s_fsm.c", options.base_name);
    CWriter header = new_writer(arena, machine);
    CWriter source = new_writer(arena, machine);

    Emitter e = {.arena = arena,
                 .machine = machine,
                 .layout =
                     lay_out(arena, machine, depth, options.has_saves, options.proved_assertions),
                 .out = &header};
    e.uses = &e.layout.uses;
    e.usage = &e.layout.usage;
    header.top = source.top = e.uses->branches ? "call->stack->top" : "m->depth";
    e.is_small = e.layout.place_count <= PLACES_PER_FUNCTION;
    e.calls_directly = e.is_small && !e.uses->queue;
    e.eager = e.is_small ? "T2_INLINE " : "inline ";
    e.helper = e.is_small ? "inline " : "T2_NOINLINE ";
    e.saves = options.has_saves ? save_tables_new(arena, machine) : NULL;
    prepare_names(&e);
    emit_header(&e);
    e.out = &source;
    emit_source(&e, header_name);
    drop_unused(&source, spell(&source, "@_NOTE"), e.uses->queue ? "m, ctx, call" : "m, ctx");
    const uint32_t header_end = header.lines.count;
    put_runtime_parts(&header, &source, options.has_saves);
    move_lines_back(&header, header_end, e.parts_at);

    EmitFiles files = {0};
    add_file(&files, header_name, print_lines(arena, header.lines, NULL));
    add_file(
        &files, source_name,
        print_lines(arena, source.lines,
                    options.has_lines ? source_path(arena, options.folder, source_name) : NULL));
    add_file(&files, "t2fsm.h", t2fsm_copy(arena));
    if (options.has_saves) {
        add_file(&files, "t2save.h", t2save_copy(arena));
    }
    return files;
}
