/* record FOLDER: writes a numbered folder for each behaviour test and each use of a kept save. It
 * holds the machine's C with its glue, the tape, and these files for replay.sh:
 *
 *     title   which test it is
 *     steps   the tape in words */
#include "check/check.h"
#include "processors/record.h"
#include "sema/compile.h"
#include "support/compiled_glue.h"
#include "support/rules.h"

#include <glob.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

typedef struct Cases {
    Arena *arena;
    const char *folder;
    unsigned count;
} Cases;

typedef VEC(const char *) Matches;

static void require(bool holds, const char *subject, const char *problem) {
    if (!holds) {
        fprintf(stderr, "%s: %s\n", subject, problem);
        exit(EXIT_FAILURE);
    }
}

/* ---- Files ---- */

static Matches matches_of(Arena *arena, const char *pattern) {
    glob_t found;
    require(glob(pattern, 0, NULL, &found) == 0, pattern, "no file matches");
    Matches matches = {0};
    for (size_t i = 0; i < found.gl_pathc; i++) {
        VEC_PUSH(arena, matches, arena_printf(arena, "%s", found.gl_pathv[i]));
    }
    globfree(&found);
    return matches;
}

static const char *read_file(Arena *arena, const char *path) {
    FileContents file = disk_reader.read(NULL, arena, path);
    require(!file.problem, path, file.problem);
    return file.bytes;
}

static void write_file(const Cases *cases, const char *name, const char *text) {
    const char *path = arena_printf(cases->arena, "%s/%03u/%s", cases->folder, cases->count, name);
    FILE *file = fopen(path, "w");
    require(file && fputs(text, file) >= 0 && fclose(file) == 0, path, "cannot write");
}

/* ---- One case ---- */

static const char *tape_as_c(Arena *arena, const Recording *recording) {
    Text text = {.arena = arena};
    text_printf(&text, "#define REPLAY_ROOM %zu\n", recording->room + 1);
    text_add(&text, "static const unsigned char replay_tape[] SYSTEM_IN_FLASH = {\n");
    for (size_t i = 0; i < recording->tape.length; i++) {
        text_printf(&text, i % 24 == 23 ? "%d,\n" : "%d,", (unsigned char)recording->tape.bytes[i]);
    }
    text_add(&text, "};\n");
    return text_string(&text);
}

static void add_case(Cases *cases, const char *title, CompiledSpec spec, const char *script) {
    Arena *arena = cases->arena;
    Recording recording = record(arena, spec, script);
    require(recording.is_whole, title, "the simulator does not finish the script");

    const char *folder = arena_printf(arena, "%s/%03u", cases->folder, ++cases->count);
    require(mkdir(folder, 0777) == 0, folder, "cannot make the folder");
    EmitFiles files =
        glue_files(arena, &spec, 1, (CompiledOptions){.has_saves = recording.uses_saves});
    VEC_EACH (const EmitFile, file, files) {
        write_file(cases, file->name, file->text);
    }
    write_file(cases, "recording.h", tape_as_c(arena, &recording));
    write_file(cases, "title", title);
    write_file(cases, "steps", text_string(&recording.steps));
}

static const IrMachine *machine_of(Arena *arena, const char *path, const char *text) {
    Diagnostics unread = {.arena = arena};
    const IrMachine *machine =
        compile_bytes(arena, &unread, &disk_reader, path, text, strlen(text));
    require(machine != NULL, path, "the spec has an error");
    return machine;
}

static CompiledSpec checked_spec(Arena *arena, const char *path) {
    Diagnostics unread = {.arena = arena};
    const IrMachine *machine = machine_of(arena, path, read_file(arena, path));
    CheckResult result = check_machine(arena, &unread, machine, (CheckOptions){0});
    require(verdict_passes(result.verdict), path, "the spec fails the check");
    return (CompiledSpec){machine, result.depth, result.proved_assertions};
}

/* ---- Where the cases come from ---- */

static void add_rules(Cases *cases) {
    Arena *arena = cases->arena;
    Matches paths = matches_of(arena, "tests/behaviour/*.rules");
    Rules rules = {0};
    for (uint32_t i = 0; i < paths.count; i++) {
        read_rules(arena, &rules, paths.items[i]);
    }
    VEC_EACH (const Rule, rule, rules) {
        const IrMachine *machine = machine_of(arena, "rule.fsm", rule_spec(rule));
        const char *script = text_string(&rule->script);
        uint32_t depth = play_text(arena, machine, script, (PlayOptions){0}).greatest_depth;
        add_case(cases, rule->title, (CompiledSpec){machine, depth, NULL}, script);
    }
}

/* Each script has its spec beside it. */
static void add_scripts(Cases *cases, const char *pattern) {
    Arena *arena = cases->arena;
    Matches scripts = matches_of(arena, pattern);
    for (uint32_t i = 0; i < scripts.count; i++) {
        const char *script = scripts.items[i];
        const char *spec =
            arena_printf(arena, "%.*s.fsm", (int)(strrchr(script, '.') - script), script);
        add_case(cases, script, checked_spec(arena, spec), read_file(arena, script));
    }
}

/* Every spec is offered every save: it loads it, migrates it or refuses it. */
static void add_kept_saves(Cases *cases) {
    Arena *arena = cases->arena;
    Matches specs = matches_of(arena, "tests/save/kept/*.fsm");
    Matches saves = matches_of(arena, "tests/save/kept/*.save");
    for (uint32_t i = 0; i < specs.count; i++) {
        CompiledSpec spec = checked_spec(arena, specs.items[i]);
        for (uint32_t j = 0; j < saves.count; j++) {
            add_case(
                cases, arena_printf(arena, "%s with %s", specs.items[i], saves.items[j]), spec,
                arena_printf(arena, "load %s\nsave s\ntick 100 dt 0.25\nsave s", saves.items[j]));
        }
    }
}

int main(int count, char **arguments) {
    require(count == 2, "usage", "record FOLDER");
    Arena arena = {0};
    Cases cases = {&arena, arguments[1], 0};
    add_rules(&cases);
    add_scripts(&cases, "tests/behaviour/conformance/run/*.script");
    add_scripts(&cases, "tests/save/kept/*.script");
    add_kept_saves(&cases);
    arena_free(&arena);
    return EXIT_SUCCESS;
}
