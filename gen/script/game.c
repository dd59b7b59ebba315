#include "script/game.h"

#include "script/judge.h"

#include <math.h>
#include <string.h>

static ScriptItem take_next(ListCursor *cursor) {
    if (!cursor->list) {
        return (ScriptItem){0};
    }
    ScriptItem item = cursor->list->items.items[cursor->at++];
    if (cursor->at == cursor->list->items.count) {
        cursor->at = cursor->list->repeat_at;
    }
    return item;
}

/* Back ends may differ in a NaN's bits. */
static bool is_same_value(const IrType *type, IrValue a, IrValue b) {
    return a.i == b.i || (type == &ir_float && isnan(a.f) && isnan(b.f));
}

void game_show_changes(Player *player) {
    IrVars externals = player->names.machine->externals;
    for (uint32_t i = 0; player->options.trace.shows_only_changes && i < externals.count; i++) {
        PlayedExternal *field = &player->game.externals[i];
        if (!is_same_value(externals.items[i]->type, field->value, field->shown)) {
            trace_field(&player->trace, externals.items[i], field->value);
            field->shown = field->value;
        }
    }
}

static void change_fields(Player *player) {
    player->sim->work += player->game.changing_fields.count;
    VEC_EACH (const uint32_t, slot, player->game.changing_fields) {
        PlayedExternal *field = &player->game.externals[*slot];
        ScriptItem next = take_next(&field->changes);
        if (!next.is_gap) {
            field->value = field->shown = next.value;
        }
    }
}

/* The list for the narrowest place that the running call is in. */
static ListCursor *answers_for_call(Player *player, PlayedFunction *played) {
    ListCursor *answers = &played->answers;
    if (played->placed_answers.count == 0) {
        return answers;
    }
    Span call = sim_running_span(player->sim);
    uint32_t line = span_line(call);
    uint32_t column = span_column(call);
    uint32_t best_fit = 0;
    player->sim->work += played->placed_answers.count + column / sizeof(uint64_t);
    VEC_EACH (ListCursor, placed, played->placed_answers) {
        ScriptPlace place = placed->list->place;
        uint32_t fit = (place.column > 0 ? 2U : 1U) + 2 * place.is_for_newest;
        if (fit > best_fit && place.line == line && (place.column == 0 || place.column == column) &&
            (!place.is_for_newest || sim_runs_newest(player->sim))) {
            answers = placed;
            best_fit = fit;
        }
    }
    return answers;
}

static IrValue call_function(void *self, const IrGameFunction *function, const IrValue *arguments) {
    Player *player = self;
    PlayedFunction *played = &player->game.functions[function->index];
    IrValue answer = take_next(answers_for_call(player, played)).value;
    game_show_changes(player);
    judge_note_call(player, function, arguments);
    trace_function(&player->trace, function, arguments, answer);
    for (uint32_t i = 0; i < played->calls_back.count; i++) {
        const ScriptCommand *command = played->calls_back.items[i];
        trace_call_back(&player->trace, command->span, player_call(player, &command->call));
    }
    played->calls_back.count = 0;
    change_fields(player);
    return answer;
}

static IrValue read_field(void *self, const IrVar *external) {
    const Player *player = self;
    return player->game.externals[external->slot].value;
}

static void write_field(void *self, const IrVar *field, IrValue value) {
    Player *player = self;
    player->game.externals[field->slot].value = value;
    if (!player->options.trace.shows_only_changes) {
        trace_field(&player->trace, field, value);
    }
}

static void write_cursor_key(Text *key, const ListCursor *cursor) {
    text_add_bytes(key, &cursor->list, sizeof cursor->list);
    text_add_bytes(key, &cursor->at, sizeof cursor->at);
}

static void write_key(void *self, Text *key) {
    const Player *player = self;
    const PlayedGame *game = &player->game;
    IrVars externals = player->names.machine->externals;
    for (uint32_t i = 0; i < externals.count; i++) {
        if (player->sim->steering[externals.items[i]->id]) {
            text_add_bytes(key, &game->externals[i].value, sizeof(IrValue));
            write_cursor_key(key, &game->externals[i].changes);
        }
    }
    VEC_EACH (const uint32_t, index, game->scripted_functions) {
        const PlayedFunction *played = &game->functions[*index];
        write_cursor_key(key, &played->answers);
        VEC_EACH (const ListCursor, placed, played->placed_answers) {
            write_cursor_key(key, placed);
        }
        text_add_bytes(key, &played->calls_back.count, sizeof played->calls_back.count);
        for (uint32_t i = 0; i < played->calls_back.count; i++) {
            text_add_bytes(key, &played->calls_back.items[i], sizeof(const ScriptCommand *));
        }
    }
}

SimGame game_start(Player *player) {
    const IrMachine *machine = player->names.machine;
    player->game.functions =
        ARENA_ARRAY(player->arena, PlayedFunction, machine->game_functions.count);
    player->game.externals = ARENA_ARRAY(player->arena, PlayedExternal, machine->externals.count);
    return (SimGame){player, call_function, read_field, write_field, write_key};
}

static void answer_at_place(Player *player, PlayedFunction *played, const ScriptCommand *command) {
    if (player->options.target) {
        diag_error(player->diagnostics, command->span, "unknown-place",
                   "only the simulator knows where a query is called");
        player->ending = PLAY_SCRIPT_ERROR;
        return;
    }
    const ScriptList *list = &command->list;
    player->sim->work += played->placed_answers.count;
    VEC_EACH (ListCursor, placed, played->placed_answers) {
        if (memcmp(&placed->list->place, &list->place, sizeof list->place) == 0) {
            *placed = (ListCursor){.list = list};
            return;
        }
    }
    VEC_PUSH(player->arena, played->placed_answers, (ListCursor){.list = list});
}

static PlayedFunction *scripted_function(Player *player, uint32_t index) {
    PlayedFunction *played = &player->game.functions[index];
    if (!played->is_scripted) {
        played->is_scripted = true;
        VEC_PUSH(player->arena, player->game.scripted_functions, index);
    }
    return played;
}

void game_answer(Player *player, const ScriptCommand *command) {
    PlayedFunction *played = scripted_function(player, command->index);
    if (command->list.place.line > 0) {
        answer_at_place(player, played, command);
    } else {
        played->answers = (ListCursor){.list = &command->list};
        played->placed_answers.count = 0;
    }
}

void game_during(Player *player, const ScriptCommand *command) {
    PlayedFunction *played = scripted_function(player, command->index);
    /* Dear, so that the work budget also bounds the memory of those that are never made. */
    player->sim->work += 2 * sizeof command;
    VEC_PUSH(player->arena, played->calls_back, command);
}

void game_set(Player *player, const ScriptCommand *command) {
    PlayedExternal *external = &player->game.externals[command->index];
    external->value = external->shown = command->value;
}

void game_change(Player *player, const ScriptCommand *command) {
    PlayedExternal *external = &player->game.externals[command->index];
    if (!external->changes.list) {
        VEC_PUSH(player->arena, player->game.changing_fields, command->index);
    }
    external->changes = (ListCursor){.list = &command->list};
}
