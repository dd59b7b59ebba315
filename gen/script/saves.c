#include "script/saves.h"

#include "save/describe.h"
#include "save/save.h"
#include "script/calls.h"
#include "script/judge.h"

#include <string.h>

/* What a file costs of the script's budget, besides its bytes. */
enum { WORK_PER_FILE = 1000 };

static void fail(Player *player, const ScriptCommand *command, const char *name, const char *why) {
    diag_error(player->diagnostics, command->span, name, "cannot %s '%s': %s",
               command->op == SCRIPT_SAVE ? "save to" : "load", command->path, why);
    player->ending = PLAY_SCRIPT_ERROR;
}

static void trace_typed(Player *player, const ScriptCommand *command) {
    Span typed = command->span;
    trace_command(&player->trace, typed.source->text + typed.offset, typed.length);
}

/* ---- Files, or memory in their place ---- */

static bool write_save(Player *player, const char *path, const Text *bytes) {
    const PlayFiles *files = player->options.files;
    if (files) {
        return files->write(files->self, path, bytes);
    }
    uint32_t number = map_add(player->arena, &player->save_names, path, strlen(path), NULL);
    if (number == player->saves.count) {
        VEC_PUSH(player->arena, player->saves, (Text){.arena = player->arena});
    }
    text_truncate(&player->saves.items[number], 0);
    text_add_bytes(&player->saves.items[number], bytes->bytes, bytes->length);
    return true;
}

static FileContents read_save(Player *player, Arena *arena, const char *path) {
    const PlayFiles *files = player->options.files;
    if (files) {
        return files->reader->read(files->reader->context, arena, path);
    }
    uint32_t number = map_find(&player->save_names, path, strlen(path));
    if (number == MAP_ABSENT) {
        return (FileContents){.problem = "the script has made no such save"};
    }
    return (FileContents){player->saves.items[number].bytes, player->saves.items[number].length,
                          NULL};
}

/* ---- The commands ---- */

static const SaveTables *tables_of(Player *player) {
    if (!player->save_tables) {
        player->save_tables = save_tables_new(player->arena, player->sim->machine);
    }
    return player->save_tables;
}

void player_save(Player *player, const ScriptCommand *command) {
    player_start(player);
    if (player->ending != PLAY_FINE) {
        return;
    }
    const PlayTarget *target = player->options.target;
    Arena scratch = arena_scratch(player->arena);
    trace_typed(player, command);
    Text bytes = target ? target->save(target->self, &scratch)
                        : sim_save(&scratch, tables_of(player), player->sim);
    player->sim->work += WORK_PER_FILE + bytes.length;
    if (!write_save(player, command->path, &bytes)) {
        fail(player, command, "cannot-write", "the file is as it was");
    }
    arena_free(&scratch);
}

static t2_status load(Player *player, FileContents file, Text *report) {
    const PlayTarget *target = player->options.target;
    const PlayFiles *files = player->options.files;
    if (target) {
        return target->load(target->self, &player->sim->game, file.bytes, file.length);
    }
    uint32_t depth = files ? files->depth(files->self) : IR_MAX_DEPTH;
    return sim_load_within(tables_of(player), player->sim, depth, file.bytes, file.length, report);
}

static void load_and_trace(Player *player, const ScriptCommand *command, FileContents file,
                           Arena *scratch) {
    Text report = {.arena = scratch};
    player->command = command;
    player->repetition = 1;
    player->depth_before = player->deepest_kept = 0;
    player->sim->work += WORK_PER_FILE + file.length;
    trace_typed(player, command);
    judge_forget_calls(player);
    t2_status status = load(player, file, &report);
    if (status == T2_BAD_SAVE) {
        fail(player, command, "bad-save", text_string(&report));
        return;
    }
    player->has_called = true;
    player->status = status;
    if (player->options.reach) {
        reach_note_stack(player->options.reach, &player->sim->state.stack);
    }
    Trace *trace = &player->trace;
    if (trace_is_on(trace) && report.length > 0) { /* ahead of the actions, which are still held */
        trace->options.write(trace->options.self, text_string(&report));
    }
    player_end_call(player);
    if (player->ending == PLAY_FINE && trace_is_on(trace)) {
        if (trace->options.is_verbose && !player->options.target) {
            sim_describe(&trace->held, tables_of(player), player->sim);
        }
        trace_stack(trace, player_stack(player), status);
    }
}

void player_load(Player *player, const ScriptCommand *command) {
    Arena scratch = arena_scratch(player->arena);
    FileContents file = read_save(player, &scratch, command->path);
    if (file.problem) {
        fail(player, command, "cannot-read", file.problem);
    } else if (file.length > INPUT_MAX_BYTES) {
        fail(player, command, "too-large",
             arena_printf(&scratch, "it has more than %d bytes", INPUT_MAX_BYTES));
    } else {
        load_and_trace(player, command, file, &scratch);
    }
    arena_free(&scratch);
}
