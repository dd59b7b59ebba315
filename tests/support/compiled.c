/* Builds and loads a unit, and carries the player's calls and the machines' actions across. */
#include "diag/input.h"
#include "ir/operate.h"
#include "support/compiled_glue.h"
#include "support/files.h"

#include <dlfcn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { GARBAGE = 0xA5 };

/* Some bytes that live in two places by turns, so that a pointer into them goes stale. */
typedef struct Moving {
    void *bytes, *spare;
    size_t size;
} Moving;

typedef struct Loaded {
    PlayTarget target;
    CompiledUnit *unit;
    const IrMachine *machine;
    const GlueMachine *glue;
    Moving data, context;
    const SimGame *game; /* during a call */
    GlueValue *event_values;
    IrValue *arguments;
    VEC(char) stack;
} Loaded;

struct CompiledUnit {
    Arena *arena;
    void *library;
    GlueHost *host;
    Loaded *machines;
    bool uses_tick_all;
};

/* The soak runs outside Check, and reports a child that aborts. */
static _Noreturn void give_up(const char *problem) {
    fprintf(stderr, "generated C %s\n", problem);
    abort();
}

static Moving moving_new(Arena *arena, size_t size) {
    return (Moving){arena_alloc(arena, size, 1), arena_alloc(arena, size, 1), size};
}

static void move(Moving *moving) {
    void *old = moving->bytes;
    moving->bytes = memcpy(moving->spare, old, moving->size);
    moving->spare = memset(old, GARBAGE, moving->size);
}

/* ---- The context ---- */

static void *cell_of(const Loaded *loaded, const IrVar *external) {
    return (char *)loaded->context.bytes + loaded->glue->offsets[external->slot];
}

static uint32_t cell_bits(const IrVar *external) {
    if (external->width) {
        return external->width->bits;
    }
    return external->type == &ir_bool ? 8 : 32;
}

static IrValue read_cell(const Loaded *loaded, const IrVar *external) {
    void *cell = cell_of(loaded, external);
    switch (cell_bits(external)) {
    case 8: return ir_wrap(external->width, (IrValue){.i = *(uint8_t *)cell});
    case 16: return ir_wrap(external->width, (IrValue){.i = *(uint16_t *)cell});
    default: return *(IrValue *)cell;
    }
}

static void fill_context(const Loaded *loaded) {
    for (uint32_t i = 0; i < loaded->machine->externals.count; i++) {
        const IrVar *external = loaded->machine->externals.items[i];
        IrValue value = loaded->game->read(loaded->game->self, external);
        void *cell = cell_of(loaded, external);
        switch (cell_bits(external)) {
        case 8: *(uint8_t *)cell = (uint8_t)value.i; break;
        case 16: *(uint16_t *)cell = (uint16_t)value.i; break;
        default: *(IrValue *)cell = value; break;
        }
    }
}

static void report_changes(const Loaded *loaded) {
    const SimGame *game = loaded->game;
    for (uint32_t i = 0; i < loaded->machine->externals.count; i++) {
        const IrVar *external = loaded->machine->externals.items[i];
        if (read_cell(loaded, external).i != game->read(game->self, external).i) {
            game->write(game->self, external, read_cell(loaded, external));
        }
    }
}

static void report_write(void *self, const t2_trace *trace) {
    const Loaded *loaded = self;
    for (uint32_t i = 0; trace->kind == T2_TRACE_WRITE && i < loaded->machine->externals.count;
         i++) {
        const IrVar *field = loaded->machine->externals.items[i];
        if (strcmp(field->name.text, trace->name) == 0) {
            loaded->game->write(loaded->game->self, field, read_cell(loaded, field));
        }
    }
}

/* ---- Calls, both ways ---- */

static int32_t string_index(const IrMachine *machine, const char *string) {
    for (uint32_t i = 0; string && i < machine->strings.count; i++) {
        if (strcmp(machine->strings.items[i], string) == 0) {
            return (int32_t)i;
        }
    }
    give_up("passed a string that is not the spec's");
}

