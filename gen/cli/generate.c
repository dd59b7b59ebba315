/* t2gen SPEC: checks a spec, and writes its C. */
#include "cli/clash.h"
#include "cli/console.h"
#include "cli/depfile.h"
#include "cli/spec.h"
#include "cli/system.h"
#include "emit/c/emit.h"
#include "emit/c/size.h"

#include <string.h>

static bool is_generated_c(const char *start, size_t size) {
    (void)size;
    return strncmp(start, EMIT_MARK, strlen(EMIT_MARK)) == 0;
}

/* The file's name without its last extension, as Make's basename and CMake's NAME_WLE give it. */
static const char *base_name_of(Arena *arena, const char *path) {
    const char *name = system_file_name(path);
    const char *dot = strrchr(name, '.');
    return arena_string(arena, name, dot ? (size_t)(dot - name) : strlen(name));
}

/* An #include has no escapes, and two question marks may begin a trigraph. */
static bool can_be_included(const char *name) {
    for (const char *at = name; *at; at++) {
        if ((unsigned char)*at < ' ' || *at == '"' || *at == '\\') {
            return false;
        }
    }
    return !strstr(name, "??");
}

static const char *in_folder(Arena *arena, const char *folder, const char *name) {
    if (!folder) {
        return name;
    }
    return arena_printf(arena, "%s%s%s", folder, *system_file_name(folder) ? "/" : "", name);
}

static bool write_files(Arena *arena, const Options *options, const IrMachine *machine,
                        EmitFiles files) {
    /* Last to first: should a kill come in between, the source and the header, which a build takes
     * for signs that the run is done, are the ones still old. */
    Output *outputs = ARENA_ARRAY(arena, Output, files.count + 1);
    size_t count = options->depfile ? 1 : 0;
    for (uint32_t i = files.count; i-- > 0;) {
        const EmitFile *file = &files.items[i];
        outputs[count++] = (Output){in_folder(arena, options->folder, file->name), file->text,
                                    file->length, is_generated_c};
    }
    if (options->depfile) {
        const char *targets[] = {outputs[count - 1 - EMIT_SOURCE].path,
                                 outputs[count - 1 - EMIT_HEADER].path};
        size_t target_count = COUNT_OF(targets);
        if (options->depfile_target) {
            targets[0] = options->depfile_target;
            target_count = 1;
        }
        if (!make_depfile(arena, machine, targets, target_count, options, &outputs[0])) {
            return false;
        }
    }
    return write_outputs(arena, machine, outputs, count);
}

ExitStatus command_generate(Arena *arena, const Options *options) {
    const char *path = options->operands.items[0];
    const char *base_name = base_name_of(arena, path);
    if (!can_be_included(base_name)) {
        console_error("the C files are named after '%s', but an #include cannot hold a double "
                      "quote, a backslash, a control character or \"??\"; rename the spec",
                      path);
        return STATUS_TROUBLE;
    }
    CheckedSpec spec = check_spec(arena, options, path);
    if (spec.status == STATUS_OK &&
        !emit_c_fits(spec.diagnostics, spec.machine, spec.result.depth, options->save)) {
        spec.status = STATUS_REJECTED;
    }
    if (spec.status != STATUS_OK) {
        console_diagnostics(arena, spec.diagnostics);
        return spec.status;
    }
    EmitOptions wishes = {.base_name = base_name,
                          .folder = options->folder,
                          .has_lines = !options->no_line,
                          .has_saves = options->save,
                          .proved_assertions = spec.result.proved_assertions};
    EmitFiles files = emit_c(arena, spec.machine, spec.result.depth, wishes);
    const EmitFile *source = &files.items[EMIT_SOURCE];
    warn_of_clash(arena, spec.diagnostics, spec.machine,
                  in_folder(arena, options->folder, source->name), source->text);
    console_diagnostics(arena, spec.diagnostics);
    if (spec.diagnostics->error_count > 0) {
        return STATUS_REJECTED;
    }
    return write_files(arena, options, spec.machine, files) ? STATUS_OK : STATUS_TROUBLE;
}
