/* Two tables, of the commands and of the options, drive both the parser and the help. */
#include "cli/options.h"

#include "base/unreachable.h"
#include "cli/console.h"
#include "cli/system.h"
#include "diag/suggest.h"
#include "t2save.h"

#include <string.h>

typedef struct CommandInfo {
    const char *name;
    const char *call;
    uint32_t most_operands;
    const char *summary;
    const char *details;
} CommandInfo;

static const CommandInfo COMMANDS[COMMAND_COUNT] = {
    [COMMAND_GENERATE] = {NULL, "t2gen [OPTION]... SPEC", 1, "check a spec, then generate its C",
                          "player.fsm gives player_fsm.h, player_fsm.c and the runtime t2fsm.h.\n"
                          "After an error nothing is written.\n"},
    [COMMAND_CHECK] = {"check", "t2gen check [OPTION]... SPEC...", UINT32_MAX,
                       "prove that calls return, and how deep",
                       "Prints a verdict for each spec. safe and guarded pass; hang, growth,\n"
                       "refuted, stuck, unproved and invalid fail.\n"},
    [COMMAND_RUN] = {"run", "t2gen run [OPTION]... SPEC [SCRIPT]", 2,
                     "simulate a spec, with no C compiler",
                     "A script has a command a line, such as 'tick 60' or 'send hit(3)'. Without\n"
                     "SCRIPT, commands come from standard input: type 'help' to list them.\n"},
    [COMMAND_TEST] =
        {"test", "t2gen test [OPTION]... SPEC SCRIPT...", UINT32_MAX,
         "run scripts that say what they expect",
         "Plays each script on a fresh machine. It fails at a hang, a false assertion\n"
         "or a line such as 'expect top Stun' that does not hold. Then the states and\n"
         "handlers that no script reached are listed.\n"},
    [COMMAND_GRAPH] =
        {"graph", "t2gen graph [OPTION]... SPEC", 1, "print a diagram",
         "A spec that fails the check is drawn with its cycle in red. For a picture:\n"
         "  t2gen graph player.fsm | dot -Tsvg -o player.svg\n"},
    [COMMAND_DIFF] = {"diff", "t2gen diff [OPTION]... OLD NEW", 2,
                      "list what an edit takes from saves",
                      "Lists each state, place, value and timer that a save of the spec OLD would\n"
                      "lose when NEW loads it, and fails if there is any.\n"},
    [COMMAND_FMT] = {"fmt", "t2gen fmt [--check] SPEC...", UINT32_MAX, "format specs in place",
                     "Only white space changes, and a file with a syntax error is left as it is.\n"
                     "The SPEC '-' is standard input, and is printed.\n"},
    [COMMAND_LSP] = {"lsp", "t2gen lsp [OPTION]...", 0, "serve an editor",
                     "Speaks the Language Server Protocol on standard input and output.\n"},
};

typedef enum OptionId {
    OPTION_FOLDER,
    OPTION_SAVE,
    OPTION_NO_LINE,
    OPTION_DEPFILE,
    OPTION_DEPFILE_TARGET,
    OPTION_DEPFILE_FORMAT,
    OPTION_JSON,
    OPTION_WITNESS,
    OPTION_DUMP_IR,
    OPTION_DEEPEST,
    OPTION_STEPS,
    OPTION_FORMAT,
    OPTION_FROM,
    OPTION_NO_LABELS,
    OPTION_SAVE_FORMAT,
    OPTION_DIFF_JSON,
    OPTION_CHECK_ONLY,
    OPTION_STDIO,
    OPTION_WORKER,
    OPTION_SILENCE,
    OPTION_WERROR,
    OPTION_ENFORCE,
    OPTION_HELP,
    OPTION_VERSION,
    OPTION_COUNT
} OptionId;

/* Stands for every command. */
#define COMMAND_ANY COMMAND_COUNT

typedef struct OptionInfo {
    const char *name;
    const char *value; /* what follows it, or NULL */
    Command command;
    const char *help;
} OptionInfo;

static const char SILENCE_PREFIX[] = "-Wno-";
static const char ENFORCE_PREFIX[] = "-Werror=";