static GlueValue call_game(void *self, void *context, int index, const GlueValue *values) {
    const Loaded *loaded = self;
    const IrGameFunction *function = loaded->machine->game_functions.items[index];
    if (context != loaded->context.bytes) {
        give_up("passed another context than the call's");
    }
    for (uint32_t i = 0; i < function->params.count; i++) {
        bool is_string = function->params.items[i].type == &ir_string;
        loaded->arguments[i].i =
            is_string ? string_index(loaded->machine, values[i].s) : values[i].i;
    }
    report_changes(loaded);
    IrValue answer = loaded->game->call(loaded->game->self, function, loaded->arguments);
    fill_context(loaded);
    return (GlueValue){.i = answer.i};
}

static t2_status call_glue(const Loaded *loaded, const SimCall *call) {
    static const int kinds[] = {
        [SIM_INIT] = GLUE_INIT, [SIM_TICK] = GLUE_TICK, [SIM_SEND] = GLUE_SEND,
        [SIM_DRAW] = GLUE_DRAW, [SIM_STOP] = GLUE_STOP, [SIM_RESTART] = GLUE_RESTART};
    int kind = kinds[call->kind];
    loaded->event_values[0].f = call->dt;
    if (call->kind == SIM_SEND) {
        kind += (int)call->event->index;
        for (uint32_t i = 0; i < call->event->params.count; i++) {
            loaded->event_values[i].i = call->arguments[i].i;
        }
    }
    return loaded->glue->call(loaded->data.bytes, loaded->context.bytes, kind,
                              loaded->event_values);
}

static void begin_outer_call(Loaded *loaded, const SimGame *game) {
    move(&loaded->data);
    move(&loaded->context);
    *loaded->unit->host = (GlueHost){loaded, loaded->context.bytes, loaded->unit->uses_tick_all,
                                     call_game, report_write};
    loaded->game = game;
    fill_context(loaded);
}

static t2_status end_outer_call(Loaded *loaded, t2_status status) {
    report_changes(loaded);
    loaded->game = NULL;
    return status;
}

static t2_status call_machine(void *self, const SimGame *game, const SimCall *call) {
    Loaded *loaded = self;
    if (loaded->game) {
        return call_glue(loaded, call);
    }
    begin_outer_call(loaded, game);
    if (call->kind == SIM_INIT) {
        memset(loaded->data.bytes, GARBAGE, loaded->data.size);
    }
    return end_outer_call(loaded, call_glue(loaded, call));
}

static Text save_machine(void *self, Arena *arena) {
    const Loaded *loaded = self;
    size_t size = loaded->glue->save(loaded->data.bytes, NULL, 0);
    if (size > loaded->glue->max_save) {
        give_up("made a save larger than its MAX_SAVE");
    }
    Text bytes = {arena, arena_alloc(arena, size + 1, 1), size, size + 1};
    loaded->glue->save(loaded->data.bytes, bytes.bytes, size);
    return bytes;
}

static t2_status load_save(void *self, const SimGame *game, const void *bytes, size_t size) {
    Loaded *loaded = self;
    begin_outer_call(loaded, game);
    return end_outer_call(
        loaded, loaded->glue->load(loaded->data.bytes, loaded->context.bytes, bytes, size));
}

static const char *stack_text(void *self) {
    Loaded *loaded = self;
    size_t length = loaded->glue->stack_text(loaded->data.bytes, NULL, 0);
    VEC_RESERVE(loaded->unit->arena, loaded->stack, (uint32_t)length + 1);
    loaded->glue->stack_text(loaded->data.bytes, loaded->stack.items, length + 1);
    return loaded->stack.items;
}

static void load_machine(CompiledUnit *unit, uint32_t index, const IrMachine *machine,
                         const GlueMachine *glue) {
    uint32_t most_values = 1;
    for (uint32_t i = 0; i < machine->game_functions.count; i++) {
        most_values += machine->game_functions.items[i]->params.count;
    }
    for (uint32_t i = 0; i < machine->events.count; i++) {
        most_values += machine->events.items[i]->params.count;
    }
    Loaded *loaded = &unit->machines[index];
    *loaded = (Loaded){.target = {loaded, call_machine, stack_text, save_machine, load_save},
                       .unit = unit,
                       .machine = machine,
                       .glue = glue,
                       .data = moving_new(unit->arena, glue->size),
                       .context = moving_new(unit->arena, glue->offsets[machine->externals.count]),
                       .event_values = ARENA_ARRAY(unit->arena, GlueValue, most_values),
                       .arguments = ARENA_ARRAY(unit->arena, IrValue, most_values)};
}

