/* t2gen test: plays each script on a fresh machine, and tells what none of them reached. */
#include "cli/commands.h"
#include "cli/run_save.h"
#include "cli/run_script.h"
#include "diag/render.h"

#include <stdio.h>
#include <string.h>

static void print_outcome(Arena *arena, const char *path, ExitStatus status) {
    static const char *const outcomes[] = {
        [STATUS_OK] = "passed", [STATUS_REJECTED] = "failed", [STATUS_TROUBLE] = "invalid"};
    Text shown = {.arena = arena};
    text_add_printable(&shown, path, strlen(path));
    printf("%s: %s\n", text_string(&shown), outcomes[status]);
}

ExitStatus command_test(Arena *arena, const Options *options) {
    const IrMachine *machine = NULL;
    ExitStatus worst = load_spec(arena, options, options->operands.items[0], &machine);
    if (worst != STATUS_OK) {
        return worst;
    }
    Reach reach = reach_new(arena, machine);
    PlayOptions play = {
        .files = save_files_on_disk(arena, machine), .reach = &reach, .fails_on_assertion = true};
    for (uint32_t i = 1; i < options->operands.count; i++) {
        Arena scratch = arena_scratch(arena);
        ExitStatus status = run_script(&scratch, machine, play, options->operands.items[i]);
        print_outcome(&scratch, options->operands.items[i], status);
        worst = status > worst ? status : worst;
        arena_free(&scratch);
    }
    Text summary = {.arena = arena};
    reach_write(&summary, &reach);
    fputs(text_string(&summary), stdout);
    return worst;
}