static const OptionInfo OPTIONS[OPTION_COUNT] = {
    [OPTION_FOLDER] = {"-o", "DIR", COMMAND_GENERATE, "write into DIR, not the current folder"},
    [OPTION_SAVE] = {"--save", NULL, COMMAND_GENERATE, "add the save and load functions"},
    [OPTION_NO_LINE] = {"--no-line", NULL, COMMAND_GENERATE, "leave out the #line directives"},
    [OPTION_DEPFILE] = {"--depfile", "FILE", COMMAND_GENERATE,
                        "list the spec and its imports for make or ninja"},
    [OPTION_DEPFILE_TARGET] = {"--depfile-target", "NAME", COMMAND_GENERATE,
                               "name this target there, not the .c and .h"},
    [OPTION_DEPFILE_FORMAT] = {"--depfile-format", "TOOL", COMMAND_GENERATE,
                               "spell = and % there for make (default) or ninja"},
    [OPTION_JSON] = {"--json", NULL, COMMAND_CHECK,
                     "print a JSON object a line, with the messages"},
    [OPTION_WITNESS] = {"--witness", "FILE", COMMAND_CHECK,
                        "write a script that shows the finding"},
    [OPTION_DUMP_IR] = {"--dump-ir", NULL, COMMAND_CHECK, "print the intermediate form first"},
    [OPTION_DEEPEST] = {"-v", NULL, COMMAND_CHECK, "print the deepest stack and the input for it"},
    [OPTION_STEPS] = {"-v", NULL, COMMAND_RUN, "trace each push, pop and handler with its line"},
    [OPTION_FORMAT] = {"--format", "FORMAT", COMMAND_GRAPH, "dot (the default) or mermaid"},
    [OPTION_FROM] = {"--from", "STATE", COMMAND_GRAPH,
                     "draw only STATE and the states that it leads to"},
    [OPTION_NO_LABELS] = {"--no-labels", NULL, COMMAND_GRAPH, "leave out the labels of the arrows"},
    [OPTION_SAVE_FORMAT] = {"--save-format", "N", COMMAND_DIFF,
                            "2 (the default), or 1 for saves of release 0.1"},
    [OPTION_DIFF_JSON] = {"--json", NULL, COMMAND_DIFF, "print a JSON object, with the messages"},
    [OPTION_CHECK_ONLY] = {"--check", NULL, COMMAND_FMT,
                           "change nothing, and fail if a file would change"},
    [OPTION_STDIO] = {"--stdio", NULL, COMMAND_LSP, "change nothing; some editors pass it"},
    [OPTION_WORKER] = {"--worker", NULL, COMMAND_LSP, "run one check for a server that starts it"},
    [OPTION_SILENCE] = {"-Wno-NAME", NULL, COMMAND_ANY, "switch a warning off"},
    [OPTION_WERROR] = {"-Werror", NULL, COMMAND_ANY, "treat the warnings of release 0.1 as errors"},
    [OPTION_ENFORCE] = {"-Werror=NAME", NULL, COMMAND_ANY,
                        "treat one warning as an error, or 'all'"},
    [OPTION_HELP] = {"--help", NULL, COMMAND_ANY, "print this help"},
    [OPTION_VERSION] = {"--version", NULL, COMMAND_ANY, "print the version"},
};

static bool serves(const OptionInfo *option, Command command) {
    return option->command == command || option->command == COMMAND_ANY;
}

/* ---- Help ---- */

void options_print_help(Command command) {
    bool is_overview = command == COMMAND_GENERATE;
    puts("Usage:");
    for (Command listed = 0; listed < COMMAND_COUNT; listed++) {
        if (is_overview || listed == command) {
            printf("  %-39s%s\n", COMMANDS[listed].call, COMMANDS[listed].summary);
        }
    }
    printf("\n%s\nOptions:\n", COMMANDS[command].details);
    for (const OptionInfo *option = OPTIONS; option != OPTIONS + OPTION_COUNT; option++) {
        if (serves(option, command)) {
            int value_width = 22 - (int)strlen(option->name);
            printf("  %s %-*s%s\n", option->name, value_width, option->value ? option->value : "",
                   option->help);
        }
    }
    printf("  %-23s%s\n\nWarnings:", "--", "take all that follows as file names");
    for (Warning warning = 0; warning < WARNING_COUNT; warning++) {
        printf("%s%s", warning % 4 == 0 ? "\n  " : "  ", warning_names[warning]);
    }
    puts("\n\nExit status: 0 if all is well; 1 for a fault in the spec, a failed check or a\n"
         "failed run; 2 for a wrong call or a file that cannot be read or written.");
    if (is_overview) {
        puts("\n't2gen COMMAND --help' lists the options of a command.");
    }
}

