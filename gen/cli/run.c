/* t2gen run: plays a script from a file, a pipe or a terminal. */
#include "cli/commands.h"
#include "cli/console.h"
#include "cli/run_help.h"
#include "cli/run_save.h"
#include "cli/run_script.h"
#include "diag/input.h"
#include "script/parse.h"
#include "script/play.h"

#include <string.h>

static void print_lines(void *self, const char *lines) {
    (void)self;
    fputs(lines, stdout);
}

/* Appends a line without its break. Returns false at the end of the input. */
static bool read_line(Text *typed) {
    fflush(stdout);
    size_t start = typed->length;
    for (int next = getchar(); next != '\n'; next = getchar()) {
        if (next == EOF) {
            return typed->length > start;
        }
        text_add_char(typed, (char)next);
    }
    return true;
}

/* One line, or as many as it takes to close a block. */
static bool read_command(const IrMachine *machine, Text *typed) {
    text_truncate(typed, 0);
    printf("(%s) ", machine->name.text);
    int32_t open_blocks = 0;
    for (size_t start = 0; read_line(typed); start = typed->length) {
        open_blocks += script_blocks_opened(text_string(typed) + start);
        if (open_blocks <= 0) {
            return true;
        }
        text_add_char(typed, '\n');
        fputs("... ", stdout);
    }
    putchar('\n');
    return false;
}

static bool is_only(const Text *typed, const char *word) {
    const char *text = text_string(typed);
    text += strspn(text, " \t");
    size_t length = strcspn(text, " \t\r");
    return length == strlen(word) && memcmp(text, word, length) == 0 &&
           text[length + strspn(text + length, " \t\r")] == '\0';
}

/* A mistyped command is reported and forgotten; a hang ends the session. */
static ExitStatus play_typed(Arena *arena, const IrMachine *machine, PlayOptions options) {
    Player *player = player_new(arena, machine, options);
    Text typed = {.arena = arena};
    puts("Type 'help' for the commands, and 'quit' to leave.");
    while (read_command(machine, &typed) && !is_only(&typed, "quit")) {
        if (is_only(&typed, "help")) {
            run_print_help(machine);
            continue;
        }
        Diagnostics diagnostics = {.arena = arena};
        const Source *part =
            source_from_bytes(&diagnostics, STANDARD_INPUT, text_string(&typed), typed.length);
        PlayEnding ending = part ? player_play(player, &diagnostics, part) : PLAY_SCRIPT_ERROR;
        console_diagnostics(arena, &diagnostics);
        if (status_of_ending(ending) == STATUS_REJECTED) {
            return STATUS_REJECTED;
        }
    }
    return STATUS_OK;
}

ExitStatus command_run(Arena *arena, const Options *options) {
    const char *path = options->operands.count > 1 ? options->operands.items[1] : NULL;
    const IrMachine *machine = NULL;
    ExitStatus status = load_spec(arena, options, options->operands.items[0], &machine);
    if (status != STATUS_OK) {
        return status;
    }
    PlayOptions play = {.trace = {.write = print_lines, .is_verbose = options->verbose},
                        .files = save_files_on_disk(arena, machine)};
    return !path && console_is_terminal(stdin) ? play_typed(arena, machine, play)
                                               : run_script(arena, machine, play, path);
}