/* ---- Building ---- */

static bool write_files(Arena *arena, const char *folder, EmitFiles files) {
    VEC_EACH (const EmitFile, file, files) {
        FILE *stream = fopen(arena_printf(arena, "%s/%s", folder, file->name), "wb");
        if (!stream) {
            return false;
        }
        bool is_whole = fwrite(file->text, 1, file->length, stream) == file->length;
        if (fclose(stream) != 0 || !is_whole) {
            return false;
        }
    }
    return true;
}

/* Returns NULL, or what the compiler said. */
static const char *compile(Arena *arena, const char *folder, CompiledOptions options) {
    const char *compiler = options.compiler ? options.compiler : "gcc";
    const char *sanitizers = strstr(compiler, "clang")
                                 ? "-fsanitize=undefined -fsanitize-trap=undefined"
                                 : GCC_SANITIZERS;
    FILE *output =
        popen(arena_printf(arena,
                           "cd '%s' && %s " COMPILED_STRICT_FLAGS
                           " %s -pipe -fPIC -shared -Wl,-Bsymbolic -o unit.so unit.c 2>&1",
                           folder, compiler, options.flags ? options.flags : sanitizers),
              "r");
    if (!output) {
        return "the compiler did not start";
    }
    FileContents said = read_stream(arena, output);
    return pclose(output) == 0 ? NULL : arena_printf(arena, "in %s:\n%s", folder, said.bytes);
}

static void remove_files(Arena *arena, const char *folder, EmitFiles files) {
    VEC_EACH (const EmitFile, file, files) {
        remove(arena_printf(arena, "%s/%s", folder, file->name));
    }
    remove(arena_printf(arena, "%s/unit.so", folder));
    rmdir(folder);
}

CompiledUnit *compiled_build(Arena *arena, const CompiledSpec *specs, uint32_t count,
                             CompiledOptions options, const char **error) {
    Text name = {.arena = arena};
    text_printf(&name, "%s/unit-XXXXXX", options.folder ? options.folder : scratch_folder());
    const char *folder = mkdtemp(name.bytes);
    EmitFiles files = glue_files(arena, specs, count, options);
    *error = folder && write_files(arena, folder, files) ? compile(arena, folder, options)
                                                         : "the unit's files cannot be written";
    if (*error) {
        return NULL;
    }
    void *library = dlopen(arena_printf(arena, "%s/unit.so", folder), RTLD_NOW | RTLD_LOCAL);
    if (!library) {
        *error = arena_printf(arena, "%s", dlerror());
        return NULL;
    }
    if (options.folder) {
        remove_files(arena, folder, files);
    }
    CompiledUnit *unit = ARENA_NEW(arena, CompiledUnit);
    *unit = (CompiledUnit){arena, library, dlsym(library, "glue_host"),
                           ARENA_ARRAY(arena, Loaded, count), false};
    const GlueMachine *glues = dlsym(library, "glue_machines");
    for (uint32_t i = 0; i < count; i++) {
        load_machine(unit, i, specs[i].machine, &glues[i]);
    }
    return unit;
}

void compiled_unload(CompiledUnit *unit) {
    dlclose(unit->library);
}

const PlayTarget *compiled_target(CompiledUnit *unit, uint32_t index) {
    return &unit->machines[index].target;
}

void compiled_use_tick_all(CompiledUnit *unit, bool uses_tick_all) {
    unit->uses_tick_all = uses_tick_all;
}

const void *compiled_bytes(const CompiledUnit *unit, uint32_t index, size_t *size) {
    *size = unit->machines[index].data.size;
    return unit->machines[index].data.bytes;
}