/* ---- Parsing ---- */

typedef struct OptionParser {
    Arena *arena;
    Options *options;
    char **next, **end;
    bool is_given[OPTION_COUNT];
} OptionParser;

static const char *call_of(Arena *arena, Command command) {
    const char *name = COMMANDS[command].name;
    return name ? arena_printf(arena, "t2gen %s", name) : "t2gen";
}

/* Reports a wrong call, with the `nearest` right word if there is one. */
static bool wrong(const OptionParser *parser, const char *nearest, const char *format, ...)
    PRINTF_LIKE(3, 4);
static bool wrong(const OptionParser *parser, const char *nearest, const char *format, ...) {
    Text message = {.arena = parser->arena};
    va_list arguments;
    va_start(arguments, format);
    text_vprintf(&message, format, arguments);
    va_end(arguments);
    if (nearest) {
        text_printf(&message, "; did you mean '%s'?", nearest);
    }
    console_error("%s", text_string(&message));
    fprintf(stderr, "Try '%s --help'.\n", call_of(parser->arena, parser->options->command));
    return false;
}

static bool unknown_option(const OptionParser *parser, const char *name) {
    static const char *const habits[][2] = {
        {"--verbose", "-v"}, {"--output", "-o"}, {"--out", "-o"}, {"-V", "--version"}};
    Suggestion nearest = {.typed = name};
    for (const OptionInfo *option = OPTIONS; option != OPTIONS + OPTION_COUNT; option++) {
        if (strcmp(option->name, name) == 0) {
            const char *owner =
                option->command == COMMAND_GENERATE
                    ? "generating C"
                    : arena_printf(parser->arena, "'%s'", call_of(parser->arena, option->command));
            return wrong(parser, NULL, "'%s' is an option for %s", name, owner);
        }
        if (strlen(option->name) > 2) { /* any letter is one slip away from any other */
            suggestion_consider(&nearest, option->name);
        }
    }
    for (size_t i = 0; i < COUNT_OF(habits); i++) {
        if (strcmp(name, habits[i][0]) == 0) {
            nearest.best = habits[i][1];
        }
    }
    return wrong(parser, nearest.best, "unknown option '%s'", name);
}

static bool mark_warning(const OptionParser *parser, const char *name, bool marks[WARNING_COUNT]) {
    Warning warning = warning_named(name);
    if (warning == WARNING_COUNT) {
        Suggestion nearest = {.typed = name};
        for (warning = 0; warning < WARNING_COUNT; warning++) {
            suggestion_consider(&nearest, warning_names[warning]);
        }
        return wrong(parser, nearest.best, "no warning is named '%s'", name);
    }
    marks[warning] = true;
    return true;
}

static bool enforce(OptionParser *parser, const char *name) {
    bool *is_error = parser->options->warnings.is_error;
    if (strcmp(name, "all") != 0) {
        return mark_warning(parser, name, is_error);
    }
    for (Warning warning = 0; warning < WARNING_COUNT; warning++) {
        is_error[warning] = true;
    }
    return true;
}

static bool set_depfile_format(const OptionParser *parser, const char *tool) {
    if (strcmp(tool, "make") != 0 && strcmp(tool, "ninja") != 0) {
        return wrong(parser, NULL, "the format is 'make' or 'ninja', not '%s'", tool);
    }
    parser->options->depfile_format = strcmp(tool, "make") == 0 ? DEPFILE_MAKE : DEPFILE_NINJA;
    return true;
}

static bool set_format(const OptionParser *parser, const char *value) {
    if (strcmp(value, "dot") != 0 && strcmp(value, "mermaid") != 0) {
        return wrong(parser, NULL, "the format is 'dot' or 'mermaid', not '%s'", value);
    }
    parser->options->format = strcmp(value, "dot") == 0 ? DIAGRAM_DOT : DIAGRAM_MERMAID;
    return true;
}

