#include "sema/compile.h"

#include "ir/verify.h"
#include "sema/constants.h"
#include "sema/declare.h"
#include "sema/exports.h"
#include "sema/function.h"
#include "sema/holders.h"
#include "sema/names.h"
#include "sema/settings.h"
#include "sema/state.h"
#include "sema/trait.h"

static void lower_all(Sema *sema, SymbolKind kind) {
    for (uint32_t i = 0; i < sema->globals.count && !sema->is_too_large; i++) {
        Symbol *symbol = sema->globals.items[i];
        if (symbol->kind == kind && kind == SYMBOL_TRAIT) {
            check_trait(sema, symbol);
        } else if (symbol->kind == kind) {
            lower_state(sema, symbol);
        }
    }
}

static void lower_spec(Sema *sema, const SpecFiles *files) {
    for (uint32_t i = 0; i < files->sources.count; i++) {
        VEC_PUSH(sema->arena, sema->machine->sources, files->sources.items[i]);
    }
    map_add(sema->scratch, &sema->strings, "", 0, NULL);
    VEC_PUSH(sema->arena, sema->machine->strings, "");

    declare_names(sema, files);
    if (sema->is_too_large) {
        return;
    }
    evaluate_constants(sema);
    evaluate_first_values(sema);
    lower_settings(sema, files);
    check_exports(sema);
    sema->machine->declared_state_count = sema->machine->states.count;
    lower_functions(sema);
    lower_all(sema, SYMBOL_TRAIT);
    lower_all(sema, SYMBOL_STATE);
    if (sema->error_count == 0) {
        check_holders(sema);
    }
}

static uint64_t place_rank(const SpecFiles *files, const Diagnostic *message) {
    uint64_t file = 0;
    while (file < files->sources.count && files->sources.items[file] != message->span.source) {
        file++;
    }
    return file << 32 | message->span.offset;
}

/* The passes find errors in an order of their own, and a reader wants the file's. */
static void sort_messages(Diagnostics *diagnostics, uint32_t first, const SpecFiles *files) {
    Diagnostic **items = diagnostics->items.items;
    for (uint32_t i = first; i < diagnostics->items.count; i++) {
        Diagnostic *message = items[i];
        uint64_t rank = place_rank(files, message);
        uint32_t at = i;
        for (; at > first && place_rank(files, items[at - 1]) > rank; at--) {
            items[at] = items[at - 1];
        }
        items[at] = message;
    }
}

static const IrMachine *compile_source(Arena *arena, Diagnostics *diagnostics,
                                       const FileReader *reader, const Source *source) {
    if (!source) {
        return NULL;
    }
    uint32_t first_message = diagnostics->items.count;
    uint32_t earlier_errors = diagnostics->error_count;
    SpecFiles files = load_spec_files(arena, diagnostics, reader, source);
    if (!files.is_incomplete && files.spec->decls.count == 0) {
        diag_help(diag_error(diagnostics, (Span){.source = source}, "empty-spec", "the file %s",
                             source->length == 0 ? "is empty" : "declares nothing"),
                  "the smallest spec is 'machine m; start Idle; state Idle { stay; }'");
        return NULL;
    }
    Arena scratch = arena_scratch(arena);
    Sema sema = {.arena = arena, .scratch = &scratch, .diagnostics = diagnostics};
    sema.machine = ARENA_NEW(arena, IrMachine);
    if (!files.is_incomplete) {
        lower_spec(&sema, &files);
    }
    bool is_valid =
        !files.is_incomplete && sema.error_count == 0 && diagnostics->error_count == earlier_errors;
    if (is_valid) {
        warn_of_unused_names(&sema);
#ifdef T2GEN_SANITIZED
        ir_assert_valid(&scratch, sema.machine);
#endif
    }
    arena_free(&scratch);
    sort_messages(diagnostics, first_message, &files);
    return is_valid ? sema.machine : NULL;
}

Compiled compile_spec(Arena *arena, Diagnostics *diagnostics, const FileReader *reader,
                      const char *path) {
    Compiled compiled = {0};
    const Source *source =
        source_load(diagnostics, reader, path, (Span){0}, &compiled.is_unreadable);
    compiled.machine = compile_source(arena, diagnostics, reader, source);
    return compiled;
}

const IrMachine *compile_bytes(Arena *arena, Diagnostics *diagnostics, const FileReader *reader,
                               const char *path, const char *bytes, size_t size) {
    return compile_source(arena, diagnostics, reader,
                          source_from_bytes(diagnostics, path, bytes, size));
}