static bool set_save_format(const OptionParser *parser, const char *value) {
    if (strcmp(value, "1") != 0 && strcmp(value, "2") != 0) {
        return wrong(parser, NULL, "the format is 1 or 2, not '%s'", value);
    }
    parser->options->save_format = (uint32_t)(value[0] - '0');
    return true;
}

/* `value` is NULL for an option that takes none. */
static bool set_option(OptionParser *parser, OptionId id, const char *value) {
    Options *options = parser->options;
    if (value && parser->is_given[id]) {
        return wrong(parser, NULL, "'%s' is given twice", OPTIONS[id].name);
    }
    parser->is_given[id] = true;
    switch (id) {
    case OPTION_FOLDER: options->folder = value; break;
    case OPTION_SAVE: options->save = true; break;
    case OPTION_NO_LINE: options->no_line = true; break;
    case OPTION_DEPFILE: options->depfile = value; break;
    case OPTION_DEPFILE_TARGET: options->depfile_target = value; break;
    case OPTION_DEPFILE_FORMAT: return value && set_depfile_format(parser, value);
    case OPTION_SAVE_FORMAT: return value && set_save_format(parser, value);
    case OPTION_DIFF_JSON:
    case OPTION_JSON: options->json = true; break;
    case OPTION_WITNESS: options->witness = value; break;
    case OPTION_DUMP_IR: options->dump_ir = true; break;
    case OPTION_DEEPEST:
    case OPTION_STEPS: options->verbose = true; break;
    case OPTION_FORMAT: return value && set_format(parser, value);
    case OPTION_FROM: options->from = value; break;
    case OPTION_NO_LABELS: options->no_labels = true; break;
    case OPTION_CHECK_ONLY: options->check_only = true; break;
    case OPTION_STDIO: break;
    case OPTION_WORKER: options->is_worker = true; break;
    case OPTION_WERROR: options->warnings.are_errors = true; break;
    case OPTION_HELP: options->help = true; break;
    case OPTION_VERSION: options->version = true; break;
    case OPTION_SILENCE: /* parse_option knows a warning's option by its prefix */
    case OPTION_ENFORCE:
    case OPTION_COUNT: UNREACHABLE();
    }
    return true;
}

/* A value is the next argument, or is joined on: --depfile=FILE, -oDIR. */
static bool parse_option(OptionParser *parser, const char *argument) {
    if (strncmp(argument, SILENCE_PREFIX, sizeof SILENCE_PREFIX - 1) == 0) {
        return mark_warning(parser, argument + sizeof SILENCE_PREFIX - 1,
                            parser->options->warnings.is_off);
    }
    if (strncmp(argument, ENFORCE_PREFIX, sizeof ENFORCE_PREFIX - 1) == 0) {
        return enforce(parser, argument + sizeof ENFORCE_PREFIX - 1);
    }
    const char *name = strcmp(argument, "-h") == 0 ? "--help" : argument;
    const char *value = NULL;
    if (argument[1] == 'o' && argument[2]) {
        name = "-o";
        value = argument + 2;
    } else if (argument[1] == '-' && strchr(argument, '=')) {
        name = arena_string(parser->arena, argument, strcspn(argument, "="));
        value = strchr(argument, '=') + 1;
    }

    OptionId id = 0;
    while (id < OPTION_COUNT && !(strcmp(OPTIONS[id].name, name) == 0 &&
                                  serves(&OPTIONS[id], parser->options->command))) {
        id++;
    }
    if (id == OPTION_COUNT) {
        return unknown_option(parser, name);
    }
    if (!OPTIONS[id].value) {
        return value ? wrong(parser, NULL, "'%s' takes no value", name)
                     : set_option(parser, id, NULL);
    }
    /* An option in the value's place means that the value was forgotten. */
    if (!value && parser->next != parser->end && **parser->next != '-') {
        value = *parser->next++;
    }
    if (!value || !*value) {
        return wrong(parser, NULL, "'%s' needs a value: %s %s", name, name, OPTIONS[id].value);
    }
    return set_option(parser, id, value);
}

static Command command_named(const char *word) {
    for (Command command = COMMAND_CHECK; command < COMMAND_COUNT; command++) {
        if (strcmp(word, COMMANDS[command].name) == 0) {
            return command;
        }
    }
    return COMMAND_GENERATE;
}

/* Release 0.1 had no `test`, `diff`, `fmt` or `lsp`, so `t2gen fmt -o out` compiled the file of
 * that name. It still does, if there is one and only options for generating follow. */
static bool is_spec_named_as_command(char **word, char **end) {
    for (char **next = word + 1; next != end; next++) {
        if (**next != '-' || strcmp(*next, "-") == 0 ||
            (strcmp(*next, "--") == 0 && next + 1 != end)) {
            return false;
        }
        for (const OptionInfo *option = OPTIONS; option != OPTIONS + OPTION_COUNT; option++) {
            if (strcmp(*next, option->name) != 0) {
                continue;
            }
            if (option->command == command_named(*word) || option == &OPTIONS[OPTION_HELP]) {
                return false;
            }
            next += option->value && next + 1 != end;
            break;
        }
    }
    return system_file_kind(*word) == FILE_REGULAR;
}

static bool too_many_operands(const OptionParser *parser) {
    const Options *options = parser->options;
    const char *first = options->operands.items[0];
    if (options->command == COMMAND_GENERATE && command_named(first) != COMMAND_GENERATE) {
        return wrong(parser, NULL, "the command '%s' must come first", first);
    }
    if (options->command == COMMAND_GENERATE && !strpbrk(first, "./")) {
        Suggestion nearest = {.typed = first};
        for (Command command = COMMAND_CHECK; command < COMMAND_COUNT; command++) {
            suggestion_consider(&nearest, COMMANDS[command].name);
        }
        return wrong(parser, nearest.best, "unknown command '%s'", first);
    }
    const CommandInfo *command = &COMMANDS[options->command];
    return wrong(parser, NULL, "'%s' is one file too many for: %s",
                 options->operands.items[command->most_operands], command->call);
}

bool options_parse(Arena *arena, int count, char **arguments, Options *options) {
    OptionParser parser = {arena, options, arguments, arguments + count, {0}};
    *options = (Options){.save_format = T2_SAVE_FORMAT,
                         .help = count > 0 && strcmp(arguments[0], "help") == 0};
    parser.next += options->help;
    if (parser.next != parser.end) {
        options->command = command_named(*parser.next);
        if ((options->command == COMMAND_TEST || options->command == COMMAND_DIFF ||
             options->command == COMMAND_FMT || options->command == COMMAND_LSP) &&
            !options->help && is_spec_named_as_command(parser.next, parser.end)) {
            options->command = COMMAND_GENERATE;
        }
        parser.next += options->command != COMMAND_GENERATE;
    }

    bool takes_options = true;
    while (parser.next != parser.end) {
        const char *argument = *parser.next++;
        if (!takes_options || argument[0] != '-' || argument[1] == '\0') {
            VEC_PUSH(arena, options->operands, argument);
        } else if (strcmp(argument, "--") == 0) {
            takes_options = false;
        } else if (!parse_option(&parser, argument)) {
            return false;
        }
    }

    if (options->help || options->version) {
        return true;
    }
    if (options->operands.count == 0 && COMMANDS[options->command].most_operands > 0) {
        return wrong(&parser, NULL, "no spec is given");
    }
    if (options->command == COMMAND_TEST && options->operands.count == 1) {
        return wrong(&parser, NULL, "no script is given");
    }
    if (options->command == COMMAND_DIFF && options->operands.count == 1) {
        return wrong(&parser, NULL, "the new spec is not given");
    }
    if (options->dump_ir && options->json) {
        return wrong(&parser, NULL, "'--dump-ir' has no JSON form");
    }
    if (options->depfile_target && !options->depfile) {
        return wrong(&parser, NULL, "'--depfile-target' needs '--depfile'");
    }
    if (parser.is_given[OPTION_DEPFILE_FORMAT] && !options->depfile) {
        return wrong(&parser, NULL, "'--depfile-format' needs '--depfile'");
    }
    return options->operands.count <= COMMANDS[options->command].most_operands ||
           too_many_operands(&parser);
}
